#include "app/widgets/canvas/panel.h"

#include "app/widgets/marks.h"

#include <math.h>

#define PADDING 6
#define INSET_CONTEXT 48.0 /* above and below what an inset is for */
#define INSET_SHARE 0.25   /* of the height, at most */

void app_panel_paint(const AppPanel *panel, const AppViewport *viewport, const SceneStyle *style,
                     double progress, GtkSnapshot *snapshot)
{
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &viewport->box);

    scene_paint_background(cr, style->theme);
    cairo_translate(cr, round(viewport->box.origin.x - viewport->visible.x * viewport->zoom),
                    round(viewport->box.origin.y - viewport->visible.y * viewport->zoom));
    cairo_scale(cr, viewport->zoom, viewport->zoom);
    if (panel->leaving)
        scene_paint_transition(panel->scene, panel->leaving, panel->leaving_x, panel->leaving_y,
                               progress, cr, style);
    else if (panel->scene)
        scene_paint(panel->scene, cr, style);
    cairo_destroy(cr);
}

AppViewport app_viewport_make_inset(const AppViewport *whole, const cairo_rectangle_t *area)
{
    AppViewport inset = *whole;

    inset.visible.height =
        fmin(area->height + 2 * INSET_CONTEXT, whole->visible.height * INSET_SHARE);
    inset.visible.x = area->x - fmax(inset.visible.width - area->width, 2 * PADDING) / 2;
    inset.visible.y = area->y - fmax(inset.visible.height - area->height, 2 * PADDING) / 2;
    inset.box.size.height = roundf(inset.visible.height * inset.zoom);
    if (area->y > whole->visible.y + whole->visible.height / 2)
        inset.box.origin.y += whole->box.size.height - inset.box.size.height;
    return inset;
}

void app_panel_paint_inset(const AppPanel *panel, const AppViewport *inset, const SceneStyle *style,
                           GtkWidget *widget, GtkSnapshot *snapshot)
{
    GdkRGBA ink = app_named_color(widget, "accent_color");

    app_panel_paint(&(AppPanel){panel->scene}, inset, style, 1, snapshot);
    gtk_snapshot_append_border(snapshot, &(GskRoundedRect){inset->box}, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

void app_panel_paint_title(const AppPanel *panel, graphene_rect_t box, GtkWidget *widget,
                           GtkSnapshot *snapshot)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, panel->title);
    GdkRGBA line = app_named_color(widget, "headerbar_bg_color");
    GdkRGBA ink = app_named_color(widget, "window_fg_color");

    pango_layout_set_width(layout, (box.size.width - 3 * PADDING) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(box.origin.x, box.origin.y - APP_PANEL_TITLE_HEIGHT));
    if (box.origin.x > 0)
        gtk_snapshot_append_color(
            snapshot, &line, &GRAPHENE_RECT_INIT(0, APP_PANEL_TITLE_HEIGHT, 3, box.size.height));
    gtk_snapshot_append_color(snapshot, &line,
                              &GRAPHENE_RECT_INIT(0, 0, box.size.width, APP_PANEL_TITLE_HEIGHT));

    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(1.5 * PADDING, (APP_PANEL_TITLE_HEIGHT - height) >> 1));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
    gtk_snapshot_restore(snapshot);
}
