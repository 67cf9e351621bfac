#include "app/commands/dialogs.h"

#include "app/settings.h"
#include "scene/export/export.h"

#include <glib/gi18n.h>

typedef struct {
    AppHost host;
    AppFileChosen chosen;
    gpointer data;
} Caller;

static GFile *last_saved_in; /* a folder, or NULL */

void app_dialog_leave_parent(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
}

/* Where the user last saved, else beside the input, unless that came with the program. */
static GFile *choose_folder(const AppHost *host, GtkFileChooserAction action)
{
    const AppSource *source = host->workspace->document->source;
    g_autoptr(GFile) file =
        g_file_new_for_path(source && !app_is_installed_file(source->path) ? source->path : "-");

    return last_saved_in && action == GTK_FILE_CHOOSER_ACTION_SAVE ? g_object_ref(last_saved_in)
                                                                   : g_file_get_parent(file);
}

static void on_response(GtkFileChooser *chooser, int response, const Caller *kept)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
    gboolean saves = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
    Caller caller = *kept;

    app_dialog_leave_parent(GTK_WINDOW(chooser));
    gtk_window_destroy(GTK_WINDOW(chooser));
    if (response != GTK_RESPONSE_ACCEPT || !file || !app_host_check_local(&caller.host, file))
        return;
    if (saves && app_is_installed_file(g_file_peek_path(file))) {
        app_workspace_set_error(
            caller.host.workspace,
            _("That file is a part of Phistep. Save a copy in another folder."));
        return;
    }
    if (saves) {
        g_clear_object(&last_saved_in);
        last_saved_in = g_file_get_parent(file);
    }
    caller.chosen(caller.data, g_file_peek_path(file));
}

static GtkFileChooser *new_chooser(Caller caller, const char *title, GtkFileChooserAction action,
                                   const char *accept, const char *start)
{
    GtkWidget *dialog =
        gtk_file_chooser_dialog_new(title, caller.host.window, action, _("_Cancel"),
                                    GTK_RESPONSE_CANCEL, accept, GTK_RESPONSE_ACCEPT, NULL);
    g_autoptr(GFile) folder =
        start ? g_file_new_for_path(start) : choose_folder(&caller.host, action);
    Caller *kept = g_memdup2(&caller, sizeof caller);

    g_object_set(dialog, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    if (folder)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    g_object_set_data_full(G_OBJECT(dialog), "caller", kept, g_free);
    g_signal_connect_after(dialog, "response", G_CALLBACK(on_response), kept);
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

void app_dialog_open(const AppHost *host, AppFileChosen chosen, gpointer data)
{
    GtkFileChooser *chooser = new_chooser((Caller){*host, chosen, data}, _("Open a File"),
                                          GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"), NULL);

    add_filter(chooser, _("LLVM IR, C, C++ and traces"),
               "*.ll *.bc *.c *.cpp *.cc *.cxx *.phitrace");
    add_filter(chooser, _("All files"), "*");
    gtk_window_present(GTK_WINDOW(chooser));
}

void app_dialog_save(const AppHost *host, const char *title, const char *folder, const char *name,
                     AppFileChosen chosen, gpointer data)
{
    GtkFileChooser *chooser = new_chooser((Caller){*host, chosen, data}, title,
                                          GTK_FILE_CHOOSER_ACTION_SAVE, _("_Save"), folder);

    gtk_file_chooser_set_current_name(chooser, name);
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

static const struct {
    const char *id;
    const char *name;
} themes[] = {
    [SCENE_THEME_LIGHT] = {"light", N_("Light")},
    [SCENE_THEME_DARK] = {"dark", N_("Dark")},
    [SCENE_THEME_PRINT] = {"print", N_("Print")},
};

static const struct {
    const char *id;
    const char *name;
} ranges[] = {
    [APP_EXPORT_CHANGE] = {"change", N_("The change in view")},
    [APP_EXPORT_ALL] = {"all", N_("All rewrites")},
    [APP_EXPORT_PASS] = {"pass", N_("This pass")},
    [APP_EXPORT_STATE] = {"state", N_("One graph")},
    [APP_EXPORT_NOTED] = {"noted", N_("Those with notes")},
    [APP_EXPORT_FILTERED] = {"filtered", N_("Those filtered")},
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

static void read_choices(GtkFileChooser *chooser, int response, AppExportChoices *choices)
{
    g_autofree char *name = gtk_file_chooser_get_current_name(chooser);

    if (response != GTK_RESPONSE_ACCEPT)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        if (g_strcmp0(gtk_file_chooser_get_choice(chooser, "theme"), themes[i].id) == 0)
            choices->theme = i;
    }
    for (guint i = 0; name && i < G_N_ELEMENTS(formats); i++) {
        if (g_pattern_match_simple(formats[i].pattern, name))
            choices->format = i;
    }
    choices->range = APP_EXPORT_STATE;
    for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (g_strcmp0(gtk_file_chooser_get_choice(chooser, "range"), ranges[i].id) == 0)
            choices->range = i;
    }
    choices->slides = is_ticked(chooser, "slides");
    choices->near = is_ticked(chooser, "near");
    choices->series = is_ticked(chooser, "series");
}

/* The first is the default, since GTK 4.8 cannot preselect another. */
static void add_theme_choice(GtkFileChooser *chooser, SceneTheme first)
{
    const char *ids[G_N_ELEMENTS(themes) + 1] = {NULL}, *names[G_N_ELEMENTS(themes) + 1] = {NULL};

    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        guint theme = (first + i) % G_N_ELEMENTS(themes);
        ids[i] = themes[theme].id;
        names[i] = _(themes[theme].name);
    }
    gtk_file_chooser_add_choice(chooser, "theme", _("Theme"), ids, names);
}

static void add_range_choice(GtkFileChooser *chooser, gboolean has_change,
                             const AppExportChoices *choices)
{
    const char *ids[G_N_ELEMENTS(ranges) + 1] = {NULL}, *names[G_N_ELEMENTS(ranges) + 1] = {NULL};

    for (guint i = has_change ? APP_EXPORT_CHANGE : APP_EXPORT_ALL, count = 0;
         i < G_N_ELEMENTS(ranges); i++) {
        if ((i == APP_EXPORT_NOTED && !choices->has_notes) ||
            (i == APP_EXPORT_FILTERED && !choices->has_filter))
            continue;
        ids[count] = ranges[i].id;
        names[count++] = _(ranges[i].name);
    }
    gtk_file_chooser_add_choice(chooser, "range", _("Show"), ids, names);
}

static void add_tick(GtkFileChooser *chooser, const char *id, const char *label, gboolean ticked)
{
    gtk_file_chooser_add_choice(chooser, id, label, NULL, NULL);
    gtk_file_chooser_set_choice(chooser, id, ticked ? "true" : "false");
}

void app_dialog_export(const AppHost *host, const char *stem, AppExportChoices *choices,
                       AppFileChosen chosen, gpointer data)
{
    AppCursor *cursor = host->workspace->cursor;
    GtkFileChooser *chooser = new_chooser((Caller){*host, chosen, data}, _("Export a Figure"),
                                          GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), NULL);
    g_autofree char *name = g_strconcat(stem, formats[choices->format].pattern + 1, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        GtkFileFilter *filter = add_filter(chooser, _(formats[i].name), formats[i].pattern);
        g_object_set_data(G_OBJECT(filter), "extension", (gpointer)(formats[i].pattern + 1));
        if (i == choices->format)
            gtk_file_chooser_set_filter(chooser, filter);
    }
    add_theme_choice(chooser, choices->theme);
    if (cursor->n_steps || choices->has_walk)
        add_range_choice(chooser, cursor->position > 0 || choices->has_walk, choices);
    add_tick(chooser, "slides", _("Slides"), choices->slides);
    if (cursor->n_steps || choices->has_walk) {
        add_tick(chooser, "series", _("Series"), FALSE);
        add_tick(chooser, "near", _("Near the change"), choices->near);
    }
    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect(chooser, "notify::filter", G_CALLBACK(on_format_chosen), NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(read_choices), choices);
    gtk_window_present(GTK_WINDOW(chooser));
}
