/* Scenes of real traces. Given FILE and PIPELINE, checks every step of that instead. */
#include "geometry.h"
#include "room.h"
#include "traces.h"

#include "scene/draw/paint.h"
#include "scene/navigate/location.h"
#include "scene/scene-private.h"

/* The block fits its place, and its rows on that side are those of the replayed function. */
static void check_block(Scene *scene, const ShownBlock *shown, const PhistepNode *node)
{
    DiffSide side = scene->viewpoint.side == DIFF_SIDE_BEFORE ? DIFF_SIDE_BEFORE : DIFF_SIDE_AFTER;
    const PhistepNode *child = node ? node->first_child : NULL;

    g_assert_cmpfloat(shown->box.height, <=,
                      scene->plan->layout.nodes[shown->block->node].box.height);
    for (guint i = 0; i < shown->view->entries->len; i++) {
        Entry *entry = &g_array_index(shown->view->entries, Entry, i);
        g_assert_cmpfloat(view_measure_entry(&scene->viewpoint, entry), <=, shown->box.width);
        if (entry->row)
            g_assert_cmpuint(entry->listing->n_lines, ==, entry->n_lines);
        if (!entry->row || !row_diff_is_on_side(&entry->pair, side))
            continue;
        g_assert_nonnull(child);
        g_assert_cmpstr(entry->row->text, ==, child->row->text);
        child = child->next;
    }
    g_assert_null(child);
}

/* Only the blocks that this step or the one before has touched, unless `all`. */
static void check_scene(ScenePlan *plan, PhistepState *state, guint step, DiffSide side,
                        gboolean all)
{
    g_autoptr(Scene) scene = scene_new(plan, step, side);
    g_autoptr(Diff) earlier = plan_new_diff(plan, MAX(step, plan->first + 1) - 1, NULL);
    ShownBlock shown;

    phistep_state_seek(state, side == DIFF_SIDE_BEFORE ? scene->diff->from : step);
    for (guint i = 0; i < plan->blocks->len; i++) {
        PhistepId id = plan_block(plan, i)->id;
        if (!all && !diff_get_block(scene->diff, id) && !diff_get_block(earlier, id))
            continue;
        if (scene_show_block(scene, i, &shown))
            check_block(scene, &shown, phistep_state_lookup(state, id));
        else
            g_assert_null(phistep_state_lookup(state, id));
    }
}

static void check_step(ScenePlan *plan, PhistepState *state, guint step)
{
    for (DiffSide side = DIFF_SIDE_BOTH; side <= DIFF_SIDE_AFTER; side++)
        check_scene(plan, state, step, side, step == plan->first || step == plan->last);
}

static void check_function(PhistepTrace *trace, PhistepId function)
{
    guint n_steps = phistep_trace_count_steps(trace, function);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(ScenePlan) whole =
        scene_plan_new_range(trace, function, 0, n_steps, NULL, NULL, NULL);

    assert_sound_layout(&whole->layout);
    check_step(whole, state, n_steps);
    for (guint step = 0; n_steps > 0 && step <= n_steps;) {
        g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, step, NULL, NULL, NULL);
        g_assert_cmpuint(plan->first, ==, step);
        assert_sound_layout(&plan->layout);
        for (; scene_plan_covers(plan, step); step++)
            check_step(plan, state, step);
    }
}

static void check_trace(PhistepTrace *trace)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);

    for (guint i = 0; i < functions->len; i++)
        check_function(trace, g_array_index(functions, PhistepId, i));
}

static void test_every_step(gconstpointer pipeline)
{
    g_autoptr(PhistepTrace) trace = record_shapes(pipeline);

    g_assert_cmpuint(phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE), >, 0);
    check_trace(trace);
}

/* Such a block is measured by its edits alone. */
static void test_large_block(void)
{
    g_autoptr(GString) text = g_string_new("define void @f(ptr %p, <2 x i8> %v0) {\n");

    for (guint i = 0; i < 110; i++)
        g_string_append_printf(text,
                               "%%v%u = xor <2 x i8> %%v%u, splat (i8 %u)\n"
                               "store volatile <2 x i8> %%v%u, ptr %%p\n",
                               i + 1, i, i % 3, i + 1);
    g_string_append(text, "ret void\n}\n");

    g_autoptr(PhistepTrace) trace = record_text(text->str, "scalarizer,instcombine");
    g_assert_cmpuint(phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE), >, 100);
    check_trace(trace);
}

static void test_room(gconstpointer pipeline)
{
    g_autoptr(PhistepTrace) trace = record_shapes(pipeline);
    Room room = {g_array_new(FALSE, FALSE, sizeof(double))};

    room_measure(&room, trace, phistep_trace_find_function(trace, "grid", NULL), 1);
    g_assert_cmpfloat(room_get_ratio(&room, 0.5), <=, 1.2);
    g_assert_cmpfloat(room_get_ratio(&room, 1), <=, 1.6);
    g_assert_cmpuint(room.n_small_moving * 4, <=, room.n_small);
    g_assert_cmpuint(room.n_small_swapping, ==, 0);
    g_array_unref(room.ratios);
}

/* Stepping there, jumping there, and a figure of the whole range agree. */
static void test_same_however_reached(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes("O2");
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    g_autoptr(ScenePlan) stepped = scene_plan_new(trace, function, 0, NULL, NULL, NULL);

    while (stepped->last < phistep_trace_count_steps(trace, function)) {
        g_autoptr(ScenePlan) known = stepped;
        stepped = scene_plan_new_after(known, known->last + 1, NULL, NULL, NULL);

        guint step = stepped->last;
        g_autoptr(ScenePlan) jumped = scene_plan_new(trace, function, step, NULL, NULL, NULL);
        g_autoptr(ScenePlan) alone =
            scene_plan_new_range(trace, function, step, step, NULL, NULL, NULL);
        g_assert_cmpuint(jumped->first, ==, stepped->first);
        for (guint i = 0; i < stepped->layout.n_nodes; i++)
            g_assert_cmpmem(&jumped->layout.nodes[i].box, sizeof(LayoutBox),
                            &stepped->layout.nodes[i].box, sizeof(LayoutBox));
        for (guint i = 0; i < alone->edges->len; i++) {
            const PlanEdge *edge = plan_edge(alone, i);
            guint from = plan_find_block(stepped, plan_block(alone, edge->from)->id);
            guint to = plan_find_block(stepped, plan_block(alone, edge->to)->id);
            g_assert_cmpint(edge->ink, ==,
                            plan_edge(stepped, plan_find_edge(stepped, from, to))->ink);
        }
    }
}

static void check_inherited(Scene **previous, ScenePlan *plan, PhistepState *state, guint step)
{
    g_autoptr(Scene) old = *previous;
    ShownBlock shown;

    *previous = scene_new(plan, step, DIFF_SIDE_BOTH);
    scene_inherit(*previous, old);
    phistep_state_seek(state, step);
    for (guint i = 0; i < plan->blocks->len; i++) {
        if (scene_show_block(*previous, i, &shown))
            check_block(*previous, &shown, phistep_state_lookup(state, shown.block->id));
    }
}

static void test_inherit(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes("mem2reg,instcombine,early-cse");
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 0, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, 0, DIFF_SIDE_BOTH);

    for (guint step = 0; step <= plan->last; step++)
        check_inherited(&scene, plan, state, step);
    for (guint step = plan->last; step-- > 0;)
        check_inherited(&scene, plan, state, step);
    check_inherited(&scene, plan, state, plan->last);
}

/* Here the loop is gone by the plan's last step. */
static void test_loop_that_goes(void)
{
    g_autoptr(PhistepTrace) trace = record(
        g_test_get_filename(G_TEST_DIST, "passes/coro-split/phis.ll", NULL), "explain-coro-split");
    PhistepId function = phistep_trace_find_function(trace, "countdown", NULL);
    PhistepId header = find_id(trace, function, "loop");
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 7, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, 7, DIFF_SIDE_BOTH);
    guint index = plan_find_block(plan, header);

    g_assert_cmpuint(scene->loops->of_group[plan_block(plan, index)->group], ==, index);

    g_autoptr(ScenePlan) folded = scene_plan_new(
        trace, function, 7, &(SceneOptions){.folded = &header, .n_folded = 1}, NULL, NULL);
    g_assert_cmpuint(plan_block(folded, plan_find_block(folded, header))->n_folded, ==, 2);
}

/* This pass pulls an exit into both loops. Each step still has frames for them; the input has to do
 * without only where it shares its places with the result. */
static void test_loop_that_grows(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes("explain-structurizecfg");
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    guint n_steps = phistep_trace_count_steps(trace, function);
    g_autoptr(ScenePlan) whole =
        scene_plan_new_range(trace, function, 0, n_steps, NULL, NULL, NULL);
    g_autoptr(Scene) before = scene_new(whole, n_steps, DIFF_SIDE_BEFORE);
    const BlockLoops *blocks = before->loops->blocks;
    guint header = plan_find_block(whole, find_id(trace, function, "row"));

    g_assert_cmpuint(blocks[plan_find_block(whole, find_id(trace, function, "cell"))].stray, ==,
                     header);
    g_assert_cmpuint(blocks[plan_find_block(whole, find_id(trace, function, "give.up"))].stray, ==,
                     CFG_NONE);
    for (guint step = 0; step <= n_steps; step++) {
        g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, step, NULL, NULL, NULL);
        g_autoptr(Scene) scene = scene_new(plan, step, DIFF_SIDE_BOTH);
        g_assert_false(scene->loops->has_strays);
    }
}

static void test_hit(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes(NULL);
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 0, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, 0, DIFF_SIDE_BOTH);
    cairo_rectangle_t row;
    SceneHit hit;

    g_assert_true(scene_locate(scene, find_id(trace, function, "new"), &row));
    g_assert_true(scene_hit_test(
        scene, row.x + GUTTER_WIDTH + strlen("%new = add i32 %o") * COLUMN_WIDTH, row.y + 5, &hit));
    g_assert_cmpstr(hit.row->text, ==, "%new = add i32 %old, %weight");
    g_assert_cmpuint(hit.value, ==, find_id(trace, function, "old"));
    g_assert_cmpuint(hit.location.block, ==, find_id(trace, function, "cell.end"));
    g_assert_cmpuint(hit.loop, ==, find_id(trace, function, "cell"));
    g_assert_false(scene_hit_test(scene, 1, 1, &hit));
}

static void test_fold(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes(NULL);
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    PhistepId header = find_id(trace, function, "row");
    g_autoptr(ScenePlan) plan = scene_plan_new(
        trace, function, 0, &(SceneOptions){.folded = &header, .n_folded = 1}, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, 0, DIFF_SIDE_BOTH);
    cairo_rectangle_t box;
    SceneHit hit;

    assert_sound_layout(&plan->layout);
    g_assert_cmpuint(plan->layout.n_nodes, ==, 4);
    g_assert_cmpuint(plan->layout.n_edges, ==, 4);
    g_assert_false(scene_locate(scene, find_id(trace, function, "cell"), &box));
    g_assert_true(scene_locate(scene, header, &box));
    g_assert_true(scene_hit_test(scene, box.x + 1, box.y + 1, &hit));
    g_assert_cmpuint(hit.loop, ==, header);
}

/* Paints the part `clip` of the scene, or of its move from `previous`. */
static void paint(cairo_surface_t *surface, Scene *scene, Scene *previous, cairo_rectangle_t clip)
{
    cairo_t *cr = cairo_create(surface);

    cairo_rectangle(cr, clip.x, clip.y, clip.width, clip.height);
    cairo_clip(cr);
    scene_paint_background(cr, SCENE_THEME_LIGHT);
    if (previous)
        scene_paint_transition(scene, previous, 30, 30, 1, cr, &(SceneStyle){0});
    else
        scene_paint(scene, cr, &(SceneStyle){0});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
}

/* With a clip, antialiasing differs in a few pixels: fewer than one letter has. */
static void assert_alike(cairo_surface_t *a, cairo_surface_t *b)
{
    const guint8 *first = cairo_image_surface_get_data(a);
    const guint8 *second = cairo_image_surface_get_data(b);
    guint n_different = 0;

    for (int i = cairo_image_surface_get_stride(a) * cairo_image_surface_get_height(a); i-- > 0;)
        n_different += ABS(first[i] - second[i]) > 32;
    g_assert_cmpuint(n_different, <, 60);
}

static void test_paint(void)
{
    enum { TILE = 97 };
    g_autoptr(PhistepTrace) trace = record_shapes("mem2reg");
    PhistepId function = phistep_trace_find_function(trace, "grid", NULL);
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 1, NULL, NULL, NULL);
    g_autoptr(ScenePlan) other = scene_plan_new_range(trace, function, 0, 0, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, plan->last, DIFF_SIDE_BOTH);
    g_autoptr(Scene) previous = scene_new(other, 0, DIFF_SIDE_BOTH);
    cairo_rectangle_t all = scene_get_bounds(scene);
    cairo_surface_t *whole = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, all.width, all.height);
    cairo_surface_t *again = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, all.width, all.height);

    paint(whole, scene, NULL, all);
    for (int y = 0; y < all.height; y += TILE) {
        for (int x = 0; x < all.width; x += TILE)
            paint(again, scene, NULL, (cairo_rectangle_t){x, y, TILE, TILE});
    }
    assert_alike(whole, again);
    paint(again, scene, previous, all);
    assert_alike(whole, again);
    cairo_surface_destroy(again);
    cairo_surface_destroy(whole);
}

static void test_cancel(void)
{
    g_autoptr(PhistepTrace) trace = record_shapes(NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(scene_plan_new(trace, phistep_trace_find_function(trace, "grid", NULL), 0, NULL,
                                 cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (argc == 3) {
        g_autoptr(PhistepTrace) trace = record(argv[1], *argv[2] ? argv[2] : NULL);
        check_trace(trace);
        return 0;
    }
    g_test_add_data_func("/scene/every-step/O2", "O2", test_every_step);
    g_test_add_data_func("/scene/every-step/structurize", "explain-structurizecfg",
                         test_every_step);
    g_test_add_data_func("/scene/room/O2", "O2", test_room);
    g_test_add_data_func("/scene/room/mem2reg", "reg2mem,mem2reg,instcombine", test_room);
    g_test_add_func("/scene/same-however-reached", test_same_however_reached);
    g_test_add_func("/scene/loop-that-goes", test_loop_that_goes);
    g_test_add_func("/scene/loop-that-grows", test_loop_that_grows);
    g_test_add_func("/scene/large-block", test_large_block);
    g_test_add_func("/scene/inherit", test_inherit);
    g_test_add_func("/scene/hit", test_hit);
    g_test_add_func("/scene/fold", test_fold);
    g_test_add_func("/scene/paint", test_paint);
    g_test_add_func("/scene/cancel", test_cancel);
    return g_test_run();
}
