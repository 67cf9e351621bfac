#include "app/widgets/canvas/canvas-input.h"

#include "app/model/words.h"

#include <math.h>

#define WHEEL_PIXELS 70.0
#define WHEEL_ZOOM 1.15
#define KEY_PIXELS 80.0
#define DRAG_THRESHOLD 4.0

typedef struct {
    AppCanvas *canvas;
    AppCanvasClick click;
    AppCanvasClick double_click;
    gpointer data;

    AppCamera gesture_start;
    double pointer_x;
    double pointer_y;
    gboolean dragged;
} Input;

static void pan(Input *self, AppCamera camera, double dx, double dy)
{
    camera.x += dx / camera.zoom;
    camera.y += dy / camera.zoom;
    camera.zoom = app_canvas_get_camera(self->canvas).zoom;
    app_canvas_set_camera(self->canvas, camera);
}

static void report_click(Input *self, AppCanvasClick callback, double x, double y)
{
    AppCanvasHit found = app_canvas_hit_test(self->canvas, x, y);

    if (!found.is_foreign)
        callback(self->data, &found.hit);
}

static void on_gesture_begin(Input *self)
{
    self->gesture_start = app_canvas_get_camera(self->canvas);
    self->dragged = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void on_drag_update(Input *self, double dx, double dy)
{
    self->dragged |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (!self->dragged)
        return;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas), "grabbing");
    pan(self, self->gesture_start, -dx, -dy);
}

static void on_drag_end(Input *self, double dx, double dy, GtkGestureDrag *drag)
{
    double x, y;

    gtk_widget_set_cursor(GTK_WIDGET(self->canvas), NULL);
    if (!self->dragged && gtk_gesture_drag_get_start_point(drag, &x, &y))
        report_click(self, self->click, x, y);
}

static void on_pressed(Input *self, int n_press, double x, double y)
{
    if (n_press == 2)
        report_click(self, self->double_click, x, y);
}

static void on_pinch(Input *self, double scale, GtkGesture *pinch)
{
    double x, y;

    if (gtk_gesture_get_bounding_box_center(pinch, &x, &y))
        app_canvas_zoom_at(self->canvas, self->gesture_start.zoom * scale, x, y);
}

static void on_motion(Input *self, double x, double y)
{
    /* GTK also sends motion when the picture moves under a resting pointer. */
    if (x == self->pointer_x && y == self->pointer_y)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    app_canvas_hover(self->canvas, x, y);
}

static void on_leave(Input *self)
{
    app_canvas_hover(self->canvas, -1, -1);
}

static gboolean on_scroll(Input *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    GdkModifierType held =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));

    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL) {
        dx *= WHEEL_PIXELS;
        dy *= WHEEL_PIXELS;
    }
    if (held & GDK_CONTROL_MASK)
        app_canvas_zoom_at(self->canvas,
                           app_canvas_get_camera(self->canvas).zoom *
                               pow(WHEEL_ZOOM, -dy / WHEEL_PIXELS),
                           self->pointer_x, self->pointer_y);
    else if (held & GDK_SHIFT_MASK)
        pan(self, app_canvas_get_camera(self->canvas), dx + dy, 0);
    else
        pan(self, app_canvas_get_camera(self->canvas), dx, dy);
    return TRUE;
}

/* Left and Right arrive here only with Shift: alone, they step. */
static gboolean on_key(Input *self, guint key, guint code, GdkModifierType held)
{
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;

    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (dx || dy)
        pan(self, app_canvas_get_camera(self->canvas), dx * KEY_PIXELS, dy * KEY_PIXELS);
    return dx || dy;
}

/* A definition may be far off screen, and the picture shortens rows. */
static char *dup_tip(Scene *scene, const SceneHit *hit)
{
    const char *definition = hit->location.operand ? scene_get_text(scene, hit->value) : NULL;

    if (hit->edge.from &&
        (!definition || hit->value == hit->edge.from || hit->value == hit->edge.to)) {
        const char *from = scene_get_text(scene, hit->edge.from);
        const char *to = scene_get_text(scene, hit->edge.to);
        return from && to ? g_strjoin(" → ", from, to, NULL) : NULL;
    }
    if (definition)
        return g_strdup(definition);
    if (!hit->row || hit->row->level == PHISTEP_LEVEL_BLOCK)
        return NULL;

    const char *value = scene_get_value(scene, hit->row->id);
    return g_strconcat(hit->row->text, value ? "\n→ " : NULL, value, NULL);
}

static gboolean on_query_tooltip(AppCanvas *canvas, int x, int y, gboolean keyboard,
                                 GtkTooltip *tip)
{
    AppCanvasHit found = app_canvas_hit_test(canvas, x, y);
    g_autofree char *text = keyboard ? NULL : dup_tip(found.scene, &found.hit);
    g_autofree char *shown = text ? app_words_shorten(text) : NULL;

    gtk_tooltip_set_text(tip, shown);
    return shown != NULL;
}

static gpointer add(Input *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
    return controller;
}

void app_canvas_add_input(AppCanvas *canvas, AppCanvasClick click, AppCanvasClick double_click,
                          gpointer data)
{
    Input *self = g_memdup2(&(Input){canvas, click, double_click, data}, sizeof(Input));
    GtkGesture *drag = add(self, gtk_gesture_drag_new());
    GtkGesture *pinch = add(self, gtk_gesture_zoom_new());
    GtkEventController *motion = add(self, gtk_event_controller_motion_new());

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(add(self, gtk_gesture_click_new()), "pressed", G_CALLBACK(on_pressed),
                             self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)), "scroll",
        G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(add(self, gtk_event_controller_key_new()), "key-pressed",
                             G_CALLBACK(on_key), self);
    g_object_set_data_full(G_OBJECT(canvas), "input", self, g_free);
    g_signal_connect(canvas, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self->canvas), TRUE);
}
