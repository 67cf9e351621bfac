/* The picture for a screen reader. GTK tells it only of widgets, so each row in view has one that
 * paints nothing and lies where the row is. One more takes the focus and follows the cursor. */
#include "app/graph/canvas-private.h"

#include <math.h>

#define MOST_ROWS 120
#define CALM_MS 150 /* the picture must rest this long, so that stepping does not pay for it */

static GtkWidget *new_row(AppCanvas *self)
{
    GtkWidget *row = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_LIST_ITEM,
                                  "can-target", FALSE, NULL);

    g_object_set_data_full(G_OBJECT(row), "box", g_new0(GtkAllocation, 1), g_free);
    gtk_widget_set_parent(row, GTK_WIDGET(self));
    return row;
}

static void show_row(AppCanvas *self, GtkWidget *row, const SceneHit *hit)
{
    g_autofree char *text = scene_describe(app_canvas_get_scene(self), hit->location);
    cairo_rectangle_t visible = app_canvas_get_visible(self, APP_PANEL_MAIN);
    graphene_point_t origin = app_canvas_get_panel_box(self, APP_PANEL_MAIN).origin;
    double zoom = self->camera.zoom;

    *(GtkAllocation *)g_object_get_data(G_OBJECT(row), "box") =
        (GtkAllocation){round(origin.x + (hit->bounds.x - visible.x) * zoom),
                        round(origin.y + (hit->bounds.y - visible.y) * zoom),
                        ceil(hit->bounds.width * zoom), ceil(hit->bounds.height * zoom)};
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

/* Returns whether the cursor is on something. */
static gboolean show_cursor(AppCanvas *self)
{
    Scene *scene = app_canvas_get_scene(self);
    SceneHit hit;
    gboolean shown = scene && self->cursor_framed && scene_visit(scene, self->cursor, &hit);

    if (shown)
        show_row(self, self->cursor_row, &hit);
    else if (gtk_widget_is_focus(self->cursor_row))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_visible(self->cursor_row, shown);
    return shown;
}

void app_canvas_speak_cursor(AppCanvas *self)
{
    if (show_cursor(self) && gtk_widget_is_focus(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->cursor_row);
}

static void show_rows(gpointer data)
{
    AppCanvas *self = data;
    Scene *scene = app_canvas_get_scene(self);
    cairo_rectangle_t visible = app_canvas_get_visible(self, APP_PANEL_MAIN);
    g_autoptr(GArray) hits = scene && gtk_widget_get_mapped(GTK_WIDGET(self))
                                 ? scene_list_rows(scene, &visible, MOST_ROWS)
                                 : g_array_new(FALSE, FALSE, sizeof(SceneHit));

    self->rows_source = 0;
    g_ptr_array_set_size(self->rows, (int)MIN(self->rows->len, hits->len));
    for (guint i = 0; i < hits->len; i++) {
        if (i == self->rows->len)
            g_ptr_array_add(self->rows, new_row(self));
        show_row(self, self->rows->pdata[i], &g_array_index(hits, SceneHit, i));
    }
    show_cursor(self);
}

static void on_moved(AppCanvas *self)
{
    g_clear_handle_id(&self->rows_source, g_source_remove);
    if (self->rows)
        self->rows_source = g_timeout_add_once(CALM_MS, show_rows, self);
}

void app_canvas_allocate_rows(AppCanvas *self)
{
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self)); row;
         row = gtk_widget_get_next_sibling(row)) {
        gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(row, g_object_get_data(G_OBJECT(row), "box"), -1);
    }
}

void app_canvas_init_rows(AppCanvas *self)
{
    self->rows = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_widget_unparent);
    self->cursor_row = new_row(self);
    g_object_set(self->cursor_row, "focusable", TRUE, "visible", FALSE, NULL);
    g_signal_connect(self, "moved", G_CALLBACK(on_moved), NULL);
    g_signal_connect(self, "map", G_CALLBACK(on_moved), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(on_moved), NULL);
}

void app_canvas_dispose_rows(AppCanvas *self)
{
    g_clear_handle_id(&self->rows_source, g_source_remove);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->cursor_row, gtk_widget_unparent);
}
