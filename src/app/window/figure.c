#include "app/window/figure.h"

#include "app/pipeline-text.h"
#include "app/window/task.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 60

typedef struct {
    ExportRequest request;
    char *path; /* NULL for the clipboard */
    GBytes *png;
    GBytes *svg;
} Figure;

ExportRequest app_figure_describe(AppWindow *window, const char *steps)
{
    AppSession *session = app_window_get_session(window);
    AppGraphView *graph = app_window_get_graph(window);
    guint position = app_session_get_position(session), count = app_session_count_steps(session);
    ExportRequest request = {app_session_get_trace(session), app_session_get_function(session),
                             position, position, app_graph_view_get_options(graph)};

    if (g_strcmp0(steps, "shown") == 0) {
        request.from = app_graph_view_get_from(graph);
        request.rival = app_graph_view_get_rival(graph);
    } else if (g_strcmp0(steps, "pass") == 0 && count) {
        const AppPassSteps *pass = app_session_get_pass(session, position);
        request.from = pass->first - 1;
        request.to = request.from + pass->count;
    } else if (g_strcmp0(steps, "all") == 0) {
        request.from = 0;
        request.to = count;
    }
    return request;
}

char *app_figure_suggest_name(AppSession *session, const char *extension)
{
    const char *function = phistep_trace_get_function_name(app_session_get_trace(session),
                                                           app_session_get_function(session));
    g_autofree char *stem = g_strndup(function + strspn(function, "."), LONGEST_NAME);
    guint position = app_session_get_position(session);
    const char *side =
        app_pipeline_is_before_fix(app_session_get_pipeline(session)) ? "-before-fix" : "";

    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._", '-');
    return position ? g_strdup_printf("%s%s-%u%s", stem, side, position, extension)
                    : g_strconcat(stem, side, extension, NULL);
}

static void figure_free(gpointer data)
{
    Figure *figure = data;

    phistep_trace_unref(figure->request.trace);
    rival_clear(&figure->request.rival);
    g_bytes_unref(figure->png);
    g_bytes_unref(figure->svg);
    g_free((gpointer)figure->request.options.folded);
    g_free(figure->path);
    g_free(figure);
}

static gboolean draw_figure(gpointer data, GError **error)
{
    Figure *figure = data;

    /* The dialog has asked only about the name that was typed. */
    figure->request.keeps_numbered_files = TRUE;
    if (figure->path)
        return export_to_file(&figure->request, figure->path, NULL, error);
    return (figure->png = export_to_bytes(&figure->request, EXPORT_FORMAT_PNG, NULL, error)) &&
           (figure->svg = export_to_bytes(&figure->request, EXPORT_FORMAT_SVG, NULL, error));
}

static void offer_to_clipboard(AppWindow *window, const Figure *figure)
{
    GdkContentProvider *formats[] = {
        gdk_content_provider_new_for_bytes("image/png", figure->png),
        gdk_content_provider_new_for_bytes("image/svg+xml", figure->svg),
    };
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_union(formats, G_N_ELEMENTS(formats));

    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(window)), content);
    app_window_tell(window, _("Figure copied"));
}

static void report_saved(AppWindow *window, const Figure *figure)
{
    g_autofree char *name = g_filename_display_basename(figure->path);
    g_autofree char *text = figure->request.series
                                ? g_strdup_printf(_("Exported %s as a series"), name)
                                : g_strdup_printf(_("Exported %s"), name);

    app_window_tell(window, text);
}

static void on_drawn(AppWindow *window, gpointer data)
{
    const Figure *figure = data;

    (figure->path ? report_saved : offer_to_clipboard)(window, figure);
}

static void start(AppWindow *window, const ExportRequest *request, char *path)
{
    static const AppTaskKind drawing = {draw_figure, on_drawn, figure_free};
    Figure figure = {*request, path};

    phistep_trace_ref(request->trace);
    figure.request.rival = rival_copy(&request->rival);
    figure.request.options.folded =
        g_memdup2(request->options.folded, request->options.n_folded * sizeof(PhistepId));
    app_task_start(window, &drawing, g_memdup2(&figure, sizeof figure));
}

void app_figure_save(AppWindow *window, const ExportRequest *request, GFile *file)
{
    if (request->function)
        start(window, request, g_file_get_path(file));
}

void app_figure_copy(AppWindow *window, const ExportRequest *request)
{
    start(window, request, NULL);
}
