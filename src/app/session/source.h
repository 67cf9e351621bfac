/* What is stepped: a file, or text that stands in for one, with the lesson and the RUN lines that
 * its comments hold. A change to the file or an edit makes a new source. */
#pragma once

#include "lessons/lesson.h"
#include "lessons/run-lines.h"

G_BEGIN_DECLS

#define APP_NO_RUN_LINE (-1)

typedef struct {
    char *path;
    gboolean has_file; /* else `path` only names it */
    GBytes *contents;  /* read in place of the file; or NULL */
    char *stamp;       /* the version of the file that it comes from */
    GBytes *head;      /* as much of the text as is searched for comments */
    Lesson *lesson;    /* or NULL */
    char *mistake;     /* why it is not the lesson that it claims to be; or NULL */
    GPtrArray *runs;   /* OptRun */
} AppSource;

/* These never fail: what is wrong with an input is for the library to say. */
AppSource *app_source_new_for_file(const char *path);
AppSource *app_source_new_for_text(const char *name, GBytes *contents);
AppSource *app_source_new_edited(const AppSource *source, GBytes *contents);

AppSource *app_source_ref(AppSource *source);
void app_source_unref(AppSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppSource, app_source_unref)

/* NULL if there is no such line. */
const OptRun *app_source_get_run(const AppSource *source, int run_line);

/* The RUN line's, else the lesson's; "" for a trace, which brings its own; else NULL. */
const char *app_source_get_pipeline(const AppSource *source, int run_line);

/* Whether the file has been written since the source was made from it. */
gboolean app_source_is_outdated(const AppSource *source);

G_END_DECLS
