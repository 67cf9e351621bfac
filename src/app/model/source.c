#include "app/model/source.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <sys/stat.h>

/* NULL for what is no regular file, such as a pipe, whose content reading would consume. */
static char *stamp_file(const char *path)
{
    struct stat info;

    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return NULL;
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)info.st_ino, (intmax_t)info.st_size,
                           (intmax_t)info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

static GBytes *read_head(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);

    return stream
               ? g_input_stream_read_bytes(G_INPUT_STREAM(stream), APP_SOURCE_HEAD_SIZE, NULL, NULL)
               : NULL;
}

static AppSource *source_new(const char *path, gboolean has_file, GBytes *contents, char *stamp)
{
    AppSource *source = g_atomic_rc_box_new0(AppSource);
    g_autoptr(GError) error = NULL;

    *source = (AppSource){g_strdup(path), has_file, contents ? g_bytes_ref(contents) : NULL, stamp};
    if (contents)
        source->head = g_bytes_new_from_bytes(
            contents, 0, MIN(g_bytes_get_size(contents), APP_SOURCE_HEAD_SIZE));
    else if (!stamp || !(source->head = read_head(path)))
        source->head = g_bytes_new_static("", 0);
    source->lesson = lesson_read(source->head, path, &error);
    source->mistake = error ? g_strdup(error->message) : NULL;
    source->run_lines = run_lines_read(source->head);
    return source;
}

AppSource *app_source_new_for_file(const char *path)
{
    return source_new(path, TRUE, NULL, stamp_file(path));
}

AppSource *app_source_new_for_text(const char *name, GBytes *contents)
{
    return source_new(name, FALSE, contents, NULL);
}

AppSource *app_source_new_edited(const AppSource *source, GBytes *contents)
{
    return source_new(source->path, source->has_file, contents, g_strdup(source->stamp));
}

AppSource *app_source_ref(AppSource *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void source_clear(gpointer data)
{
    AppSource *source = data;

    g_clear_pointer(&source->lesson, lesson_free);
    g_ptr_array_unref(source->run_lines);
    g_bytes_unref(source->contents);
    g_bytes_unref(source->head);
    g_free(source->mistake);
    g_free(source->stamp);
    g_free(source->path);
}

void app_source_unref(AppSource *source)
{
    g_atomic_rc_box_release_full(source, source_clear);
}

const OptRun *app_source_get_run_line(const AppSource *source, int run_line)
{
    return run_line >= 0 && (guint)run_line < source->run_lines->len
               ? source->run_lines->pdata[run_line]
               : NULL;
}

const char *app_source_get_pipeline(const AppSource *source, int run_line)
{
    const OptRun *line = app_source_get_run_line(source, run_line);

    if (line)
        return line->pipeline;
    if (source->lesson)
        return source->lesson->pipeline;
    return g_str_has_suffix(source->path, ".phitrace") ? "" : NULL;
}

gboolean app_source_is_outdated(const AppSource *source)
{
    g_autofree char *stamp = source->has_file ? stamp_file(source->path) : NULL;

    return stamp && g_strcmp0(stamp, source->stamp) != 0;
}

gboolean app_source_is_same_file(const AppSource *a, const AppSource *b)
{
    return a && a->has_file == b->has_file && g_str_equal(a->path, b->path);
}

char *app_source_dup_name(const AppSource *source)
{
    return g_str_equal(source->path, "-") ? g_strdup(_("Standard input"))
                                          : g_filename_display_basename(source->path);
}

char *app_source_suggest_name(const AppSource *source, const char *ending)
{
    g_autofree char *name =
        g_filename_display_basename(g_str_equal(source->path, "-") ? "input" : source->path);
    char *dot = strrchr(name, '.');

    if (dot && dot != name)
        *dot = '\0';
    return g_strconcat(name, ending, NULL);
}

gboolean app_source_locate_error(const AppSource *source, const char *error, AppDiagnostic *found)
{
    if (!source || !error)
        return FALSE;
    g_autofree char *name = g_filename_display_name(source->path);
    g_autofree char *quoted = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("^", quoted, ":(\\d+):(\\d+): (?!warning|note)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, error, 0, &match))
        return FALSE;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    *found = (AppDiagnostic){MAX(g_ascii_strtoull(parts[1], NULL, 10), 1),
                             MAX(g_ascii_strtoull(parts[2], NULL, 10), 1), error + end};
    return TRUE;
}
