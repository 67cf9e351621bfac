#include "app/widgets/canvas/canvas.h"

#include "app/model/properties.h"
#include "app/widgets/canvas/framing.h"
#include "app/widgets/marks.h"

#define REST_MS 150 /* before a screen reader is told, so that stepping does not pay for that */

G_DEFINE_FINAL_TYPE(AppCanvas, app_canvas, GTK_TYPE_WIDGET)

/* ---- What is picked out --------------------------------------------------------------------- */

void app_canvas_set_findings(AppCanvas *self, const SceneFindings *const findings[APP_N_PANELS])
{
    for (guint i = 0; i < APP_N_PANELS; i++)
        self->panels[i].findings = findings[i];
    framing_repaint(self);
}

void app_canvas_select(AppCanvas *self, PhistepId value, SceneLocation caret, gboolean framed)
{
    self->selection = value;
    self->caret = caret;
    self->caret_framed = framed;
    app_canvas_speak_caret(self);
    framing_redraw(self);
    g_signal_emit_by_name(self, "selected");
}

PhistepId app_canvas_get_selection(AppCanvas *self)
{
    return self->selection;
}

SceneLocation app_canvas_get_caret(AppCanvas *self)
{
    return self->caret;
}

void app_canvas_set_font(AppCanvas *self, const char *family, double scale, gboolean presenting)
{
    g_free(self->font);
    self->font = g_strdup(family);
    framing_set_scale(self, scale, presenting);
    framing_redraw(self);
}

AppCanvasHit app_canvas_hit_test(AppCanvas *self, double x, double y)
{
    AppPanelId panel = framing_enter_panel(self, &x, &y);
    AppViewport view = framing_get_viewport(self, panel);
    AppCanvasHit found = {.scene = self->panels[panel].scene,
                          .is_foreign = self->foreign && panel == APP_PANEL_OTHER};

    AppViewport inset = app_viewport_make_inset(&view, &self->far_change);
    if (self->far_change.width > 0 &&
        graphene_rect_contains_point(&inset.box, &GRAPHENE_POINT_INIT(x, y))) {
        view = inset;
        y -= inset.box.origin.y;
    }
    if (found.scene && y >= 0)
        scene_hit_test(found.scene, view.visible.x + x / view.zoom, view.visible.y + y / view.zoom,
                       &found.hit);
    return found;
}

void app_canvas_hover(AppCanvas *self, double x, double y)
{
    SceneHit hit = app_canvas_hit_test(self, x, y).hit;
    SceneChoice choice = {hit.value, hit.edge};
    AppPanelId panel = framing_enter_panel(self, &x, &y);

    if (memcmp(&choice, &self->hovered, sizeof choice) != 0 || panel != self->hovered_panel)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = choice;
    self->hovered_panel = panel;
}

static SceneStyle get_style(AppCanvas *self, AppPanelId panel)
{
    SceneStyle style = {app_get_theme(), self->font, .findings = self->panels[panel].findings};
    SceneHit hit;

    if (!self->foreign || panel == self->hovered_panel)
        style.hovered = self->hovered;
    if (!self->panels[panel].scene || (self->foreign && panel == APP_PANEL_OTHER))
        return style;
    style.selected.value = self->selection;
    if (!self->caret.row || !scene_visit(self->panels[panel].scene, self->caret, &hit))
        return style;
    if (hit.value == self->selection) /* a step may have put another operand there */
        style.selected.edge = hit.edge;
    if (self->caret_framed)
        style.caret = hit.bounds;
    return style;
}

SceneStyle app_canvas_get_style(AppCanvas *self)
{
    return get_style(self, APP_PANEL_MAIN);
}

/* ---- Screen readers ------------------------------------------------------------------------- */

static gboolean show_spoken_caret(AppCanvas *self)
{
    AppViewport viewport = framing_get_viewport(self, APP_PANEL_MAIN);

    return app_spoken_rows_show_caret(&self->spoken,
                                      self->caret_framed ? app_canvas_get_scene(self) : NULL,
                                      &viewport, self->caret);
}

void app_canvas_speak_caret(AppCanvas *self)
{
    if (show_spoken_caret(self) && gtk_widget_is_focus(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->spoken.caret);
}

static void on_at_rest(gpointer data)
{
    AppCanvas *self = data;
    AppViewport viewport = framing_get_viewport(self, APP_PANEL_MAIN);

    self->rest_timer = 0;
    app_spoken_rows_show(
        &self->spoken, gtk_widget_get_mapped(data) ? app_canvas_get_scene(self) : NULL, &viewport);
    show_spoken_caret(self);
}

static void wait_for_rest(AppCanvas *self)
{
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    if (self->spoken.rows)
        self->rest_timer = g_timeout_add_once(REST_MS, on_at_rest, self);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void app_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    app_spoken_rows_allocate(&APP_CANVAS(widget)->spoken);
    framing_resize(APP_CANVAS(widget), width, height);
}

static void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AppCanvas *self = APP_CANVAS(widget);

    for (guint i = 0; i < (framing_has_two_panels(self) ? APP_N_PANELS : 1); i++) {
        AppViewport viewport = framing_get_viewport(self, i);
        SceneStyle style = get_style(self, i);
        app_panel_paint(&self->panels[i], &viewport, &style, self->progress, snapshot);
        if (framing_has_two_panels(self))
            app_panel_paint_title(&self->panels[i], viewport.box, widget, snapshot);
        if (self->far_change.width > 0 && self->progress >= 1) {
            AppViewport inset = app_viewport_make_inset(&viewport, &self->far_change);
            app_panel_paint_inset(&self->panels[i], &inset, &style, widget, snapshot);
        }
    }
}

static void app_canvas_dispose(GObject *object)
{
    AppCanvas *self = APP_CANVAS(object);

    framing_clear(self);
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    app_spoken_rows_clear(&self->spoken);
    for (guint i = 0; i < APP_N_PANELS; i++) {
        g_clear_pointer(&self->panels[i].scene, scene_free);
        g_clear_pointer(&self->panels[i].title, g_free);
    }
    g_clear_pointer(&self->font, g_free);
    G_OBJECT_CLASS(app_canvas_parent_class)->dispose(object);
}

static void app_canvas_class_init(AppCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_canvas_dispose;
    widget_class->size_allocate = app_canvas_size_allocate;
    widget_class->snapshot = app_canvas_snapshot;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
    app_install_signal(class, "moved", G_TYPE_NONE);
    app_install_signal(class, "changed", G_TYPE_NONE);
    app_install_signal(class, "selected", G_TYPE_NONE);
}

static void app_canvas_init(AppCanvas *self)
{
    framing_init(self);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(framing_repaint), self, G_CONNECT_SWAPPED);
    app_spoken_rows_init(&self->spoken, GTK_WIDGET(self));
    g_signal_connect(self, "moved", G_CALLBACK(wait_for_rest), NULL);
    g_signal_connect(self, "map", G_CALLBACK(wait_for_rest), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(wait_for_rest), NULL);
}
