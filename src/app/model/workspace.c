#include "app/model/workspace.h"

#include "pipeline/syntax.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(AppWorkspace, app_workspace, G_TYPE_OBJECT)

static void record(AppWorkspace *self, AppSource *source, int run_line, const char *pipeline,
                   AppDestination destination);

static void show_pipeline(AppWorkspace *self, const char *pipeline)
{
    app_update_string(self, "pipeline", &self->pipeline, pipeline);
}

static void load_pending_source(AppWorkspace *self)
{
    self->run_line = self->pending->run_line;
    g_object_notify(G_OBJECT(self), "run-line");
    app_document_load(self->document, self->pending->source);
}

static void show_pending(AppWorkspace *self)
{
    PhistepTrace *trace = self->pending->trace;
    const char *recorded = phistep_trace_get_pipeline(trace);

    if (self->pipeline_kind != APP_PIPELINE_REFUSED) {
        gboolean is_saved = *recorded && !*self->pending->pipeline;
        self->pipeline_kind = is_saved ? APP_PIPELINE_SAVED : APP_PIPELINE_ASKED;
        show_pipeline(self, recorded);
    }
    self->llvm_version = g_ascii_strtoull(phistep_trace_get_llvm_version(trace), NULL, 10);
    g_object_notify(G_OBJECT(self), "llvm-version");
    load_pending_source(self);
    app_cursor_set_recording(self->cursor, self->pending, &self->destination);
}

static char *describe_missed_destination(PhistepTrace *trace, const AppDestination *destination)
{
    g_autoptr(GError) error = NULL;
    PhistepId function = PHISTEP_WHOLE_MODULE;

    if (destination->function &&
        !(function = phistep_trace_find_function(trace, destination->function, &error)))
        return g_strdup(error->message);
    guint count = phistep_trace_count_steps(trace, function);
    if (destination->step <= count)
        return NULL;
    return g_strdup_printf(_("there is no step %u: the last is %u"), destination->step, count);
}

static void drop_pending(AppWorkspace *self)
{
    if (!self->pending)
        return;
    g_signal_handlers_disconnect_by_data(self->pending, self);
    app_recording_cancel(self->pending);
    g_clear_object(&self->pending);
}

static void end_pending(AppWorkspace *self)
{
    const GError *error = self->pending->error;
    PhistepTrace *shown = self->cursor->trace;
    AppSource *source = self->pending->source;
    g_autofree char *message = error ? g_strdup(error->message) : NULL;

    if (g_error_matches(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE) &&
        self->pipeline_kind != APP_PIPELINE_REFUSED && (!shown || app_workspace_is_opening(self))) {
        record(self, source, APP_NO_RUN_LINE, "", (AppDestination){self->destination.function});
        self->pipeline_kind = APP_PIPELINE_REFUSED;
        app_workspace_set_error(self, message);
        return;
    }
    /* A mistyped pipeline stays in its entry. One that was given up on does not. */
    if (shown && shown != self->pending->trace && (!error || app_workspace_is_opening(self)))
        show_pipeline(self, phistep_trace_get_pipeline(shown));
    if (!shown)
        app_cursor_seek(self->cursor, 0);
    if (self->pending->state == APP_RECORDING_FINISHED &&
        self->destination.kind == APP_DESTINATION_REQUIRED)
        message = describe_missed_destination(shown, &self->destination);
    drop_pending(self);
    if (message)
        app_workspace_set_error(self, message);
    g_object_notify(G_OBJECT(self), "pending");
}

/* An empty window shows the input at once. Otherwise the pipeline must have been accepted too. */
static void follow_pending(AppWorkspace *self)
{
    AppRecordingState state = self->pending->state;
    AppRecording *shown = self->cursor->recording;

    if (shown != self->pending && state <= APP_RECORDING_FINISHED &&
        state >= (shown ? APP_RECORDING_RUNNING : APP_RECORDING_LOADED))
        show_pending(self);
    if (app_recording_has_ended(self->pending))
        end_pending(self);
}

static void on_pipeline_fitted(AppWorkspace *self)
{
    show_pipeline(self, self->pending->pipeline);
}

/* The arguments may belong to the recording and the destination that are replaced. */
static void record(AppWorkspace *self, AppSource *source, int run_line, const char *pipeline,
                   AppDestination destination)
{
    AppRecording *recording = app_recording_new(source, run_line, pipeline, &self->options);

    destination.function = g_strdup(destination.function);
    g_free(self->destination.function);
    self->destination = destination;
    drop_pending(self);
    self->pending = recording;
    if (self->pipeline_kind == APP_PIPELINE_REFUSED)
        self->pipeline_kind = APP_PIPELINE_ASKED;
    g_signal_connect_swapped(recording, "notify::state", G_CALLBACK(follow_pending), self);
    g_signal_connect_swapped(recording, "notify::pipeline", G_CALLBACK(on_pipeline_fitted), self);
    g_object_notify(G_OBJECT(self), "pending");
    app_cursor_set_playing(self->cursor, FALSE);
    app_workspace_set_error(self, NULL);
    if (!self->cursor->recording)
        load_pending_source(self);
}

static void record_again(AppWorkspace *self, const char *function, guint position)
{
    PhistepId id = self->cursor->function;
    const char *shown = id ? phistep_trace_get_function_name(self->cursor->trace, id) : NULL;
    AppDestination destination = {(char *)(function ?: shown),
                                  function && g_strcmp0(function, shown) != 0 ? 0 : position,
                                  function ? APP_DESTINATION_CHOSEN : APP_DESTINATION_HINT};

    if (self->document->source)
        record(self, self->document->source, self->run_line,
               self->pipeline_kind == APP_PIPELINE_SAVED ? "" : self->pipeline, destination);
}

void app_workspace_open(AppWorkspace *self, AppSource *source, const char *pipeline,
                        const char *function, guint step)
{
    int run_line = pipeline || source->lesson ? APP_NO_RUN_LINE : 0;
    AppDestination destination = {(char *)function, step, APP_DESTINATION_REQUIRED};
    const char *own = pipeline ? NULL : app_source_get_pipeline(source, run_line);
    const char *asked = own ?: pipeline ?: self->pipeline;
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    /* Passes that a saved trace names must not write files or start programs on another input. */
    g_autofree char *safe =
        self->pipeline_kind == APP_PIPELINE_SAVED && g_str_equal(asked, self->pipeline)
            ? pipeline_keep_inside(asked, left_out)
            : g_strdup(asked);

    if (!function && !step)
        destination = (AppDestination){source->lesson ? source->lesson->function : NULL};
    show_pipeline(self, safe);
    record(self, source, run_line, safe, destination);
}

gboolean app_workspace_is_opening(AppWorkspace *self)
{
    return self->pending && self->pending->source != self->document->source;
}

void app_workspace_set_pipeline(AppWorkspace *self, const char *pipeline)
{
    self->pipeline_kind = APP_PIPELINE_ASKED;
    show_pipeline(self, pipeline);
    app_workspace_restart(self);
}

void app_workspace_set_compiler_flags(AppWorkspace *self, const char *const *flags)
{
    g_strfreev((GStrv)self->options.compiler_flags);
    self->options.compiler_flags = (const char *const *)g_strdupv((GStrv)flags);
    app_workspace_restart(self);
}

void app_workspace_restart(AppWorkspace *self)
{
    record_again(self, NULL, 0);
}

void app_workspace_cancel(AppWorkspace *self)
{
    if (self->pending)
        app_recording_cancel(self->pending);
}

/* ---- New versions of the document ----------------------------------------------------------- */

/* A pipeline that came from the text's comments changes with them. */
static void record_version(AppWorkspace *self, const AppSource *old, const char *function)
{
    const char *own = app_source_get_pipeline(self->document->source, self->run_line);

    if (own && g_str_equal(self->pipeline, app_source_get_pipeline(old, self->run_line) ?: ""))
        show_pipeline(self, own);
    record_again(self, function, self->cursor->position);
}

void app_workspace_reload(AppWorkspace *self)
{
    g_autoptr(AppSource) old = app_source_ref(self->document->source);
    g_autoptr(AppSource) new =
        old->has_file ? app_source_new_for_file(old->path) : app_source_ref(old);

    app_document_load(self->document, new);
    record_version(self, old, NULL);
}

void app_workspace_take_edits(AppWorkspace *self, GBytes *text, const char *function)
{
    g_autoptr(AppSource) old = app_source_ref(self->document->source);

    app_document_take_edits(self->document, text);
    record_version(self, old, function);
}

void app_workspace_take_notes(AppWorkspace *self, GBytes *text)
{
    app_document_take_edits(self->document, text);
    app_cursor_take_notes(self->cursor, self->document->source);
}

void app_workspace_take_saved(AppWorkspace *self, const char *path)
{
    g_autoptr(AppSource) old = app_source_ref(self->document->source);

    app_document_take_saved(self->document, path);
    record_version(self, old, NULL);
}

static void on_outdated(AppWorkspace *self)
{
    if (!app_workspace_is_opening(self))
        app_workspace_reload(self);
}

/* The file being opened would replace an edit that nobody was asked about. */
static void on_modified(AppWorkspace *self)
{
    if (self->document->modified && app_workspace_is_opening(self))
        app_workspace_cancel(self);
}

/* ---- The object ----------------------------------------------------------------------------- */

void app_workspace_set_error(AppWorkspace *self, const char *error)
{
    app_update_string(self, "error", &self->error, error);
}

void app_workspace_tell(AppWorkspace *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_free(self->message);
    self->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_object_notify(G_OBJECT(self), "message");
}

static void on_run_line_set(AppWorkspace *self)
{
    const AppSource *source = self->document->source;
    const OptRun *line = source ? app_source_get_run_line(source, self->run_line) : NULL;

    app_workspace_set_pipeline(self, line ? line->pipeline : self->pipeline);
}

static void on_llvm_version_set(AppWorkspace *self)
{
    self->options.llvm_version = self->llvm_version;
    app_workspace_restart(self);
}

static void app_workspace_dispose(GObject *object)
{
    AppWorkspace *self = APP_WORKSPACE(object);

    drop_pending(self);
    g_object_run_dispose(G_OBJECT(self->document));
    g_object_run_dispose(G_OBJECT(self->verdicts));
    g_object_run_dispose(G_OBJECT(self->cursor));
    G_OBJECT_CLASS(app_workspace_parent_class)->dispose(object);
}

static void app_workspace_finalize(GObject *object)
{
    AppWorkspace *self = APP_WORKSPACE(object);

    g_object_unref(self->document);
    g_object_unref(self->verdicts);
    g_object_unref(self->cursor);
    g_free(self->destination.function);
    g_free(self->pipeline);
    g_free(self->error);
    g_free(self->message);
    g_strfreev((GStrv)self->options.compiler_flags);
    G_OBJECT_CLASS(app_workspace_parent_class)->finalize(object);
}

static void app_workspace_class_init(AppWorkspaceClass *class)
{
    const AppProperty properties[] = {
        {"document", APP_TYPE_DOCUMENT, offsetof(AppWorkspace, document)},
        {"cursor", APP_TYPE_CURSOR, offsetof(AppWorkspace, cursor)},
        {"pending", APP_TYPE_RECORDING, offsetof(AppWorkspace, pending)},
        {"pipeline", G_TYPE_STRING, offsetof(AppWorkspace, pipeline)},
        {"error", G_TYPE_STRING, offsetof(AppWorkspace, error)},
        {"message", G_TYPE_STRING, offsetof(AppWorkspace, message)},
        {"run-line", G_TYPE_INT, offsetof(AppWorkspace, run_line), APP_WRITABLE(on_run_line_set)},
        {"llvm-version", G_TYPE_UINT, offsetof(AppWorkspace, llvm_version),
         APP_WRITABLE(on_llvm_version_set)},
        {"ignore-optnone", G_TYPE_BOOLEAN, offsetof(AppWorkspace, options.ignore_optnone),
         APP_WRITABLE(app_workspace_restart)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_workspace_dispose;
    G_OBJECT_CLASS(class)->finalize = app_workspace_finalize;
    app_install_properties(class, properties);
}

static void app_workspace_init(AppWorkspace *self)
{
    self->document = g_object_new(APP_TYPE_DOCUMENT, NULL);
    self->cursor = g_object_new(APP_TYPE_CURSOR, NULL);
    self->verdicts = app_verdicts_new(self->cursor);
    self->pipeline = g_strdup("");
    self->run_line = APP_NO_RUN_LINE;
    g_signal_connect_swapped(self->document, "outdated", G_CALLBACK(on_outdated), self);
    g_signal_connect_swapped(self->document, "notify::modified", G_CALLBACK(on_modified), self);
}

AppWorkspace *app_workspace_new(const PhistepRequest *options)
{
    AppWorkspace *self = g_object_new(APP_TYPE_WORKSPACE, NULL);
    g_autoptr(GArray) versions = phistep_list_llvm_versions();

    self->options = *options;
    self->options.compiler_flags = (const char *const *)g_strdupv((GStrv)options->compiler_flags);
    self->llvm_version = options->llvm_version
                             ?: versions->len ? g_array_index(versions, guint, 0)
                                              : 0;
    return self;
}
