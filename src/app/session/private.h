/* Shared by the parts of the session. */
#pragma once

#include "app/session.h"

typedef struct AppRun AppRun;

struct _AppSession {
    GObject parent_instance;

    PhistepRequest options;
    AppSource *source;
    int run_line;
    char *pipeline;
    gboolean is_inherited; /* the pipeline came with a saved trace, not from the user */
    char *error;
    AppRun *run; /* the one in progress */
    PhistepProgress progress;
    gboolean cancelled;

    GFileMonitor *monitor;
    guint reload_timer;
    gboolean editing;
    gboolean modified;
    gboolean has_conflict;
    gboolean saved_here; /* so the next news of the file may be of our own writing */

    GArray *notes; /* TiedNote, of `noted` on the trace; or NULL */
    AppSource *noted;

    PhistepTrace *trace;
    PhistepId function;
    gboolean function_chosen; /* by the user, so it stays even without steps */
    GArray *passes;
    guint n_steps;
    guint position;
    guint wanted;      /* ahead of position while its step is still to be recorded */
    guint wanted_pass; /* a step whose pass is followed to its end as it is recorded; or 0 */
    PhistepId selection;
    guint play_source;
};

void app_session_emit(AppSession *self, AppChanges changes);

/* These change the place without emitting, and return what changed. */
AppChanges app_session_enter_function(AppSession *self, PhistepId function, guint position);
AppChanges app_session_catch_up(AppSession *self);

/* Makes it the session's source and watches its file. */
AppChanges app_session_take_source(AppSession *self, AppSource *source);
void app_session_stop_watching(AppSession *self);

/* Like app_session_run_again(), but goes to the start of `function` if that is another one. */
void app_session_run_for(AppSession *self, const char *function, guint position);

/* Lets go of the run in progress. */
void app_session_detach_run(AppSession *self);

/* Ties the lesson's notes to the finished trace. */
void app_session_tie_notes(AppSession *self);
void app_session_untie_notes(AppSession *self);

static inline void replace_string(char **string, const char *value)
{
    char *copy = g_strdup(value);

    g_free(*string);
    *string = copy;
}
