/* What is stepped: a file, or text that stands in for one, with the lesson and the RUN lines that
 * its comments hold. A change to the file or an edit makes a new source. */
#pragma once

#include "lessons/lesson.h"
#include "lessons/run-lines.h"

#define APP_NO_RUN_LINE (-1)

/* The window's thread reads this much, so that recording can begin before there is a window. */
#define APP_SOURCE_HEAD_SIZE ((gsize)1 << 20)

typedef struct {
    char *path;
    gboolean has_file;    /* else `path` only names it */
    GBytes *contents;     /* read in place of the file; or NULL */
    char *stamp;          /* the version of the file that it comes from */
    GBytes *head;         /* as much of the text as is searched for comments */
    Lesson *lesson;       /* or NULL */
    char *mistake;        /* why it is not the lesson that it claims to be; or NULL */
    GPtrArray *run_lines; /* OptRun */
} AppSource;

/* These never fail: what is wrong with an input is for the library to say. */
AppSource *app_source_new_for_file(const char *path);
AppSource *app_source_new_for_text(const char *name, GBytes *contents);
AppSource *app_source_new_edited(const AppSource *source, GBytes *contents);

AppSource *app_source_ref(AppSource *source);
void app_source_unref(AppSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppSource, app_source_unref)

/* NULL if there is no such line. */
const OptRun *app_source_get_run_line(const AppSource *source, int run_line);

/* The RUN line's, else the lesson's; "" for a trace, which brings its own; else NULL. */
const char *app_source_get_pipeline(const AppSource *source, int run_line);

/* Whether the file has been written since the source was made from it. */
gboolean app_source_is_outdated(const AppSource *source);

/* Whether they are versions of one file, or of one pasted text. `a` may be NULL. */
gboolean app_source_is_same_file(const AppSource *a, const AppSource *b);

/* "pick.ll", or "Standard input". */
char *app_source_dup_name(const AppSource *source);

/* A file name with this ending in place of the extension. */
char *app_source_suggest_name(const AppSource *source, const char *ending);

typedef struct {
    guint line; /* from 1, as is the column */
    guint column;
    const char *reason; /* the rest of the error */
} AppDiagnostic;

/* Whether an error points into the source, as "file:line:column: reason". Both may be NULL. */
gboolean app_source_locate_error(const AppSource *source, const char *error, AppDiagnostic *found);
