#include "config.h"

#include "scene/places.h"

#include "scene/scene-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum { EDGE_REACH = 5 }; /* how near the pointer must come to an edge */

/* A place that is drawn. Without an entry it is a block's title. */
typedef struct {
    ShownBlock shown; /* `block` is NULL in the signature */
    Entry *entry;
    LayoutBox box;
} Spot;

/* A name in a row, other than the row's own. */
typedef struct {
    const Line *line;
    const Span *span;
    guint number; /* of the line */
} Operand;

/* A row that moves within the picture is visited where it arrives. */
static gboolean is_stop(const Scene *scene, const Entry *entry)
{
    return entry->row &&
           (entry->mark != MARK_MOVED_AWAY || scene->viewpoint.side != SCENE_SIDE_BOTH);
}

static gboolean find_spot(Scene *scene, ScenePlace place, Spot *spot)
{
    *spot = (Spot){0};
    if (!place.block) {
        spot->entry = scene_show_signature(scene, &spot->box);
        return spot->entry && place.row == spot->entry->row->id;
    }
    if (!scene_show_block(scene, run_find_block(scene->run, place.block), &spot->shown))
        return FALSE;
    spot->box = spot->shown.box;
    spot->box.height = TITLE_HEIGHT;
    if (place.row == place.block)
        return TRUE;
    for (guint i = 0; (spot->entry = shown_block_get_entry(&spot->shown, i)); i++) {
        if (is_stop(scene, spot->entry) && spot->entry->row->id == place.row) {
            spot->box = shown_block_get_entry_box(&spot->shown, spot->entry);
            return TRUE;
        }
    }
    return FALSE;
}

static GArray *list_operands(Scene *scene, Entry *entry)
{
    GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    const Listing *listing = entry ? view_get_listing(&scene->viewpoint, entry) : NULL;

    for (guint i = 0; listing && i < listing->n_lines; i++) {
        const Line *line = &listing->lines[i];
        for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
            if (span->id && !(span->flags & TEXT_DEFINED))
                g_array_append_val(operands, ((Operand){line, span, i}));
        }
    }
    return operands;
}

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
    if (!find_spot(scene, place, &spot))
        return FALSE;

    g_autoptr(GArray) operands = list_operands(scene, place.operand ? spot.entry : NULL);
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
    if (!find_spot(scene, place, &spot))
        return;

    g_autoptr(GArray) operands = list_operands(scene, spot.entry);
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
            place = is_stop(scene, entry) ? (ScenePlace){place.block, entry->row->id}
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
    g_autoptr(GArray) operands = list_operands(scene, scene_show_signature(scene, &box));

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
        if (find_spot(scene, place, &spot))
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
    gboolean found = place.block && find_spot(scene, place, &spot);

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

/* ---- Moving --------------------------------------------------------------------------------- */

/* The rows of a block that can be visited, its title first. */
static GArray *list_stops(const Scene *scene, const ShownBlock *shown)
{
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    const Entry *entry;

    g_array_append_val(stops, shown->block->id);
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (is_stop(scene, entry))
            g_array_append_val(stops, entry->row->id);
    }
    return stops;
}

/* The signature comes before the first block. */
static ScenePlace move_by_block(Scene *scene, ScenePlace place, int direction, gboolean to_end)
{
    const GArray *order = scene->run->reading_order;
    int at = place.block ? 0 : -1;
    ShownBlock shown;

    while (place.block && id_of(scene, g_array_index(order, guint, at)) != place.block)
        at++;
    for (at += direction; at >= 0 && at < (int)order->len; at += direction) {
        if (!scene_show_block(scene, g_array_index(order, guint, at), &shown))
            continue;
        g_autoptr(GArray) stops = list_stops(scene, &shown);
        return (ScenePlace){shown.block->id,
                            g_array_index(stops, PhistepId, to_end ? stops->len - 1 : 0)};
    }
    return at < 0 ? (ScenePlace){0, scene->run->function} : place;
}

static ScenePlace move_by_row(Scene *scene, ScenePlace place, const Spot *spot, int direction)
{
    g_autoptr(GArray) stops = place.block ? list_stops(scene, &spot->shown) : NULL;

    for (guint i = 0; stops && i < stops->len; i++) {
        if (g_array_index(stops, PhistepId, i) == place.row && i + direction < stops->len)
            return (ScenePlace){place.block, g_array_index(stops, PhistepId, i + direction)};
    }
    return move_by_block(scene, place, direction, direction < 0);
}

static ScenePlace find_start(Scene *scene)
{
    PhistepId block = scene_get_focus_block(scene);
    PhistepId fold = scene_find_fold(scene, block);
    ShownBlock shown;
    const Entry *entry;

    if (!scene_show_block(scene, run_find_block(scene->run, fold ? fold : block), &shown))
        return (ScenePlace){0};
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (is_stop(scene, entry) && entry->mark != MARK_NONE)
            return (ScenePlace){block, entry->row->id};
    }
    return (ScenePlace){shown.block->id, shown.block->id};
}

ScenePlace scene_move(Scene *scene, ScenePlace place, SceneUnit unit, gboolean forwards)
{
    int direction = forwards ? 1 : -1;
    Spot spot;

    if (!find_spot(scene, place, &spot))
        return find_start(scene);
    if (unit == SCENE_UNIT_BLOCK)
        return move_by_block(scene, place, direction, FALSE);
    if (unit == SCENE_UNIT_ROW)
        return move_by_row(scene, place, &spot, direction);

    g_autoptr(GArray) operands = list_operands(scene, spot.entry);
    place.operand = CLAMP((int)place.operand + direction, 0, (int)operands->len);
    return place;
}

/* ---- In words ------------------------------------------------------------------------------- */

static void list_block(Scene *scene, const ShownBlock *shown, const LayoutBox *area, GArray *hits,
                       guint limit)
{
    SceneHit hit;
    const Entry *entry;

    if (scene_visit(scene, (ScenePlace){shown->block->id, shown->block->id}, &hit))
        g_array_append_val(hits, hit);
    for (guint i = 0; hits->len < limit && (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (is_stop(scene, entry) && boxes_meet(&box, area) &&
            scene_visit(scene, (ScenePlace){shown->block->id, entry->row->id}, &hit))
            g_array_append_val(hits, hit);
    }
}

GArray *scene_list_rows(Scene *scene, const cairo_rectangle_t *area, guint limit)
{
    const SceneRun *run = scene->run;
    LayoutBox box = {area->x, area->y, area->width, area->height};
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(SceneHit));
    ShownBlock shown;

    for (guint i = 0; i < run->reading_order->len && hits->len < limit; i++) {
        guint block = g_array_index(run->reading_order, guint, i);
        if (boxes_meet(&run->layout.nodes[run_block(run, block)->node].box, &box) &&
            scene_show_block(scene, block, &shown))
            list_block(scene, &shown, &box, hits, limit);
    }
    return hits;
}

static char *dup_name(const Scene *scene, const PhistepRow *label)
{
    return spelling_dup_name(&scene->run->spelling, label->text, strlen(label->text));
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
    g_autoptr(GArray) operands = list_operands(scene, spot->entry);
    const Operand *operand = &g_array_index(operands, Operand, hit->place.operand - 1);
    g_autofree char *name =
        g_strndup(operand->line->text + operand->span->start, operand->span->length);
    const char *source = operand->span->input && operand->span->input != hit->value
                             ? scene_get_text(scene, operand->span->input)
                             : NULL;

    if (source)
        return g_strdup_printf(_("Operand %s, on the edge from %s"), name, source);
    return g_strdup_printf(_("Operand %s"), name);
}

char *scene_describe(Scene *scene, ScenePlace place)
{
    SceneHit hit;
    Spot spot;

    if (!find_spot(scene, place, &spot) || !scene_visit(scene, place, &hit))
        return NULL;
    if (hit.place.operand)
        return describe_operand(scene, &spot, &hit);

    Mark mark = spot.entry ? spot.entry->mark : spot.shown.view->mark;
    g_autofree char *text = spot.entry
                                ? scene_abridge_row(scene->run->spelling.trace, hit.row, NULL)
                                : describe_block(scene, &spot.shown);
    mark = scene_is_at_fault(scene, place.row) ? MARK_FAULT : mark;
    if (mark == MARK_NONE)
        return g_steal_pointer(&text);
    return g_strdup_printf(_("%s: %s"), _(mark_get_style(mark)->legend), text);
}
