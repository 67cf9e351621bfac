#include "app/window/dialogs.h"

#include "app/settings.h"
#include "app/window/figure.h"

#include <glib/gi18n.h>

#define LAST_FOLDER "last-folder"

/* Where the user last saved, else beside the input, unless that came with the program. */
static GFile *choose_folder(AppWindow *window, GtkFileChooserAction action)
{
    GFile *last = g_object_get_data(G_OBJECT(window), LAST_FOLDER);
    const char *path = app_session_get_path(app_window_get_session(window));
    g_autoptr(GFile) file = g_file_new_for_path(path && !app_is_installed_file(path) ? path : "-");

    return last && action == GTK_FILE_CHOOSER_ACTION_SAVE ? g_object_ref(last)
                                                          : g_file_get_parent(file);
}

/* The file that the user has agreed to write, or NULL. */
static GFile *get_file_to_write(GtkFileChooser *chooser, int response, AppWindow *window)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);

    if (response != GTK_RESPONSE_ACCEPT || !file || !app_window_check_local(window, file))
        return NULL;
    if (app_is_installed_file(g_file_peek_path(file))) {
        app_session_set_error(app_window_get_session(window),
                              _("That file is a part of Phistep. Save a copy in another folder."));
        return NULL;
    }
    g_object_set_data_full(G_OBJECT(window), LAST_FOLDER, g_file_get_parent(file), g_object_unref);
    return g_steal_pointer(&file);
}

static GtkFileChooser *new_chooser(AppWindow *window, const char *title,
                                   GtkFileChooserAction action, const char *accept,
                                   const char *start)
{
    GtkWidget *dialog =
        gtk_file_chooser_dialog_new(title, GTK_WINDOW(window), action, _("_Cancel"),
                                    GTK_RESPONSE_CANCEL, accept, GTK_RESPONSE_ACCEPT, NULL);
    g_autoptr(GFile) folder = start ? g_file_new_for_path(start) : choose_folder(window, action);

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

void app_dialog_leave_parent(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
}

/* ---- Open ----------------------------------------------------------------------------------- */

static void on_open_response(GtkFileChooser *chooser, int response, AppWindow *window)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);

    gtk_window_destroy(GTK_WINDOW(chooser));
    if (response == GTK_RESPONSE_ACCEPT && file)
        app_window_open_file(window, file);
}

void app_dialog_open(AppWindow *window)
{
    GtkFileChooser *chooser =
        new_chooser(window, _("Open a File"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"), NULL);

    add_filter(chooser, _("LLVM IR, C, C++ and traces"),
               "*.ll *.bc *.c *.cpp *.cc *.cxx *.phitrace");
    add_filter(chooser, _("All files"), "*");
    g_signal_connect(chooser, "response", G_CALLBACK(on_open_response), window);
    gtk_window_present(GTK_WINDOW(chooser));
}

/* ---- Save ----------------------------------------------------------------------------------- */

static void on_save_response(GtkFileChooser *chooser, int response, gpointer save)
{
    AppWindow *window = APP_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(chooser)));
    g_autoptr(GFile) file = get_file_to_write(chooser, response, window);

    app_dialog_leave_parent(GTK_WINDOW(chooser));
    gtk_window_destroy(GTK_WINDOW(chooser));
    if (file)
        ((AppSaveTo)save)(window, g_file_peek_path(file));
}

void app_dialog_save(AppWindow *window, const char *title, const char *folder, const char *name,
                     AppSaveTo save)
{
    GtkFileChooser *chooser =
        new_chooser(window, title, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Save"), folder);

    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect(chooser, "response", G_CALLBACK(on_save_response), save);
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

static const struct {
    const char *id;
    const char *name;
} themes[] = {
    [SCENE_THEME_LIGHT] = {"light", N_("Light")},
    [SCENE_THEME_DARK] = {"dark", N_("Dark")},
    [SCENE_THEME_PRINT] = {"print", N_("Print")},
};

/* The slides of one talk are exported alike, so the next dialog starts from these. */
static struct {
    guint format;
    SceneTheme theme;
    gboolean near;
} last_export;

static void remember_choices(GtkFileChooser *chooser, GFile *file)
{
    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        if (g_strcmp0(gtk_file_chooser_get_choice(chooser, "theme"), themes[i].id) == 0)
            last_export.theme = i;
    }
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_pattern_match_simple(formats[i].pattern, g_file_peek_path(file)))
            last_export.format = i;
    }
    last_export.near = is_ticked(chooser, "near");
}

/* The first is the default, since GTK 4.8 cannot preselect another. */
static void add_theme_choice(GtkFileChooser *chooser)
{
    const char *ids[G_N_ELEMENTS(themes) + 1] = {NULL}, *names[G_N_ELEMENTS(themes) + 1] = {NULL};

    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        guint theme = (last_export.theme + i) % G_N_ELEMENTS(themes);
        ids[i] = themes[theme].id;
        names[i] = _(themes[theme].name);
    }
    gtk_file_chooser_add_choice(chooser, "theme", _("Theme"), ids, names);
}

static void on_export_response(GtkFileChooser *chooser, int response, AppWindow *window)
{
    g_autoptr(GFile) file = get_file_to_write(chooser, response, window);

    if (file) {
        ExportRequest request =
            app_figure_describe(window, gtk_file_chooser_get_choice(chooser, "steps"));
        remember_choices(chooser, file);
        request.theme = last_export.theme;
        request.series = is_ticked(chooser, "series");
        request.options.near = is_ticked(chooser, "near");
        app_figure_save(window, &request, file);
    }
    gtk_window_destroy(GTK_WINDOW(chooser));
}

static void add_export_choices(GtkFileChooser *chooser, AppWindow *window)
{
    AppSession *session = app_window_get_session(window);
    gboolean near =
        last_export.near || app_graph_view_get_options(app_window_get_graph(window)).near;

    add_theme_choice(chooser);
    if (app_session_count_steps(session) == 0)
        return;
    /* The input has no change. */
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
        new_chooser(window, _("Export a Figure"), GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), NULL);
    g_autofree char *name = app_figure_suggest_name(app_window_get_session(window),
                                                    formats[last_export.format].pattern + 1);

    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        GtkFileFilter *filter = add_filter(chooser, _(formats[i].name), formats[i].pattern);
        g_object_set_data(G_OBJECT(filter), "extension", (gpointer)(formats[i].pattern + 1));
        if (i == last_export.format)
            gtk_file_chooser_set_filter(chooser, filter);
    }
    add_export_choices(chooser, window);
    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect(chooser, "notify::filter", G_CALLBACK(on_format_chosen), NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(on_export_response), window);
    gtk_window_present(GTK_WINDOW(chooser));
}
