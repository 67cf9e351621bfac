#include "scene/scene-private.h"

#include <math.h>

static const BlockChange *changed_block(const Scene *scene, guint number)
{
    return scene->change->blocks->pdata[number];
}

Scene *scene_new(SceneRun *run, guint step, SceneSide side)
{
    Scene *scene = g_new0(Scene, 1);

    /* What is kept near a fault was decided when the run was made. */
    const PhistepFault *fault =
        run->near ? run->fault : phistep_trace_get_fault(run->spelling.trace);

    scene->run = scene_run_ref(run);
    scene->change = run_new_change(run, CLAMP(step, run->first, run->last), fault);
    scene->viewpoint = run_get_viewpoint(run, scene->change, side);
    scene->views = g_new0(View *, run->blocks->len + 1);
    scene->viewed = g_new0(guint8, run->blocks->len + 1);
    scene->touched = g_new0(guint8, run->layout.n_nodes + 1);
    for (guint i = 0; i < scene->change->blocks->len; i++) {
        guint index = run_find_block(run, changed_block(scene, i)->id);
        if (index != CFG_NONE && run_block(run, index)->node != CFG_NONE)
            scene->touched[run_block(run, index)->node] = TRUE;
    }

    scene->loops =
        run_ref_loops(run, side == SCENE_SIDE_BEFORE ? scene->change->from : scene->change->to);
    return scene;
}

void scene_free(Scene *scene)
{
    for (guint i = 0; i < scene->run->blocks->len; i++)
        g_clear_pointer(&scene->views[i], view_free);
    g_free(scene->views);
    g_free(scene->viewed);
    g_free(scene->touched);
    g_clear_pointer(&scene->signature.listing, listing_free);
    loops_unref(scene->loops);
    change_free(scene->change);
    scene_run_unref(scene->run);
    g_free(scene);
}

void scene_inherit(Scene *scene, Scene *previous)
{
    const Change *change = scene->change;
    const Change *other = previous->change;

    if (scene->run != previous->run || (change->from != other->to && change->to != other->from))
        return;
    for (guint i = 0; i < scene->run->blocks->len; i++) {
        PhistepId id = run_block(scene->run, i)->id;
        if (!previous->views[i] || scene->viewed[i] || change_get_block(change, id) ||
            change_get_block(other, id))
            continue;
        scene->views[i] = g_steal_pointer(&previous->views[i]);
        scene->viewed[i] = TRUE;
        previous->viewed[i] = FALSE;
    }
}

static const View *get_view(Scene *scene, guint index)
{
    if (!scene->viewed[index])
        scene->views[index] = view_new(&scene->viewpoint, run_block(scene->run, index)->id);
    scene->viewed[index] = TRUE;
    return scene->views[index];
}

static gboolean is_folded(const SceneRun *run, const RunBlock *block)
{
    return run->layout.nodes[block->node].group != block->group;
}

static LayoutBox measure_block(const SceneRun *run, const RunBlock *block, const View *view)
{
    LayoutBox box = run->layout.nodes[block->node].box;

    if (!is_folded(run, block))
        box.height = view_get_height(view);
    return box;
}

gboolean scene_show_block(Scene *scene, guint index, ShownBlock *shown)
{
    const RunBlock *block = index == CFG_NONE ? NULL : run_block(scene->run, index);
    if (!block || block->node == CFG_NONE || (is_folded(scene->run, block) && !block->n_folded))
        return FALSE;

    const View *view = get_view(scene, index);
    if (view)
        *shown = (ShownBlock){block, view, measure_block(scene->run, block, view),
                              scene->loops->blocks[index].header == index};
    return view != NULL;
}

static const Exit *find_exit(const View *view, PhistepId target)
{
    for (guint i = 0; view && i < view->exits->len; i++) {
        if (g_array_index(view->exits, Exit, i).target == target)
            return &g_array_index(view->exits, Exit, i);
    }
    return NULL;
}

gboolean scene_show_edge(Scene *scene, guint index, ShownEdge *shown)
{
    const SceneRun *run = scene->run;
    const RunEdge *edge = run_edge(run, index);
    if (edge->route == CFG_NONE)
        return FALSE;

    const RunBlock *from = run_block(run, edge->from);
    const View *source = get_view(scene, edge->from);
    const Exit *exit = find_exit(source, run_block(run, edge->to)->id);
    const View *target = exit ? get_view(scene, edge->to) : NULL;
    if (!target)
        return FALSE;

    const LayoutEdge *route = &run->layout.edges[edge->route];
    LayoutBox box = measure_block(run, from, source);
    *shown = (ShownEdge){edge,
                         route,
                         {route->points[0].x, box.y + box.height},
                         is_folded(run, from) ? NULL : exit->label,
                         exit->mark,
                         target->has_phi ? edge->ink : INK_EDGE};
    return TRUE;
}

Entry *scene_show_signature(Scene *scene, LayoutBox *box)
{
    const Pair *pair = &scene->change->signature;
    gboolean old = scene->viewpoint.side == SCENE_SIDE_BEFORE || !pair->new_row;

    *box = scene->run->signature;
    if (pair->mark == MARK_NONE)
        box->x -= (GUTTER_WIDTH - BLOCK_PADDING) / 2.0;
    scene->signature = (Entry){old ? pair->old_row : pair->new_row, *pair, pair->mark,
                               .listing = scene->signature.listing, .n_lines = 1};
    return pair_is_on_side(pair, scene->viewpoint.side) ? &scene->signature : NULL;
}

/* A long edge has large bounds, and misses most of what they hold. */
gboolean run_edge_meets(const SceneRun *run, const RunEdge *edge, const LayoutBox *area,
                        double wider)
{
    if (edge->route == CFG_NONE || !boxes_meet(&edge->bounds, area))
        return FALSE;

    const LayoutEdge *route = &run->layout.edges[edge->route];
    for (guint i = 1; i < route->n_points; i++) {
        LayoutPoint a = route->points[i - 1];
        LayoutPoint b = route->points[i];
        if (i == 1)
            a.y = run->layout.nodes[route->from].box.y;
        LayoutBox stretch = {fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x) + wider,
                             fabs(a.y - b.y)};
        if (boxes_meet(&stretch, area))
            return TRUE;
    }
    return FALSE;
}

gboolean scene_is_at_fault(const Scene *scene, PhistepId id)
{
    return id == scene->change->fault && scene->viewpoint.side != SCENE_SIDE_BEFORE;
}

Entry *shown_block_get_entry(const ShownBlock *shown, guint index)
{
    guint n_entries = shown->block->n_folded ? 0 : shown->view->entries->len;
    return index < n_entries ? &g_array_index(shown->view->entries, Entry, index) : NULL;
}

guint scene_list_marks(Scene *scene)
{
    guint marks = 1 << scene->change->signature.mark;
    ShownBlock shown;
    const Entry *entry;

    for (guint i = 0; i < scene->change->blocks->len; i++) {
        PhistepId id = changed_block(scene, i)->id;
        if (!scene_show_block(scene, run_find_block(scene->run, id), &shown))
            continue;
        marks |= 1 << shown.view->mark | scene_is_at_fault(scene, id) << MARK_FAULT;
        for (guint j = 0; j < shown.view->exits->len; j++)
            marks |= 1 << g_array_index(shown.view->exits, Exit, j).mark;
        for (guint j = 0; (entry = shown_block_get_entry(&shown, j)); j++)
            marks |= 1 << entry->mark | (entry->row && scene_is_at_fault(scene, entry->row->id))
                                            << MARK_FAULT;
    }
    return marks & ~(1U << MARK_NONE);
}

LayoutBox shown_block_get_entry_box(const ShownBlock *shown, const Entry *entry)
{
    return (LayoutBox){shown->box.x, shown->box.y + TITLE_HEIGHT + entry->line * LINE_HEIGHT,
                       shown->box.width, entry->n_lines * LINE_HEIGHT};
}

gboolean boxes_meet(const LayoutBox *a, const LayoutBox *b)
{
    return a->x <= b->x + b->width && b->x <= a->x + a->width && a->y <= b->y + b->height &&
           b->y <= a->y + a->height;
}

cairo_rectangle_t box_to_rectangle(LayoutBox box)
{
    return (cairo_rectangle_t){box.x, box.y, box.width, box.height};
}

static void extend(LayoutBox *box, LayoutBox other)
{
    if (box->width == 0)
        *box = other;

    double right = fmax(box->x + box->width, other.x + other.width);
    double bottom = fmax(box->y + box->height, other.y + other.height);
    box->x = fmin(box->x, other.x);
    box->y = fmin(box->y, other.y);
    box->width = right - box->x;
    box->height = bottom - box->y;
}

cairo_rectangle_t scene_get_bounds(const Scene *scene)
{
    return scene->run->bounds;
}

double scene_get_entry_x(const Scene *scene)
{
    const Layout *layout = &scene->run->layout;
    guint entry = layout->groups[0].head;
    const LayoutBox *box = entry == CFG_NONE ? &layout->groups[0].box : &layout->nodes[entry].box;

    return round(box->x + box->width / 2);
}

gboolean scene_is_of_run(const Scene *scene, const SceneRun *run)
{
    return scene->run == run;
}

/* Of no width if nothing in the block is marked. */
static LayoutBox bound_marks(Scene *scene, PhistepId id)
{
    guint index = run_find_block(scene->run, id);
    const RunBlock *block = index == CFG_NONE ? NULL : run_block(scene->run, index);
    LayoutBox box = {0};
    ShownBlock shown;
    const Entry *entry;

    if (block && block->node != CFG_NONE && is_folded(scene->run, block))
        return scene->run->layout.nodes[block->node].box;
    if (!scene_show_block(scene, index, &shown))
        return box;
    if (shown.view->mark != MARK_NONE || scene_is_at_fault(scene, id))
        box = (LayoutBox){shown.box.x, shown.box.y, shown.box.width, TITLE_HEIGHT};
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (entry->mark != MARK_NONE || (entry->row && scene_is_at_fault(scene, entry->row->id)))
            extend(&box, shown_block_get_entry_box(&shown, entry));
    }
    return box;
}

gboolean scene_get_change_bounds(Scene *scene, cairo_rectangle_t *all, cairo_rectangle_t *main)
{
    LayoutBox whole = {0};
    LayoutBox first = {0};

    for (guint i = 0; i < scene->change->blocks->len; i++) {
        LayoutBox box = bound_marks(scene, changed_block(scene, i)->id);
        if (box.width > 0)
            extend(&whole, box);
        first = first.width > 0 ? first : box;
    }
    if (whole.width == 0 && scene->change->signature.mark != MARK_NONE)
        whole = first = scene->run->signature;
    if (all)
        *all = box_to_rectangle(whole);
    if (main)
        *main = box_to_rectangle(first);
    return whole.width > 0;
}

PhistepId scene_get_focus_block(const Scene *scene)
{
    guint entry = g_array_index(scene->run->headers, guint, 0);

    for (guint i = 0; i < scene->change->blocks->len; i++) {
        if (pair_is_on_side(&changed_block(scene, i)->label, scene->viewpoint.side))
            return changed_block(scene, i)->id;
    }
    return entry == CFG_NONE ? 0 : run_block(scene->run, entry)->id;
}
