/* The canvas under the mouse, the touchpad and the keyboard. */
#include "app/graph/canvas-private.h"

#include "app/words.h"

#include <math.h>

#define WHEEL_PIXELS 70.0
#define WHEEL_ZOOM 1.15
#define KEY_PIXELS 80.0
#define DRAG_THRESHOLD 4.0

static void pan(AppCanvas *self, AppCamera camera, double dx, double dy)
{
    camera.x += dx / camera.zoom;
    camera.y += dy / camera.zoom;
    camera.zoom = self->camera.zoom;
    app_canvas_set_camera(self, camera);
}

static void zoom_at(AppCanvas *self, double zoom, double x, double y)
{
    AppStage stage = app_canvas_get_stage(self);

    app_canvas_enter_panel(self, &x, &y);
    app_canvas_set_camera(self, app_camera_zoom(self->camera, &stage, zoom, x, y));
}

static void on_gesture_begin(AppCanvas *self)
{
    self->gesture_start = self->camera;
    self->dragged = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_drag_update(AppCanvas *self, double dx, double dy)
{
    self->dragged |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (!self->dragged)
        return;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    pan(self, self->gesture_start, -dx, -dy);
}

static void on_drag_end(AppCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    double x, y;
    SceneHit hit;

    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    if (self->dragged || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    self->selection = app_canvas_hit_test(self, x, y, &hit) ? hit.value : 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_pressed(AppCanvas *self, int n_press, double x, double y)
{
    SceneHit hit;

    if (n_press == 2 && app_canvas_hit_test(self, x, y, &hit) && hit.loop)
        g_signal_emit_by_name(self, "fold", hit.loop);
}

static void on_pinch(AppCanvas *self, double scale, GtkGesture *pinch)
{
    double x, y;

    if (gtk_gesture_get_bounding_box_center(pinch, &x, &y))
        zoom_at(self, self->gesture_start.zoom * scale, x, y);
}

static void on_motion(AppCanvas *self, double x, double y)
{
    self->pointer_x = x;
    self->pointer_y = y;
}

static gboolean on_scroll(AppCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    GdkModifierType held =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));

    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL) {
        dx *= WHEEL_PIXELS;
        dy *= WHEEL_PIXELS;
    }
    if (held & GDK_CONTROL_MASK)
        zoom_at(self, self->camera.zoom * pow(WHEEL_ZOOM, -dy / WHEEL_PIXELS), self->pointer_x,
                self->pointer_y);
    else if (held & GDK_SHIFT_MASK)
        pan(self, self->camera, dx + dy, 0);
    else
        pan(self, self->camera, dx, dy);
    return TRUE;
}

/* Left and Right arrive here only with Shift: alone, they step. */
static gboolean on_key(AppCanvas *self, guint key)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (dx || dy)
        pan(self, self->camera, dx * KEY_PIXELS, dy * KEY_PIXELS);
    return dx || dy;
}

/* The picture shortens rows; the tooltip has all of one. */
static gboolean on_query_tooltip(AppCanvas *self, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    SceneHit hit;

    if (keyboard || !app_canvas_hit_test(self, x, y, &hit) || !hit.row)
        return FALSE;
    g_autofree char *text = app_words_shorten(hit.row->text);
    gtk_tooltip_set_text(tip, text);
    return TRUE;
}

static gpointer add(AppCanvas *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void app_canvas_init_input(AppCanvas *self)
{
    GtkGesture *drag = add(self, gtk_gesture_drag_new());
    GtkGesture *pinch = add(self, gtk_gesture_zoom_new());

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(add(self, gtk_gesture_click_new()), "pressed", G_CALLBACK(on_pressed),
                             self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    g_signal_connect_swapped(add(self, gtk_event_controller_motion_new()), "motion",
                             G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)), "scroll",
        G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(add(self, gtk_event_controller_key_new()), "key-pressed",
                             G_CALLBACK(on_key), self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
