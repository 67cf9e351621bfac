#include "scene/places.h"

#include "scene/spot.h"

enum { EDGE_REACH = 5 }; /* how near the pointer must come to an edge */

static LayoutBox bound_operand(const Spot *spot, const Operand *operand)
{
    return (LayoutBox){spot->box.x + GUTTER_WIDTH + operand->span->column * COLUMN_WIDTH,
                       spot->box.y + operand->number * LINE_HEIGHT,
                       operand->span->n_columns * COLUMN_WIDTH, LINE_HEIGHT};
}

static SceneEdge find_edge(const SceneHit *hit, const Operand *operand)
{
    const PhistepRow *row = hit->row;

    if (row->flags & PHISTEP_ROW_PHI)
        return (SceneEdge){operand->span->input, operand->span->input ? hit->place.block : 0};
    for (guint i = 0; (row->flags & PHISTEP_ROW_TERMINATOR) && i < row->n_refs; i++) {
        if (row->refs[i].id == hit->value && row->refs[i].kind == PHISTEP_REF_BLOCK)
            return (SceneEdge){hit->place.block, hit->value};
    }
    return (SceneEdge){0};
}

static PhistepId id_of(const Scene *scene, guint block)
{
    return block == CFG_NONE ? 0 : run_block(scene->run, block)->id;
}

static PhistepId find_loop(const Scene *scene, const RunBlock *block)
{
    if (!block || block->n_folded)
        return block ? block->id : 0;
    return id_of(scene, scene->loops->blocks[block - run_block(scene->run, 0)].header);
}

gboolean scene_visit(Scene *scene, ScenePlace place, SceneHit *hit)
{
    Spot spot;

    *hit = (SceneHit){0};
    if (!spot_find(scene, place, &spot))
        return FALSE;

    g_autoptr(GArray) operands = spot_list_operands(scene, place.operand ? spot.entry : NULL);
    place.operand = place.operand <= operands->len ? place.operand : 0;
    *hit = (SceneHit){place, spot.entry ? spot.entry->row : spot.shown.view->label, place.row,
                      .loop = find_loop(scene, spot.shown.block), box_to_rectangle(spot.box)};
    if (place.operand) {
        const Operand *operand = &g_array_index(operands, Operand, place.operand - 1);
        hit->value = operand->span->id;
        hit->edge = find_edge(hit, operand);
        hit->bounds = box_to_rectangle(bound_operand(&spot, operand));
    }
    return TRUE;
}

/* ---- The pointer ---------------------------------------------------------------------------- */

static PhistepId find_input_at(Scene *scene, const Spot *spot, LayoutBox point)
{
    const Listing *listing = view_get_listing(&scene->viewpoint, spot->entry);
    guint number = (guint)((point.y - spot->box.y) / LINE_HEIGHT);
    const Line *line = &listing->lines[MIN(number, listing->n_lines - 1)];
    double column = (point.x - spot->box.x - GUTTER_WIDTH) / COLUMN_WIDTH;

    for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
        if (column >= span->column - 0.5 && column < span->column + span->n_columns + 0.5)
            return span->input;
    }
    return 0;
}

/* All of a PHI's input stands for its edge, a constant too. */
static void hit_row(Scene *scene, ScenePlace place, LayoutBox point, SceneHit *hit)
{
    Spot spot;
    if (!spot_find(scene, place, &spot))
        return;

    g_autoptr(GArray) operands = spot_list_operands(scene, spot.entry);
    PhistepId input = spot.entry ? find_input_at(scene, &spot, point) : 0;
    for (guint i = 0; i < operands->len; i++) {
        const Operand *operand = &g_array_index(operands, Operand, i);
        LayoutBox box = bound_operand(&spot, operand);
        if (boxes_meet(&box, &point) || (!place.operand && input && operand->span->input == input))
            place.operand = i + 1;
    }
    scene_visit(scene, place, hit);
}

static void hit_block(Scene *scene, const ShownBlock *shown, LayoutBox point, SceneHit *hit)
{
    ScenePlace place = {shown->block->id, shown->block->id};
    const Entry *entry;

    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (entry->row && boxes_meet(&box, &point))
            place = spot_is_stop(scene, entry) ? (ScenePlace){place.block, entry->row->id}
                                               : scene_find_definition(scene, entry->row->id);
    }
    hit_row(scene, place, point, hit);
}

static void hit_surroundings(Scene *scene, LayoutBox point, SceneHit *hit)
{
    const SceneRun *run = scene->run;
    LayoutBox near = {point.x - EDGE_REACH, point.y - EDGE_REACH, 2 * EDGE_REACH, 2 * EDGE_REACH};
    ShownEdge shown;

    for (guint group = 1; group < run->layout.n_groups; group++) {
        const LayoutBox *box = &run->layout.groups[group].box;
        if (scene->loops->of_group[group] != CFG_NONE && box->width > 0 && boxes_meet(box, &point))
            hit->loop = id_of(scene, scene->loops->of_group[group]);
    }
    for (guint i = 0; i < run->edges->len; i++) {
        const RunEdge *edge = run_edge(run, i);
        if (run_edge_meets(run, edge, &near, 0) && scene_show_edge(scene, i, &shown))
            hit->edge = (SceneEdge){id_of(scene, edge->from), id_of(scene, edge->to)};
    }
}

gboolean scene_hit_test(Scene *scene, double x, double y, SceneHit *hit)
{
    const SceneRun *run = scene->run;
    LayoutBox point = {x, y};
    ShownBlock shown;

    *hit = (SceneHit){0};
    if (boxes_meet(&run->signature, &point))
        hit_row(scene, (ScenePlace){0, run->function}, point, hit);
    for (guint i = 0; i < run->blocks->len && !hit->row; i++) {
        guint node = run_block(run, i)->node;
        if (node != CFG_NONE && boxes_meet(&run->layout.nodes[node].box, &point) &&
            scene_show_block(scene, i, &shown) && boxes_meet(&shown.box, &point))
            hit_block(scene, &shown, point, hit);
    }
    if (!hit->row)
        hit_surroundings(scene, point, hit);
    return hit->row || hit->loop || hit->edge.from;
}

/* ---- Finding -------------------------------------------------------------------------------- */

static ScenePlace find_argument(Scene *scene, PhistepId id)
{
    LayoutBox box;
    g_autoptr(GArray) operands = spot_list_operands(scene, scene_show_signature(scene, &box));

    for (guint i = 0; i < operands->len; i++) {
        if (g_array_index(operands, Operand, i).span->id == id)
            return (ScenePlace){0, scene->run->function, i + 1};
    }
    return (ScenePlace){0};
}

ScenePlace scene_find_definition(Scene *scene, PhistepId id)
{
    Spot spot;

    for (guint i = 0; i < scene->change->blocks->len; i++) {
        ScenePlace place = {((const BlockChange *)scene->change->blocks->pdata[i])->id, id};
        if (spot_find(scene, place, &spot))
            return place;
    }
    phistep_state_seek(scene->run->state, scene->change->to);

    const PhistepNode *node = phistep_state_lookup(scene->run->state, id);
    if (!node || !node->parent)
        return find_argument(scene, id);
    return (ScenePlace){node->row->level == PHISTEP_LEVEL_BLOCK ? id : node->parent->row->id, id};
}

gboolean scene_locate(Scene *scene, PhistepId id, cairo_rectangle_t *bounds)
{
    ScenePlace place = scene_find_definition(scene, id);
    Spot spot;
    gboolean found = place.block && spot_find(scene, place, &spot);

    if (found)
        *bounds = box_to_rectangle(spot.entry ? spot.box : spot.shown.box);
    return found;
}

PhistepId scene_find_fold(const Scene *scene, PhistepId block)
{
    const SceneRun *run = scene->run;
    guint index = run_find_block(run, block);

    for (guint i = 0; index != CFG_NONE && i < run->blocks->len; i++) {
        if (run_block(run, i)->n_folded && run_block(run, i)->node == run_block(run, index)->node)
            return run_block(run, i)->id;
    }
    return 0;
}

const char *scene_get_text(Scene *scene, PhistepId id)
{
    SceneHit hit;
    if (scene_visit(scene, scene_find_definition(scene, id), &hit))
        return hit.place.block ? hit.row->text : NULL;

    const PhistepNode *node = phistep_state_lookup(scene->run->state, id);
    return node && node->parent ? node->row->text : NULL;
}
