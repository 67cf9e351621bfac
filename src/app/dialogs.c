#include "app/dialogs.h"

#include "app/figure.h"

#include <glib/gi18n.h>

static GtkFileChooser *new_chooser(AppWindow *window, const char *title,
                                   GtkFileChooserAction action, const char *accept)
{
    GtkWidget *dialog =
        gtk_file_chooser_dialog_new(title, GTK_WINDOW(window), action, _("_Cancel"),
                                    GTK_RESPONSE_CANCEL, accept, GTK_RESPONSE_ACCEPT, NULL);
    const char *path = app_session_get_path(app_window_get_session(window));
    g_autoptr(GFile) file = g_file_new_for_path(path ? path : "-");
    g_autoptr(GFile) folder = g_file_get_parent(file);

    gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    if (folder)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    return GTK_FILE_CHOOSER(dialog);
}

/* `patterns` are separated by spaces. */
static GtkFileFilter *add_filter(GtkFileChooser *chooser, const char *name, const char *patterns)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);

    gtk_file_filter_set_name(filter, name);
    for (char **pattern = each; *pattern; pattern++)
        gtk_file_filter_add_pattern(filter, *pattern);
    gtk_file_chooser_add_filter(chooser, filter);
    return filter;
}

/* ---- Open ----------------------------------------------------------------------------------- */

static void on_open_response(GtkFileChooser *chooser, int response, AppWindow *window)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);

    if (response == GTK_RESPONSE_ACCEPT && file)
        app_window_open_file(window, file);
    gtk_window_destroy(GTK_WINDOW(chooser));
}

void app_dialog_open(AppWindow *window)
{
    GtkFileChooser *chooser =
        new_chooser(window, _("Open IR or a Trace"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"));

    add_filter(chooser, _("LLVM IR and traces"), "*.ll *.bc *.phitrace");
    add_filter(chooser, _("All files"), "*");
    g_signal_connect(chooser, "response", G_CALLBACK(on_open_response), window);
    gtk_window_present(GTK_WINDOW(chooser));
}

/* ---- Export --------------------------------------------------------------------------------- */

static const struct {
    const char *pattern;
    const char *name;
} formats[] = {
    {"*.svg", N_("SVG picture")},   {"*.pdf", N_("PDF document")},
    {"*.png", N_("PNG picture")},   {"*.html", N_("Web page that steps")},
    {"*.dot", N_("Graphviz file")}, {"*.json", N_("JSON geometry")},
};

/* The name decides the format, so choosing a format changes the name. */
static void on_format_chosen(GtkFileChooser *chooser)
{
    GtkFileFilter *filter = gtk_file_chooser_get_filter(chooser);
    g_autofree char *name = gtk_file_chooser_get_current_name(chooser);
    ExportFormat format;

    if (!filter || !name)
        return;
    if (export_format_from_path(name, &format, NULL))
        *strrchr(name, '.') = '\0';
    g_autofree char *renamed =
        g_strconcat(name, g_object_get_data(G_OBJECT(filter), "extension"), NULL);
    gtk_file_chooser_set_current_name(chooser, renamed);
}

static gboolean is_ticked(GtkFileChooser *chooser, const char *choice)
{
    return g_strcmp0(gtk_file_chooser_get_choice(chooser, choice), "true") == 0;
}

static SceneTheme get_theme(GtkFileChooser *chooser)
{
    const char *theme = gtk_file_chooser_get_choice(chooser, "theme");

    if (g_strcmp0(theme, "dark") == 0)
        return SCENE_THEME_DARK;
    return g_strcmp0(theme, "print") == 0 ? SCENE_THEME_PRINT : SCENE_THEME_LIGHT;
}

static void on_export_response(GtkFileChooser *chooser, int response, AppWindow *window)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);

    if (response == GTK_RESPONSE_ACCEPT && file) {
        ExportRequest request =
            app_figure_describe(window, gtk_file_chooser_get_choice(chooser, "steps"));
        request.theme = get_theme(chooser);
        request.series = is_ticked(chooser, "series");
        request.options.near = is_ticked(chooser, "near");
        app_figure_save(window, &request, file);
    }
    gtk_window_destroy(GTK_WINDOW(chooser));
}

static void add_export_choices(GtkFileChooser *chooser, AppWindow *window)
{
    AppSession *session = app_window_get_session(window);
    gboolean near = app_graph_view_get_options(app_window_get_graph(window)).near;

    gtk_file_chooser_add_choice(chooser, "theme", _("Theme"),
                                (const char *[]){"light", "dark", "print", NULL},
                                (const char *[]){_("Light"), _("Dark"), _("Print"), NULL});
    if (app_session_count_steps(session) == 0)
        return;
    /* The first is the default, since GTK 4.8 cannot preselect another. The input has no change. */
    guint first = app_session_get_position(session) ? 0 : 1;
    const char *steps[] = {"shown", "all", "pass", "state", NULL};
    const char *labels[] = {_("The change in view"), _("All rewrites"), _("This pass"),
                            _("One graph"), NULL};
    gtk_file_chooser_add_choice(chooser, "steps", _("Show"), steps + first, labels + first);
    gtk_file_chooser_add_choice(chooser, "series", _("Series"), NULL, NULL);
    gtk_file_chooser_add_choice(chooser, "near", _("Near the change"), NULL, NULL);
    gtk_file_chooser_set_choice(chooser, "near", near ? "true" : "false");
}

void app_dialog_export(AppWindow *window)
{
    GtkFileChooser *chooser =
        new_chooser(window, _("Export a Figure"), GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"));
    g_autofree char *name = app_figure_suggest_name(app_window_get_session(window));

    for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
        g_object_set_data(G_OBJECT(add_filter(chooser, _(formats[i].name), formats[i].pattern)),
                          "extension", (gpointer)(formats[i].pattern + 1));
    add_export_choices(chooser, window);
    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect(chooser, "notify::filter", G_CALLBACK(on_format_chosen), NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(on_export_response), window);
    gtk_window_present(GTK_WINDOW(chooser));
}
