#include "scene/scene-private.h"

#include "scene/arrange/phases.h"

#include <math.h>

/* Stands in for the value of a row whose behaviour is undefined. */
#define SCENE_UNDEFINED "UB"

static const BlockDiff *changed_block(const Scene *scene, guint number)
{
    return scene->diff->blocks->pdata[number];
}

/* A block is also edited when an operand gives way to a value of the same name. */
static gboolean has_mark(const Diff *diff, const BlockDiff *block)
{
    for (guint i = 0; i <= block->rows->len; i++) {
        const RowDiff *pair = i ? &g_array_index(block->rows, RowDiff, i - 1) : &block->label;
        if (pair->mark != MARK_NONE || (pair->new_row && (diff_get_mark(diff, pair) != MARK_NONE ||
                                                          pair->new_row->id == diff->fault)))
            return TRUE;
    }
    return FALSE;
}

/* FALSE if there is none to touch. */
static gboolean touch_blocks(Scene *scene, gboolean needs_mark)
{
    gboolean any = FALSE;

    for (guint i = 0; i < scene->diff->blocks->len; i++) {
        guint index = plan_find_block(scene->plan, changed_block(scene, i)->id);
        if (needs_mark && !has_mark(scene->diff, changed_block(scene, i)))
            continue;
        any = TRUE;
        if (plan_get_box(scene->plan, index))
            scene->touched[plan_block(scene->plan, index)->node] = TRUE;
    }
    return any;
}

Scene *scene_new(ScenePlan *plan, guint step, DiffSide side)
{
    Scene *scene = g_new0(Scene, 1);

    /* With `near`, the plan has room only for the fault that was known when it was made. */
    const PhistepFault *fault =
        plan->near ? plan->fault : phistep_trace_get_fault(plan->spelling.trace);

    scene->plan = scene_plan_ref(plan);
    scene->diff = plan_new_diff(plan, CLAMP(step, plan->first, plan->last), fault);
    scene->viewpoint = plan_get_viewpoint(plan, scene->diff, side);
    scene->views = g_new0(View *, plan->blocks->len + 1);
    scene->viewed = g_new0(guint8, plan->blocks->len + 1);
    scene->drawn = g_new0(GBytes *, plan->blocks->len + plan->edges->len + 1);
    scene->touched = g_new0(guint8, plan->layout.n_nodes + 1);
    if (!touch_blocks(scene, TRUE))
        touch_blocks(scene, FALSE);
    scene->loops =
        plan_ref_loops(plan, side == DIFF_SIDE_BEFORE ? scene->diff->from : scene->diff->to);
    return scene;
}

void scene_free(Scene *scene)
{
    for (guint i = 0; i < scene->plan->blocks->len; i++)
        g_clear_pointer(&scene->views[i], view_free);
    for (guint i = 0; i < scene->plan->blocks->len + scene->plan->edges->len; i++)
        g_clear_pointer(&scene->drawn[i], g_bytes_unref);
    g_free(scene->drawn);
    g_free(scene->views);
    g_clear_pointer(&scene->trail, trail_free);
    g_free(scene->viewed);
    g_free(scene->touched);
    g_clear_pointer(&scene->signature.listing, listing_free);
    loops_unref(scene->loops);
    diff_free(scene->diff);
    scene_plan_unref(scene->plan);
    g_free(scene);
}

void scene_set_walk(Scene *scene, Walk *walk, guint moment)
{
    g_clear_pointer(&scene->trail, trail_free);
    scene->trail = walk ? trail_new(walk, moment) : NULL;
    scene->walk = walk;
    scene->moment = moment;
}

guint scene_count_value_columns(const Walk *walk)
{
    enum { FEWEST = 6, MOST = 28 };
    guint widest = walk ? walk->widest_value : 0;

    return CLAMP(widest, FEWEST, MOST);
}

const char *scene_get_value(const Scene *scene, PhistepId row)
{
    TrailRow walked = trail_get_row(scene->trail, row);

    return walked.mark == MARK_UNDEFINED ? SCENE_UNDEFINED : walked.value;
}

static gboolean is_untouched(const Scene *scene, const Scene *previous, guint block)
{
    guint node = plan_block(scene->plan, block)->node;
    PhistepId id = plan_block(scene->plan, block)->id;

    return node != CFG_NONE && !scene->touched[node] && !previous->touched[node] &&
           !diff_get_block(scene->diff, id) && !diff_get_block(previous->diff, id);
}

static void inherit_drawn(Scene *scene, Scene *previous)
{
    guint n_blocks = scene->plan->blocks->len;

    for (guint i = 0; i < n_blocks + scene->plan->edges->len; i++) {
        if (!previous->drawn[i] || scene->drawn[i])
            continue;
        const PlanEdge *edge = i < n_blocks ? NULL : plan_edge(scene->plan, i - n_blocks);
        if (is_untouched(scene, previous, edge ? edge->from : i) &&
            (!edge || is_untouched(scene, previous, edge->to)))
            scene->drawn[i] = g_steal_pointer(&previous->drawn[i]);
    }
}

void scene_inherit(Scene *scene, Scene *previous)
{
    const Diff *diff = scene->diff;
    const Diff *other = previous->diff;

    if (scene->plan != previous->plan || (diff->from != other->to && diff->to != other->from))
        return;
    if (scene->loops == previous->loops && diff->fault == other->fault)
        inherit_drawn(scene, previous);
    for (guint i = 0; i < scene->plan->blocks->len; i++) {
        PhistepId id = plan_block(scene->plan, i)->id;
        if (!previous->views[i] || scene->viewed[i] || diff_get_block(diff, id) ||
            diff_get_block(other, id))
            continue;
        scene->views[i] = g_steal_pointer(&previous->views[i]);
        scene->viewed[i] = TRUE;
        previous->viewed[i] = FALSE;
    }
}

static const View *get_view(Scene *scene, guint index)
{
    if (!scene->viewed[index])
        scene->views[index] = view_new(&scene->viewpoint, plan_block(scene->plan, index)->id);
    scene->viewed[index] = TRUE;
    return scene->views[index];
}

static gboolean is_folded(const ScenePlan *plan, const PlanBlock *block)
{
    return plan->layout.nodes[block->node].group != block->group;
}

static LayoutBox measure_block(const ScenePlan *plan, const PlanBlock *block, const View *view)
{
    LayoutBox box = plan->layout.nodes[block->node].box;

    if (!is_folded(plan, block))
        box.height = view_get_height(view);
    return box;
}

gboolean scene_show_block(Scene *scene, guint index, ShownBlock *shown)
{
    const PlanBlock *block = index == CFG_NONE ? NULL : plan_block(scene->plan, index);
    if (!block || block->node == CFG_NONE || (is_folded(scene->plan, block) && !block->n_folded))
        return FALSE;

    const View *view = get_view(scene, index);
    if (view)
        *shown = (ShownBlock){block, view, measure_block(scene->plan, block, view),
                              scene->loops->blocks[index].header == index};
    return view != NULL;
}

gboolean scene_show_block_in(Scene *scene, guint index, LayoutBox area, ShownBlock *shown)
{
    const LayoutBox *box = plan_get_box(scene->plan, index);
    return box && boxes_meet(box, &area) && scene_show_block(scene, index, shown);
}

static const Exit *find_exit(const View *view, PhistepId target)
{
    for (guint i = 0; view && i < view->exits->len; i++) {
        if (g_array_index(view->exits, Exit, i).target == target)
            return &g_array_index(view->exits, Exit, i);
    }
    return NULL;
}

const PhistepEdit *scene_find_lowered_phi(const Scene *scene)
{
    const PhistepStep *step = scene->diff->step;
    const PhistepEdit *last = step && step->n_edits > 1 ? &step->edits[step->n_edits - 1] : NULL;

    /* Insertions come first, and erasures last. */
    return last && !last->new_row && last->old_row->dialect != 0 &&
                   last->old_row->flags & PHISTEP_ROW_PHI && !step->edits[0].old_row
               ? last
               : NULL;
}

static gboolean show_route(Scene *scene, const PlanEdge *edge, const LayoutEdge *route,
                           ShownEdge *shown)
{
    const ScenePlan *plan = scene->plan;
    const PlanBlock *from = plan_block(plan, edge->from);
    const View *source = get_view(scene, edge->from);
    const Exit *exit = find_exit(source, plan_block(plan, edge->to)->id);
    const View *target = exit ? get_view(scene, edge->to) : NULL;
    if (!target)
        return FALSE;

    const PhistepEdit *lowered = target->has_phi ? NULL : scene_find_lowered_phi(scene);
    gboolean has_inputs =
        target->has_phi || (lowered && lowered->from.parent->id == target->label->id);
    *shown = (ShownEdge){edge, route,      route->points[0],
                         NULL, exit->mark, has_inputs ? edge->ink : INK_EDGE};
    if (from->node != CFG_NONE) {
        LayoutBox box = measure_block(plan, from, source);
        shown->start.y = box.y + box.height;
        shown->label = is_folded(plan, from) ? NULL : exit->label;
    }
    return TRUE;
}

gboolean scene_show_edge(Scene *scene, guint index, ShownEdge *shown)
{
    const PlanEdge *edge = plan_edge(scene->plan, index);

    return edge->route != CFG_NONE &&
           show_route(scene, edge, &scene->plan->layout.edges[edge->route], shown);
}

gboolean scene_show_stub(Scene *scene, guint index, GStringChunk *labels, ShownEdge *shown)
{
    const PlanStub *stub = &g_array_index(scene->plan->stubs, PlanStub, index);
    guint n_edges = 0, marks = 0;

    for (guint i = 0; i < stub->edges->len; i++) {
        if (show_route(scene, plan_edge(scene->plan, g_array_index(stub->edges, guint, i)),
                       &stub->route, shown)) {
            n_edges++;
            marks |= 1U << shown->mark;
        }
    }
    if (n_edges == 0)
        return FALSE;

    const View *far_end = get_view(scene, stub->leaves ? shown->edge->to : shown->edge->from);
    g_autofree char *label =
        stub_dup_label(&scene->viewpoint, stub->leaves, far_end, shown->label, n_edges);
    shown->label = g_string_chunk_insert(labels, label);
    shown->mark = marks == 1U << shown->mark ? shown->mark : MARK_NONE;
    shown->ink = n_edges == 1 ? shown->ink : INK_EDGE;
    shown->is_stub = TRUE;
    return TRUE;
}

Entry *scene_show_signature(Scene *scene, LayoutBox *box)
{
    const RowDiff *pair = &scene->diff->signature;
    gboolean old = scene->viewpoint.side == DIFF_SIDE_BEFORE || !pair->new_row;

    *box = scene->plan->signature;
    if (pair->mark == MARK_NONE)
        box->x -= (GUTTER_WIDTH - BLOCK_PADDING) / 2.0;
    scene->signature =
        (Entry){old ? pair->old_row : pair->new_row, *pair, pair->mark,
                .listing = scene->signature.listing, .n_lines = scene->plan->signature_lines};
    return row_diff_is_on_side(pair, scene->viewpoint.side) &&
                   plan_shows(scene->plan, scene->plan->function)
               ? &scene->signature
               : NULL;
}

/* A long edge misses most of its bounding box, so each of its segments is tested too. */
gboolean plan_edge_meets(const ScenePlan *plan, const PlanEdge *edge, const LayoutBox *area,
                         double wider)
{
    if (edge->route == CFG_NONE || !boxes_meet(&edge->bounds, area))
        return FALSE;

    const LayoutEdge *route = &plan->layout.edges[edge->route];
    for (guint i = 1; i < route->n_points; i++) {
        LayoutPoint a = route->points[i - 1];
        LayoutPoint b = route->points[i];
        if (i == 1)
            a.y = plan->layout.nodes[route->from].box.y;
        LayoutBox stretch = {fmin(a.x, b.x), fmin(a.y, b.y), fabs(a.x - b.x) + wider,
                             fabs(a.y - b.y)};
        if (boxes_meet(&stretch, area))
            return TRUE;
    }
    return FALSE;
}

Ink shown_edge_get_ink(const ShownEdge *shown, Ink plain)
{
    return shown->mark == MARK_DELETED || (shown->mark != MARK_NONE && plain == INK_EDGE)
               ? ink_of_mark(shown->mark)
               : plain;
}

guint scene_count_taken(const Scene *scene, const ShownEdge *shown)
{
    return trail_count_edge(scene->trail, plan_block(scene->plan, shown->edge->from)->id,
                            plan_block(scene->plan, shown->edge->to)->id);
}

gboolean scene_is_at_fault(const Scene *scene, PhistepId id)
{
    return id == scene->diff->fault && scene->viewpoint.side != DIFF_SIDE_BEFORE;
}

Entry *shown_block_get_entry(const ShownBlock *shown, guint index)
{
    guint n_entries = shown->block->n_folded ? 0 : shown->view->entries->len;
    return index < n_entries ? &g_array_index(shown->view->entries, Entry, index) : NULL;
}

guint scene_list_marks(Scene *scene)
{
    guint marks = 1 << scene->diff->signature.mark | trail_list_marks(scene->trail);
    ShownBlock shown;
    const Entry *entry;

    for (guint i = 0; i < scene->diff->blocks->len; i++) {
        PhistepId id = changed_block(scene, i)->id;
        if (!scene_show_block(scene, plan_find_block(scene->plan, id), &shown))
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

cairo_rectangle_t scene_get_bounds(const Scene *scene)
{
    return scene->plan->bounds;
}

double scene_get_entry_x(const Scene *scene)
{
    const Layout *layout = &scene->plan->layout;
    guint entry = layout->groups[0].head;
    const LayoutBox *box = entry == CFG_NONE ? &layout->groups[0].box : &layout->nodes[entry].box;

    return round(box->x + box->width / 2);
}

gboolean scene_is_of_plan(const Scene *scene, const ScenePlan *plan)
{
    return scene->plan == plan;
}

/* Of no width if nothing in the block is marked. */
static LayoutBox bound_marks(Scene *scene, PhistepId id)
{
    guint index = plan_find_block(scene->plan, id);
    const PlanBlock *block = index == CFG_NONE ? NULL : plan_block(scene->plan, index);
    LayoutBox box = {0};
    ShownBlock shown;
    const Entry *entry;

    if (block && block->node != CFG_NONE && is_folded(scene->plan, block))
        return scene->plan->layout.nodes[block->node].box;
    if (!scene_show_block(scene, index, &shown))
        return box;
    if (shown.view->mark != MARK_NONE || scene_is_at_fault(scene, id))
        box = (LayoutBox){shown.box.x, shown.box.y, shown.box.width, TITLE_HEIGHT};
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (entry->mark != MARK_NONE || (entry->row && scene_is_at_fault(scene, entry->row->id)))
            layout_box_extend(&box, shown_block_get_entry_box(&shown, entry));
    }
    return box;
}

gboolean scene_get_change_bounds(Scene *scene, cairo_rectangle_t *all, cairo_rectangle_t *main)
{
    LayoutBox whole = {0};
    LayoutBox first = {0};

    for (guint i = 0; i < scene->diff->blocks->len; i++) {
        LayoutBox box = bound_marks(scene, changed_block(scene, i)->id);
        if (box.width > 0)
            layout_box_extend(&whole, box);
        first = first.width > 0 ? first : box;
    }
    if (whole.width == 0 && scene->diff->signature.mark != MARK_NONE)
        whole = first = scene->plan->signature;
    if (all)
        *all = box_to_rectangle(whole);
    if (main)
        *main = box_to_rectangle(first);
    return whole.width > 0;
}

gboolean scene_get_walk_bounds(Scene *scene, cairo_rectangle_t *bounds)
{
    LayoutBox box = {0};
    ShownBlock shown;
    const Entry *entry;

    for (guint i = 0; box.width == 0 && i < scene->plan->blocks->len; i++) {
        if (!trail_has_block(scene->trail, plan_block(scene->plan, i)->id) ||
            !scene_show_block(scene, i, &shown))
            continue;
        for (guint j = 0; (entry = shown_block_get_entry(&shown, j)); j++) {
            if (entry->row && trail_get_row(scene->trail, entry->row->id).is_current)
                layout_box_extend(&box, shown_block_get_entry_box(&shown, entry));
        }
    }
    *bounds = box_to_rectangle(box);
    return box.width > 0;
}

/* The block if it is deleted, else an end of a move in it, where `visible` misses that. */
static gboolean find_far_end(const ShownBlock *shown, const LayoutBox *visible, LayoutBox *box)
{
    const Entry *entry;

    *box = shown->box;
    if (shown->view->mark == MARK_DELETED)
        return !boxes_meet(box, visible);
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (entry->mark != MARK_MOVED_AWAY && entry->mark != MARK_MOVED_HERE)
            continue;
        *box = shown_block_get_entry_box(shown, entry);
        if (!boxes_meet(&(LayoutBox){box->x + box->width / 4, box->y + LINE_HEIGHT / 2.0}, visible))
            return TRUE;
        if (entry->pair.peer->id != shown->block->id)
            break;
    }
    return FALSE;
}

gboolean scene_find_far_change(Scene *scene, const cairo_rectangle_t *visible,
                               cairo_rectangle_t *area)
{
    LayoutBox seen = {visible->x, visible->y, visible->width, visible->height}, box;
    ShownBlock shown;

    for (guint i = 0; scene->diff->step && i < scene->diff->blocks->len; i++) {
        if (scene_show_block(scene, plan_find_block(scene->plan, changed_block(scene, i)->id),
                             &shown) &&
            find_far_end(&shown, &seen, &box)) {
            *area = box_to_rectangle(box);
            return TRUE;
        }
    }
    return FALSE;
}

SceneSides scene_plan_find_blank_sides(ScenePlan *plan, guint step, double max_gap)
{
    g_autoptr(Diff) diff = plan_new_diff(plan, step, NULL);
    SceneSides blank = 0;
    double whole = 0;

    for (guint i = 0; i < plan->layout.n_nodes; i++)
        whole += plan->layout.nodes[i].box.height;
    for (DiffSide side = DIFF_SIDE_BEFORE; side <= DIFF_SIDE_AFTER; side++) {
        guint n_missing = 0;
        double gap = 0;
        for (guint i = 0; i < diff->blocks->len; i++) {
            const BlockDiff *block = diff->blocks->pdata[i];
            const LayoutBox *box = plan_get_box(plan, plan_find_block(plan, block->id));
            if (box && !row_diff_is_on_side(&block->label, side)) {
                n_missing++;
                gap += box->height;
            }
        }
        if (2 * n_missing > plan->layout.n_nodes || gap > fmin(whole / 2, max_gap))
            blank |= 1U << side;
    }
    return blank;
}

PhistepId scene_get_focus_block(const Scene *scene)
{
    guint entry = g_array_index(scene->plan->headers, guint, 0);

    for (guint i = 0; i < scene->diff->blocks->len; i++) {
        if (row_diff_is_on_side(&changed_block(scene, i)->label, scene->viewpoint.side))
            return changed_block(scene, i)->id;
    }
    return entry == CFG_NONE ? 0 : plan_block(scene->plan, entry)->id;
}
