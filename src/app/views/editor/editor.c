#include "app/views/editor/editor.h"

#include "app/views/editor/text-display.h"
#include "app/views/editor/text-loader.h"
#include "app/views/editor/text-search.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#define RECORD_DELAY_MS 250
#define ERROR_MARK "error"

struct _AppEditor {
    AppPane parent_instance;

    GtkStack *pages;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    AdwStatusPage *refusal;
    GtkWidget *copy_button;
    GtkWidget *error_bar;
    GtkLabel *error;
    GtkEditable *find;

    GCancellable *load; /* of the document's text; NULL until that has begun */
    char *loaded_path;
    int line_to_keep; /* of the caret, while the same file is read again; or -1 */
    AppTextFormat format;
    guint record_timer;
    char *marked_error;
    gboolean is_new_recording; /* so the change of function that follows is not the user's */
    GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(AppEditor, app_editor, APP_TYPE_PANE)

gboolean app_editor_has_text(AppEditor *self)
{
    return gtk_text_view_get_editable(self->view);
}

/* ---- The caret ------------------------------------------------------------------------------ */

static GtkTextIter get_caret(AppEditor *self)
{
    GtkTextIter caret;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &caret,
                                     gtk_text_buffer_get_insert(self->buffer));
    return caret;
}

static void go_to_function(AppEditor *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    GtkTextIter at = get_caret(self);

    if (!app_text_find_function(cursor->trace, cursor->function, &at))
        gtk_text_iter_set_offset(&at, 0);
    app_text_select_and_reveal(self->view, &at, &at);
}

static void on_recording_changed(AppEditor *self)
{
    self->is_new_recording = TRUE;
}

static void on_function_changed(AppEditor *self)
{
    if (!self->is_new_recording && app_editor_has_text(self) &&
        !gtk_widget_is_focus(GTK_WIDGET(self->view)))
        go_to_function(self);
    self->is_new_recording = FALSE;
}

/* ---- The error ------------------------------------------------------------------------------ */

/* Each recording clears the error, and most often brings it back. */
static gboolean is_error_known(AppEditor *self)
{
    return app_editor_has_text(self) && !APP_PANE(self)->workspace->pending;
}

/* The error in a few words, or NULL if there is none in the text. */
static char *find_error(AppEditor *self, GtkTextIter *at)
{
    AppWorkspace *workspace = APP_PANE(self)->workspace;
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepFault *fault = app_cursor_get_fault(cursor);
    AppDiagnostic found;

    *at = get_caret(self);
    if (app_source_locate_error(workspace->document->source, workspace->error, &found))
        gtk_text_buffer_get_iter_at_line_offset(self->buffer, at, found.line - 1, found.column - 1);
    else if (fault && !fault->pass && app_text_find_fault(cursor->trace, fault, at))
        found = (AppDiagnostic){gtk_text_iter_get_line(at) + 1, .reason = fault->message};
    else
        return NULL;
    g_autofree char *reason = g_strndup(found.reason, strcspn(found.reason, "\n"));
    return g_strdup_printf(_("Line %u: %s"), found.line, reason);
}

static gboolean ends_word(gunichar character, gpointer data)
{
    return g_unichar_isspace(character) || character == ',';
}

static void mark_error(AppEditor *self)
{
    GtkTextIter start, end, at;

    if (!is_error_known(self))
        return;
    g_autofree char *error = find_error(self, &at);
    if (error && g_strcmp0(error, self->marked_error) == 0)
        return;
    g_free(self->marked_error);
    self->marked_error = g_strdup(error);
    app_label_fill(self->error, self->error_bar, error);
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, ERROR_MARK, &start, &end);
    gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(self->buffer), &start, &end, NULL);
    if (!error)
        return;
    end = at;
    gtk_text_iter_forward_find_char(&end, ends_word, NULL, NULL);
    gtk_text_buffer_apply_tag_by_name(self->buffer, ERROR_MARK, &at, &end);
    gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(self->buffer), NULL, ERROR_MARK, &at);
}

void app_editor_focus(AppEditor *self)
{
    GtkTextIter at;
    g_autofree char *error = is_error_known(self) ? find_error(self, &at) : NULL;

    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    if (error)
        app_text_select_and_reveal(self->view, &at, &at);
}

/* ---- The search bar ------------------------------------------------------------------------- */

static void find_from_selection(AppEditor *self, gboolean from_its_end)
{
    GtkTextIter start, end;
    const char *text = gtk_editable_get_text(self->find);

    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               *text ? text : NULL);
    GtkTextIter from = from_its_end ? end : start;
    if (*text && gtk_source_search_context_forward(self->search, &from, &start, &end, NULL))
        app_text_select_and_reveal(self->view, &start, &end);
}

static void on_find_changed(AppEditor *self)
{
    find_from_selection(self, FALSE);
}

static void on_find_next(AppEditor *self)
{
    find_from_selection(self, TRUE);
}

static void on_find_stopped(AppEditor *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->find), FALSE);
    gtk_source_search_context_set_highlight(self->search, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void app_editor_find(AppEditor *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->find), TRUE);
    gtk_source_search_context_set_highlight(self->search, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->find));
}

/* ---- Loading -------------------------------------------------------------------------------- */

static void show_refusal(AppEditor *self, const GError *error)
{
    g_autofree char *markup = g_markup_escape_text(error->message, -1);

    gtk_text_buffer_set_text(self->buffer, "", 0);
    adw_status_page_set_description(self->refusal, markup);
    gtk_widget_set_visible(self->copy_button,
                           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA));
    gtk_stack_set_visible_child_name(self->pages, "refusal");
}

static void on_loaded(GObject *buffer, GAsyncResult *result, gpointer data)
{
    AppEditor *self = data;
    g_autoptr(GError) error = NULL;
    GtkTextIter at;

    /* The editor may be gone then. */
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    if (!app_text_load_finish(result, &self->format, &error)) {
        show_refusal(self, error);
        return;
    }
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    gtk_text_buffer_set_enable_undo(self->buffer, TRUE);
    gtk_text_view_set_editable(self->view, TRUE);
    mark_error(self);
    if (self->line_to_keep >= 0) {
        gtk_text_buffer_get_iter_at_line(self->buffer, &at, self->line_to_keep);
        app_text_select_and_reveal(self->view, &at, &at);
        return;
    }
    go_to_function(self);
    if (gtk_widget_has_focus(GTK_WIDGET(self->view)))
        app_editor_focus(self);
}

void app_editor_load(AppEditor *self)
{
    AppSource *source = APP_PANE(self)->workspace->document->source;

    if (self->load)
        return;
    if (g_strcmp0(self->loaded_path, source->path) != 0)
        self->line_to_keep = -1;
    g_free(self->loaded_path);
    self->loaded_path = g_strdup(source->path);

    g_autofree char *type = g_content_type_guess(source->path, NULL, 0, NULL);
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_language_manager_get_language(
            gtk_source_language_manager_get_default(),
            g_content_type_is_a(type, "text/x-csrc") ? "cpp" : "phistep-llvm"));
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_stack_set_visible_child_name(self->pages, "text");
    self->load = g_cancellable_new();
    app_text_load_async(self->buffer, source, self->load, on_loaded, self);
}

static void load_if_in_sight(AppEditor *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        app_editor_load(self);
}

static void stop_work(AppEditor *self)
{
    g_cancellable_cancel(self->load);
    g_clear_object(&self->load);
    g_clear_handle_id(&self->record_timer, g_source_remove);
    g_clear_pointer(&self->marked_error, g_free);
}

static void on_document_loaded(AppEditor *self)
{
    GtkTextIter caret = get_caret(self);

    if (app_editor_has_text(self))
        self->line_to_keep = gtk_text_iter_get_line(&caret);
    gtk_text_view_set_editable(self->view, FALSE);
    stop_work(self);
    load_if_in_sight(self);
}

/* ---- Editing -------------------------------------------------------------------------------- */

static char *dup_text(AppEditor *self)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    return gtk_text_iter_get_slice(&start, &end);
}

static GBytes *encode(AppEditor *self, const char *text, GError **error)
{
    GBytes *bytes = app_text_encode(text, &self->format, NULL);

    if (!bytes)
        g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                    _("The text has a character that the file’s encoding, %s, lacks."),
                    self->format.charset);
    return bytes;
}

GBytes *app_editor_dup_bytes(AppEditor *self, GError **error)
{
    g_autofree char *text = dup_text(self);

    return encode(self, text, error);
}

char *app_editor_dup_recorded_text(AppEditor *self)
{
    return app_editor_has_text(self) && !self->record_timer ? dup_text(self) : NULL;
}

/* Lines that are alike at the start stay, and with them the caret. */
static void replace_text(AppEditor *self, const char *text)
{
    g_autofree char *old = dup_text(self);
    GtkTextIter start, end;
    gsize kept = 0;

    for (gsize i = 0; old[i] && old[i] == text[i]; i++)
        kept = old[i] == '\n' ? i + 1 : kept;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_iter_set_offset(&start, g_utf8_strlen(old, kept));
    gtk_text_buffer_begin_user_action(self->buffer);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, text + kept, -1);
    gtk_text_buffer_end_user_action(self->buffer);
}

gboolean app_editor_change_comments(AppEditor *self, const char *text, gboolean moves_code,
                                    GError **error)
{
    g_autoptr(GBytes) bytes = encode(self, text, error);

    if (!bytes)
        return FALSE;
    if (g_bytes_get_size(bytes) >= APP_SOURCE_HEAD_SIZE) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("A lesson must be smaller than 1 MiB."));
        return FALSE;
    }
    replace_text(self, text);
    g_clear_handle_id(&self->record_timer, g_source_remove);
    if (moves_code)
        app_workspace_take_edits(APP_PANE(self)->workspace, bytes, NULL);
    else
        app_workspace_take_notes(APP_PANE(self)->workspace, bytes);
    return TRUE;
}

void app_editor_mark_saved(AppEditor *self)
{
    g_clear_handle_id(&self->record_timer, g_source_remove);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
}

static void record_edits(gpointer data)
{
    AppEditor *self = data;
    AppWorkspace *workspace = APP_PANE(self)->workspace;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = app_editor_dup_bytes(self, &error);

    self->record_timer = 0;
    if (app_workspace_is_opening(workspace))
        return;
    g_autofree char *function = app_text_dup_function_at(get_caret(self));
    if (bytes)
        app_workspace_take_edits(workspace, bytes, function);
    else
        app_workspace_set_error(workspace, error->message);
}

static void on_modified(AppEditor *self)
{
    if (app_editor_has_text(self))
        app_document_set_modified(APP_PANE(self)->workspace->document,
                                  gtk_text_buffer_get_modified(self->buffer));
}

static void on_changed(AppEditor *self)
{
    if (!app_editor_has_text(self))
        return;
    on_modified(self);
    g_clear_pointer(&self->marked_error, g_free);
    g_clear_handle_id(&self->record_timer, g_source_remove);
    self->record_timer = g_timeout_add_once(RECORD_DELAY_MS, record_edits, self);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void app_editor_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    g_signal_connect_object(workspace->document, "loaded", G_CALLBACK(on_document_loaded), pane,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(pane, "map", G_CALLBACK(load_if_in_sight), NULL);
    app_follow(workspace, "pending error", mark_error, pane);
    app_follow(cursor, "recording", on_recording_changed, pane);
    app_follow(cursor, "function", on_function_changed, pane);
}

static void app_editor_dispose(GObject *object)
{
    AppEditor *self = APP_EDITOR(object);

    stop_work(self);
    g_clear_pointer(&self->loaded_path, g_free);
    g_clear_object(&self->search);
    G_OBJECT_CLASS(app_editor_parent_class)->dispose(object);
}

static void app_editor_class_init(AppEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    app_text_init();
    G_OBJECT_CLASS(class)->dispose = app_editor_dispose;
    APP_PANE_CLASS(class)->attach = app_editor_attach;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.focus-view", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("editor"));
    gtk_widget_class_bind_template_child(widget_class, AppEditor, pages);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, view);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, refusal);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, copy_button);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, error_bar);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, error);
    gtk_widget_class_bind_template_child(widget_class, AppEditor, find);
    gtk_widget_class_bind_template_callback(widget_class, on_find_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_find_next);
    gtk_widget_class_bind_template_callback(widget_class, on_find_stopped);
}

static void app_editor_init(AppEditor *self)
{
    g_autoptr(GtkSourceMarkAttributes) error_line = gtk_source_mark_attributes_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    app_text_paint_last(self->view);
    self->buffer = gtk_text_view_get_buffer(self->view);
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(self->buffer), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    gtk_source_mark_attributes_set_background(error_line, &(GdkRGBA){0.88F, 0.11F, 0.14F, 0.18F});
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self->view), ERROR_MARK, error_line, 0);
    gtk_text_buffer_create_tag(self->buffer, ERROR_MARK, "underline", PANGO_UNDERLINE_ERROR, NULL);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->buffer, "modified-changed", G_CALLBACK(on_modified), self,
                            G_CONNECT_SWAPPED);
    app_text_follow_style(self->buffer);
}
