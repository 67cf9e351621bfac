/* The editor's search bar. */
#include "app/editor/editor-private.h"

static void find_from_selection(AppEditor *self, gboolean from_its_end)
{
    GtkTextIter start, end;
    const char *text = gtk_editable_get_text(self->find);

    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               *text ? text : NULL);
    GtkTextIter from = from_its_end ? end : start;
    if (*text && gtk_source_search_context_forward(self->search, &from, &start, &end, NULL)) {
        gtk_text_buffer_select_range(self->buffer, &start, &end);
        app_editor_reveal_cursor(self);
    }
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

void app_editor_init_find(AppEditor *self)
{
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(self->buffer), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    g_signal_connect_swapped(self->find, "changed", G_CALLBACK(on_find_changed), self);
    g_signal_connect_swapped(self->find, "activate", G_CALLBACK(on_find_next), self);
    g_signal_connect_swapped(self->find, "stop-search", G_CALLBACK(on_find_stopped), self);
}
