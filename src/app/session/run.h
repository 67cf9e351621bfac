/* One recording of a source for a session. */
#pragma once

#include "app/session/private.h"

struct AppRun {
    AppSession *session; /* NULL once another run has taken over */
    GCancellable *cancellable;
    AppSource *source;
    int run_line;
    guint llvm_version;
    char *function; /* to show, as soon as the trace has it */
    guint step;
    gboolean explicit; /* the user named the function or the step, so missing them is an error */
    gboolean placed;   /* that function and step were found */
    gboolean shown;
    gboolean keeps_pipeline; /* runs without the session's pipeline, which was refused */
    gboolean asks_for_none;  /* so a saved trace brings its own */
    gboolean is_fitted;      /* its RUN line has been cut down to what this LLVM takes */
    gboolean keeps_step;     /* even if a pass is at fault, as long as one was before */
    PhistepId first_changed;
    guint catch_up_source;
};

AppRun *app_run_new(AppSource *source, int run_line, const char *function, guint step);

/* Takes the run, which takes the place of any in progress. */
void app_run_start(AppSession *self, AppRun *run);

/* Calls the library with the session's options. */
void app_run_source(AppSession *self, const AppSource *source, int run_line, const char *pipeline,
                    const PhistepCallbacks *callbacks, gpointer data, GCancellable *cancellable);
