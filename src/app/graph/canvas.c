#include "app/graph/canvas-private.h"

#include "app/marks.h"

#include <glib/gi18n.h>
#include <math.h>

#define GLIDE_MS 260
#define USUAL_ROW_WIDTH 800
#define TAG_PADDING 6

G_DEFINE_FINAL_TYPE(AppCanvas, app_canvas, GTK_TYPE_WIDGET)

static guint moved_signal;

SceneTheme app_canvas_get_theme(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? SCENE_THEME_DARK
                                                                       : SCENE_THEME_LIGHT;
}

Scene *app_canvas_get_scene(AppCanvas *self)
{
    return self->scene;
}

AppCamera app_canvas_get_camera(AppCanvas *self)
{
    return self->camera;
}

static AppStage get_stage(AppCanvas *self, gboolean stacked)
{
    return (AppStage){
        .width = MAX(1, gtk_widget_get_width(GTK_WIDGET(self)) >> (self->before && !stacked)),
        .height = MAX(1, gtk_widget_get_height(GTK_WIDGET(self)) >> (self->before && stacked)),
        .picture = self->scene ? scene_get_bounds(self->scene) : (cairo_rectangle_t){0},
    };
}

AppStage app_canvas_get_stage(AppCanvas *self)
{
    return get_stage(self, self->stacked);
}

/* Side by side, unless rows would be cut off that fit when one panel is above the other. */
static void arrange_panels(AppCanvas *self)
{
    AppStage beside = get_stage(self, FALSE), above = get_stage(self, TRUE);

    self->stacked = beside.width < 0.7 * MIN(beside.picture.width, USUAL_ROW_WIDTH) ||
                    app_camera_fit(&above).zoom > 1.3 * app_camera_fit(&beside).zoom;
}

static void redraw(AppCanvas *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, moved_signal, 0);
}

/* ---- The camera ----------------------------------------------------------------------------- */

static void on_glide(double progress, gpointer data)
{
    AppCanvas *self = data;

    self->progress = progress;
    self->camera = (AppCamera){adw_lerp(self->from.x, self->to.x, progress),
                               adw_lerp(self->from.y, self->to.y, progress),
                               adw_lerp(self->from.zoom, self->to.zoom, progress)};
    if (progress >= 1)
        g_clear_pointer(&self->leaving, scene_free);
    redraw(self);
}

static void jump_to(AppCanvas *self, AppCamera camera)
{
    self->from = self->to = camera;
    adw_animation_skip(self->glide);
    on_glide(1, self);
}

static void glide_to(AppCanvas *self, AppCamera camera)
{
    self->from = self->camera;
    self->to = camera;
    self->progress = 0;
    adw_animation_play(self->glide);
}

static gboolean find_change(Scene *scene, AppCamera camera, const AppStage *stage,
                            cairo_rectangle_t *area)
{
    cairo_rectangle_t all;

    if (!scene || !scene_get_change_bounds(scene, &all, area))
        return FALSE;
    if (app_camera_can_hold(camera, stage, &all))
        *area = all;
    return TRUE;
}

static AppCamera aim(AppCanvas *self, AppCamera camera)
{
    AppStage stage = app_canvas_get_stage(self);
    cairo_rectangle_t area;

    if (!self->zoomed)
        camera = app_camera_fit_readably(camera, &stage);
    if (find_change(self->scene, camera, &stage, &area) ||
        find_change(self->before, camera, &stage, &area) ||
        (!self->aimed && scene_locate(self->scene, scene_get_focus_block(self->scene), &area)))
        camera = app_camera_reveal(camera, &stage, &area);
    self->aimed = gtk_widget_get_width(GTK_WIDGET(self)) > 0;
    return app_camera_confine(camera, &stage);
}

/* Shifts the camera so that the block in focus stays where it is on the screen. */
static gboolean hold_focus(AppCanvas *self, Scene *old)
{
    PhistepId blocks[] = {scene_get_focus_block(self->scene), scene_get_focus_block(old)};
    cairo_rectangle_t was, is;

    for (guint i = 0; i < G_N_ELEMENTS(blocks); i++) {
        if (!scene_locate(old, blocks[i], &was) || !scene_locate(self->scene, blocks[i], &is))
            continue;
        self->leaving_x = is.x - was.x;
        self->leaving_y = is.y - was.y;
        self->camera.x += self->leaving_x;
        self->camera.y += self->leaving_y;
        self->to = self->camera;
        return TRUE;
    }
    return FALSE;
}

void app_canvas_show(AppCanvas *self, Scene *scene, Scene *before, AppArrival arrival)
{
    g_autoptr(Scene) old = self->scene;
    g_autoptr(Scene) old_before = self->before;
    gboolean same_panels = !before == !old_before;

    self->scene = scene;
    self->before = before;
    g_clear_pointer(&self->leaving, scene_free);
    if (arrival >= APP_ARRIVAL_NEW_TRACE)
        self->selection = 0;
    if (arrival == APP_ARRIVAL_NEW_FUNCTION)
        self->zoomed = FALSE;
    if (arrival == APP_ARRIVAL_NEW_FUNCTION || !old)
        self->aimed = FALSE;
    if (!scene) {
        redraw(self);
        return;
    }
    if (!same_panels || !self->aimed)
        arrange_panels(self);
    if (arrival == APP_ARRIVAL_NEW_LAYOUT && old && hold_focus(self, old) && !before && same_panels)
        self->leaving = g_steal_pointer(&old);
    gboolean glides = self->leaving || (arrival == APP_ARRIVAL_SAME_LAYOUT && self->aimed);
    self->aimed &= arrival != APP_ARRIVAL_NEW_TRACE;
    AppCamera camera = aim(self, self->to);
    gboolean stays = camera.x == self->camera.x && camera.y == self->camera.y;
    if (glides && same_panels && (self->leaving || !stays))
        glide_to(self, camera);
    else
        jump_to(self, camera);
    redraw(self);
}

void app_canvas_set_camera(AppCanvas *self, AppCamera camera)
{
    AppStage stage = app_canvas_get_stage(self);

    self->zoomed |= camera.zoom != self->camera.zoom;
    jump_to(self, app_camera_confine(camera, &stage));
}

void app_canvas_zoom_by(AppCanvas *self, double factor)
{
    AppStage stage = app_canvas_get_stage(self);
    AppCamera camera = app_camera_zoom(self->to, &stage, self->to.zoom * factor, stage.width / 2,
                                       stage.height / 2);

    self->zoomed = TRUE;
    jump_to(self,
            self->scene && factor > 1 ? aim(self, camera) : app_camera_confine(camera, &stage));
}

void app_canvas_zoom_to_fit(AppCanvas *self)
{
    AppStage stage = app_canvas_get_stage(self);
    AppCamera whole = app_camera_fit(&stage);

    self->zoomed = app_camera_fit_readably(whole, &stage).zoom != whole.zoom;
    jump_to(self, whole);
}

static void app_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    AppCanvas *self = APP_CANVAS(widget);

    if (!self->scene || (width == self->width && height == self->height))
        return;
    self->width = width;
    self->height = height;
    arrange_panels(self);
    jump_to(self, aim(self, self->to));
}

/* ---- Painting ------------------------------------------------------------------------------- */

static graphene_rect_t get_panel(AppCanvas *self, const Scene *scene)
{
    AppStage stage = app_canvas_get_stage(self);
    gboolean second = self->before && scene == self->scene;

    return GRAPHENE_RECT_INIT(second && !self->stacked ? stage.width : 0,
                              second && self->stacked ? stage.height : 0, stage.width,
                              stage.height);
}

Scene *app_canvas_enter_panel(AppCanvas *self, double *x, double *y)
{
    graphene_point_t origin = get_panel(self, self->scene).origin;

    if (*x < origin.x || *y < origin.y)
        return self->before;
    *x -= origin.x;
    *y -= origin.y;
    return self->scene;
}

gboolean app_canvas_hit_test(AppCanvas *self, double x, double y, SceneHit *hit)
{
    AppStage stage = app_canvas_get_stage(self);
    cairo_rectangle_t visible = app_camera_get_visible(self->camera, &stage);
    Scene *scene = app_canvas_enter_panel(self, &x, &y);

    return scene && scene_hit_test(scene, visible.x + x / self->camera.zoom,
                                   visible.y + y / self->camera.zoom, hit);
}

static void paint_panel(AppCanvas *self, GtkSnapshot *snapshot, Scene *scene)
{
    AppStage stage = app_canvas_get_stage(self);
    cairo_rectangle_t visible = app_camera_get_visible(self->camera, &stage);
    SceneStyle style = {app_canvas_get_theme(), self->selection};
    graphene_rect_t panel = get_panel(self, scene);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &panel);
    double zoom = self->camera.zoom;

    scene_paint_background(cr, style.theme);
    cairo_translate(cr, round(panel.origin.x - visible.x * zoom),
                    round(panel.origin.y - visible.y * zoom));
    cairo_scale(cr, zoom, zoom);
    if (self->leaving)
        scene_paint_transition(scene, self->leaving, self->leaving_x, self->leaving_y,
                               self->progress, cr, &style);
    else if (scene)
        scene_paint(scene, cr, &style);
    cairo_destroy(cr);
}

static void tag_panel(AppCanvas *self, GtkSnapshot *snapshot, Scene *scene, const char *text)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    graphene_rect_t panel = get_panel(self, scene);
    GdkRGBA line = app_named_color(widget, "headerbar_bg_color");
    GdkRGBA ink = app_named_color(widget, "window_fg_color");
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &panel.origin);
    if (scene == self->scene)
        gtk_snapshot_append_color(snapshot, &line,
                                  &GRAPHENE_RECT_INIT(0, 0, self->stacked ? panel.size.width : 3,
                                                      self->stacked ? 3 : panel.size.height));
    gtk_snapshot_append_color(
        snapshot, &line, &GRAPHENE_RECT_INIT(0, 0, width + 3 * TAG_PADDING, height + TAG_PADDING));
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(1.5 * TAG_PADDING, 0.5 * TAG_PADDING));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
    gtk_snapshot_restore(snapshot);
}

static void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AppCanvas *self = APP_CANVAS(widget);

    paint_panel(self, snapshot, self->scene);
    if (!self->before)
        return;
    paint_panel(self, snapshot, self->before);
    tag_panel(self, snapshot, self->before, _("Before"));
    tag_panel(self, snapshot, self->scene, _("After"));
}

static void app_canvas_dispose(GObject *object)
{
    AppCanvas *self = APP_CANVAS(object);

    g_clear_object(&self->glide);
    g_clear_pointer(&self->scene, scene_free);
    g_clear_pointer(&self->before, scene_free);
    g_clear_pointer(&self->leaving, scene_free);
    G_OBJECT_CLASS(app_canvas_parent_class)->dispose(object);
}

static void app_canvas_class_init(AppCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_canvas_dispose;
    widget_class->size_allocate = app_canvas_size_allocate;
    widget_class->snapshot = app_canvas_snapshot;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    moved_signal = g_signal_new("moved", APP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
    g_signal_new("fold", APP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
}

static void app_canvas_init(AppCanvas *self)
{
    self->camera = self->to = (AppCamera){.zoom = 1};
    self->glide = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MS,
                                          adw_callback_animation_target_new(on_glide, self, NULL));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(redraw),
                            self, G_CONNECT_SWAPPED);
    app_canvas_init_input(self);
}
