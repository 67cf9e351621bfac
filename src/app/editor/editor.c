#include "app/editor/editor-private.h"

#include "app/words.h"

#include <glib/gi18n.h>

#define RUN_DELAY_MS 250

G_DEFINE_FINAL_TYPE(AppEditor, app_editor, APP_TYPE_PANE)

gboolean app_editor_has_text(AppEditor *self)
{
    return gtk_text_view_get_editable(self->view);
}

GBytes *app_editor_dup_bytes(AppEditor *self, GError **error)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    GBytes *bytes = app_text_encode(text, &self->format, NULL);
    if (!bytes)
        g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                    _("The text has a character that the file’s encoding, %s, lacks."),
                    self->format.charset);
    return bytes;
}

void app_editor_mark_saved(AppEditor *self)
{
    g_clear_handle_id(&self->run_source, g_source_remove);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
}

static void run_edits(gpointer data)
{
    AppEditor *self = data;
    AppSession *session = app_pane_get_session(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = app_editor_dup_bytes(self, &error);

    self->run_source = 0;
    if (app_session_is_opening(session))
        return;
    g_autofree char *function = app_editor_dup_function_at_cursor(self);
    if (bytes)
        app_session_take_edits(session, bytes, function);
    else
        app_session_set_error(session, error->message);
}

static void on_modified(AppEditor *self)
{
    if (app_editor_has_text(self))
        app_session_set_modified(app_pane_get_session(self),
                                 gtk_text_buffer_get_modified(self->buffer));
}

static void on_changed(AppEditor *self)
{
    if (!app_editor_has_text(self))
        return;
    on_modified(self);
    g_clear_pointer(&self->marked_error, g_free);
    g_clear_handle_id(&self->run_source, g_source_remove);
    self->run_source = g_timeout_add_once(RUN_DELAY_MS, run_edits, self);
}

static void follow_style(AppEditor *self)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
}

static void app_editor_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppEditor *self = APP_EDITOR(pane);

    if (changes & APP_CHANGED_SOURCE)
        app_editor_forget_text(self);
    if (!(changes & APP_CHANGED_STATUS) || !app_session_get_source(session))
        return;
    g_autofree char *name = app_words_edited_file(session);
    gtk_label_set_text(self->name, name);
    app_editor_mark_error(self);
    /* The user chose another function, and not by editing it. */
    if (changes & APP_CHANGED_FUNCTION && !(changes & APP_CHANGED_TRACE) &&
        app_editor_has_text(self) && !gtk_widget_is_focus(GTK_WIDGET(self->view)))
        app_editor_go_to_function(self);
}

static void app_editor_dispose(GObject *object)
{
    AppEditor *self = APP_EDITOR(object);

    g_clear_handle_id(&self->run_source, g_source_remove);
    g_clear_handle_id(&self->load_source, g_source_remove);
    g_clear_pointer(&self->loads, app_jobs_free);
    g_clear_pointer(&self->unloaded, g_free);
    g_clear_pointer(&self->loaded_path, g_free);
    g_clear_pointer(&self->marked_error, g_free);
    g_clear_object(&self->search);
    G_OBJECT_CLASS(app_editor_parent_class)->dispose(object);
}

static void app_editor_class_init(AppEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_source_init();
    gtk_source_language_manager_append_search_path(
        gtk_source_language_manager_get_default(),
        "resource:///org/phistep/Phistep/language-specs/");
    G_OBJECT_CLASS(class)->dispose = app_editor_dispose;
    APP_PANE_CLASS(class)->update = app_editor_update;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.focus-view", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("editor"));
    gtk_widget_class_bind_template_child(widget_class, AppEditor, name);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, pages);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, view);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, refusal);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, copy_button);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, error_bar);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, error);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, find);
}

static void app_editor_init(AppEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* The view may change its scroll range while it is painted. GTK 4.8 warns if the scrollbars are
     * painted after that, so they go first. */
    gtk_widget_insert_before(GTK_WIDGET(self->view), gtk_widget_get_parent(GTK_WIDGET(self->view)),
                             NULL);
    self->buffer = gtk_text_view_get_buffer(self->view);
    app_editor_init_loading(self);
    app_editor_init_places(self);
    app_editor_init_find(self);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->buffer, "modified-changed", G_CALLBACK(on_modified), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_style), self, G_CONNECT_SWAPPED);
    follow_style(self);
}
