/* Reads a lesson. A field is a comment "KEY: value" with the indented comments below it. */
#include "lessons/lesson.h"

#include "config.h"
#include "lessons/lines.h"
#include "pipeline/syntax.h"

#include <glib/gi18n-lib.h>

enum { LONGEST_VALUE = 4096, MOST_NOTES = 200, DEFAULT_ORDER = 1000 };

typedef struct {
    Lesson *lesson;
    GRegex *field;
    GRegex *anchor;
    const char *marker; /* that comments start with */
    guint line;
    guint last_line;
    GError **error;
} Reader;

G_GNUC_PRINTF(2, 3) static gboolean refuse(const Reader *reader, const char *format, ...)
{
    g_autofree char *name = g_filename_display_name(reader->lesson->path);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(reader->error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, "%s:%u:1: %s", name,
                reader->line, message);
    return FALSE;
}

/* Text that was pasted from a web page is indented with no-break spaces. */
static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

/* What follows the marker of a whole-line comment; NULL for other lines and past the end. */
static const char *get_comment(const GPtrArray *lines, guint index, const char *marker)
{
    const char *line = index < lines->len ? lines->pdata[index] : "";

    line = skip_spaces(line);
    return g_str_has_prefix(line, marker) ? line + strspn(line, marker) : NULL;
}

static char *dup_translated(const char *text)
{
    return g_strdup(*text ? _(text) : "");
}

#define KEYWORD "(?:RUN|DEFINE|REQUIRES|XFAIL|UNSUPPORTED|ALLOW_RETRIES|CHECK[-A-Z0-9]*)"

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);

    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL) ?: g_strdup(text);
}

char *lesson_escape(const char *text)
{
    return replace(KEYWORD "(?=\\\\*:)|END(?=\\\\*\\.)", text, "\\0\\\\");
}

static char *unescape(const char *text)
{
    if (!strchr(text, '\\'))
        return g_strdup(text);
    return replace("(" KEYWORD "(?=\\\\+:)|END(?=\\\\+\\.))\\\\", text, "\\1");
}

/* Adds the body of the field at `*at` to `text`, and leaves `*at` on its last line.
 * data/lessons/extract-texts joins lines the same way. */
static void read_body(const GPtrArray *lines, guint *at, const char *marker, GString *text)
{
    const char *gap = " ";
    glong margin = 0; /* of the fence, while in a code block */

    for (const char *next; (next = get_comment(lines, *at + 1, marker)); ++*at) {
        const char *words = skip_spaces(next);
        glong indent = g_utf8_pointer_to_offset(next, words);
        if (*next && indent < 2 && *next != '\t')
            break;
        if (*words == '`' && lesson_is_fence(words)) {
            g_string_append_printf(text, "%s```", margin ? "\n" : text->len ? "\n\n" : "");
            margin = margin ? 0 : indent;
            gap = "\n\n";
        } else if (margin) {
            g_string_append_printf(text, "\n%s",
                                   g_utf8_offset_to_pointer(next, MIN(indent, margin)));
        } else {
            if (*next)
                g_string_append_printf(text, "%s%s", text->len ? gap : "", words);
            gap = *next ? " " : "\n\n";
        }
    }
    if (margin)
        g_string_append(text, "\n```");
}

static gboolean read_note(Reader *reader, LessonRun runs, const char *anchor, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    LessonNote note = {.occurrence = 1, .line = reader->line, .runs = runs};

    if (!*text)
        return refuse(reader, _("the note has no text; put it on indented lines below"));
    if (reader->lesson->notes->len == MOST_NOTES)
        return refuse(reader, _("a lesson has at most %d notes"), MOST_NOTES);
    if (!g_str_equal(anchor, "#fault")) {
        if (!g_regex_match(reader->anchor, anchor, 0, &match))
            return refuse(reader, _("a step is named by words such as “rule:hoist value:%%sum”, "
                                    "then perhaps #2 or #last; or by #fault or #last alone"));
        g_autofree char *occurrence = g_match_info_fetch(match, 2);
        note.query = g_match_info_fetch(match, 1);
        if (occurrence && *occurrence)
            note.occurrence = g_str_equal(occurrence, "last")
                                  ? LESSON_LAST_MATCH
                                  : g_ascii_strtoull(occurrence, NULL, 10);
    }
    note.text = dup_translated(text);
    note.anchor = g_strdup(anchor);
    note.last_line = reader->last_line;
    g_array_append_val(reader->lesson->notes, note);
    return TRUE;
}

static gboolean set_once(Reader *reader, char **member, const char *key, const char *value)
{
    if (*member)
        return refuse(reader, _("%s is given twice"), key);
    if (!*value)
        return refuse(reader, _("%s is empty"), key);
    *member = g_strdup(value);
    return TRUE;
}

static gboolean set_pipeline(Reader *reader, char **member, const char *key, const char *value)
{
    g_autoptr(GPtrArray) outside = g_ptr_array_new_with_free_func(g_free);

    if (strlen(value) > LONGEST_VALUE)
        return refuse(reader, _("%s is longer than %d bytes"), key, LONGEST_VALUE);

    g_autofree char *kept = pipeline_keep_inside(value, outside);
    if (outside->len)
        return refuse(reader, _("a lesson cannot run “%s”, which uses other files or programs"),
                      (char *)outside->pdata[0]);
    return set_once(reader, member, key, kept);
}

static gboolean set_order(Reader *reader, const char *value)
{
    guint64 order = 0;

    if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &order, NULL))
        return refuse(reader, _("ORDER takes a whole number"));
    reader->lesson->order = order;
    return TRUE;
}

static gboolean set_field(Reader *reader, const char *key, const char *value)
{
    Lesson *lesson = reader->lesson;

    if (g_str_equal(key, "LESSON")) {
        lesson->title_span = (LessonSpan){reader->line, reader->last_line};
        return set_once(reader, &lesson->title, key, *value ? _(value) : "");
    }
    if (g_str_equal(key, "INTRO")) {
        lesson->introduction_span = (LessonSpan){reader->line, reader->last_line};
        return set_once(reader, &lesson->introduction, key, *value ? _(value) : "");
    }
    if (g_str_equal(key, "PART"))
        return set_once(reader, &lesson->part, key, *value ? _(value) : "");
    if (g_str_equal(key, "PASSES"))
        return set_pipeline(reader, &lesson->pipeline, key, value);
    if (g_str_equal(key, "BUG-PASSES"))
        return set_pipeline(reader, &lesson->bug_pipeline, key, value);
    if (g_str_equal(key, "FUNCTION"))
        return set_once(reader, &lesson->function, key, value);
    if (g_str_equal(key, "ARGUMENTS"))
        return set_once(reader, &lesson->arguments, key, value);
    if (g_str_equal(key, "ORDER"))
        return set_order(reader, value);
    return refuse(reader,
                  _("unknown field %s; a lesson has LESSON, PASSES, BUG-PASSES, FUNCTION, "
                    "ARGUMENTS, ORDER, PART, INTRO, STEP, FIX-STEP and BUG-STEP"),
                  key);
}

static LessonRun runs_of_note(const char *key)
{
    if (g_str_equal(key, "STEP"))
        return LESSON_RUN_FIXED | LESSON_RUN_BUG;
    if (g_str_equal(key, "FIX-STEP"))
        return LESSON_RUN_FIXED;
    return g_str_equal(key, "BUG-STEP") ? LESSON_RUN_BUG : 0;
}

/* Whether it is a key, or one with a letter or two too many, too few or out of place. */
static gboolean resembles_key(const char *word)
{
    static const char *const keys[] = {"LESSON",    "PASSES",   "BUG-PASSES", "FUNCTION",
                                       "ARGUMENTS", "ORDER",    "PART",       "INTRO",
                                       "STEP",      "FIX-STEP", "BUG-STEP",   NULL};

    for (const char *const *key = keys; *key; key++) {
        g_autofree char *unmatched = g_strdup(*key);
        gsize n_differences = strlen(word) + strlen(*key);
        for (const char *letter = word; *letter; letter++) {
            char *same = strchr(unmatched, *letter);
            if (same) {
                *same = ' ';
                n_differences -= 2;
            }
        }
        if (*word == **key && (n_differences <= 2 || g_str_has_prefix(word, *key)))
            return TRUE;
    }
    return FALSE;
}

/* Comments such as "HACK: …" are none of a lesson's business, unless they stand among its fields.
 */
static gboolean read_field(Reader *reader, const GPtrArray *lines, guint *at)
{
    const char *comment = get_comment(lines, *at, reader->marker);
    g_autoptr(GMatchInfo) match = NULL;

    if (!comment || !g_regex_match(reader->field, comment, 0, &match))
        return TRUE;

    g_autofree char *key = g_match_info_fetch(match, 1);
    if (!resembles_key(key) && (*at == 0 || reader->last_line != *at))
        return TRUE;

    g_autofree char *value = g_match_info_fetch(match, 2);
    LessonRun runs = runs_of_note(key);
    g_autoptr(GString) text = g_string_new(runs ? "" : value);
    reader->line = *at + 1;
    read_body(lines, at, reader->marker, text);
    reader->last_line = *at + 1;

    g_autofree char *plain = unescape(text->str);
    g_autofree char *anchor = unescape(value);
    return runs ? read_note(reader, runs, anchor, plain) : set_field(reader, key, plain);
}

static gboolean check_complete(Reader *reader, guint title_line)
{
    const Lesson *lesson = reader->lesson;

    reader->line = title_line;
    if (!lesson->pipeline)
        return refuse(reader, _("the lesson needs a line such as “%s PASSES: mem2reg”"),
                      reader->marker);
    for (guint i = 0; !lesson->bug_pipeline && i < lesson->notes->len; i++) {
        const LessonNote *note = &g_array_index(lesson->notes, LessonNote, i);
        reader->line = note->line;
        if (note->runs == LESSON_RUN_BUG)
            return refuse(reader, _("BUG-STEP needs a BUG-PASSES line"));
    }
    return TRUE;
}

/* 0 if there is none. */
static guint find_title_line(const GPtrArray *lines, const char *marker)
{
    for (guint i = 0; i < lines->len; i++) {
        const char *comment = get_comment(lines, i, marker);
        if (comment && g_str_has_prefix(comment + (*comment == ' '), "LESSON:"))
            return i + 1;
    }
    return 0;
}

static void clear_note(gpointer data)
{
    LessonNote *note = data;

    g_free(note->text);
    g_free(note->anchor);
    g_free(note->query);
}

char *lesson_dup_name(const char *path)
{
    char *name = g_filename_display_basename(path);

    if (lesson_has_suffix(name))
        *strrchr(name, '.') = '\0';
    return name;
}

gboolean lesson_has_suffix(const char *path)
{
    return g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".c") ||
           g_str_has_suffix(path, ".cpp");
}

static Lesson *lesson_new(const char *path)
{
    Lesson *lesson = g_new0(Lesson, 1);

    lesson->path = g_strdup(path);
    lesson->name = lesson_dup_name(path);
    lesson->order = DEFAULT_ORDER;
    lesson->notes = g_array_new(FALSE, FALSE, sizeof(LessonNote));
    g_array_set_clear_func(lesson->notes, clear_note);
    return lesson;
}

Lesson *lesson_read(GBytes *file, const char *path, GError **error)
{
    g_autoptr(GPtrArray) lines = lines_read(file, "LESSON:");
    const char *marker = find_title_line(lines, "//") ? "//" : ";";
    guint title_line = find_title_line(lines, marker);

    if (!title_line)
        return NULL;

    g_autoptr(Lesson) lesson = lesson_new(path);
    /* A lesson may be an LLVM test as well. */
    g_autoptr(GRegex) field = g_regex_new(
        "^ ?(?!RUN:|CHECK|NOTE:|TODO:|FIXME:|REQUIRES:|COM:|XFAIL:|UNSUPPORTED:|(?:RE)?DEFINE:)"
        "([A-Z][A-Z-]{2,}):[ \t]*(.*)",
        G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GRegex) anchor =
        g_regex_new("^(?=[^#]|#last$)([^#]*+)(?:#(last|[1-9][0-9]{0,8}))?$", 0, 0, NULL);
    Reader reader = {lesson, field, anchor, marker, .error = error};
    for (guint at = 0; at < lines->len; at++) {
        if (!read_field(&reader, lines, &at))
            return NULL;
    }
    lesson->introduction = lesson->introduction ?: g_strdup("");
    return check_complete(&reader, title_line) ? g_steal_pointer(&lesson) : NULL;
}

Lesson *lesson_load(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
    g_autoptr(GError) mistake = NULL;
    Lesson *lesson = bytes ? lesson_read(bytes, path, &mistake) : NULL;

    if (mistake)
        g_propagate_error(error, g_steal_pointer(&mistake));
    else if (bytes && !lesson)
        refuse(&(Reader){&(Lesson){.path = (char *)path}, .line = 1, .error = error},
               _("a lesson needs a line such as “; LESSON: Its title”"));
    return lesson;
}

void lesson_free(Lesson *lesson)
{
    g_free(lesson->path);
    g_free(lesson->name);
    g_free(lesson->title);
    g_free(lesson->introduction);
    g_free(lesson->pipeline);
    g_free(lesson->bug_pipeline);
    g_free(lesson->function);
    g_free(lesson->part);
    g_free(lesson->arguments);
    g_array_unref(lesson->notes);
    g_free(lesson);
}
