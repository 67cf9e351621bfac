#include "app/commands/note-dialog.h"

#include "app/commands/dialogs.h"
#include "app/model/words.h"
#include "app/views/editor/text-format.h"
#include "app/widgets/labels.h"
#include "files/source-names.h"
#include "lessons/writing.h"

#include <glib/gi18n.h>

typedef struct {
    AppWorkspace *workspace;
    AppEditor *editor;
    AppRecording *recording; /* which owns what the draft points to */
    NoteDraft draft;
    GtkWindow *window;
    GtkEditable *title;
    GtkTextBuffer *buffer;
    GtkLabel *error;
    gboolean is_renamed;
} Dialog;

static void dialog_free(gpointer data)
{
    g_object_unref(((Dialog *)data)->recording);
    g_free(data);
}

static void dismiss(Dialog *self)
{
    app_dialog_leave_parent(self->window);
    gtk_window_destroy(self->window);
}

static gboolean is_current(AppWorkspace *workspace, AppRecording *recording)
{
    return !workspace->pending && workspace->cursor->recording == recording &&
           workspace->document->source == recording->source;
}

static const char *find_obstacle(AppWorkspace *workspace)
{
    AppRecording *recording = workspace->cursor->recording;
    const AppSource *source = recording->source;
    g_autofree char *text = app_text_decode(source->head, &(AppTextFormat){0});

    if (!text)
        return _("This file is not text.");
    if (!source_name_find_language(source->path) &&
        (g_str_has_prefix(text, "---") || strstr(text, "\n---")))
        return _(
            "Machine IR cannot be a lesson. Write the notes in the IR or C that it comes from.");
    if (g_bytes_get_size(source->head) >= APP_SOURCE_HEAD_SIZE)
        return _("A lesson must be smaller than 1 MiB.");
    if (source->mistake)
        return source->mistake;
    if (!is_current(workspace, recording) || recording->state != APP_RECORDING_FINISHED ||
        !*recording->pipeline)
        return _("Run a pipeline to its end before you write a note.");
    if (source->lesson && !lesson_find_run(source->lesson, recording->trace))
        return _("Notes belong to the lesson’s own pipeline. Run that, or change its PASSES line.");
    return NULL;
}

static NoteDraft start_draft(AppCursor *cursor)
{
    return (NoteDraft){cursor->recording->source->path, cursor->lesson, cursor->trace,
                       app_cursor_get_step(cursor, cursor->position), cursor->function};
}

static char *dup_subject(const NoteDraft *draft)
{
    return draft->step ? app_words_title(draft->step) : g_strdup(_("Introduction"));
}

/* The file may have been read again meanwhile. The note still fits if the window is back at the
 * same step, and nobody else has changed the note on that. */
static gboolean follow_file(Dialog *self)
{
    AppCursor *cursor = self->workspace->cursor;
    if (is_current(self->workspace, self->recording))
        return TRUE;
    if (find_obstacle(self->workspace))
        return FALSE;

    NoteDraft now = start_draft(cursor);
    g_autofree char *was_about = dup_subject(&self->draft);
    g_autofree char *is_about = dup_subject(&now);
    if (!g_str_equal(now.path, self->draft.path) || !g_str_equal(was_about, is_about) ||
        !g_str_equal(note_draft_get_old_text(&now), note_draft_get_old_text(&self->draft)))
        return FALSE;
    if (now.lesson && !self->is_renamed)
        gtk_editable_set_text(self->title, now.lesson->title);
    g_set_object(&self->recording, cursor->recording);
    self->draft = now;
    return TRUE;
}

static gboolean write_note(Dialog *self, GError **error)
{
    g_autofree char *file = app_editor_dup_recorded_text(self->editor);
    g_autofree char *text = NULL;
    gboolean moves_code = FALSE;

    if (!file || !follow_file(self)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("The file has changed, or cannot be edited. Copy your text, and "
                              "write the note again."));
        return FALSE;
    }

    g_autofree char *title = g_strstrip(g_strdup(gtk_editable_get_text(self->title)));
    NoteDraft draft = self->draft;
    g_object_get(self->buffer, "text", &text, NULL);
    draft.text = text;
    draft.title = title;
    g_autofree char *written = note_draft_write(&draft, file, &moves_code, error);
    return written && app_editor_change_comments(self->editor, written, moves_code, error);
}

/* If it fails, the dialog stays with the text in it. */
static void keep_note(Dialog *self)
{
    g_autoptr(GError) error = NULL;

    if (write_note(self, &error))
        dismiss(self);
    else
        app_label_fill(self->error, self->error, error->message);
}

/* Only Cancel throws away what was typed. */
static gboolean on_close_request(Dialog *self)
{
    (gtk_text_buffer_get_modified(self->buffer) ? keep_note : dismiss)(self);
    return TRUE;
}

static void on_title_changed(Dialog *self)
{
    self->is_renamed = TRUE;
    gtk_text_buffer_set_modified(self->buffer, TRUE);
}

static void on_file_read(GObject *window)
{
    app_editor_load(((Dialog *)g_object_get_data(window, "dialog"))->editor);
}

static void fill(Dialog *self, GtkBuilder *builder)
{
    const NoteDraft *draft = &self->draft;
    g_autofree char *name = lesson_dup_name(draft->path);
    g_autofree char *about = dup_subject(draft);
    GtkLabel *label = GTK_LABEL(gtk_builder_get_object(builder, "about"));

    app_label_fill(label, label, about);
    gtk_editable_set_text(self->title, draft->lesson ? draft->lesson->title : name);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->title)),
                           !draft->lesson || !draft->step);
    gtk_text_buffer_set_text(self->buffer, note_draft_get_old_text(draft), -1);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
}

void app_note_dialog_show(const AppHost *host, AppEditor *editor)
{
    AppCursor *cursor = host->workspace->cursor;
    const char *obstacle = find_obstacle(host->workspace);

    if (obstacle) {
        app_workspace_set_error(host->workspace, obstacle);
        return;
    }
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("note-dialog"));
    GtkTextView *view = GTK_TEXT_VIEW(gtk_builder_get_object(builder, "text"));
    Dialog *self = g_new(Dialog, 1);

    *self = (Dialog){
        .workspace = host->workspace,
        .editor = editor,
        .recording = g_object_ref(cursor->recording),
        .draft = start_draft(cursor),
        .window = GTK_WINDOW(gtk_builder_get_object(builder, "dialog")),
        .title = GTK_EDITABLE(gtk_builder_get_object(builder, "title")),
        .buffer = gtk_text_view_get_buffer(view),
        .error = GTK_LABEL(gtk_builder_get_object(builder, "error")),
    };
    app_cursor_set_playing(cursor, FALSE);
    app_editor_load(editor);
    fill(self, builder);
    g_object_set_data_full(G_OBJECT(self->window), "dialog", self, dialog_free);
    g_signal_connect_object(host->workspace->document, "loaded", G_CALLBACK(on_file_read),
                            self->window, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(self->title, "changed", G_CALLBACK(on_title_changed), self);
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(on_close_request), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "cancel"), "clicked",
                             G_CALLBACK(dismiss), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "accept"), "clicked",
                             G_CALLBACK(keep_note), self);
    gtk_window_set_transient_for(self->window, host->window);
    gtk_window_present(self->window);
    gtk_widget_grab_focus(GTK_WIDGET(view));
}
