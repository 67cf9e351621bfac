#include "app/commands/saver.h"

#include "app/commands/dialogs.h"
#include "app/settings.h"
#include "files/save.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

struct AppSaver {
    AppHost host;
    AppDocument *document;
    AppEditor *editor;
    gboolean is_saving;
    guint inhibition; /* of logging out, while there are unsaved edits */

    const char *waiting_action; /* for the answer about unsaved edits */
    GVariant *waiting_parameter;
    gboolean may_discard;
};

/* ---- The action that waits for an answer ---------------------------------------------------- */

static void forget_waiting(AppSaver *self)
{
    self->waiting_action = NULL;
    g_clear_pointer(&self->waiting_parameter, g_variant_unref);
}

static void resume_waiting(AppSaver *self)
{
    const char *action = g_steal_pointer(&self->waiting_action);
    g_autoptr(GVariant) parameter = g_steal_pointer(&self->waiting_parameter);
    g_autoptr(GtkWindow) window = g_object_ref(self->host.window); /* the action may close it */

    self->may_discard = TRUE;
    if (action)
        g_action_group_activate_action(G_ACTION_GROUP(window), action, parameter);
    self->may_discard = FALSE;
}

/* ---- Writing -------------------------------------------------------------------------------- */

typedef struct {
    AppSaver *saver;
    AppSource *source;
    char *path;
    GBytes *text; /* NULL for what the source's file holds */
    GError *error;
} Saving;

static void saving_free(gpointer data)
{
    Saving *saving = data;

    app_source_unref(saving->source);
    g_free(saving->path);
    g_clear_pointer(&saving->text, g_bytes_unref);
    g_clear_error(&saving->error);
    g_free(saving);
}

static gboolean is_editing_text(AppSaver *self)
{
    return self->editor && app_editor_has_text(self->editor);
}

/* Not in the error bar, which the next recording would clear. */
static void report_failure(AppSaver *self, const char *message)
{
    GtkWidget *dialog = adw_message_dialog_new(self->host.window, _("Not Saved"), message);

    gtk_window_set_title(GTK_WINDOW(dialog), _("Not Saved"));
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static gboolean write_file(gpointer data, GError **unused)
{
    Saving *saving = data;
    g_autoptr(GFile) original = g_file_new_for_path(saving->source->path);

    if (!saving->text && !saving->error)
        saving->text = g_file_load_bytes(original, NULL, NULL, &saving->error);
    if (saving->text)
        save_file(saving->path, g_bytes_get_data(saving->text, NULL) ?: "",
                  g_bytes_get_size(saving->text), &saving->error);
    return TRUE;
}

/* On a slow disk, the user may have typed on or opened another file meanwhile. */
static void finish_saving(const AppHost *host, gpointer data)
{
    const Saving *saving = data;
    AppSaver *self = saving->saver;

    self->is_saving = FALSE;
    if (saving->error)
        report_failure(self, saving->error->message);
    if (saving->error || !g_str_equal(self->document->source->path, saving->source->path))
        return;

    g_autoptr(GBytes) text = is_editing_text(self) ? app_editor_dup_bytes(self->editor, NULL)
                                                   : g_bytes_ref(saving->text);
    app_workspace_take_saved(host->workspace, saving->path);
    if (text && g_bytes_equal(text, saving->text)) {
        if (self->editor)
            app_editor_mark_saved(self->editor);
        resume_waiting(self);
    } else {
        app_document_set_modified(self->document, TRUE);
        if (text)
            app_workspace_take_edits(host->workspace, text, NULL);
    }
}

static void write_text(gpointer saver, const char *path)
{
    AppSaver *self = saver;
    static const AppTaskKind kind = {write_file, finish_saving, saving_free};
    Saving saving = {self, app_source_ref(self->document->source), g_strdup(path)};

    if (is_editing_text(self))
        saving.text = app_editor_dup_bytes(self->editor, &saving.error);
    else if (saving.source->contents)
        saving.text = g_bytes_ref(saving.source->contents);
    self->is_saving = TRUE;
    app_host_start_task(&self->host, &kind, g_memdup2(&saving, sizeof saving));
}

/* A copy of an installed lesson goes where it will be listed. */
static void choose_file(AppSaver *self)
{
    const AppSource *source = self->document->source;
    g_autofree char *name = source->has_file ? g_filename_display_basename(source->path)
                                             : app_source_suggest_name(source, ".ll");
    g_autofree char *folder = NULL;

    if (source->lesson && app_is_installed_file(source->path)) {
        folder = lessons_dup_user_folder();
        g_mkdir_with_parents(folder, 0700);
    }
    app_dialog_save(&self->host, _("Save As"), folder, name, write_text, self);
}

static AdwMessageDialog *new_question(AppSaver *self, const char *heading, const char *body,
                                      GCallback on_response)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(self->host.window, heading, body));

    gtk_window_set_title(GTK_WINDOW(dialog), heading);
    adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
    adw_message_dialog_set_close_response(dialog, "cancel");
    adw_message_dialog_set_default_response(dialog, "cancel");
    g_signal_connect(dialog, "response", G_CALLBACK(app_dialog_leave_parent), NULL);
    g_signal_connect_swapped(dialog, "response", on_response, self);
    return dialog;
}

static void add_destructive(AdwMessageDialog *dialog, const char *response, const char *label)
{
    adw_message_dialog_add_response(dialog, response, label);
    adw_message_dialog_set_response_appearance(dialog, response, ADW_RESPONSE_DESTRUCTIVE);
}

static void on_overwrite_answered(AppSaver *self, const char *response)
{
    g_autofree char *path = g_strdup(self->document->source->path);

    if (g_str_equal(response, "overwrite"))
        write_text(self, path);
    else if (g_str_equal(response, "save-as"))
        choose_file(self);
}

static void ask_to_overwrite(AppSaver *self)
{
    AdwMessageDialog *dialog = new_question(self, _("Overwrite the File?"),
                                            _("It has changed on disk since you began to edit it."),
                                            G_CALLBACK(on_overwrite_answered));

    add_destructive(dialog, "overwrite", _("_Overwrite"));
    adw_message_dialog_add_response(dialog, "save-as", _("Save _As…"));
    gtk_window_present(GTK_WINDOW(dialog));
}

/* Checks for a read-only file itself: saving renames a new file over it, which would succeed. */
static void save(AppSaver *self)
{
    g_autoptr(AppSource) source = app_source_ref(self->document->source);

    if (self->is_saving)
        return;
    if (!source->stamp || app_is_installed_file(source->path) ||
        (access(source->path, W_OK) != 0 && errno != ENOENT))
        choose_file(self);
    else if (app_source_is_outdated(source))
        ask_to_overwrite(self);
    else
        write_text(self, source->path);
}

static void on_save(AppSaver *self)
{
    forget_waiting(self);
    save(self);
}

static void on_save_as(AppSaver *self)
{
    forget_waiting(self);
    choose_file(self);
}

/* ---- Asking --------------------------------------------------------------------------------- */

static void on_save_answered(AppSaver *self, const char *response)
{
    if (g_str_equal(response, "save"))
        save(self);
    else if (g_str_equal(response, "discard"))
        resume_waiting(self);
}

gboolean app_saver_ask_first(AppSaver *self, const char *action, GVariant *parameter)
{
    if (!self->document->modified || self->may_discard)
        return FALSE;
    forget_waiting(self);
    self->waiting_action = action;
    self->waiting_parameter = parameter ? g_variant_ref(parameter) : NULL;
    if (self->is_saving)
        return TRUE;

    g_autofree char *name = app_source_dup_name(self->document->source);
    g_autofree char *body =
        g_strdup_printf(_("Your edits to %s will be lost unless you save them."), name);
    AdwMessageDialog *dialog =
        new_question(self, _("Save the Edits?"), body, G_CALLBACK(on_save_answered));

    add_destructive(dialog, "discard", _("_Discard"));
    adw_message_dialog_add_response(dialog, "save", _("_Save"));
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    gtk_window_present(GTK_WINDOW(dialog));
    return TRUE;
}

/* Follows the title, which changes with "modified" but not at every further edit. */
static void inhibit_logout(AppSaver *self)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    gboolean is_modified = self->document->modified;

    if (is_modified && !self->inhibition) {
        self->inhibition =
            gtk_application_inhibit(application, self->host.window, GTK_APPLICATION_INHIBIT_LOGOUT,
                                    _("There are unsaved edits"));
    } else if (!is_modified && self->inhibition) {
        gtk_application_uninhibit(application, self->inhibition);
        self->inhibition = 0;
    }
}

AppSaver *app_saver_new(const AppHost *host)
{
    static const AppCommand commands[] = {
        {"save", APP_NEEDS_UNSAVED, G_CALLBACK(on_save)},
        {"save-as", APP_NEEDS_SOURCE, G_CALLBACK(on_save_as)},
        {0},
    };
    AppSaver *self = g_new(AppSaver, 1);

    *self = (AppSaver){*host, host->workspace->document};
    app_commands_add(host, commands, self);
    g_signal_connect_swapped(self->document, "notify::title", G_CALLBACK(inhibit_logout), self);
    return self;
}

void app_saver_free(AppSaver *self)
{
    forget_waiting(self);
    g_free(self);
}

void app_saver_set_editor(AppSaver *self, AppEditor *editor)
{
    self->editor = editor;
}
