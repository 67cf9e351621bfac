/* A list rather than a GtkTextView: only the lines in sight are laid out, however long the function
 * is, and they take the graph's colours. */
#include "app/views/text-view.h"

#include "analysis/unified-diff.h"
#include "app/model/replayer.h"
#include "app/model/words.h"
#include "app/widgets/list-rows.h"
#include "app/widgets/marks.h"
#include "ir/row.h"

#define CONTEXT_LINES 8

struct _AppTextView {
    AppPane parent_instance;

    GtkListView *list;
    GtkSelectionModel *selection;
    GtkStringList *items; /* an empty one for each line */

    AppReplayer *replayer;
    UnifiedDiff *diff; /* or NULL */
    const PhistepRow *pressed_row;
    gboolean arriving; /* from another view or by a link, so the selection matters more than the
                          change */
};

G_DEFINE_FINAL_TYPE(AppTextView, app_text_view, APP_TYPE_PANE)

/* ---- Lines ---------------------------------------------------------------------------------- */

static guint count_lines(const UnifiedDiff *diff)
{
    return diff ? diff->lines->len : 0;
}

static const DiffLine *get_line(AppTextView *self, guint index)
{
    return &g_array_index(self->diff->lines, DiffLine, index);
}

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

static void colour_tokens(PangoAttrList *styles, const DiffLine *line, PhistepId selection)
{
    g_autoptr(GArray) tokens = ir_tokenize(line->row);

    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        gssize at = token->text - line->row->text - line->offset;
        if (at < -1 || at >= line->length) /* -1 is the sigil that a label lacks */
            continue;
        guint32 rgb = theme_get_colour(app_get_theme(), ink_of_token(token));
        add_style(
            styles,
            pango_attr_foreground_new((rgb >> 16) * 257, (rgb >> 8 & 255) * 257, (rgb & 255) * 257),
            at, token->length);
        if (token->role == IR_ROLE_OPCODE || line->row->level == PHISTEP_LEVEL_BLOCK)
            add_style(styles, pango_attr_weight_new(PANGO_WEIGHT_BOLD), at, token->length);
        /* A row without a name is marked on its first word. */
        if (selection && (token->id == selection || (i == 0 && line->row->id == selection)))
            highlight(styles, at, token->length);
    }
}

static void show_line(gpointer owner, GtkListItem *slot)
{
    AppTextView *self = owner;
    const DiffLine *line = get_line(self, gtk_list_item_get_position(slot));
    GtkWidget *box = gtk_list_item_get_child(slot);
    GtkLabel *sign = GTK_LABEL(gtk_widget_get_first_child(box));
    GtkLabel *label = GTK_LABEL(gtk_widget_get_last_child(box));
    g_autoptr(PangoAttrList) styles = pango_attr_list_new();
    g_autofree char *text = g_strndup(self->diff->text->str + line->start, line->length);
    g_autofree char *shown = app_words_shorten(text);
    guint indent = strspn(text, " ");

    if (line->row)
        colour_tokens(styles, line, APP_PANE(self)->cursor->selection);
    if (line->mark == MARK_DELETED)
        add_style(styles, pango_attr_strikethrough_new(TRUE), indent, line->length - indent);
    if (!g_str_equal(shown, gtk_label_get_text(label)))
        gtk_label_set_text(label, shown);
    if (!gtk_label_get_attributes(label) ||
        !pango_attr_list_equal(styles, gtk_label_get_attributes(label)))
        gtk_label_set_attributes(label, styles);
    if (!line->mark && !*gtk_label_get_text(sign))
        return;
    gtk_label_set_text(sign, line->mark ? mark_get_style(line->mark)->sign : "");
    gtk_widget_set_css_classes(box, (const char *[]){app_mark_get_class(line->mark), NULL});
}

/* ---- The cursor's selection ---------------------------------------------------------------- */

static PhistepId find_value_at(const DiffLine *line, GtkLabel *label, double x, double y)
{
    int left, top, index;

    gtk_label_get_layout_offsets(label, &left, &top);
    if (!pango_layout_xy_to_index(gtk_label_get_layout(label), (x - left) * PANGO_SCALE,
                                  (y - top) * PANGO_SCALE, &index, NULL))
        return line->row->id;
    for (IrOperand operand = {line->row}; ir_next_operand(&operand);) {
        gssize at = operand.text - line->row->text - line->offset;
        if (index >= at && index < at + operand.length)
            return operand.id;
    }
    return line->row->id;
}

/* GTK selects the line only when the button is released. */
static void on_line_pressed(GtkEventController *click, int n_press, double x, double y,
                            GtkListItem *slot)
{
    GtkWidget *label = gtk_event_controller_get_widget(click);
    AppTextView *self = APP_TEXT_VIEW(gtk_widget_get_ancestor(label, APP_TYPE_TEXT_VIEW));
    const DiffLine *line = get_line(self, gtk_list_item_get_position(slot));

    self->pressed_row = line->row;
    app_cursor_set_selection(APP_PANE(self)->cursor,
                             line->row ? find_value_at(line, GTK_LABEL(label), x, y) : 0);
}

static void on_lines_selected(AppTextView *self)
{
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);

    if (gtk_bitset_get_size(selected) != 1)
        return;
    const PhistepRow *row = get_line(self, gtk_bitset_get_minimum(selected))->row;
    if (row && row != g_steal_pointer(&self->pressed_row))
        app_cursor_set_selection(APP_PANE(self)->cursor, row->id);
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

/* Takes the diff. */
static void set_diff(AppTextView *self, UnifiedDiff *diff)
{
    g_autoptr(UnifiedDiff) old = self->diff;

    app_rows_shrink(self->items, count_lines(diff));
    self->diff = diff;
    app_rows_grow(self->items, count_lines(diff));
    gtk_selection_model_unselect_all(self->selection);
    app_rows_refresh(self->list);
}

/* The line of this row, or for 0 the first marked one. */
static guint find_line(AppTextView *self, PhistepId id)
{
    for (guint i = 0; i < count_lines(self->diff); i++) {
        const DiffLine *line = get_line(self, i);
        if (id ? line->row && line->row->id == id : line->mark != MARK_NONE)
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

    for (guint i = 0; i < count_lines(self->diff); i++) {
        const DiffLine *line = get_line(self, i);
        if ((gtk_bitset_is_empty(selected) || gtk_bitset_contains(selected, i)) &&
            line->mark != MARK_DELETED) {
            g_string_append_len(text, self->diff->text->str + line->start, line->length);
            g_string_append_c(text, '\n');
        }
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text->str);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static gpointer make_diff(const AppReplay *replay)
{
    return unified_diff_new(replay->trace, replay->state, replay->function, replay->position,
                            !replay->at_result);
}

static void show_diff(gpointer owner, gpointer diff, guint position)
{
    AppTextView *self = owner;

    set_diff(self, diff);
    guint line = find_line(self, self->arriving ? APP_PANE(self)->cursor->selection : 0);
    app_rows_reveal(self->list, line < count_lines(diff) ? line : find_line(self, 0),
                    CONTEXT_LINES);
    self->arriving &= position != APP_PANE(self)->cursor->position;
}

static void request_diff(AppTextView *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        app_replayer_request(self->replayer);
}

static void arrive(AppTextView *self)
{
    self->arriving = TRUE;
    request_diff(self);
}

void app_text_view_focus(AppTextView *self)
{
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self->list)));
}

static void clear_lines(AppTextView *self)
{
    set_diff(self, NULL);
}

static void app_text_view_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind kind = {make_diff, show_diff, (GDestroyNotify)unified_diff_free};
    AppTextView *self = APP_TEXT_VIEW(pane);

    self->replayer = app_replayer_new(cursor, &kind, self);
    app_follow(cursor, "function", clear_lines, self);
    app_follow(cursor, "position complete", request_diff, self);
    app_follow(cursor, "selection", app_rows_refresh, self->list);
    g_signal_connect_object(cursor, "reveal", G_CALLBACK(arrive), self, G_CONNECT_SWAPPED);
}

static void app_text_view_dispose(GObject *object)
{
    AppTextView *self = APP_TEXT_VIEW(object);

    G_OBJECT_CLASS(app_text_view_parent_class)->dispose(object);
    g_clear_pointer(&self->replayer, app_replayer_free);
    g_clear_pointer(&self->diff, unified_diff_free);
}

static void app_text_view_class_init(AppTextViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_text_view_dispose;
    APP_PANE_CLASS(class)->attach = app_text_view_attach;
    gtk_widget_class_install_action(widget_class, "text.copy", NULL, copy_lines);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "text.copy",
                                        NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("text-view"));
    gtk_widget_class_bind_template_child(widget_class, AppTextView, list);
    gtk_widget_class_bind_template_child(widget_class, AppTextView, selection);
    gtk_widget_class_bind_template_child(widget_class, AppTextView, items);
    gtk_widget_class_bind_template_callback(widget_class, arrive);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
}

static void app_text_view_init(AppTextView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    app_rows_attach(self->list, show_line, self);
    app_rows_set_model(self->list, self->selection);
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(on_lines_selected),
                            self, G_CONNECT_SWAPPED);
    app_follow(adw_style_manager_get_default(), "dark", app_rows_refresh, self->list);
}
