/* What one window looks at: a file, its trace, a function and a step. Widgets read it, change it
 * through these calls, and follow its "changed" signal. It knows nothing of GTK. */
#pragma once

#include "phistep.h"

G_BEGIN_DECLS

/* The argument of "changed". Each of the first three comes with those below it. */
typedef enum {
    APP_CHANGED_TRACE = 1 << 0,
    APP_CHANGED_FUNCTION = 1 << 1,
    APP_CHANGED_STEPS = 1 << 2, /* more were recorded, or the recording ended */
    APP_CHANGED_STEP = 1 << 3,
    APP_CHANGED_STATUS = 1 << 4, /* progress, the error, playing, or what was asked for */
    APP_CHANGED_SELECTION = 1 << 5,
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

/* `contents`, `pipeline` and `function` may be NULL. Without `function`, `step` counts in the whole
 * module, as on the command line. */
void app_session_open(AppSession *self, const char *path, GBytes *contents, const char *pipeline,
                      const char *function, guint step);
void app_session_set_pipeline(AppSession *self, const char *pipeline);
gboolean app_session_get_ignore_optnone(AppSession *self);
void app_session_set_ignore_optnone(AppSession *self, gboolean ignore);

/* Reads the file again and returns to the same function and step. */
void app_session_reload(AppSession *self);

/* Stops recording and keeps the steps so far. */
void app_session_cancel(AppSession *self);

const char *app_session_get_path(AppSession *self);     /* or NULL */
const char *app_session_get_pipeline(AppSession *self); /* the last one asked for */
PhistepTrace *app_session_get_trace(AppSession *self);  /* or NULL */
const PhistepFault *app_session_get_fault(AppSession *self);
gboolean app_session_was_cancelled(AppSession *self);

/* NULL unless recording. */
const PhistepProgress *app_session_get_progress(AppSession *self);

const char *app_session_get_error(AppSession *self);
void app_session_set_error(AppSession *self, const char *message);

/* ---- The place ------------------------------------------------------------------------------ */

/* 0 when the module has no function with a body. */
PhistepId app_session_get_function(AppSession *self);
void app_session_set_function(AppSession *self, PhistepId function);

guint app_session_count_steps(AppSession *self);
guint app_session_get_position(AppSession *self);

/* One of the function's steps; NULL for 0. */
const PhistepStep *app_session_get_step(AppSession *self, guint position);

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

/* The instruction, argument, block or global that all views mark; 0 for none. */
PhistepId app_session_get_selection(AppSession *self);
void app_session_set_selection(AppSession *self, PhistepId selection);

gboolean app_session_is_playing(AppSession *self);
void app_session_set_playing(AppSession *self, gboolean playing);

G_END_DECLS
