/* The canvas under the mouse, the touchpad and the keyboard. */
#include "app/graph/canvas-private.h"

#include "app/words.h"

#include <math.h>

#define WHEEL_PIXELS 70.0
#define WHEEL_ZOOM 1.15
#define KEY_PIXELS 80.0
#define DRAG_THRESHOLD 4.0

/* Makes a point of the widget relative to its panel. */
static AppPanel enter_panel(AppCanvas *self, double *x, double *y)
{
    graphene_point_t origin = app_canvas_get_panel_box(self, APP_PANEL_MAIN).origin;
    gboolean is_other = self->panels[APP_PANEL_OTHER].scene &&
                        (self->stacked ? *y < origin.y - TAG_HEIGHT : *x < origin.x);
    AppPanel panel = is_other ? APP_PANEL_OTHER : APP_PANEL_MAIN;

    origin = app_canvas_get_panel_box(self, panel).origin;
    *x -= origin.x;
    *y -= origin.y;
    return panel;
}

/* What is under a point of the widget, and in which panel. */
static AppPanel hit_test(AppCanvas *self, double x, double y, SceneHit *hit)
{
    AppPanel panel = enter_panel(self, &x, &y);
    cairo_rectangle_t visible = app_canvas_get_visible(self, panel);

    *hit = (SceneHit){0};
    if (self->panels[panel].scene && y >= 0)
        scene_hit_test(self->panels[panel].scene, visible.x + x / self->camera.zoom,
                       visible.y + y / self->camera.zoom, hit);
    return panel;
}

/* Whether ids in the panel mean the same to the session. */
static gboolean is_own(AppCanvas *self, AppPanel panel)
{
    return panel == APP_PANEL_MAIN || !self->foreign;
}

static void hover(AppCanvas *self, SceneChoice choice, AppPanel panel)
{
    if (memcmp(&choice, &self->hovered, sizeof choice) != 0 || panel != self->hovered_panel)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = choice;
    self->hovered_panel = panel;
}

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

    enter_panel(self, &x, &y);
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
    if (is_own(self, hit_test(self, x, y, &hit)))
        g_signal_emit_by_name(self, "picked", &hit);
}

static void on_pressed(AppCanvas *self, int n_press, double x, double y)
{
    SceneHit hit;

    if (n_press == 2 && is_own(self, hit_test(self, x, y, &hit)) && hit.loop)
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
    SceneHit hit;

    /* GTK also sends motion when the picture moves under a resting pointer. */
    if (x == self->pointer_x && y == self->pointer_y)
        return;
    self->pointer_x = x;
    self->pointer_y = y;

    AppPanel panel = hit_test(self, x, y, &hit);
    hover(self, (SceneChoice){hit.value, hit.edge}, panel);
}

static void on_leave(AppCanvas *self)
{
    hover(self, (SceneChoice){0}, APP_PANEL_MAIN);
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
static gboolean on_key(AppCanvas *self, guint key, guint code, GdkModifierType held)
{
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;

    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (dx || dy)
        pan(self, self->camera, dx * KEY_PIXELS, dy * KEY_PIXELS);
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
    return hit->row && hit->row->level != PHISTEP_LEVEL_BLOCK ? g_strdup(hit->row->text) : NULL;
}

static gboolean on_query_tooltip(AppCanvas *self, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    SceneHit hit;
    AppPanel panel = hit_test(self, x, y, &hit);
    g_autofree char *text = keyboard ? NULL : dup_tip(self->panels[panel].scene, &hit);
    g_autofree char *shown = text ? app_words_shorten(text) : NULL;

    gtk_tooltip_set_text(tip, shown);
    return shown != NULL;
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
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
