#include "scene/navigate/location.h"

#include "scene/navigate/shown.h"

enum { EDGE_REACH = 5 }; /* how near the pointer must come to an edge */

static LayoutBox bound_operand(const ShownLocation *found, const Operand *operand)
{
    return (LayoutBox){found->box.x + GUTTER_WIDTH + operand->span->column * COLUMN_WIDTH,
                       found->box.y + operand->number * LINE_HEIGHT,
                       operand->span->n_columns * COLUMN_WIDTH, LINE_HEIGHT};
}

static SceneEdge find_edge(const SceneHit *hit, const Operand *operand)
{
    const PhistepRow *row = hit->row;

    if (row->flags & PHISTEP_ROW_PHI)
        return (SceneEdge){operand->span->input, operand->span->input ? hit->location.block : 0};
    for (IrOperand successor = {row}; ir_next_successor(&successor);) {
        if (successor.id == hit->value)
            return (SceneEdge){hit->location.block, hit->value};
    }
    return (SceneEdge){0};
}

static PhistepId id_of(const Scene *scene, guint block)
{
    return block == CFG_NONE ? 0 : plan_block(scene->plan, block)->id;
}

static PhistepId find_loop(const Scene *scene, const PlanBlock *block)
{
    if (!block || block->n_folded)
        return block ? block->id : 0;
    return id_of(scene, scene->loops->blocks[block - plan_block(scene->plan, 0)].header);
}

gboolean scene_visit(Scene *scene, SceneLocation location, SceneHit *hit)
{
    ShownLocation found;

    *hit = (SceneHit){0};
    if (!scene_show_location(scene, location, &found))
        return FALSE;

    g_autoptr(GArray) operands = entry_list_operands(scene, location.operand ? found.entry : NULL);
    location.operand = location.operand <= operands->len ? location.operand : 0;
    *hit =
        (SceneHit){location, found.entry ? found.entry->row : found.block.view->label, location.row,
                   .loop = find_loop(scene, found.block.block), box_to_rectangle(found.box)};
    if (location.operand) {
        const Operand *operand = &g_array_index(operands, Operand, location.operand - 1);
        hit->value = operand->span->id;
        hit->edge = find_edge(hit, operand);
        hit->bounds = box_to_rectangle(bound_operand(&found, operand));
    }
    return TRUE;
}

/* ---- The pointer ---------------------------------------------------------------------------- */

static PhistepId find_input_at(Scene *scene, const ShownLocation *found, LayoutBox point)
{
    const Listing *listing = view_get_listing(&scene->viewpoint, found->entry);
    guint number = (guint)((point.y - found->box.y) / LINE_HEIGHT);
    const Line *line = &listing->lines[MIN(number, listing->n_lines - 1)];
    double column = (point.x - found->box.x - GUTTER_WIDTH) / COLUMN_WIDTH;

    for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
        if (column >= span->column - 0.5 && column < span->column + span->n_columns + 0.5)
            return span->input;
    }
    return 0;
}

/* All of a PHI's input stands for its edge, a constant too. */
static void hit_row(Scene *scene, SceneLocation location, LayoutBox point, SceneHit *hit)
{
    ShownLocation found;
    if (!scene_show_location(scene, location, &found))
        return;

    g_autoptr(GArray) operands = entry_list_operands(scene, found.entry);
    PhistepId input = found.entry ? find_input_at(scene, &found, point) : 0;
    for (guint i = 0; i < operands->len; i++) {
        const Operand *operand = &g_array_index(operands, Operand, i);
        LayoutBox box = bound_operand(&found, operand);
        if (boxes_meet(&box, &point) ||
            (!location.operand && input && operand->span->input == input))
            location.operand = i + 1;
    }
    scene_visit(scene, location, hit);
}

static void hit_block(Scene *scene, const ShownBlock *shown, LayoutBox point, SceneHit *hit)
{
    SceneLocation location = {shown->block->id, shown->block->id};
    const Entry *entry;

    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (entry->row && boxes_meet(&box, &point))
            location = entry_is_location(scene, entry)
                           ? (SceneLocation){location.block, entry->row->id}
                           : scene_find_definition(scene, entry->row->id);
    }
    hit_row(scene, location, point, hit);
}

static void hit_surroundings(Scene *scene, LayoutBox point, SceneHit *hit)
{
    const ScenePlan *plan = scene->plan;
    LayoutBox near = {point.x - EDGE_REACH, point.y - EDGE_REACH, 2 * EDGE_REACH, 2 * EDGE_REACH};
    ShownEdge shown;

    for (guint group = 1; group < plan->layout.n_groups; group++) {
        const LayoutBox *box = &plan->layout.groups[group].box;
        if (scene->loops->of_group[group] != CFG_NONE && box->width > 0 && boxes_meet(box, &point))
            hit->loop = id_of(scene, scene->loops->of_group[group]);
    }
    for (guint i = 0; i < plan->edges->len; i++) {
        const PlanEdge *edge = plan_edge(plan, i);
        if (plan_edge_meets(plan, edge, &near, 0) && scene_show_edge(scene, i, &shown))
            hit->edge = (SceneEdge){id_of(scene, edge->from), id_of(scene, edge->to)};
    }
}

gboolean scene_hit_test(Scene *scene, double x, double y, SceneHit *hit)
{
    const ScenePlan *plan = scene->plan;
    LayoutBox point = {x, y};
    ShownBlock shown;

    *hit = (SceneHit){0};
    if (boxes_meet(&plan->signature, &point))
        hit_row(scene, (SceneLocation){0, plan->function}, point, hit);
    for (guint i = 0; i < plan->blocks->len && !hit->row; i++) {
        if (scene_show_block_in(scene, i, point, &shown) && boxes_meet(&shown.box, &point))
            hit_block(scene, &shown, point, hit);
    }
    if (!hit->row)
        hit_surroundings(scene, point, hit);
    return hit->row || hit->loop || hit->edge.from;
}

/* ---- Finding -------------------------------------------------------------------------------- */

/* For a value that is not a row, such as an argument: the operand that first defines it. */
static SceneLocation find_defining_operand(Scene *scene, PhistepId id)
{
    const PhistepNode *node = phistep_state_lookup(scene->plan->state, scene->plan->function);
    SceneHit hit;

    while (node && !ir_defines(node->row, id))
        node = ir_next_node(node);

    /* Without one, try the signature, which also shows the arguments that the step deleted. */
    SceneLocation location = {0, scene->plan->function, 1};
    if (node && node->parent)
        location = (SceneLocation){node->parent->row->id, node->row->id, 1};
    for (; scene_visit(scene, location, &hit) && hit.location.operand; location.operand++) {
        if (hit.value == id)
            return location;
    }
    return (SceneLocation){0};
}

SceneLocation scene_find_definition(Scene *scene, PhistepId id)
{
    ShownLocation found;

    for (guint i = 0; i < scene->diff->blocks->len; i++) {
        SceneLocation location = {((const BlockDiff *)scene->diff->blocks->pdata[i])->id, id};
        if (scene_show_location(scene, location, &found))
            return location;
    }
    phistep_state_seek(scene->plan->state, scene->diff->to);

    const PhistepNode *node = phistep_state_lookup(scene->plan->state, id);
    if (!node || !node->parent)
        return find_defining_operand(scene, id);
    return (SceneLocation){node->row->level == PHISTEP_LEVEL_BLOCK ? id : node->parent->row->id,
                           id};
}

gboolean scene_locate(Scene *scene, PhistepId id, cairo_rectangle_t *bounds)
{
    SceneLocation location = scene_find_definition(scene, id);
    ShownLocation found;

    if (!location.block || !scene_show_location(scene, location, &found))
        return FALSE;
    *bounds = box_to_rectangle(found.entry ? found.box : found.block.box);
    return TRUE;
}

PhistepId scene_find_fold(const Scene *scene, PhistepId block)
{
    const ScenePlan *plan = scene->plan;
    guint index = plan_find_block(plan, block);

    for (guint i = 0; index != CFG_NONE && i < plan->blocks->len; i++) {
        if (plan_block(plan, i)->n_folded &&
            plan_block(plan, i)->node == plan_block(plan, index)->node)
            return plan_block(plan, i)->id;
    }
    return 0;
}

const char *scene_get_text(Scene *scene, PhistepId id)
{
    SceneHit hit;
    if (scene_visit(scene, scene_find_definition(scene, id), &hit))
        return hit.location.block ? hit.row->text : NULL;

    const PhistepNode *node = phistep_state_lookup(scene->plan->state, id);
    return node && node->parent ? node->row->text : NULL;
}
