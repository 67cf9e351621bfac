/* What the user asks of the graph: the overlays, a value's uses and the search. */
#include "app/graph/legend.h"
#include "app/graph/view-private.h"

#include <glib/gi18n.h>

static const SceneFindings *get_findings(AppGraphView *self)
{
    return app_inquiries_get(self->inquiries[APP_PANEL_MAIN]);
}

/* The index of the cursor's row, or -1. */
static int find_cursor(AppGraphView *self, const GArray *places)
{
    PhistepId row = app_canvas_get_cursor(self->canvas).row;

    for (guint i = 0; i < places->len; i++) {
        if (g_array_index(places, SceneLocation, i).row == row)
            return (int)i;
    }
    return -1;
}

static void show_match_count(AppGraphView *self)
{
    const SceneFindings *findings = get_findings(self);
    g_autofree char *text = NULL;

    if (findings && findings->sought) {
        guint count = findings->matches->len;
        int at = find_cursor(self, findings->matches);
        text = at >= 0 ? g_strdup_printf(_("%d of %u"), at + 1, count)
                       : g_strdup_printf(ngettext("%u match", "%u matches", count), count);
    }
    gtk_label_set_text(self->match_count, text ? text : "");
    (text && findings->matches->len == 0 ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(
        GTK_WIDGET(self->search_entry), "error");
}

static void show_findings(AppGraphView *self)
{
    const SceneFindings *findings[APP_N_PANELS];

    for (guint i = 0; i < APP_N_PANELS; i++)
        findings[i] = app_inquiries_get(self->inquiries[i]);
    app_canvas_set_findings(self->canvas, findings);

    g_autofree char *legend =
        app_legend_dup_markup(get_findings(self), self->overlays, app_canvas_get_theme());
    if (!g_str_equal(legend, gtk_label_get_label(self->legend))) {
        gtk_label_set_markup(self->legend, legend);
        gtk_widget_set_tooltip_markup(GTK_WIDGET(self->legend), legend); /* if it is cut off */
    }
    show_match_count(self);
}

void app_graph_view_inquire(AppGraphView *self)
{
    Scene *scene = app_canvas_get_scene(self->canvas);
    const char *sought = gtk_editable_get_text(self->search_entry);

    for (guint i = 0; i < APP_N_PANELS; i++) {
        const AppSight *sight = &self->shown[i];
        gboolean foreign = sight->trace != self->shown[APP_PANEL_MAIN].trace;
        SceneQuestion question = {
            .step = sight->step,
            .subject = foreign ? 0 : self->selection,
            .block = scene ? scene_get_focus_block(scene) : 0,
            .overlays = foreign ? 0 : self->overlays,
            .sought = *sought && gtk_widget_get_visible(self->search_bar) ? sought : NULL,
            .mangled = self->options.mangled,
        };
        app_inquiries_ask(self->inquiries[i], sight->trace, sight->function, &question);
    }
    show_findings(self);
}

/* ---- Errands: moves that need findings which are up to date --------------------------------- */

static void run_errand(AppGraphView *self)
{
    if (!self->errand || app_inquiries_are_late(self->inquiries[APP_PANEL_MAIN]))
        return;

    void (*errand)(AppGraphView *, int) = self->errand;
    int direction = self->errand_direction;
    self->errand = NULL;
    if (get_findings(self))
        errand(self, direction);
}

/* Key presses that come faster than the findings add up. */
static void send_on_errand(AppGraphView *self, void (*errand)(AppGraphView *, int), int direction)
{
    self->errand_direction = direction + (self->errand == errand ? self->errand_direction : 0);
    self->errand = errand;
    run_errand(self);
}

static void on_found(gpointer view)
{
    show_findings(view);
    run_errand(view);
}

/* Goes round. From elsewhere, the first is next and the last is previous. */
static SceneLocation go_round(AppGraphView *self, const GArray *places, int direction)
{
    int at = find_cursor(self, places), count = (int)places->len;

    if (count == 0)
        return (SceneLocation){0};
    at = at < 0 && direction <= 0 ? direction : at + direction;
    return g_array_index(places, SceneLocation, (at % count + count) % count);
}

static void go_to_match(AppGraphView *self, int direction)
{
    app_graph_view_go_to(self, go_round(self, get_findings(self)->matches, direction));
}

/* The value stays selected. */
static void go_to_use(AppGraphView *self, int direction)
{
    SceneLocation place = go_round(self, get_findings(self)->uses, direction), operand = place;
    SceneHit hit;

    if (!place.row)
        return;
    do
        operand.operand++;
    while (scene_visit(app_canvas_get_scene(self->canvas), operand, &hit) && hit.location.operand &&
           hit.value != self->selection);
    app_canvas_select(self->canvas, self->selection, hit.location.operand ? operand : place, TRUE);
    app_graph_view_seek_cursor(self);
}

/* ---- Actions -------------------------------------------------------------------------------- */

static void on_go(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    const char *name = g_action_get_name(G_ACTION(action));

    send_on_errand(view, g_str_has_suffix(name, "use") ? go_to_use : go_to_match,
                   g_str_has_prefix(name, "next") ? 1 : -1);
}

static void on_find(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    AppGraphView *self = view;

    gtk_widget_show(self->search_bar);
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
    gtk_editable_select_region(self->search_entry, 0, -1);
    app_graph_view_inquire(self);
}

static void on_typed(AppGraphView *self)
{
    self->errand = NULL;
    app_graph_view_inquire(self);
    send_on_errand(self, go_to_match, 0);
}

static void on_previous_match(AppGraphView *self)
{
    send_on_errand(self, go_to_match, -1);
}

static void on_next_match(AppGraphView *self)
{
    send_on_errand(self, go_to_match, 1);
}

static void stop_finding(AppGraphView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    app_canvas_speak_cursor(self->canvas);
    gtk_widget_hide(self->search_bar);
    app_graph_view_inquire(self);
}

static void on_stop_finding(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    stop_finding(view);
}

static void change_overlay(GSimpleAction *action, GVariant *state, gpointer view)
{
    AppGraphView *self = view;
    const char *name = g_action_get_name(G_ACTION(action));
    SceneOverlays overlay = g_str_equal(name, "dominators") ? SCENE_OVERLAY_DOMINATORS
                            : g_str_equal(name, "frontier") ? SCENE_OVERLAY_FRONTIER
                                                            : SCENE_OVERLAY_LIVE;

    g_simple_action_set_state(action, state);
    self->overlays = (self->overlays & ~overlay) | (g_variant_get_boolean(state) ? overlay : 0);
    app_graph_view_adapt(self);
    app_graph_view_inquire(self);
}

void app_graph_view_init_inquiring(AppGraphView *self)
{
    static const GActionEntry entries[] = {
        {"find", on_find},
        {"stop-finding", on_stop_finding},
        {"next-match", on_go},
        {"previous-match", on_go},
        {"next-use", on_go},
        {"previous-use", on_go},
        {"dominators", NULL, NULL, "false", change_overlay},
        {"frontier", NULL, NULL, "false", change_overlay},
        {"live", NULL, NULL, "false", change_overlay},
    };

    for (guint i = 0; i < APP_N_PANELS; i++)
        self->inquiries[i] = app_inquiries_new(on_found, self);
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    g_signal_connect_object(self->search_entry, "changed", G_CALLBACK(on_typed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->search_entry, "activate", G_CALLBACK(on_next_match), self);
    g_signal_connect_swapped(self->search_entry, "next-match", G_CALLBACK(on_next_match), self);
    g_signal_connect_swapped(self->search_entry, "previous-match", G_CALLBACK(on_previous_match),
                             self);
    g_signal_connect_swapped(self->search_entry, "stop-search", G_CALLBACK(stop_finding), self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(show_findings), self, G_CONNECT_SWAPPED);
}
