/* One pipeline applied to one source: the request, and the trace as it grows. */
#pragma once

#include "app/model/properties.h"
#include "app/model/source.h"

#define APP_TYPE_RECORDING (app_recording_get_type())
G_DECLARE_FINAL_TYPE(AppRecording, app_recording, APP, RECORDING, GObject)

/* States only go forwards, and may be skipped. */
typedef enum {
    APP_RECORDING_READING,
    APP_RECORDING_LOADED,  /* the trace holds the input, but the pipeline may yet be refused */
    APP_RECORDING_RUNNING, /* the first pass has begun */
    APP_RECORDING_FINISHED,
    APP_RECORDING_CANCELLED,
    APP_RECORDING_FAILED,
} AppRecordingState;

struct _AppRecording {
    GObject parent_instance;

    AppSource *source;
    int run_line;
    PhistepRequest options;
    PhistepTrace *trace;     /* NULL until the input is loaded */
    GError *error;           /* NULL unless it failed */
    PhistepId first_changed; /* the first function with a body that a step is about, or 0 */
    GArray *notes;           /* the TiedNotes of the source's lesson; empty until it has finished */

    /* Properties. The last two are notified ten times a second while it records. */
    char *pipeline; /* as asked for, or as LLVM reads the flags of an old RUN line */
    AppRecordingState state;
    PhistepProgress progress; /* as "n-steps" and "fraction" */
    const char *activity;     /* the pass at work */

    /* Private */
    GCancellable *cancellable;
    guint progress_timer;
};

/* Starts at once, and lives until it has ended. A target in `options` goes before that of the RUN
 * line; its strings, but for the compiler's flags, must outlive the recording. With "" as
 * `pipeline`, a saved trace brings its own. */
AppRecording *app_recording_new(AppSource *source, int run_line, const char *pipeline,
                                const PhistepRequest *options);

/* The same request with another pipeline. */
AppRecording *app_recording_new_variant(AppRecording *self, const char *pipeline);

/* For a finished recording: takes a version of its source that differs only in its notes. */
void app_recording_take_notes(AppRecording *self, AppSource *source);

/* Keeps the steps so far. The state changes a moment later. */
void app_recording_cancel(AppRecording *self);

gboolean app_recording_has_ended(AppRecording *self);

/* What the user should know: whether it is cut short, what was left out, what has no step. */
GStrv app_recording_dup_caveats(AppRecording *self);
