#include "app/widgets/canvas/framing.h"

#include <math.h>

#define GLIDE_MS 260

Scene *app_canvas_get_scene(AppCanvas *self)
{
    return self->panels[APP_PANEL_MAIN].scene;
}

AppCamera app_canvas_get_camera(AppCanvas *self)
{
    return self->camera;
}

void framing_redraw(AppCanvas *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "moved");
}

void framing_repaint(AppCanvas *self)
{
    g_signal_emit_by_name(self, "changed");
    framing_redraw(self);
}

/* ---- Panels --------------------------------------------------------------------------------- */

gboolean framing_has_two_panels(AppCanvas *self)
{
    return self->panels[APP_PANEL_OTHER].scene != NULL;
}

static AppStage get_stage(AppCanvas *self, gboolean stacked)
{
    gboolean two = framing_has_two_panels(self);
    int width = gtk_widget_get_width(GTK_WIDGET(self)) >> (two && !stacked);
    int height = gtk_widget_get_height(GTK_WIDGET(self)) >> (two && stacked);

    return (AppStage){MAX(1, width), MAX(1, height - two * APP_PANEL_TITLE_HEIGHT), self->picture,
                      self->scale, self->presenting};
}

AppStage app_canvas_get_stage(AppCanvas *self)
{
    return get_stage(self, self->stacked);
}

void app_canvas_translate_to_scene(AppCanvas *self, cairo_t *cr)
{
    cairo_translate(cr, self->panels[APP_PANEL_MAIN].shift, self->panels[APP_PANEL_MAIN].drop);
}

static graphene_rect_t get_box(AppCanvas *self, AppPanelId panel)
{
    AppStage stage = app_canvas_get_stage(self);
    gboolean second = framing_has_two_panels(self) && panel == APP_PANEL_MAIN;
    double top = framing_has_two_panels(self) ? APP_PANEL_TITLE_HEIGHT : 0;

    return GRAPHENE_RECT_INIT(second && !self->stacked ? stage.width : 0,
                              second && self->stacked ? 2 * top + stage.height : top, stage.width,
                              stage.height);
}

AppViewport framing_get_viewport(AppCanvas *self, AppPanelId panel)
{
    AppStage stage = app_canvas_get_stage(self);
    cairo_rectangle_t visible = app_camera_get_visible(self->camera, &stage);

    visible.x -= self->panels[panel].shift;
    visible.y -= self->panels[panel].drop;
    return (AppViewport){get_box(self, panel), visible, self->camera.zoom};
}

AppPanelId framing_enter_panel(AppCanvas *self, double *x, double *y)
{
    graphene_point_t origin = get_box(self, APP_PANEL_MAIN).origin;
    gboolean is_other = framing_has_two_panels(self) &&
                        (self->stacked ? *y < origin.y - APP_PANEL_TITLE_HEIGHT : *x < origin.x);
    AppPanelId panel = is_other ? APP_PANEL_OTHER : APP_PANEL_MAIN;

    origin = get_box(self, panel).origin;
    *x -= origin.x;
    *y -= origin.y;
    return panel;
}

/* Side by side, unless the graph is wide and flat, or half the width holds hardly a row. */
static gboolean should_stack(AppCanvas *self)
{
    AppStage beside = get_stage(self, FALSE), above = get_stage(self, TRUE);
    double zoom = app_camera_fit(&above).zoom;

    return beside.width < 0.4 * MIN(beside.picture.width, APP_CAMERA_WIDE_BLOCK) ||
           (zoom >= APP_CAMERA_LEGIBLE && zoom > 1.1 * app_camera_fit(&beside).zoom);
}

/* Shifts the panels so that these points, one in each scene, are at the same place. */
static void line_up(AppCanvas *self, const cairo_rectangle_t points[APP_N_PANELS])
{
    self->picture = (cairo_rectangle_t){0};
    for (guint i = 0; i < APP_N_PANELS && self->panels[i].scene; i++) {
        AppPanel *panel = &self->panels[i];
        cairo_rectangle_t bounds = scene_get_bounds(panel->scene);
        panel->shift = fmax(points[!i].x - points[i].x, 0);
        panel->drop = fmax(points[!i].y - points[i].y, 0);
        self->picture.width = fmax(self->picture.width, panel->shift + bounds.width);
        self->picture.height = fmax(self->picture.height, panel->drop + bounds.height);
    }
}

/* Two panels line up at their entries, unless their changes could then not be in view together. */
static void arrange_panels(AppCanvas *self, gboolean may_restack)
{
    cairo_rectangle_t entries[APP_N_PANELS] = {0}, changes[APP_N_PANELS];
    guint n_changes = 0;

    for (guint i = 0; i < APP_N_PANELS && self->panels[i].scene; i++) {
        entries[i].x = scene_get_entry_x(self->panels[i].scene);
        n_changes += framing_has_two_panels(self) &&
                     scene_get_change_bounds(self->panels[i].scene, NULL, &changes[i]);
    }
    line_up(self, entries);
    if (may_restack)
        self->stacked = should_stack(self);
    if (n_changes < APP_N_PANELS)
        return;

    AppStage stage = app_canvas_get_stage(self);
    AppCamera camera = self->zoomed ? self->to : app_camera_fit_readably(self->to, &stage);
    cairo_rectangle_t thrice_apart = {
        .width = 3 * fabs(changes[0].x - entries[0].x - changes[1].x + entries[1].x),
        .height = 3 * fabs(changes[0].y - changes[1].y)};
    if (!app_camera_can_hold(camera, &stage, &stage.picture) &&
        !app_camera_can_hold(camera, &stage, &thrice_apart))
        line_up(self, changes);
}

/* ---- The camera ----------------------------------------------------------------------------- */

static void drop_leaving(AppCanvas *self)
{
    for (guint i = 0; i < APP_N_PANELS; i++)
        g_clear_pointer(&self->panels[i].leaving, scene_free);
}

static void on_glide(double progress, gpointer data)
{
    AppCanvas *self = data;

    self->progress = progress;
    self->camera = (AppCamera){adw_lerp(self->from.x, self->to.x, progress),
                               adw_lerp(self->from.y, self->to.y, progress),
                               adw_lerp(self->from.zoom, self->to.zoom, progress)};
    if (progress >= 1)
        drop_leaving(self);
    framing_redraw(self);
}

static void jump_to(AppCanvas *self, AppCamera camera)
{
    self->from = self->to = camera;
    adw_animation_skip(self->glide);
    on_glide(1, self);
}

static void glide_to(AppCanvas *self, AppCamera camera)
{
    if (!self->panels[APP_PANEL_MAIN].leaving && camera.x == self->camera.x &&
        camera.y == self->camera.y) {
        jump_to(self, camera);
        return;
    }
    self->from = self->camera;
    self->to = camera;
    self->progress = 0;
    adw_animation_play(self->glide);
}

static gboolean find_change(const AppPanel *panel, AppCamera camera, const AppStage *stage,
                            cairo_rectangle_t *area)
{
    cairo_rectangle_t all;

    if (!panel->scene || !scene_get_change_bounds(panel->scene, &all, area))
        return FALSE;
    if (app_camera_can_hold(camera, stage, &all))
        *area = all;

    /* The other changed blocks are worth seeing from their start, where rows have their names. */
    cairo_rectangle_t wider = {all.x, area->y, area->x + area->width - all.x, 1};
    if (app_camera_can_hold(camera, stage, &wider))
        *area = (cairo_rectangle_t){all.x, area->y, all.width, area->height};
    area->x += panel->shift;
    area->y += panel->drop;
    return TRUE;
}

static gboolean locate_block(const AppPanel *panel, PhistepId block, cairo_rectangle_t *area)
{
    if (!scene_locate(panel->scene, block, area))
        return FALSE;
    area->x += panel->shift;
    area->y += panel->drop;
    return TRUE;
}

/* If the step reaches beyond the view, an inset shows the far end, clear of `area`. */
static AppCamera make_room_for_inset(AppCanvas *self, AppCamera camera, cairo_rectangle_t area)
{
    AppStage stage = app_canvas_get_stage(self);
    AppViewport view = {get_box(self, APP_PANEL_MAIN), app_camera_get_visible(camera, &stage),
                        camera.zoom};

    self->far_change.width = 0;
    if (framing_has_two_panels(self) || self->revealed.width > 0 ||
        !scene_find_far_change(app_canvas_get_scene(self), &view.visible, &self->far_change))
        return camera;

    AppViewport inset = app_viewport_make_inset(&view, &self->far_change);
    if (inset.box.origin.y > 0)
        camera.y += CLAMP(area.y + area.height + inset.visible.height - view.visible.y -
                              view.visible.height,
                          0, fmax(area.y - view.visible.y, 0));
    else
        camera.y -= fmax(view.visible.y + inset.visible.height - area.y, 0);
    return camera;
}

/* The main panel's change, else the other's. If that starts a little further left, so does `area`.
 */
static gboolean find_changes(AppCanvas *self, AppCamera camera, const AppStage *stage,
                             cairo_rectangle_t *area)
{
    cairo_rectangle_t other;

    if (!find_change(&self->panels[APP_PANEL_OTHER], camera, stage, &other))
        return find_change(&self->panels[APP_PANEL_MAIN], camera, stage, area);
    if (!find_change(&self->panels[APP_PANEL_MAIN], camera, stage, area))
        *area = other;

    double further = CLAMP(area->x - other.x, 0, stage->width / camera.zoom / 4);
    area->x -= further;
    area->width += further;
    return TRUE;
}

/* With `stays`, it moves only if it has to. */
static AppCamera choose_camera(AppCanvas *self, AppCamera camera, gboolean stays)
{
    const AppPanel *main = &self->panels[APP_PANEL_MAIN];
    AppStage stage = app_canvas_get_stage(self);
    AppCamera best = self->zoomed ? camera : app_camera_fit_readably(camera, &stage);
    cairo_rectangle_t area = self->revealed, rows;

    stays = stays && app_camera_will_do(camera, best, &stage);
    best = stays ? camera : best;
    /* A changed row has its old words too, and often at its far end. */
    if (!self->zoomed && scene_get_change_bounds(main->scene, NULL, &rows))
        best = app_camera_fit_width(best, &stage, rows.width);
    if (area.width > 0 || find_changes(self, best, &stage, &area) ||
        (!self->aimed && locate_block(main, scene_get_focus_block(main->scene), &area)))
        best = app_camera_reveal(best, &stage, &area);
    self->aimed = gtk_widget_get_width(GTK_WIDGET(self)) > 0;
    best =
        stays ? app_camera_confine_since(best, camera, &stage) : app_camera_confine(best, &stage);
    return make_room_for_inset(self, best, area);
}

static AppCamera aim(AppCanvas *self, AppCamera camera)
{
    return choose_camera(self, camera, FALSE);
}

static AppCamera follow(AppCanvas *self, AppCamera camera)
{
    return choose_camera(self, camera, self->aimed);
}

/* Shifts the camera so that the block in focus stays where it is on the screen. */
static gboolean hold_focus(AppCanvas *self, const AppPanel old[APP_N_PANELS], PhistepId anchor)
{
    const AppPanel *main = &self->panels[APP_PANEL_MAIN];
    PhistepId blocks[] = {anchor, scene_get_focus_block(main->scene),
                          scene_get_focus_block(old->scene)};
    cairo_rectangle_t was, is;

    for (guint i = 0; i < G_N_ELEMENTS(blocks); i++) {
        if (!locate_block(old, blocks[i], &was) || !locate_block(main, blocks[i], &is))
            continue;
        for (guint j = 0; j < APP_N_PANELS; j++) {
            self->panels[j].leaving_x = is.x - was.x + old[j].shift - self->panels[j].shift;
            self->panels[j].leaving_y = is.y - was.y + old[j].drop - self->panels[j].drop;
        }
        self->camera.x += is.x - was.x;
        self->camera.y += is.y - was.y;
        self->to = self->camera;
        if (blocks[i] == anchor)
            self->revealed = (cairo_rectangle_t){is.x, is.y, is.width, 1};
        return TRUE;
    }
    return FALSE;
}

static void take_panels(AppCanvas *self, const AppShowing *showing)
{
    for (guint i = 0; i < APP_N_PANELS; i++) {
        if (showing->scenes[i] && self->panels[i].scene)
            scene_inherit(showing->scenes[i], self->panels[i].scene);
        g_free(self->panels[i].title);
        self->panels[i].scene = showing->scenes[i];
        self->panels[i].title = g_strdup(showing->titles[i]);
    }
    self->foreign = showing->foreign;
    self->hovered = (SceneChoice){0};
    self->revealed = self->far_change = (cairo_rectangle_t){0};
    drop_leaving(self);
}

void app_canvas_show(AppCanvas *self, const AppShowing *showing)
{
    AppPanel old[] = {self->panels[APP_PANEL_MAIN], self->panels[APP_PANEL_OTHER]};
    g_autoptr(Scene) old_scene = old[APP_PANEL_MAIN].scene;
    g_autoptr(Scene) old_other = old[APP_PANEL_OTHER].scene;
    gboolean same_panels =
        !showing->scenes[APP_PANEL_OTHER] == !old_other && showing->foreign == self->foreign;
    AppArrival arrival = old_scene ? showing->arrival : APP_ARRIVAL_NEW_FUNCTION;

    take_panels(self, showing);
    if (arrival == APP_ARRIVAL_NEW_FUNCTION)
        self->zoomed = self->aimed = FALSE;
    if (app_canvas_get_scene(self)) {
        self->zoomed &= same_panels || self->to.zoom >= APP_CAMERA_LEGIBLE;
        arrange_panels(self, !same_panels || !self->aimed);
        gboolean glides = arrival == APP_ARRIVAL_SAME_LAYOUT && self->aimed;
        if (arrival == APP_ARRIVAL_NEW_LAYOUT && hold_focus(self, old, showing->anchor) &&
            same_panels) {
            self->panels[APP_PANEL_MAIN].leaving = g_steal_pointer(&old_scene);
            self->panels[APP_PANEL_OTHER].leaving = g_steal_pointer(&old_other);
            glides = TRUE;
        }
        if (glides && same_panels)
            glide_to(self, follow(self, self->to));
        else
            jump_to(self, aim(self, self->to));
    }
    framing_repaint(self);
}

void app_canvas_set_camera(AppCanvas *self, AppCamera camera)
{
    AppStage stage = app_canvas_get_stage(self);

    self->zoomed |= camera.zoom != self->camera.zoom;
    self->far_change.width = 0;
    jump_to(self, app_camera_confine_since(camera, self->camera, &stage));
}

void app_canvas_zoom_by(AppCanvas *self, double factor)
{
    AppStage stage = app_canvas_get_stage(self);
    AppCamera camera = app_camera_zoom(self->to, &stage, self->to.zoom * factor, stage.width / 2,
                                       stage.height / 2);
    cairo_rectangle_t visible = app_camera_get_visible(self->to, &stage), area = self->revealed;

    /* What was being looked at stays in view; but the user may have panned away from it. */
    gboolean follows =
        (area.width > 0 || find_change(&self->panels[APP_PANEL_MAIN], camera, &stage, &area)) &&
        area.x < visible.x + visible.width && visible.x < area.x + area.width &&
        area.y < visible.y + visible.height && visible.y < area.y + area.height;
    if (follows && factor > 1)
        camera = app_camera_reveal(camera, &stage, &area);
    self->zoomed = TRUE;
    self->far_change.width = 0;
    jump_to(self, app_camera_confine(camera, &stage));
}

void app_canvas_zoom_at(AppCanvas *self, double zoom, double x, double y)
{
    AppStage stage = app_canvas_get_stage(self);

    framing_enter_panel(self, &x, &y);
    app_canvas_set_camera(self, app_camera_zoom(self->camera, &stage, zoom, x, y));
}

void app_canvas_zoom_to_fit(AppCanvas *self)
{
    AppStage stage = app_canvas_get_stage(self);
    AppCamera whole = app_camera_fit(&stage);

    self->zoomed = app_camera_fit_readably(whole, &stage).zoom != whole.zoom;
    self->far_change.width = 0;
    jump_to(self, whole);
}

void app_canvas_reveal(AppCanvas *self, const cairo_rectangle_t *area)
{
    self->revealed = *area;
    self->revealed.x += self->panels[APP_PANEL_MAIN].shift;
    self->revealed.y += self->panels[APP_PANEL_MAIN].drop;
    self->zoomed &= self->to.zoom >= APP_CAMERA_LEGIBLE;
    glide_to(self, follow(self, self->to));
}

/* Once the user has zoomed, a new size keeps the camera instead of aiming it at the change. */
void framing_resize(AppCanvas *self, int width, int height)
{
    if (!app_canvas_get_scene(self) || (width == self->width && height == self->height))
        return;
    self->width = width;
    self->height = height;
    arrange_panels(self, TRUE);

    AppStage stage = app_canvas_get_stage(self);
    jump_to(self, self->zoomed && self->aimed ? app_camera_confine(self->to, &stage)
                                              : aim(self, self->to));
}

void framing_set_scale(AppCanvas *self, double scale, gboolean presenting)
{
    if (scale == self->scale && presenting == self->presenting)
        return;
    self->presenting = presenting;
    self->scale = scale;
    self->zoomed = FALSE;
    if (app_canvas_get_scene(self))
        jump_to(self, aim(self, self->to));
}

void framing_init(AppCanvas *self)
{
    self->camera = self->to = (AppCamera){.zoom = 1};
    self->scale = 1;
    self->glide = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MS,
                                          adw_callback_animation_target_new(on_glide, self, NULL));
}

void framing_clear(AppCanvas *self)
{
    g_clear_object(&self->glide);
    drop_leaving(self);
}
