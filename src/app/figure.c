#include "app/figure.h"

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

char *app_figure_suggest_name(AppSession *session)
{
    const char *function = phistep_trace_get_function_name(app_session_get_trace(session),
                                                           app_session_get_function(session));
    g_autofree char *stem = g_strndup(function + strspn(function, "."), LONGEST_NAME);
    guint position = app_session_get_position(session);

    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._", '-');
    return position ? g_strdup_printf("%s-%u.svg", stem, position)
                    : g_strconcat(stem, ".svg", NULL);
}

static void figure_free(gpointer data)
{
    Figure *figure = data;

    phistep_trace_unref(figure->request.trace);
    g_bytes_unref(figure->png);
    g_bytes_unref(figure->svg);
    g_free((gpointer)figure->request.options.folded);
    g_free(figure->path);
    g_free(figure);
}

static gboolean draw_figure(Figure *figure, GError **error)
{
    /* The dialog has asked only about the name that was typed. */
    figure->request.keeps_numbered_files = TRUE;
    if (figure->path)
        return export_to_file(&figure->request, figure->path, NULL, error);
    return (figure->png = export_to_bytes(&figure->request, EXPORT_FORMAT_PNG, NULL, error)) &&
           (figure->svg = export_to_bytes(&figure->request, EXPORT_FORMAT_SVG, NULL, error));
}

static void draw(GTask *task, gpointer window, gpointer figure, GCancellable *cancellable)
{
    GError *error = NULL;

    if (draw_figure(figure, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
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

static void on_drawn(GObject *source, GAsyncResult *result, gpointer application)
{
    AppWindow *window = APP_WINDOW(source);
    const Figure *figure = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    gboolean drawn = g_task_propagate_boolean(G_TASK(result), &error);

    g_application_unmark_busy(application);
    g_application_release(application);
    if (!gtk_window_get_application(GTK_WINDOW(window))) {
        if (!drawn)
            g_printerr("%s\n", error->message);
    } else if (!drawn) {
        app_session_set_error(app_window_get_session(window), error->message);
    } else if (figure->path) {
        report_saved(window, figure);
    } else {
        offer_to_clipboard(window, figure);
    }
}

/* The application lives until the figure is written, even if its window is closed. */
static void start(AppWindow *window, const ExportRequest *request, char *path)
{
    GApplication *application = g_application_get_default();
    g_autoptr(GTask) task = g_task_new(window, NULL, on_drawn, application);
    Figure figure = {*request, path};

    phistep_trace_ref(request->trace);
    figure.request.options.folded =
        g_memdup2(request->options.folded, request->options.n_folded * sizeof(PhistepId));
    g_application_hold(application);
    g_application_mark_busy(application);
    g_task_set_task_data(task, g_memdup2(&figure, sizeof figure), figure_free);
    g_task_run_in_thread(task, draw);
}

void app_figure_save(AppWindow *window, const ExportRequest *request, GFile *file)
{
    if (request->function && app_window_check_local(window, file))
        start(window, request, g_file_get_path(file));
}

void app_figure_copy(AppWindow *window, const ExportRequest *request)
{
    start(window, request, NULL);
}
