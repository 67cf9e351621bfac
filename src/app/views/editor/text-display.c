#include "app/views/editor/text-display.h"

#include "app/model/properties.h"

#include <adwaita.h>

#define SHARE_ABOVE 0.2
#define MOST_JUMPS 30

void app_text_init(void)
{
    static gboolean is_done;

    if (is_done)
        return;
    is_done = TRUE;
    gtk_source_init();
    gtk_source_language_manager_append_search_path(
        gtk_source_language_manager_get_default(),
        "resource:///org/phistep/Phistep/language-specs/");
}

void app_text_paint_last(GtkTextView *view)
{
    gtk_widget_insert_before(GTK_WIDGET(view), gtk_widget_get_parent(GTK_WIDGET(view)), NULL);
}

static void apply_style(GtkSourceBuffer *buffer)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                   gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
}

void app_text_follow_style(GtkTextBuffer *buffer)
{
    app_follow(adw_style_manager_get_default(), "dark", apply_style, buffer);
}

static void scroll_to_caret(GtkTextView *view)
{
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)),
                                 0, TRUE, 1, SHARE_ABOVE);
}

/* GTK scrolls to an estimate of where an unmeasured line is, and so misses it. That does get the
 * lines around it measured, so this corrects the scroll at each frame until the line is in view. */
static gboolean jump_to_caret(GtkWidget *widget, GdkFrameClock *clock, gpointer n_jumps)
{
    GtkTextView *view = GTK_TEXT_VIEW(widget);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    double top = gtk_adjustment_get_value(scroll), page = gtk_adjustment_get_page_size(scroll);
    GtkTextIter caret;
    int y, height;

    gtk_text_buffer_get_iter_at_mark(buffer, &caret, gtk_text_buffer_get_insert(buffer));
    gtk_text_view_get_line_yrange(view, &caret, &y, &height);
    if (height == 0)
        scroll_to_caret(view);
    else
        gtk_adjustment_set_value(scroll, y - page * SHARE_ABOVE);
    return ++*(guint *)n_jumps < MOST_JUMPS && (height == 0 || y < top || y > top + page);
}

void app_text_select_and_reveal(GtkTextView *view, const GtkTextIter *start, const GtkTextIter *end)
{
    gtk_text_buffer_select_range(gtk_text_view_get_buffer(view), start, end);
    scroll_to_caret(view);
    gtk_widget_add_tick_callback(GTK_WIDGET(view), jump_to_caret, g_new0(guint, 1), g_free);
}
