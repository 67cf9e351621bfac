/* What one window works on: a Document, the Recording that is made of it, and a Cursor in that.
 * It decides when to record. What is shown stays until the next recording is known to be good. */
#pragma once

#include "app/model/cursor.h"
#include "app/model/document.h"
#include "app/model/verdicts.h"

#define APP_TYPE_WORKSPACE (app_workspace_get_type())
G_DECLARE_FINAL_TYPE(AppWorkspace, app_workspace, APP, WORKSPACE, GObject)

typedef enum {
    APP_PIPELINE_ASKED,   /* by the user, or by the source's comments */
    APP_PIPELINE_SAVED,   /* it came with a saved trace, which must be opened without one */
    APP_PIPELINE_REFUSED, /* it stays to be put right, while the source is shown without steps */
} AppPipelineKind;

struct _AppWorkspace {
    GObject parent_instance;

    /* Properties. Writing "run-line", "llvm-version" or "ignore-optnone" records again. */
    AppDocument *document;
    AppCursor *cursor;
    AppRecording *pending; /* in progress, whether shown or not; or NULL */
    char *pipeline;        /* the last one asked for */
    char *error;           /* until it is dismissed or the next recording starts */
    char *message;         /* to show for a moment */
    int run_line;
    guint llvm_version; /* that made the trace: a saved one need not be of the version asked for */

    AppVerdicts *verdicts;
    PhistepRequest options; /* anyone may change them; that applies from the next recording */

    /* Private */
    AppDestination destination; /* in the pending recording */
    AppPipelineKind pipeline_kind;
};

/* `options` gives the target, plugins and so on of every recording. Of its strings, only the
 * compiler's flags are copied. */
AppWorkspace *app_workspace_new(const PhistepRequest *options);

/* Without `pipeline`, takes that of the source's lesson, RUN line or trace, or else keeps the
 * present one. `function` may be NULL; `step` is as in AppDestination. */
void app_workspace_open(AppWorkspace *self, AppSource *source, const char *pipeline,
                        const char *function, guint step);

/* Whether a recording of another source is yet to replace what is shown. */
gboolean app_workspace_is_opening(AppWorkspace *self);

void app_workspace_set_pipeline(AppWorkspace *self, const char *pipeline);
void app_workspace_set_compiler_flags(AppWorkspace *self, const char *const *flags);

/* Records again, and goes to the start of the same function. */
void app_workspace_restart(AppWorkspace *self);
void app_workspace_cancel(AppWorkspace *self);

/* These record the file as it now is, the editor's text, or the file that it was saved to. The
 * cursor stays, unless `function` names another one. */
void app_workspace_reload(AppWorkspace *self);
void app_workspace_take_edits(AppWorkspace *self, GBytes *text, const char *function);
void app_workspace_take_saved(AppWorkspace *self, const char *path);

/* Takes a text that differs from the one on show only in its notes, without recording again. */
void app_workspace_take_notes(AppWorkspace *self, GBytes *text);

void app_workspace_set_error(AppWorkspace *self, const char *error);
void app_workspace_tell(AppWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
