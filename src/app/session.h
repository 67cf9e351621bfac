/* What one window looks at: a file, its trace, a function and a step. Widgets read it, change it
 * through these calls, and follow its "changed" signal. It knows nothing of GTK. */
#pragma once

#include "app/session/source.h"

G_BEGIN_DECLS

/* The argument of "changed". Each of the first three comes with those below it. */
typedef enum {
    APP_CHANGED_TRACE = 1 << 0,
    APP_CHANGED_FUNCTION = 1 << 1,
    APP_CHANGED_STEPS = 1 << 2, /* more were recorded, or the recording ended */
    APP_CHANGED_STEP = 1 << 3,
    APP_CHANGED_STATUS = 1 << 4, /* progress, the error, playing, or what was asked for */
    APP_CHANGED_SELECTION = 1 << 5,
    APP_CHANGED_SOURCE = 1 << 6, /* another file was opened, or this one was read again */
} AppChanges;

/* The steps that one run of a pass made in the function. */
typedef struct {
    const PhistepPass *pass;
    guint first;
    guint count;
} AppPassSteps;

#define APP_TYPE_SESSION (app_session_get_type())
G_DECLARE_FINAL_TYPE(AppSession, app_session, APP, SESSION, GObject)

/* `options` gives the target, plugins and so on for every run; its strings outlive the session. */
AppSession *app_session_new(const PhistepRequest *options);

/* ---- Running. What is shown stays until the new run is known to be good. -------------------- */

typedef struct {
    const char *pipeline;
    gboolean prefers_own; /* a lesson's, a RUN line's or a trace's pipeline goes before that one */
    const char *function;
    guint step; /* without `function` it counts in the whole module, as on the command line */
} AppOpening;

void app_session_open(AppSession *self, AppSource *source, const AppOpening *opening);
void app_session_set_pipeline(AppSession *self, const char *pipeline);

/* The index of the source's run whose target and options apply, or APP_NO_RUN_LINE. */
int app_session_get_run_line(AppSession *self);
void app_session_set_run_line(AppSession *self, int run_line);

/* Changes apply from the next run. */
PhistepRequest *app_session_get_options(AppSession *self);

/* Runs what is shown again, and returns to the same function at this step. */
void app_session_run_again(AppSession *self, guint position);

/* Runs what is shown with another pipeline, for the caller alone. */
void app_session_run_aside(AppSession *self, const char *pipeline,
                           const PhistepCallbacks *callbacks, gpointer data,
                           GCancellable *cancellable);

/* Whether a run of another source is yet to replace what is shown. */
gboolean app_session_is_opening(AppSession *self);

/* Stops recording and keeps the steps so far. */
void app_session_cancel(AppSession *self);

AppSource *app_session_get_source(AppSession *self);    /* or NULL */
const char *app_session_get_path(AppSession *self);     /* or NULL */
const char *app_session_get_pipeline(AppSession *self); /* the last one asked for */
PhistepTrace *app_session_get_trace(AppSession *self);  /* or NULL */
const PhistepFault *app_session_get_fault(AppSession *self);
gboolean app_session_was_cancelled(AppSession *self);

/* NULL unless recording. */
const PhistepProgress *app_session_get_progress(AppSession *self);

const char *app_session_get_error(AppSession *self);
void app_session_set_error(AppSession *self, const char *message);

typedef struct {
    guint line; /* from 1, as is the column */
    guint column;
    const char *reason; /* the rest of the error */
} AppErrorPlace;

/* Whether the error names a place in the source. If so, `place` may receive it. */
gboolean app_session_locate_error(AppSession *self, AppErrorPlace *place);

/* ---- The file and its edits ----------------------------------------------------------------- */

/* Reads the file again, dropping any edits, and returns to the same function and step. */
void app_session_reload(AppSession *self);

/* Whether the editor is in sight. */
gboolean app_session_is_editing(AppSession *self);
void app_session_set_editing(AppSession *self, gboolean editing);

/* To be set at each edit. While there are unsaved ones, a change to the file is a conflict. */
gboolean app_session_is_modified(AppSession *self);
void app_session_set_modified(AppSession *self, gboolean modified);
gboolean app_session_has_conflict(AppSession *self);

/* These run the edited text, or the file that it was saved to, and keep the place,
 * unless `function` names another one. */
void app_session_take_edits(AppSession *self, GBytes *contents, const char *function);
void app_session_take_saved(AppSession *self, const char *path);

/* ---- The lesson ----------------------------------------------------------------------------- */

const Lesson *app_session_get_lesson(AppSession *self); /* or NULL */

/* The lesson's notes on one of the function's steps; NULL if there are none. */
char *app_session_dup_note(AppSession *self, guint position);

/* The nearest step with a note, later (1) or earlier (-1), in any function; or NULL. */
const PhistepStep *app_session_find_note(AppSession *self, int direction);

/* Adds a line for each thing in the source's comments that could not be used. */
void app_session_describe_comments(AppSession *self, GStrvBuilder *lines);

/* ---- The place ------------------------------------------------------------------------------ */

/* 0 when the module has no function with a body. */
PhistepId app_session_get_function(AppSession *self);
void app_session_set_function(AppSession *self, PhistepId function);

guint app_session_count_steps(AppSession *self);
guint app_session_get_position(AppSession *self);

/* One of the function's steps; NULL for 0. */
const PhistepStep *app_session_get_step(AppSession *self, guint position);

/* The one at the present position; NULL for the input. */
const PhistepStep *app_session_get_current_step(AppSession *self);

/* The function's AppPassSteps, in order. Until the function changes it only grows at its end. */
const GArray *app_session_get_passes(AppSession *self);

/* The index there of the pass that made this step; 0 for step 0. */
guint app_session_find_pass(AppSession *self, guint position);

/* The steps of the pass that made this step. The function must have steps. */
const AppPassSteps *app_session_get_pass(AppSession *self, guint position);

/* Whether the trace's fault is blamed on this step of the function. */
gboolean app_session_is_blamed(AppSession *self, guint position);

/* A step that is not recorded yet is shown when it arrives. */
void app_session_seek(AppSession *self, guint position);
void app_session_next(AppSession *self);
void app_session_previous(AppSession *self);
void app_session_next_pass(AppSession *self);
void app_session_previous_pass(AppSession *self);
void app_session_show_fault(AppSession *self);

/* Goes to the last step of `function` that is not later than this PhistepStep.number. */
void app_session_go_to(AppSession *self, PhistepId function, guint number);

/* The instruction, argument, block or global that all views mark; 0 for none. */
PhistepId app_session_get_selection(AppSession *self);
void app_session_set_selection(AppSession *self, PhistepId selection);

gboolean app_session_is_playing(AppSession *self);
void app_session_set_playing(AppSession *self, gboolean playing);

G_END_DECLS
