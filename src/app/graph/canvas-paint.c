#include "app/graph/canvas-private.h"

#include "app/marks.h"

#include <math.h>

#define TAG_PADDING 6

SceneTheme app_canvas_get_theme(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? SCENE_THEME_DARK
                                                                       : SCENE_THEME_LIGHT;
}

static SceneStyle get_style(AppCanvas *self, AppPanel panel)
{
    SceneStyle style = {app_canvas_get_theme(), self->font,
                        .findings = self->panels[panel].findings};
    SceneHit hit;

    if (!self->foreign || panel == self->hovered_panel)
        style.hovered = self->hovered;
    if (self->foreign && panel == APP_PANEL_OTHER)
        return style;
    style.selected.value = self->selection;
    if (!self->cursor.row || !scene_visit(self->panels[panel].scene, self->cursor, &hit))
        return style;
    if (hit.value == self->selection) /* a step may have put another operand there */
        style.selected.edge = hit.edge;
    if (self->cursor_framed)
        style.cursor = hit.bounds;
    return style;
}

SceneStyle app_canvas_get_style(AppCanvas *self)
{
    return get_style(self, APP_PANEL_MAIN);
}

static void paint_panel(AppCanvas *self, GtkSnapshot *snapshot, AppPanel panel)
{
    const Panel *shown = &self->panels[panel];
    Scene *scene = shown->scene;
    cairo_rectangle_t visible = app_canvas_get_visible(self, panel);
    SceneStyle style = scene ? get_style(self, panel) : (SceneStyle){app_canvas_get_theme()};
    graphene_rect_t box = app_canvas_get_panel_box(self, panel);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &box);
    double zoom = self->camera.zoom;

    scene_paint_background(cr, style.theme);
    cairo_translate(cr, round(box.origin.x - visible.x * zoom),
                    round(box.origin.y - visible.y * zoom));
    cairo_scale(cr, zoom, zoom);
    if (shown->leaving)
        scene_paint_transition(scene, shown->leaving, shown->leaving_x, shown->leaving_y,
                               self->progress, cr, &style);
    else if (scene)
        scene_paint(scene, cr, &style);
    cairo_destroy(cr);
}

static void tag_panel(AppCanvas *self, GtkSnapshot *snapshot, AppPanel panel)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(widget, self->panels[panel].title);
    graphene_rect_t box = app_canvas_get_panel_box(self, panel);
    GdkRGBA line = app_named_color(widget, "headerbar_bg_color");
    GdkRGBA ink = app_named_color(widget, "window_fg_color");

    pango_layout_set_width(layout, (box.size.width - 3 * TAG_PADDING) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(box.origin.x, box.origin.y - TAG_HEIGHT));
    if (panel == APP_PANEL_MAIN && !self->stacked)
        gtk_snapshot_append_color(snapshot, &line,
                                  &GRAPHENE_RECT_INIT(0, TAG_HEIGHT, 3, box.size.height));
    gtk_snapshot_append_color(snapshot, &line,
                              &GRAPHENE_RECT_INIT(0, 0, box.size.width, TAG_HEIGHT));

    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(1.5 * TAG_PADDING, (TAG_HEIGHT - height) >> 1));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
    gtk_snapshot_restore(snapshot);
}

void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AppCanvas *self = APP_CANVAS(widget);

    paint_panel(self, snapshot, APP_PANEL_MAIN);
    if (!self->panels[APP_PANEL_OTHER].scene)
        return;
    paint_panel(self, snapshot, APP_PANEL_OTHER);
    tag_panel(self, snapshot, APP_PANEL_OTHER);
    tag_panel(self, snapshot, APP_PANEL_MAIN);
}
