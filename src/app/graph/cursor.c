/* The selection in the graph. The session has the selected value; the cursor is the place where it
 * was chosen, which may be its definition or a use. */
#include "app/graph/view-private.h"

static void select_value(AppGraphView *self, PhistepId value, SceneLocation place, gboolean framed)
{
    self->selection = value;
    app_canvas_select(self->canvas, value, place, framed);
    app_graph_view_inquire(self);
    app_session_set_selection(app_pane_get_session(self), value);
}

static void toggle_fold(AppGraphView *self, PhistepId header)
{
    guint i = 0;

    while (i < self->folded->len && g_array_index(self->folded, PhistepId, i) != header)
        i++;
    if (i < self->folded->len)
        g_array_remove_index_fast(self->folded, i);
    else
        g_array_append_val(self->folded, header);
    self->anchor = header;
    app_graph_view_refresh(self);
}

static gboolean is_folded(AppGraphView *self, PhistepId header)
{
    for (guint i = 0; i < self->folded->len; i++) {
        if (g_array_index(self->folded, PhistepId, i) == header)
            return TRUE;
    }
    return FALSE;
}

void app_graph_view_seek_cursor(AppGraphView *self)
{
    Scene *scene = app_canvas_get_scene(self->canvas);
    SceneLocation place = app_canvas_get_cursor(self->canvas);
    PhistepId fold = scene ? scene_find_fold(scene, place.block) : 0;
    SceneHit hit;

    self->seeks_cursor = FALSE;
    if (!scene || !place.row)
        return;
    if (scene_visit(scene, place, &hit)) {
        app_canvas_reveal(self->canvas, &hit.bounds);
        app_canvas_speak_cursor(self->canvas);
    } else if (fold) {
        self->seeks_cursor = TRUE;
        if (is_folded(self, fold))
            toggle_fold(self, fold);
    } else if (self->options.near && self->options.kept != place.row) {
        self->seeks_cursor = TRUE;
        self->options.kept = place.row;
        app_graph_view_refresh(self);
    }
}

void app_graph_view_go_to(AppGraphView *self, SceneLocation place)
{
    SceneHit hit;

    if (!place.row)
        return;
    scene_visit(app_canvas_get_scene(self->canvas), place, &hit);
    select_value(self, hit.value ? hit.value : place.row, place, TRUE);
    app_graph_view_seek_cursor(self);
}

void app_graph_view_follow_selection(AppGraphView *self)
{
    PhistepId value = app_session_get_selection(app_pane_get_session(self));
    Scene *scene =
        self->arrival < APP_ARRIVAL_NEW_TRACE ? app_canvas_get_scene(self->canvas) : NULL;

    if (value == self->selection)
        return;
    select_value(self, value,
                 scene && value ? scene_find_definition(scene, value) : (SceneLocation){0}, FALSE);
    app_graph_view_seek_cursor(self);
}

static void on_picked(AppGraphView *self, const SceneHit *hit)
{
    select_value(self, hit->value, hit->location, FALSE);
}

/* ---- Actions -------------------------------------------------------------------------------- */

/* Without a cursor, the change in focus stands in for it. */
static gboolean visit_cursor(AppGraphView *self, SceneHit *hit)
{
    Scene *scene = app_canvas_get_scene(self->canvas);

    return scene &&
           (scene_visit(scene, app_canvas_get_cursor(self->canvas), hit) ||
            scene_visit(scene, scene_move(scene, (SceneLocation){0}, SCENE_UNIT_ROW, TRUE), hit));
}

static void on_move(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    AppGraphView *self = view;
    Scene *scene = app_canvas_get_scene(self->canvas);
    const char *name = g_action_get_name(G_ACTION(action));
    SceneUnit unit = g_str_has_suffix(name, "row")     ? SCENE_UNIT_ROW
                     : g_str_has_suffix(name, "block") ? SCENE_UNIT_BLOCK
                                                       : SCENE_UNIT_OPERAND;

    if (scene)
        app_graph_view_go_to(self, scene_move(scene, app_canvas_get_cursor(self->canvas), unit,
                                              g_str_has_prefix(name, "next")));
}

static void on_definition(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    AppGraphView *self = view;
    SceneHit hit;

    if (visit_cursor(self, &hit))
        app_graph_view_go_to(self,
                             scene_find_definition(app_canvas_get_scene(self->canvas), hit.value));
}

static void on_fold(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    AppGraphView *self = view;
    SceneHit hit;

    if (!visit_cursor(self, &hit) || !hit.loop) {
        gtk_widget_error_bell(view);
        return;
    }
    select_value(self, hit.loop, (SceneLocation){hit.loop, hit.loop}, TRUE);
    toggle_fold(self, hit.loop);
}

void app_graph_view_init_cursor(AppGraphView *self)
{
    static const GActionEntry entries[] = {
        {"next-row", on_move},         {"previous-row", on_move}, {"next-block", on_move},
        {"previous-block", on_move},   {"next-operand", on_move}, {"previous-operand", on_move},
        {"definition", on_definition}, {"fold", on_fold},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    g_signal_connect_swapped(self->canvas, "picked", G_CALLBACK(on_picked), self);
    g_signal_connect_swapped(self->canvas, "fold", G_CALLBACK(toggle_fold), self);
}
