/* Places in the editor's text: the error and the function. */
#include "app/editor/editor-private.h"

#include "app/labels.h"

#include <glib/gi18n.h>

#define ERROR_MARK "error"
#define SHARE_ABOVE 0.2
#define MOST_JUMPS 30

static GtkTextIter get_cursor(AppEditor *self)
{
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    return cursor;
}

static void scroll_to_cursor(AppEditor *self)
{
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(self->buffer), 0, TRUE, 1,
                                 SHARE_ABOVE);
}

/* GTK glides to where the line was before those above it had been measured, and so misses it. But
 * on the way it measures the lines around it, and a jump among those holds. */
static gboolean jump_to_cursor(GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
    AppEditor *self = data;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    double top = gtk_adjustment_get_value(scroll), page = gtk_adjustment_get_page_size(scroll);
    GtkTextIter cursor = get_cursor(self);
    int y, height;

    gtk_text_view_get_line_yrange(self->view, &cursor, &y, &height);
    if (height == 0)
        scroll_to_cursor(self);
    else
        gtk_adjustment_set_value(scroll, y - page * SHARE_ABOVE);
    return ++self->n_jumps < MOST_JUMPS && (height == 0 || y < top || y > top + page);
}

void app_editor_reveal_cursor(AppEditor *self)
{
    scroll_to_cursor(self);
    self->n_jumps = 0;
    gtk_widget_add_tick_callback(GTK_WIDGET(self->view), jump_to_cursor, self, NULL);
}

void app_editor_go_to_line(AppEditor *self, int line)
{
    GtkTextIter at;

    gtk_text_buffer_get_iter_at_line(self->buffer, &at, line);
    gtk_text_buffer_place_cursor(self->buffer, &at);
    app_editor_reveal_cursor(self);
}

/* The name of the function that this line defines, or NULL. */
static char *read_definition(GtkTextIter start)
{
    GtkTextIter end = start;

    if (gtk_text_iter_get_char(&start) != 'd')
        return NULL;
    gtk_text_iter_forward_to_line_end(&end);
    g_autofree char *line = gtk_text_iter_get_slice(&start, &end);
    const char *name = g_str_has_prefix(line, "define ") ? strchr(line, '@') : NULL;
    if (!name)
        return NULL;
    gboolean is_quoted = name[1] == '"';
    name += 1 + is_quoted;
    return g_strndup(name, strcspn(name, is_quoted ? "\"" : "( "));
}

static gboolean find_definition(AppEditor *self, PhistepId function, GtkTextIter *at)
{
    PhistepTrace *trace = app_session_get_trace(app_pane_get_session(self));

    if (!function)
        return FALSE;
    const char *wanted = phistep_trace_get_function_name(trace, function);
    gtk_text_buffer_get_start_iter(self->buffer, at);
    do {
        g_autofree char *name = read_definition(*at);
        if (g_strcmp0(name, wanted) == 0)
            return TRUE;
    } while (gtk_text_iter_forward_line(at));
    return FALSE;
}

/* ---- The error ------------------------------------------------------------------------------ */

/* As much of a row as the file is likely to spell the same way. */
static char *dup_row_start(const PhistepRow *row)
{
    if (row->level == PHISTEP_LEVEL_BLOCK)
        return g_strconcat(row->text + 1, ":", NULL);
    return g_strndup(row->text, row->name_length ? row->name_length + strlen(" =")
                                                 : strcspn(row->text, ",(\n"));
}

/* The verifier knows no lines, so its row is sought in its function, whose first line is the
 * answer otherwise. */
static gboolean find_invalid_row(AppEditor *self, const PhistepFault *fault, GtkTextIter *at)
{
    GtkTextIter end, found;

    if (!find_definition(self, fault->function, at))
        return FALSE;
    g_autoptr(PhistepState) state =
        phistep_state_new(app_session_get_trace(app_pane_get_session(self)), fault->function);
    const PhistepNode *node = fault->row ? phistep_state_lookup(state, fault->row) : NULL;
    g_autofree char *start = node ? dup_row_start(node->row) : NULL;
    if (start && gtk_text_iter_forward_search(at, "\n}", 0, &end, NULL, NULL) &&
        gtk_text_iter_forward_search(at, start, 0, &found, NULL, &end))
        *at = found;
    return TRUE;
}

/* The error in a few words, or NULL if there is none in the text. */
static char *find_error(AppEditor *self, GtkTextIter *at)
{
    AppSession *session = app_pane_get_session(self);
    const PhistepFault *fault = app_session_get_fault(session);
    AppErrorPlace place;

    if (!app_editor_has_text(self) || app_session_get_progress(session))
        return NULL;
    if (app_session_locate_error(session, &place))
        gtk_text_buffer_get_iter_at_line_offset(self->buffer, at, place.line - 1, place.column - 1);
    else if (fault && !fault->pass && find_invalid_row(self, fault, at))
        place = (AppErrorPlace){gtk_text_iter_get_line(at) + 1, .reason = fault->message};
    else
        return NULL;
    g_autofree char *reason = g_strndup(place.reason, strcspn(place.reason, "\n"));
    return g_strdup_printf(_("Line %u: %s"), place.line, reason);
}

static gboolean ends_word(gunichar character, gpointer data)
{
    return g_unichar_isspace(character) || character == ',';
}

void app_editor_mark_error(AppEditor *self)
{
    AppSession *session = app_pane_get_session(self);
    GtkTextIter start, end, at;
    g_autofree char *error = find_error(self, &at);

    /* Each run clears the error, and most often brings it back. */
    if (!app_editor_has_text(self) || app_session_get_progress(session) ||
        (error && g_strcmp0(error, self->marked_error) == 0))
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
    g_autofree char *error = find_error(self, &at);

    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    if (error) {
        gtk_text_buffer_place_cursor(self->buffer, &at);
        app_editor_reveal_cursor(self);
    }
}

/* ---- The function --------------------------------------------------------------------------- */

void app_editor_go_to_function(AppEditor *self)
{
    GtkTextIter at;
    gboolean found =
        find_definition(self, app_session_get_function(app_pane_get_session(self)), &at);

    app_editor_go_to_line(self, found ? gtk_text_iter_get_line(&at) : 0);
}

char *app_editor_dup_function_at_cursor(AppEditor *self)
{
    GtkTextIter at = get_cursor(self);
    char *name;

    gtk_text_iter_set_line_offset(&at, 0);
    while (!(name = read_definition(at)) && gtk_text_iter_get_char(&at) != '}' &&
           gtk_text_iter_backward_line(&at))
        ;
    return name;
}

void app_editor_init_places(AppEditor *self)
{
    g_autoptr(GtkSourceMarkAttributes) line = gtk_source_mark_attributes_new();

    gtk_source_mark_attributes_set_background(line, &(GdkRGBA){0.88F, 0.11F, 0.14F, 0.18F});
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self->view), ERROR_MARK, line, 0);
    gtk_text_buffer_create_tag(self->buffer, ERROR_MARK, "underline", PANGO_UNDERLINE_ERROR, NULL);
}
