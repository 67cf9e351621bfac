/* A list rather than a GtkTextView: only the lines in sight are laid out, however long the function
 * is, and they take the graph's colours. */
#include "app/text-view.h"

#include "app/graph/canvas.h"
#include "app/job.h"
#include "app/listing.h"
#include "app/rows.h"
#include "app/words.h"
#include "scene/text/tokens.h"

#define CONTEXT_LINES 8
#define MOST_DROPPED_SINGLY 64

struct _AppTextView {
    AppPane parent_instance;

    GtkListView *list;
    GtkSelectionModel *selection;
    GtkStringList *items; /* an empty one for each line */

    AppJobs *jobs;
    AppReplay *replay;
    GArray *lines;
    const PhistepRow *pressed_row;
    gboolean arriving; /* from another view, so the selection matters more than the change */
};

G_DEFINE_FINAL_TYPE(AppTextView, app_text_view, APP_TYPE_PANE)

/* ---- Lines ---------------------------------------------------------------------------------- */

static void add_style(PangoAttrList *styles, PangoAttribute *style, gssize start, guint length)
{
    style->start_index = MAX(start, 0);
    style->end_index = start + length;
    pango_attr_list_insert(styles, style);
}

static void highlight(PangoAttrList *styles, gssize start, guint length)
{
    add_style(styles, pango_attr_background_new(0x3535, 0x8484, 0xe4e4), start, length);
    add_style(styles, pango_attr_background_alpha_new(0x4800), start, length);
    add_style(styles, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE), start, length);
}

static void colour_tokens(PangoAttrList *styles, const AppLine *line, gssize offset,
                          PhistepId selection)
{
    g_autoptr(GArray) tokens = tokens_new(line->row);

    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        gssize at = token->text - line->text;
        if (at < 0 || at >= line->length)
            continue;
        guint32 rgb = theme_get_colour(app_canvas_get_theme(), token->ink);
        add_style(
            styles,
            pango_attr_foreground_new((rgb >> 16) * 257, (rgb >> 8 & 255) * 257, (rgb & 255) * 257),
            offset + at, token->length);
        if (token->flags & TEXT_BOLD || line->row->level == PHISTEP_LEVEL_BLOCK)
            add_style(styles, pango_attr_weight_new(PANGO_WEIGHT_BOLD), offset + at, token->length);
        /* A row without a name is marked on its first word. */
        if (selection && (token->id == selection || (i == 0 && line->row->id == selection)))
            highlight(styles, offset + at, token->length);
    }
}

static void show_line(gpointer owner, GtkListItem *slot)
{
    AppTextView *self = owner;
    const AppLine *line = &g_array_index(self->lines, AppLine, gtk_list_item_get_position(slot));
    GtkWidget *box = gtk_list_item_get_child(slot);
    GtkLabel *sign = GTK_LABEL(gtk_widget_get_first_child(box));
    GtkLabel *label = GTK_LABEL(gtk_widget_get_last_child(box));
    g_autoptr(PangoAttrList) styles = pango_attr_list_new();
    g_autoptr(GString) text = g_string_new(NULL);
    gssize offset = app_line_print(line, text);
    g_autofree char *shown = app_words_shorten(text->str);

    if (line->row)
        colour_tokens(styles, line, offset, app_session_get_selection(app_pane_get_session(self)));
    if (line->marked && line->mark == APP_MARK_ERASE)
        add_style(styles, pango_attr_strikethrough_new(TRUE), offset, line->length);
    if (!g_str_equal(shown, gtk_label_get_text(label)))
        gtk_label_set_text(label, shown);
    if (!gtk_label_get_attributes(label) ||
        !pango_attr_list_equal(styles, gtk_label_get_attributes(label)))
        gtk_label_set_attributes(label, styles);
    if (!line->marked && !*gtk_label_get_text(sign))
        return;
    gtk_label_set_text(sign, line->marked ? app_mark_get_sign(line->mark) : "");
    gtk_widget_set_css_classes(
        box, (const char *[]){line->marked ? app_mark_get_style(line->mark) : NULL, NULL});
}

/* ---- The session's selection ---------------------------------------------------------------- */

static PhistepId find_value_at(const AppLine *line, GtkLabel *label, double x, double y)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gssize start = line->text - line->row->text - app_line_print(line, text);
    int left, top, index;

    gtk_label_get_layout_offsets(label, &left, &top);
    if (!pango_layout_xy_to_index(gtk_label_get_layout(label), (x - left) * PANGO_SCALE,
                                  (y - top) * PANGO_SCALE, &index, NULL))
        return line->row->id;
    for (guint i = 0; i < line->row->n_refs; i++) {
        const PhistepRef *ref = &line->row->refs[i];
        if (start + index >= ref->start && start + index < ref->start + ref->length)
            return ref->id;
    }
    return line->row->id;
}

/* GTK selects the line only when the button is released. */
static void on_line_pressed(GtkEventController *click, int n_press, double x, double y,
                            GtkListItem *slot)
{
    GtkWidget *label = gtk_event_controller_get_widget(click);
    AppTextView *self = APP_TEXT_VIEW(gtk_widget_get_ancestor(label, APP_TYPE_TEXT_VIEW));
    const AppLine *line = &g_array_index(self->lines, AppLine, gtk_list_item_get_position(slot));

    self->pressed_row = line->row;
    app_session_set_selection(app_pane_get_session(self),
                              line->row ? find_value_at(line, GTK_LABEL(label), x, y) : 0);
}

static void on_lines_selected(AppTextView *self)
{
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);

    if (gtk_bitset_get_size(selected) != 1)
        return;
    const PhistepRow *row =
        g_array_index(self->lines, AppLine, gtk_bitset_get_minimum(selected)).row;
    if (row && row != g_steal_pointer(&self->pressed_row))
        app_session_set_selection(app_pane_get_session(self), row->id);
}

/* ---- The list ------------------------------------------------------------------------------- */

static void on_setup(AppTextView *self, GtkListItem *slot)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL);
    GtkGesture *click = gtk_gesture_click_new();

    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "width-chars", 3, NULL));
    gtk_box_append(box, label);
    g_signal_connect(click, "pressed", G_CALLBACK(on_line_pressed), slot);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(slot, GTK_WIDGET(box));
}

/* GTK 4.8 keeps the wrong rows when a removal starts among rows that are out of sight. Removing
 * the last item is safe, and so is removing all. Returns how many are left. */
static guint drop_items(AppTextView *self, guint most_kept)
{
    guint count = self->lines->len;

    if (count > most_kept + MOST_DROPPED_SINGLY) {
        gtk_string_list_splice(self->items, 0, count, NULL);
        return 0;
    }
    while (count > most_kept)
        gtk_string_list_remove(self->items, --count);
    return count;
}

/* Takes the lines. GTK may show rows at any point, so the items never outnumber the lines. */
static void set_lines(AppTextView *self, GArray *lines)
{
    g_autoptr(GArray) old = self->lines;
    guint kept = drop_items(self, lines->len);
    g_autofree const char **added = g_new0(const char *, lines->len - kept + 1);

    for (guint i = kept; i < lines->len; i++)
        added[i - kept] = "";
    self->lines = lines;
    gtk_string_list_splice(self->items, kept, 0, added);
    gtk_selection_model_unselect_all(self->selection);
    app_rows_refresh(self->list);
}

/* The line of this row, or for 0 the first marked one. */
static guint find_line(const GArray *lines, PhistepId id)
{
    for (guint i = 0; i < lines->len; i++) {
        const AppLine *line = &g_array_index(lines, AppLine, i);
        if (id ? line->row && line->row->id == id : line->marked)
            return i;
    }
    return GTK_INVALID_LIST_POSITION;
}

/* The selected lines, or all of them. Deleted ones are left out, so that the copy is IR. */
static void copy_lines(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AppTextView *self = APP_TEXT_VIEW(widget);
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < self->lines->len; i++) {
        const AppLine *line = &g_array_index(self->lines, AppLine, i);
        if ((gtk_bitset_is_empty(selected) || gtk_bitset_contains(selected, i)) &&
            !(line->marked && line->mark == APP_MARK_ERASE)) {
            app_line_print(line, text);
            g_string_append_c(text, '\n');
        }
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text->str);
}

/* ---- The job -------------------------------------------------------------------------------- */

typedef struct {
    AppReplay *replay;
    GArray *lines;
} Print;

static gpointer print_prepare(gpointer owner)
{
    AppTextView *self = owner;

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return NULL;
    Print print = {app_replay_take(&self->replay, app_pane_get_session(self))};
    return print.replay ? g_memdup2(&print, sizeof print) : NULL;
}

static void print_work(gpointer job, GCancellable *cancellable)
{
    Print *print = job;

    print->lines = app_listing_new(print->replay);
}

static void print_finish(gpointer owner, gpointer job)
{
    AppTextView *self = owner;
    Print *print = job;

    self->replay = g_steal_pointer(&print->replay);
    set_lines(self, g_steal_pointer(&print->lines));
    guint line = find_line(
        self->lines, self->arriving ? app_session_get_selection(app_pane_get_session(self)) : 0);
    app_rows_reveal(self->list, line < self->lines->len ? line : find_line(self->lines, 0),
                    CONTEXT_LINES);
    self->arriving = FALSE;
}

static void print_free(gpointer job)
{
    Print *print = job;

    g_clear_pointer(&print->replay, app_replay_free);
    g_clear_pointer(&print->lines, g_array_unref);
    g_free(print);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void on_map(AppTextView *self)
{
    self->arriving = TRUE;
    app_jobs_request(self->jobs);
}

void app_text_view_focus(AppTextView *self)
{
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self->list)));
}

static void app_text_view_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppTextView *self = APP_TEXT_VIEW(pane);

    if (changes & APP_CHANGED_FUNCTION) {
        set_lines(self, g_array_new(FALSE, FALSE, sizeof(AppLine)));
        g_clear_pointer(&self->replay, app_replay_free);
        app_jobs_restart(self->jobs);
    } else if (changes & APP_CHANGED_STEP) {
        app_jobs_request(self->jobs);
    } else if (changes & APP_CHANGED_SELECTION) {
        app_rows_refresh(self->list);
    }
}

static void app_text_view_dispose(GObject *object)
{
    AppTextView *self = APP_TEXT_VIEW(object);

    G_OBJECT_CLASS(app_text_view_parent_class)->dispose(object);
    g_clear_pointer(&self->jobs, app_jobs_free);
    g_clear_pointer(&self->replay, app_replay_free);
    g_clear_pointer(&self->lines, g_array_unref);
}

static void app_text_view_class_init(AppTextViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_text_view_dispose;
    APP_PANE_CLASS(class)->update = app_text_view_update;
    gtk_widget_class_install_action(widget_class, "text.copy", NULL, copy_lines);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "text.copy",
                                        NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("text-view"));
    gtk_widget_class_bind_template_child(widget_class, AppTextView, list);
    gtk_widget_class_bind_template_child(widget_class, AppTextView, selection);
    gtk_widget_class_bind_template_child(widget_class, AppTextView, items);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
}

static void app_text_view_init(AppTextView *self)
{
    static const AppJobKind print = {print_prepare, print_work, print_finish, print_free};

    self->jobs = app_jobs_new(&print, self);
    self->lines = g_array_new(FALSE, FALSE, sizeof(AppLine));
    gtk_widget_init_template(GTK_WIDGET(self));
    app_rows_attach(self->list, show_line, self);
    app_rows_set_model(self->list, self->selection);
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(on_lines_selected),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(app_rows_refresh), self->list, G_CONNECT_SWAPPED);
}
