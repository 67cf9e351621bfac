#include "input/text.h"

#include "files/byte-order-mark.h"
#include "input/refusal.h"
#include "trace/words.h"

#define PART_MARK ";--- "

static gboolean contains(GBytes *text, const char *part)
{
    return memmem(g_bytes_get_data(text, NULL) ?: "", g_bytes_get_size(text), part, strlen(part)) !=
           NULL;
}

char *text_find(GBytes *text, const char *pattern)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match_full(regex, g_bytes_get_data(text, NULL) ?: "", g_bytes_get_size(text), 0, 0,
                            &match, NULL))
        return NULL;
    return g_match_info_fetch(match, g_regex_get_capture_count(regex) > 0);
}

gboolean text_matches(GBytes *text, const char *pattern)
{
    g_autofree char *found = text_find(text, pattern);

    return found != NULL;
}

/* LLVM takes CR for white space, but would keep it in a string that spans lines. */
static GBytes *drop_carriage_returns(GBytes *text)
{
    gsize size = 0;
    char *bytes = g_bytes_unref_to_data(text, &size);
    gsize n_kept = 0;

    for (gsize i = 0; i < size; i++) {
        if (bytes[i] != '\r' || i + 1 == size || bytes[i + 1] != '\n')
            bytes[n_kept++] = bytes[i];
    }
    return g_bytes_new_take(bytes, n_kept);
}

GBytes *text_clean(const char *path, GBytes *saved, GError **error)
{
    g_autoptr(GBytes) text = decode_by_mark(saved);

    if (!text) {
        input_refuse(error, path, _("the file starts as UTF-16, but is damaged or cut short"));
        return NULL;
    }
    if (g_bytes_get_size(text) == 0) {
        input_refuse(error, path, _("the file is empty"));
        return NULL;
    }
    if (contains(text, "\r"))
        return drop_carriage_returns(g_steal_pointer(&text));
    return g_steal_pointer(&text);
}

GBytes *text_drop_other_parts(GBytes *text)
{
    if (!contains(text, "\n" PART_MARK) || !contains(text, "split-file"))
        return g_bytes_ref(text);

    g_autoptr(GRegex) other_part =
        g_regex_new("\\A" PART_MARK "\\S+\\.(?!ll\\s)\\w+\\s", G_REGEX_RAW, 0, NULL);
    GString *kept = g_string_new(NULL);
    gsize size = 0;
    const char *line = g_bytes_get_data(text, &size);
    const char *end = line + size;
    gboolean keeps = TRUE;

    for (const char *next = NULL; line < end; line = next) {
        next = (const char *)(memchr(line, '\n', end - line) ?: end - 1) + 1;
        if (strncmp(line, PART_MARK, MIN(strlen(PART_MARK), (gsize)(next - line))) == 0)
            keeps = !g_regex_match_full(other_part, line, next - line, 0, 0, NULL, NULL);
        g_string_append_len(kept, keeps ? line : "\n", keeps ? next - line : 1);
    }
    return g_string_free_to_bytes(kept);
}
