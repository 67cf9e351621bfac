#include "app/widgets/column.h"

#include "app/widgets/labels.h"

#define ENTRIES_A_FRAME 3

struct _AppColumn {
    GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE(AppColumn, app_column, GTK_TYPE_LAYOUT_MANAGER)

static GtkSizeRequestMode get_request_mode(GtkLayoutManager *column, GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkLayoutManager *column, GtkWidget *widget, GtkOrientation orientation,
                    int for_size, int *minimum, int *natural, int *minimum_baseline,
                    int *natural_baseline)
{
    gboolean across = orientation == GTK_ORIENTATION_HORIZONTAL;

    if (across || for_size >= 0)
        gtk_widget_measure(gtk_widget_get_first_child(widget), orientation, across ? -1 : for_size,
                           minimum, natural, NULL, NULL);
}

static void allocate(GtkLayoutManager *column, GtkWidget *widget, int width, int height,
                     int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(widget), width, height, baseline, NULL);
}

static void app_column_class_init(AppColumnClass *class)
{
    GTK_LAYOUT_MANAGER_CLASS(class)->get_request_mode = get_request_mode;
    GTK_LAYOUT_MANAGER_CLASS(class)->measure = measure;
    GTK_LAYOUT_MANAGER_CLASS(class)->allocate = allocate;
}

static void app_column_init(AppColumn *self)
{
}

GtkWidget *app_column_wrap(gpointer child)
{
    GtkWidget *bin = g_object_new(ADW_TYPE_BIN, "child", child, "hexpand", TRUE, NULL);

    gtk_widget_set_layout_manager(bin, g_object_new(APP_TYPE_COLUMN, NULL));
    return bin;
}

typedef struct {
    guint count;
    guint n_wanted;
    AppAddEntry add;
    gpointer data;
    GDestroyNotify free_data;
    guint n_added;
} Filling;

static void filling_free(gpointer data)
{
    Filling *filling = data;

    filling->free_data(filling->data);
    g_free(filling);
}

static gboolean add_some(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    Filling *filling = data;

    for (guint n = 0; n < ENTRIES_A_FRAME && filling->n_added < filling->n_wanted; n++)
        filling->add(GTK_BOX(list), filling->n_added++, filling->data);
    if (filling->n_added < filling->n_wanted)
        return G_SOURCE_CONTINUE;
    app_label_add_rest(GTK_BOX(list), filling->count - filling->n_added);
    return G_SOURCE_REMOVE;
}

void app_column_clear(GtkBox *list)
{
    gtk_widget_remove_tick_callback(
        GTK_WIDGET(list), GPOINTER_TO_UINT(g_object_steal_data(G_OBJECT(list), "filling")));
    app_remove_children(list);
}

void app_column_fill(GtkBox *list, guint count, guint most, AppAddEntry add, gpointer data,
                     GDestroyNotify free_data)
{
    Filling filling = {count, MIN(count, most), add, data, free_data};

    app_column_clear(list);
    guint tick = gtk_widget_add_tick_callback(GTK_WIDGET(list), add_some,
                                              g_memdup2(&filling, sizeof filling), filling_free);
    g_object_set_data(G_OBJECT(list), "filling", GUINT_TO_POINTER(tick));
}
