/* Moves a caret through a scene in reading order. */
#include "scene/navigate/shown.h"

/* The rows of a block that can be visited, its title first. */
static GArray *list_stops(const Scene *scene, const ShownBlock *shown)
{
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    const Entry *entry;

    g_array_append_val(stops, shown->block->id);
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (entry_is_location(scene, entry))
            g_array_append_val(stops, entry->row->id);
    }
    return stops;
}

/* The signature comes before the first block. */
static SceneLocation move_by_block(Scene *scene, SceneLocation location, int direction,
                                   gboolean to_end)
{
    const GArray *order = scene->plan->reading_order;
    int at = location.block ? 0 : -1;
    ShownBlock shown;

    while (location.block &&
           plan_block(scene->plan, g_array_index(order, guint, at))->id != location.block)
        at++;
    for (at += direction; at >= 0 && at < (int)order->len; at += direction) {
        if (!scene_show_block(scene, g_array_index(order, guint, at), &shown))
            continue;
        g_autoptr(GArray) stops = list_stops(scene, &shown);
        return (SceneLocation){shown.block->id,
                               g_array_index(stops, PhistepId, to_end ? stops->len - 1 : 0)};
    }
    return at < 0 ? (SceneLocation){0, scene->plan->function} : location;
}

static SceneLocation move_by_row(Scene *scene, SceneLocation location, const ShownLocation *found,
                                 int direction)
{
    g_autoptr(GArray) stops = location.block ? list_stops(scene, &found->block) : NULL;

    for (guint i = 0; stops && i < stops->len; i++) {
        if (g_array_index(stops, PhistepId, i) == location.row && i + direction < stops->len)
            return (SceneLocation){location.block, g_array_index(stops, PhistepId, i + direction)};
    }
    return move_by_block(scene, location, direction, direction < 0);
}

static SceneLocation find_start(Scene *scene)
{
    PhistepId block = scene_get_focus_block(scene);
    PhistepId fold = scene_find_fold(scene, block);
    ShownBlock shown;
    const Entry *entry;

    if (!scene_show_block(scene, plan_find_block(scene->plan, fold ? fold : block), &shown))
        return (SceneLocation){0};
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (entry_is_location(scene, entry) && entry->mark != MARK_NONE)
            return (SceneLocation){block, entry->row->id};
    }
    return (SceneLocation){shown.block->id, shown.block->id};
}

SceneLocation scene_move(Scene *scene, SceneLocation location, SceneUnit unit, gboolean forwards)
{
    int direction = forwards ? 1 : -1;
    ShownLocation found;

    if (!scene_show_location(scene, location, &found))
        return find_start(scene);
    if (unit == SCENE_UNIT_BLOCK)
        return move_by_block(scene, location, direction, FALSE);
    if (unit == SCENE_UNIT_ROW)
        return move_by_row(scene, location, &found, direction);

    g_autoptr(GArray) operands = entry_list_operands(scene, found.entry);
    location.operand = CLAMP((int)location.operand + direction, 0, (int)operands->len);
    return location;
}
