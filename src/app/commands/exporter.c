#include "app/commands/exporter.h"

#include "app/commands/dialogs.h"
#include "files/save.h"
#include "pipeline/syntax.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 60

struct AppExporter {
    AppHost host;
    AppCursor *cursor;
    AppGraphView *graph;
    AppStepList *steps;
    AppExportChoices choices; /* the slides of one talk are exported alike */
};

typedef struct {
    ExportRequest request; /* when a trace is saved, only that counts */
    char *path;            /* NULL for the clipboard */
    PhistepRequest inputs; /* that `path` must not be */
    AppSource *source;     /* which owns the lesson */
    GBytes *png;
    GBytes *svg;
} Export;

static void export_free(gpointer data)
{
    Export *export = data;

    phistep_trace_unref(export->request.trace);
    rival_clear(&export->request.rival);
    g_free((gpointer)export->request.options.folded);
    g_free((gpointer)export->request.arguments);
    g_free((gpointer)export->request.recipe);
    g_free((gpointer)export->inputs.path);
    g_free((gpointer)export->request.match);
    app_source_unref(export->source);
    g_bytes_unref(export->png);
    g_bytes_unref(export->svg);
    g_free(export->path);
    g_free(export);
}

static void start(AppExporter *self, const AppTaskKind *kind, ExportRequest request,
                  const char *path)
{
    const AppSource *source = self->host.workspace->document->source;
    Export export = {request, g_strdup(path), self->host.workspace->options};

    phistep_trace_ref(request.trace);
    export.source = app_source_ref(self->cursor->recording->source);
    export.request.lesson = export.source->lesson;
    export.request.match = g_strdup(request.match);
    export.request.rival = rival_copy(&request.rival);
    export.request.arguments = g_strdup(request.arguments);
    export.request.recipe = g_strdup(request.recipe);
    export.request.options.folded =
        g_memdup2(request.options.folded, request.options.n_folded * sizeof(PhistepId));
    export.inputs.path = source->has_file ? g_strdup(source->path) : NULL;
    app_host_start_task(&self->host, kind, g_memdup2(&export, sizeof export));
}

/* ---- Figures -------------------------------------------------------------------------------- */

static gboolean draw_for_clipboard(gpointer data, GError **error)
{
    Export *export = data;

    return (export->png = export_to_bytes(&export->request, EXPORT_FORMAT_PNG, NULL, error)) &&
           (export->svg = export_to_bytes(&export->request, EXPORT_FORMAT_SVG, NULL, error));
}

static void offer_to_clipboard(const AppHost *host, gpointer data)
{
    const Export *export = data;
    GdkContentProvider *formats[] = {
        gdk_content_provider_new_for_bytes("image/png", export->png),
        gdk_content_provider_new_for_bytes("image/svg+xml", export->svg),
    };
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_union(formats, G_N_ELEMENTS(formats));

    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(host->window)), content);
    app_workspace_tell(host->workspace, "%s", _("Figure copied"));
}

static void copy_figure(AppExporter *self)
{
    static const AppTaskKind kind = {draw_for_clipboard, offer_to_clipboard, export_free};
    ExportRequest request = app_graph_view_describe(self->graph);

    request.fits_page = TRUE;
    start(self, &kind, request, NULL);
}

static gboolean write_figure(gpointer data, GError **error)
{
    const Export *export = data;

    return save_check_path(export->path, &export->inputs, error) &&
           export_to_file(&export->request, export->path, NULL, error);
}

static void report_exported(const AppHost *host, gpointer data)
{
    const Export *export = data;
    g_autofree char *name = g_filename_display_basename(export->path);

    app_workspace_tell(host->workspace,
                       export->request.slides   ? _("Exported %s as slides")
                       : export->request.series ? _("Exported %s as a series")
                                                : _("Exported %s"),
                       name);
}

static void choose_range(AppExporter *self, ExportRequest *request)
{
    guint count = self->cursor->n_steps;

    if (self->choices.range == APP_EXPORT_CHANGE)
        return;
    request->is_one_step = FALSE;
    request->rival = (Rival){0};
    request->from = request->to;
    if (self->choices.range == APP_EXPORT_PASS && count) {
        const AppPassSteps *pass = app_cursor_get_pass(self->cursor, request->to);
        request->from = pass->first - 1;
        request->to = request->from + pass->count;
    } else if (self->choices.range != APP_EXPORT_STATE) {
        request->from = 0;
        request->to = count;
    }
    request->only_noted = self->choices.range == APP_EXPORT_NOTED;
    if (self->choices.range == APP_EXPORT_FILTERED)
        request->match = app_step_list_get_filter(self->steps);
    if (request->only_noted || request->match)
        request->arguments = NULL;
}

static void export_figure_to(gpointer exporter, const char *path)
{
    static const AppTaskKind kind = {write_figure, report_exported, export_free};
    AppExporter *self = exporter;
    ExportRequest request = app_graph_view_describe(self->graph);

    choose_range(self, &request);
    request.theme = self->choices.theme;
    request.series = self->choices.series || request.only_noted || request.match;
    request.slides = self->choices.slides;
    request.options.near = self->choices.near;
    request.keeps_numbered_files = TRUE; /* the dialog asked only about the name that was typed */
    if (request.function)
        start(self, &kind, request, path);
}

/* Suggests a name such as "countdown-12". */
static void export_figure(AppExporter *self)
{
    ExportRequest shown = app_graph_view_describe(self->graph);
    const char *function = phistep_trace_get_function_name(shown.trace, shown.function);
    g_autoptr(GString) stem = g_string_new(function + strspn(function, "."));

    g_string_truncate(stem, LONGEST_NAME);
    g_strcanon(stem->str, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._", '-');
    if (pipeline_is_before_fix(phistep_trace_get_pipeline(shown.trace)))
        g_string_append(stem, "-before-fix");
    if (shown.to)
        g_string_append_printf(stem, "-%u", shown.to);
    self->choices.near |= shown.options.near;
    self->choices.has_walk = shown.arguments != NULL;
    self->choices.has_notes = self->cursor->recording->notes->len > 0;
    self->choices.has_filter = app_step_list_get_filter(self->steps) != NULL;
    app_dialog_export(&self->host, stem->str, &self->choices, export_figure_to, self);
}

/* ---- Traces --------------------------------------------------------------------------------- */

static gboolean write_trace(gpointer data, GError **error)
{
    const Export *export = data;

    return save_check_path(export->path, &export->inputs, error) &&
           phistep_trace_save(export->request.trace, export->path, error);
}

static void report_saved(const AppHost *host, gpointer export)
{
    g_autofree char *name = g_filename_display_basename(((Export *)export)->path);

    app_workspace_tell(host->workspace, _("Saved %s"), name);
}

static void save_trace_to(gpointer self, const char *path)
{
    static const AppTaskKind kind = {write_trace, report_saved, export_free};

    start(self, &kind, app_graph_view_describe(((AppExporter *)self)->graph), path);
}

static void save_trace(AppExporter *self)
{
    g_autofree char *name =
        app_source_suggest_name(self->host.workspace->document->source, ".phitrace");

    app_dialog_save(&self->host, _("Save the Trace"), NULL, name, save_trace_to, self);
}

AppExporter *app_exporter_new(const AppHost *host, AppGraphView *graph, AppStepList *steps)
{
    static const AppCommand commands[] = {
        {"export", APP_NEEDS_FUNCTION, G_CALLBACK(export_figure)},
        {"copy-figure", APP_NEEDS_FUNCTION, G_CALLBACK(copy_figure)},
        {"save-trace", APP_NEEDS_TRACE, G_CALLBACK(save_trace)},
        {0},
    };
    AppExporter *self = g_new(AppExporter, 1);

    *self = (AppExporter){*host, host->workspace->cursor, graph, steps};
    app_commands_add(host, commands, self);
    return self;
}
