/* Shared by session.c, which keeps the place, and session-run.c, which gets the trace. */
#pragma once

#include "app/session.h"

typedef struct AppRun AppRun;

struct _AppSession {
    GObject parent_instance;

    PhistepRequest options;
    char *path;
    GBytes *contents;
    char *pipeline;
    char *error;
    AppRun *run; /* the one in progress */
    PhistepProgress progress;
    gboolean cancelled;
    GFileMonitor *monitor;
    guint reload_source;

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

/* Lets go of the run in progress and of the file. */
void app_session_stop(AppSession *self);
