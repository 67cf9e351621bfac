#include "app/session/source.h"

#include <stdint.h>
#include <sys/stat.h>

/* The window's thread reads this much, so that recording can begin before there is a window. */
#define HEAD_SIZE ((gsize)1 << 20)

/* NULL for what is no regular file, such as a pipe, which a look would use up. */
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

    return stream ? g_input_stream_read_bytes(G_INPUT_STREAM(stream), HEAD_SIZE, NULL, NULL) : NULL;
}

static AppSource *source_new(const char *path, gboolean has_file, GBytes *contents, char *stamp)
{
    AppSource *source = g_atomic_rc_box_new0(AppSource);
    g_autoptr(GError) error = NULL;

    *source = (AppSource){g_strdup(path), has_file, contents ? g_bytes_ref(contents) : NULL, stamp};
    if (contents)
        source->head =
            g_bytes_new_from_bytes(contents, 0, MIN(g_bytes_get_size(contents), HEAD_SIZE));
    else if (!stamp || !(source->head = read_head(path)))
        source->head = g_bytes_new_static("", 0);
    source->lesson = lesson_read(source->head, path, &error);
    source->mistake = error ? g_strdup(error->message) : NULL;
    source->runs = run_lines_read(source->head);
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
    g_ptr_array_unref(source->runs);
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

const OptRun *app_source_get_run(const AppSource *source, int run_line)
{
    return run_line >= 0 && (guint)run_line < source->runs->len ? source->runs->pdata[run_line]
                                                                : NULL;
}

const char *app_source_get_pipeline(const AppSource *source, int run_line)
{
    const OptRun *run = app_source_get_run(source, run_line);

    if (run)
        return run->pipeline;
    if (source->lesson)
        return source->lesson->pipeline;
    return g_str_has_suffix(source->path, ".phitrace") ? "" : NULL;
}

gboolean app_source_is_outdated(const AppSource *source)
{
    g_autofree char *stamp = source->has_file ? stamp_file(source->path) : NULL;

    return stamp && g_strcmp0(stamp, source->stamp) != 0;
}
