#include "app/widgets/list-rows.h"

#define MOST_DROPPED_SINGLY 64

typedef struct {
    AppShowRow show;
    gpointer owner;
    GHashTable *slots;
    guint stops[3]; /* the rows still to scroll to, last first */
    guint n_stops;
    guint tick;
    gboolean is_stale; /* rows have gone since the last frame */
    gboolean passes_focus;
} Rows;

static Rows *get_rows(GtkListView *list)
{
    return g_object_get_data(G_OBJECT(gtk_list_view_get_factory(list)), "rows");
}

static void rows_free(gpointer data)
{
    g_hash_table_unref(((Rows *)data)->slots);
    g_free(data);
}

static void on_bind(Rows *rows, GtkListItem *slot)
{
    g_hash_table_add(rows->slots, slot);
    rows->show(rows->owner, slot);
}

static void on_unbind(Rows *rows, GtkListItem *slot)
{
    g_hash_table_remove(rows->slots, slot);
}

static gboolean on_laid_out(GtkWidget *list, GdkFrameClock *clock, gpointer rows)
{
    ((Rows *)rows)->is_stale = FALSE;
    return G_SOURCE_REMOVE;
}

/* After rows are removed, the scroll range is stale until the next frame, and GTK 4.8 warns if the
 * list scrolls then. So this ignores the wheel for that frame, and stops any scroll animation. */
static void on_items_changed(GtkListView *list, guint position, guint removed)
{
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));

    if (!removed || get_rows(list)->is_stale)
        return;
    get_rows(list)->is_stale = TRUE;
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll));
    gtk_widget_add_tick_callback(GTK_WIDGET(list), on_laid_out, get_rows(list), NULL);
}

static gboolean on_wheel(const Rows *rows)
{
    return rows->is_stale;
}

void app_rows_set_model(GtkListView *list, GtkSelectionModel *model)
{
    GtkWidget *scrolled_window = gtk_widget_get_parent(GTK_WIDGET(list));
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_wheel), get_rows(list));
    gtk_event_controller_set_propagation_phase(wheel, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(gtk_widget_get_parent(scrolled_window), wheel);
    g_signal_connect_object(model, "items-changed", G_CALLBACK(on_items_changed), list,
                            G_CONNECT_SWAPPED);
    gtk_list_view_set_model(list, model);
}

void app_rows_attach(GtkListView *list, AppShowRow show, gpointer owner)
{
    GtkListItemFactory *factory = gtk_list_view_get_factory(list);
    Rows *rows = g_new(Rows, 1);

    *rows = (Rows){show, owner, g_hash_table_new(NULL, NULL)};
    g_object_set_data_full(G_OBJECT(factory), "rows", rows, rows_free);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), rows);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), rows);
}

/* GTK 4.8 keeps the wrong rows when a removal starts among rows that are out of sight. Removing
 * the last item is safe, and so is removing all. */
void app_rows_shrink(GtkStringList *items, guint most)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(items));

    if (count > most + MOST_DROPPED_SINGLY) {
        gtk_string_list_splice(items, 0, count, NULL);
        return;
    }
    while (count > most)
        gtk_string_list_remove(items, --count);
}

void app_rows_grow(GtkStringList *items, guint count)
{
    guint kept = g_list_model_get_n_items(G_LIST_MODEL(items));
    g_autofree const char **added = g_new0(const char *, count - kept + 1);

    for (guint i = kept; i < count; i++)
        added[i - kept] = "";
    gtk_string_list_splice(items, kept, 0, added);
}

void app_rows_refresh(GtkListView *list)
{
    Rows *rows = get_rows(list);
    GHashTableIter iter;
    gpointer slot;

    g_hash_table_iter_init(&iter, rows->slots);
    while (g_hash_table_iter_next(&iter, &slot, NULL))
        rows->show(rows->owner, slot);
}

/* The selected row if it is in sight, or else the first that is. */
static void focus_row(GtkListView *list)
{
    Rows *rows = get_rows(list);
    GtkListItem *best = NULL;
    GHashTableIter iter;
    gpointer slot;

    g_hash_table_iter_init(&iter, rows->slots);
    while (g_hash_table_iter_next(&iter, &slot, NULL)) {
        if (gtk_widget_get_mapped(gtk_list_item_get_child(slot)) &&
            (!best || gtk_list_item_get_selected(slot) ||
             (!gtk_list_item_get_selected(best) &&
              gtk_list_item_get_position(slot) < gtk_list_item_get_position(best))))
            best = slot;
    }
    if (best)
        gtk_widget_grab_focus(gtk_widget_get_parent(gtk_list_item_get_child(best)));
}

static gboolean pass_focus_on(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    GtkWidget *holder = gtk_widget_get_parent(list);

    if (gtk_widget_is_focus(holder) && get_rows(GTK_LIST_VIEW(list))->n_stops == 0)
        focus_row(GTK_LIST_VIEW(list));
    return gtk_widget_is_focus(holder) && g_hash_table_size(get_rows(GTK_LIST_VIEW(list))->slots);
}

static void pass_focus_on_soon(GtkListView *list)
{
    if (gtk_widget_is_focus(gtk_widget_get_parent(GTK_WIDGET(list))))
        gtk_widget_add_tick_callback(GTK_WIDGET(list), pass_focus_on, NULL, NULL);
}

gboolean app_rows_focus(GtkListView *list)
{
    Rows *rows = get_rows(list);

    if (!rows->passes_focus)
        g_signal_connect_object(gtk_list_view_get_model(list), "items-changed",
                                G_CALLBACK(pass_focus_on_soon), list, G_CONNECT_SWAPPED);
    rows->passes_focus = TRUE;
    if (!gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(list))))
        return FALSE;
    pass_focus_on_soon(list);
    return TRUE;
}

/* One stop a frame: the list knows where it has got to only after it has been laid out. */
static gboolean scroll_on(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    Rows *rows = data;
    GListModel *model = G_LIST_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(list)));
    guint count = g_list_model_get_n_items(model);

    if (rows->n_stops == 0 || count == 0 || !gtk_widget_get_mapped(list)) {
        rows->tick = 0;
        return G_SOURCE_REMOVE;
    }
    if (gtk_widget_get_height(list) > 0) {
        guint row = rows->stops[--rows->n_stops];
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", MIN(row, count - 1));
    }
    return G_SOURCE_CONTINUE;
}

void app_rows_reveal(GtkListView *list, guint row, guint context)
{
    Rows *rows = get_rows(list);
    guint above = row - MIN(row, context), below = row + context;
    gboolean upwards = row < rows->stops[0];

    rows->n_stops = row == GTK_INVALID_LIST_POSITION ? 0 : G_N_ELEMENTS(rows->stops);
    rows->stops[2] = upwards ? above : below;
    rows->stops[1] = upwards ? below : above;
    rows->stops[0] = row;
    if (!rows->tick)
        rows->tick = gtk_widget_add_tick_callback(GTK_WIDGET(list), scroll_on, rows, NULL);
}
