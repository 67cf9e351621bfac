/* A scene in reading order, for the keyboard and for screen readers. */
#include "config.h"

#include "scene/navigate/shown.h"

#include <glib/gi18n-lib.h>

/* ---- Moving --------------------------------------------------------------------------------- */

/* The rows of a block that can be visited, its title first. */
static GArray *list_stops(const Scene *scene, const ShownBlock *shown)
{
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    const Entry *entry;

    g_array_append_val(stops, shown->block->id);
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (spot_is_stop(scene, entry))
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

static SceneLocation move_by_row(Scene *scene, SceneLocation location, const Spot *spot,
                                 int direction)
{
    g_autoptr(GArray) stops = location.block ? list_stops(scene, &spot->shown) : NULL;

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
        if (spot_is_stop(scene, entry) && entry->mark != MARK_NONE)
            return (SceneLocation){block, entry->row->id};
    }
    return (SceneLocation){shown.block->id, shown.block->id};
}

SceneLocation scene_move(Scene *scene, SceneLocation location, SceneUnit unit, gboolean forwards)
{
    int direction = forwards ? 1 : -1;
    Spot spot;

    if (!spot_find(scene, location, &spot))
        return find_start(scene);
    if (unit == SCENE_UNIT_BLOCK)
        return move_by_block(scene, location, direction, FALSE);
    if (unit == SCENE_UNIT_ROW)
        return move_by_row(scene, location, &spot, direction);

    g_autoptr(GArray) operands = spot_list_operands(scene, spot.entry);
    location.operand = CLAMP((int)location.operand + direction, 0, (int)operands->len);
    return location;
}

/* ---- In words ------------------------------------------------------------------------------- */

static void list_block(Scene *scene, const ShownBlock *shown, const LayoutBox *area, GArray *hits,
                       guint limit)
{
    SceneHit hit;
    const Entry *entry;

    if (scene_visit(scene, (SceneLocation){shown->block->id, shown->block->id}, &hit))
        g_array_append_val(hits, hit);
    for (guint i = 0; hits->len < limit && (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (spot_is_stop(scene, entry) && boxes_meet(&box, area) &&
            scene_visit(scene, (SceneLocation){shown->block->id, entry->row->id}, &hit))
            g_array_append_val(hits, hit);
    }
}

GArray *scene_list_rows(Scene *scene, const cairo_rectangle_t *area, guint limit)
{
    const ScenePlan *plan = scene->plan;
    LayoutBox box = {area->x, area->y, area->width, area->height};
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(SceneHit));
    ShownBlock shown;

    for (guint i = 0; i < plan->reading_order->len && hits->len < limit; i++) {
        guint block = g_array_index(plan->reading_order, guint, i);
        if (boxes_meet(&plan->layout.nodes[plan_block(plan, block)->node].box, &box) &&
            scene_show_block(scene, block, &shown))
            list_block(scene, &shown, &box, hits, limit);
    }
    return hits;
}

static char *dup_name(const Scene *scene, const PhistepRow *label)
{
    return spelling_dup_name(&scene->plan->spelling, label->text, strlen(label->text));
}

static char *describe_block(const Scene *scene, const ShownBlock *shown)
{
    g_autofree char *name = dup_name(scene, shown->view->label);

    if (shown->block->n_folded)
        return g_strdup_printf(_("Block %s, folded loop"), name);
    return g_strdup_printf(shown->is_header ? _("Block %s, loop header") : _("Block %s"), name);
}

static char *describe_operand(Scene *scene, const Spot *spot, const SceneHit *hit)
{
    g_autoptr(GArray) operands = spot_list_operands(scene, spot->entry);
    const Operand *operand = &g_array_index(operands, Operand, hit->location.operand - 1);
    g_autofree char *name =
        g_strndup(operand->line->text + operand->span->start, operand->span->length);
    const char *source = operand->span->input && operand->span->input != hit->value
                             ? scene_get_text(scene, operand->span->input)
                             : NULL;

    if (source)
        return g_strdup_printf(_("Operand %s, on the edge from %s"), name, source);
    return g_strdup_printf(_("Operand %s"), name);
}

char *scene_describe(Scene *scene, SceneLocation location)
{
    SceneHit hit;
    Spot spot;

    if (!spot_find(scene, location, &spot) || !scene_visit(scene, location, &hit))
        return NULL;
    if (hit.location.operand)
        return describe_operand(scene, &spot, &hit);

    Mark mark = spot.entry ? spot.entry->mark : spot.shown.view->mark;
    g_autofree char *text = spot.entry
                                ? scene_abridge_row(scene->plan->spelling.trace, hit.row, NULL)
                                : describe_block(scene, &spot.shown);
    mark = scene_is_at_fault(scene, location.row) ? MARK_FAULT : mark;
    if (mark == MARK_NONE)
        return g_steal_pointer(&text);
    return g_strdup_printf(_("%s: %s"), _(mark_get_style(mark)->legend), text);
}
