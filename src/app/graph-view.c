#include "app/graph/minimap.h"
#include "app/graph/view-private.h"
#include "app/words.h"
#include "scene/theme.h"

#include <glib/gi18n.h>

#define PATIENCE_MS 200

G_DEFINE_FINAL_TYPE(AppGraphView, app_graph_view, APP_TYPE_PANE)

guint app_graph_view_get_from(AppGraphView *self)
{
    guint position = app_session_get_position(app_pane_get_session(self));

    return self->comparing && !self->rival.trace ? app_compare_bar_get_from(self->compare_bar)
                                                 : MAX(position, 1) - 1;
}

/* ---- Waiting -------------------------------------------------------------------------------- */

/* The old picture fades, so that it is not taken for this step's. */
static void show_busy(AppGraphView *self, gboolean busy)
{
    gtk_widget_set_visible(self->busy, busy);
    gtk_widget_set_opacity(GTK_WIDGET(self->canvas), busy ? 0.3 : 1);
}

static void on_patience_over(gpointer data)
{
    AppGraphView *self = data;

    self->busy_source = 0;
    show_busy(self, TRUE);
}

/* ---- Showing -------------------------------------------------------------------------------- */

static void describe_picture(AppGraphView *self, const AppSight *sight)
{
    g_autofree char *name = app_words_function(sight->trace, sight->function);
    g_autofree char *label = g_strdup_printf(_("Graph of %s after rewrite %u"), name, sight->step);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label, -1);
}

static void show(AppGraphView *self, AppShowing showing)
{
    showing.arrival = MAX(showing.arrival, self->arrival);
    showing.anchor = self->anchor;
    self->arrival = APP_ARRIVAL_SAME_LAYOUT;
    self->anchor = 0;
    g_clear_handle_id(&self->busy_source, g_source_remove);
    show_busy(self, FALSE);
    app_canvas_show(self->canvas, &showing);
    app_graph_view_inquire(self);
    if (self->seeks_cursor)
        app_graph_view_seek_cursor(self);
}

/* The rival, or the step's own earlier side, goes in the other panel. */
static void show_step(AppGraphView *self, const AppSight *sights, ScenePlan *run, ScenePlan *rival)
{
    const AppSight *own = &sights[APP_PANEL_MAIN];
    Scene *earlier = app_canvas_get_scene(self->canvas);
    AppShowing showing = {.arrival = earlier && scene_is_of_plan(earlier, run)
                                         ? APP_ARRIVAL_SAME_LAYOUT
                                         : APP_ARRIVAL_NEW_LAYOUT};
    gboolean two_sides = self->comparing && !rival;

    self->shown[APP_PANEL_MAIN] = *own;
    self->shown[APP_PANEL_OTHER] = (AppSight){0};
    if (rival) {
        self->shown[APP_PANEL_OTHER] = sights[APP_PANEL_OTHER];
        showing.scenes[APP_PANEL_OTHER] = scene_new(rival, self->rival.step, DIFF_SIDE_BOTH);
        showing.foreign = self->rival.trace != own->trace;
    } else if (two_sides) {
        self->shown[APP_PANEL_OTHER] = (AppSight){own->trace, own->function, .step = own->from};
        showing.scenes[APP_PANEL_OTHER] = scene_new(run, own->step, DIFF_SIDE_BEFORE);
    }
    showing.scenes[APP_PANEL_MAIN] =
        scene_new(run, own->step, two_sides ? DIFF_SIDE_AFTER : DIFF_SIDE_BOTH);
    showing.titles[APP_PANEL_MAIN] = rival ? self->rival.own_title : _("After");
    showing.titles[APP_PANEL_OTHER] = rival ? self->rival.title : _("Before");
    describe_picture(self, own);
    show(self, showing);
}

static AppSight describe_rival(AppGraphView *self, const AppSight *own)
{
    const AppRival *rival = &self->rival;

    return (AppSight){rival->trace, rival->function, MAX(rival->step, 1) - 1, rival->step,
                      rival_adapt_options(rival, own->trace, own->options)};
}

void app_graph_view_refresh(AppGraphView *self)
{
    AppSession *session = app_pane_get_session(self);

    if (!session || !app_session_get_function(session)) {
        app_layouts_clear(self->layouts[APP_PANEL_MAIN]);
        memset(self->shown, 0, sizeof self->shown);
        show(self, (AppShowing){.arrival = APP_ARRIVAL_NEW_FUNCTION});
        return;
    }

    AppSight own = {app_session_get_trace(session), app_session_get_function(session),
                    app_graph_view_get_from(self), app_session_get_position(session),
                    app_graph_view_get_options(self)};
    AppSight sights[] = {own, describe_rival(self, &own)};
    gboolean has_rival = self->comparing && self->rival.trace;
    ScenePlan *run = app_layouts_get(self->layouts[APP_PANEL_MAIN], &own);
    ScenePlan *rival =
        has_rival ? app_layouts_get(self->layouts[APP_PANEL_OTHER], &sights[APP_PANEL_OTHER])
                  : NULL;

    if (run && (rival || !has_rival))
        show_step(self, sights, run, rival);
    else if (!self->busy_source)
        self->busy_source = g_timeout_add_once(PATIENCE_MS, on_patience_over, self);
}

static void on_laid_out(gpointer view)
{
    app_graph_view_refresh(view);
}

/* ---- Settings ------------------------------------------------------------------------------- */

void app_graph_view_set_comparing(AppGraphView *self, gboolean comparing)
{
    self->comparing = comparing;
    gtk_widget_set_visible(GTK_WIDGET(self->compare_bar), comparing);
    app_graph_view_refresh(self);
}

void app_graph_view_set_rival(AppGraphView *self, const AppRival *rival)
{
    if (!rival && !self->rival.trace)
        return;
    rival_clear(&self->rival);
    self->rival = rival_copy(rival);
    if (!rival)
        app_layouts_clear(self->layouts[APP_PANEL_OTHER]);
    app_graph_view_refresh(self);
}

AppRival app_graph_view_get_rival(AppGraphView *self)
{
    return self->comparing ? self->rival : (AppRival){0};
}

SceneOptions app_graph_view_get_options(AppGraphView *self)
{
    SceneOptions options = self->options;

    options.folded = (const PhistepId *)self->folded->data;
    options.n_folded = self->folded->len;
    return options;
}

void app_graph_view_set_options(AppGraphView *self, SceneOptions options)
{
    self->options = options;
    app_graph_view_refresh(self);
}

static double measure_font(const PangoFontDescription *font)
{
    static const double pixels_per_point = 96.0 / 72;
    double size = font ? pango_units_to_double(pango_font_description_get_size(font)) : 0;

    if (size == 0)
        return 1;
    size *= pango_font_description_get_size_is_absolute(font) ? 1 : pixels_per_point;
    return CLAMP(size / CODE_SIZE, 0.6, 2.5);
}

/* IR is set on a grid, where only a monospaced font can be read. NULL for the default. */
static const char *choose_family(AppGraphView *self)
{
    const char *name = self->font ? pango_font_description_get_family(self->font) : NULL;
    PangoFontMap *fonts =
        pango_context_get_font_map(gtk_widget_get_pango_context(GTK_WIDGET(self)));
    PangoFontFamily *family = name ? pango_font_map_get_family(fonts, name) : NULL;

    return family && pango_font_family_is_monospace(family) ? name : NULL;
}

void app_graph_view_adapt(AppGraphView *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    gboolean presenting = window && gtk_widget_has_css_class(GTK_WIDGET(window), "presenting");

    gtk_widget_set_visible(self->tools, !presenting || self->overlays);
    app_canvas_set_type(self->canvas, choose_family(self), measure_font(self->font), presenting);
}

void app_graph_view_set_font(AppGraphView *self, const char *font)
{
    pango_font_description_free(self->font);
    self->font = font && *font ? pango_font_description_from_string(font) : NULL;
    app_graph_view_adapt(self);
}

AppCanvas *app_graph_view_get_canvas(AppGraphView *self)
{
    return self->canvas;
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void enter_function(AppGraphView *self, AppSession *session)
{
    PhistepId function = app_session_get_function(session);
    g_autofree char *previous = self->function_name;

    g_array_set_size(self->folded, 0);
    self->options.kept = 0;
    self->function_name =
        function ? app_words_function(app_session_get_trace(session), function) : NULL;
    self->arrival = MAX(self->arrival, g_strcmp0(previous, self->function_name) == 0
                                           ? APP_ARRIVAL_NEW_TRACE
                                           : APP_ARRIVAL_NEW_FUNCTION);
}

static void app_graph_view_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppGraphView *self = APP_GRAPH_VIEW(pane);
    gboolean has_fault = app_session_get_fault(session) != NULL;
    /* A layout from before the end of the recording has no room for the later steps. */
    gboolean outgrown = !app_session_get_progress(session) &&
                        app_layouts_drop_outgrown(self->layouts[APP_PANEL_MAIN]);
    gboolean stale = changes & APP_CHANGED_STEP || outgrown || has_fault != self->fault_shown;

    self->fault_shown = has_fault;
    if (changes & APP_CHANGED_FUNCTION)
        enter_function(self, session);
    if (changes & APP_CHANGED_STEP)
        self->options.kept = 0;
    if (stale)
        app_graph_view_refresh(self);
    app_graph_view_follow_selection(self);
}

static void app_graph_view_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(app_graph_view_parent_class)->root(widget);
    g_signal_connect_object(gtk_widget_get_root(widget), "notify::css-classes",
                            G_CALLBACK(app_graph_view_adapt), widget, G_CONNECT_SWAPPED);
}

static void app_graph_view_dispose(GObject *object)
{
    AppGraphView *self = APP_GRAPH_VIEW(object);

    adw_bin_set_child(ADW_BIN(self), NULL); /* the canvas borrows the findings */
    for (guint i = 0; i < APP_N_PANELS; i++) {
        g_clear_pointer(&self->layouts[i], app_layouts_free);
        g_clear_pointer(&self->inquiries[i], app_inquiries_free);
    }
    rival_clear(&self->rival);
    g_clear_object(&self->actions);
    g_clear_pointer(&self->font, pango_font_description_free);
    g_clear_pointer(&self->function_name, g_free);
    g_clear_pointer(&self->folded, g_array_unref);
    g_clear_handle_id(&self->busy_source, g_source_remove);
    G_OBJECT_CLASS(app_graph_view_parent_class)->dispose(object);
}

static void load_style(void)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();

    gtk_css_provider_load_from_resource(style, "/org/phistep/Phistep/graph.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

static void app_graph_view_class_init(AppGraphViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_graph_view_dispose;
    widget_class->root = app_graph_view_root;
    APP_PANE_CLASS(class)->update = app_graph_view_update;
    load_style();
    g_type_ensure(APP_TYPE_CANVAS);
    g_type_ensure(APP_TYPE_COMPARE_BAR);
    g_type_ensure(APP_TYPE_MINIMAP);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("graph-view"));
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, compare_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, canvas);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, minimap);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, busy);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, tools);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, legend);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, search_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, search_entry);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, match_count);
    gtk_widget_class_bind_template_callback(widget_class, app_graph_view_refresh);
}

static void app_graph_view_init(AppGraphView *self)
{
    self->folded = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    self->actions = g_simple_action_group_new();
    for (guint i = 0; i < APP_N_PANELS; i++)
        self->layouts[i] = app_layouts_new(on_laid_out, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    app_minimap_set_canvas(APP_MINIMAP(self->minimap), self->canvas);
    app_graph_view_init_cursor(self);
    app_graph_view_init_inquiring(self);
    app_graph_view_init_keys(self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", G_ACTION_GROUP(self->actions));
}
