#include "app/widgets/canvas/spoken-rows.h"

#include <adwaita.h>
#include <math.h>

#define MOST_ROWS 120

static GtkWidget *new_row(AppSpokenRows *self)
{
    GtkWidget *row = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_LIST_ITEM,
                                  "can-target", FALSE, NULL);

    g_object_set_data_full(G_OBJECT(row), "box", g_new0(GtkAllocation, 1), g_free);
    gtk_widget_set_parent(row, self->parent);
    return row;
}

static void show_row(GtkWidget *row, Scene *scene, const AppViewport *viewport, const SceneHit *hit)
{
    g_autofree char *text = scene_describe(scene, hit->location);
    double zoom = viewport->zoom;

    *(GtkAllocation *)g_object_get_data(G_OBJECT(row), "box") = (GtkAllocation){
        round(viewport->box.origin.x + (hit->bounds.x - viewport->visible.x) * zoom),
        round(viewport->box.origin.y + (hit->bounds.y - viewport->visible.y) * zoom),
        ceil(hit->bounds.width * zoom), ceil(hit->bounds.height * zoom)};
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    gtk_widget_queue_allocate(gtk_widget_get_parent(row));
}

gboolean app_spoken_rows_show_caret(AppSpokenRows *self, Scene *scene, const AppViewport *viewport,
                                    SceneLocation caret)
{
    SceneHit hit;
    gboolean shown = scene && scene_visit(scene, caret, &hit);

    if (shown)
        show_row(self->caret, scene, viewport, &hit);
    else if (gtk_widget_is_focus(self->caret))
        gtk_widget_grab_focus(self->parent);
    gtk_widget_set_visible(self->caret, shown);
    return shown;
}

void app_spoken_rows_show(AppSpokenRows *self, Scene *scene, const AppViewport *viewport)
{
    g_autoptr(GArray) hits = scene ? scene_list_rows(scene, &viewport->visible, MOST_ROWS)
                                   : g_array_new(FALSE, FALSE, sizeof(SceneHit));

    g_ptr_array_set_size(self->rows, (int)MIN(self->rows->len, hits->len));
    for (guint i = 0; i < hits->len; i++) {
        if (i == self->rows->len)
            g_ptr_array_add(self->rows, new_row(self));
        show_row(self->rows->pdata[i], scene, viewport, &g_array_index(hits, SceneHit, i));
    }
}

void app_spoken_rows_allocate(AppSpokenRows *self)
{
    for (GtkWidget *row = gtk_widget_get_first_child(self->parent); row;
         row = gtk_widget_get_next_sibling(row)) {
        gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(row, g_object_get_data(G_OBJECT(row), "box"), -1);
    }
}

void app_spoken_rows_init(AppSpokenRows *self, GtkWidget *parent)
{
    self->parent = parent;
    self->rows = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_widget_unparent);
    self->caret = new_row(self);
    g_object_set(self->caret, "focusable", TRUE, "visible", FALSE, NULL);
}

void app_spoken_rows_clear(AppSpokenRows *self)
{
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->caret, gtk_widget_unparent);
}
