/* Dominance, liveness, uses and searching, against answers worked out by hand. */
#include "traces.h"

#include "scene/draw/paint.h"

#define ALL_OVERLAYS (SCENE_OVERLAY_DOMINATORS | SCENE_OVERLAY_FRONTIER | SCENE_OVERLAY_LIVE)

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    PhistepState *state;
    SceneFindings *findings;
} Asked;

static void asked_clear(Asked *asked)
{
    scene_findings_free(asked->findings);
    phistep_state_free(asked->state);
    phistep_trace_unref(asked->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asked, asked_clear)

static Asked ask(const char *function, const char *subject, const char *sought)
{
    Asked asked = {record_shapes(NULL)};
    SceneQuestion question = {.overlays = ALL_OVERLAYS, .sought = sought};

    asked.function = phistep_trace_find_function(asked.trace, function, NULL);
    asked.state = phistep_state_new(asked.trace, asked.function);
    if (subject) {
        g_autoptr(GArray) ids = phistep_trace_find_values(asked.trace, asked.function, subject);
        question.subject = g_array_index(ids, PhistepId, 0);
    }
    asked.findings = scene_findings_new(asked.trace, asked.function, asked.state, &question);
    return asked;
}

static void assert_blocks(const Asked *asked, SceneBlockFlags flag, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (const PhistepNode *block =
             phistep_state_lookup(asked->state, asked->function)->first_child;
         block; block = block->next) {
        if (scene_findings_get_block(asked->findings, block->row->id).flags & flag)
            g_string_append_printf(names, " %s", block->row->text + 1);
    }
    g_assert_cmpstr(names->str + (names->len > 0), ==, expected);
}

static gboolean is_live_on(const Asked *asked, const char *from, const char *to)
{
    return scene_findings_is_live_on(asked->findings,
                                     (SceneEdge){find_id(asked->trace, asked->function, from),
                                                 find_id(asked->trace, asked->function, to)});
}

static void test_dominance(void)
{
    g_auto(Asked) loop = ask("grid", "weight", NULL);
    assert_blocks(&loop, SCENE_BLOCK_ITSELF, "cell");
    assert_blocks(&loop, SCENE_BLOCK_DOMINATES, "entry row");
    assert_blocks(&loop, SCENE_BLOCK_IMMEDIATE, "row");
    assert_blocks(&loop, SCENE_BLOCK_DOMINATED, "cell.end row.end give.up exit");
    assert_blocks(&loop, SCENE_BLOCK_FRONTIER, "row cell");

    g_auto(Asked) irreducible = ask("tangle", "left", NULL);
    assert_blocks(&irreducible, SCENE_BLOCK_FRONTIER, "right out");

    g_auto(Asked) dead = ask("tangle", "dead", NULL);
    g_assert_false(dead.findings->is_reachable);
    assert_blocks(&dead, SCENE_BLOCK_DOMINATES | SCENE_BLOCK_FRONTIER, "");
}

static void test_liveness(void)
{
    g_auto(Asked) through = ask("grid", "y", NULL);
    assert_blocks(&through, SCENE_BLOCK_LIVE_IN, "cell cell.end row.end");
    assert_blocks(&through, SCENE_BLOCK_LIVE_OUT, "row cell cell.end");
    g_assert_false(is_live_on(&through, "cell", "give.up"));

    g_auto(Asked) input = ask("grid", "x.next", NULL);
    assert_blocks(&input, SCENE_BLOCK_LIVE_IN, "");
    assert_blocks(&input, SCENE_BLOCK_LIVE_OUT, "cell.end");
    g_assert_true(is_live_on(&input, "cell.end", "cell"));
    g_assert_false(is_live_on(&input, "cell.end", "row.end"));
    g_assert_false(is_live_on(&input, "row", "cell"));

    g_auto(Asked) argument = ask("pick", "slot", NULL);
    assert_blocks(&argument, SCENE_BLOCK_LIVE_IN, "entry cached");
    assert_blocks(&argument, SCENE_BLOCK_ITSELF, "entry");
}

static void test_search(void)
{
    static const char guarded[] = "_ZN6shapes7guardedEi";

    g_auto(Asked) shown = ask(guarded, NULL, "RISKY(int)(i32 %n)");
    assert_blocks(&shown, SCENE_BLOCK_MATCHES, "entry");

    g_auto(Asked) hidden = ask(guarded, NULL, "noundef");
    assert_blocks(&hidden, SCENE_BLOCK_MATCHES, "entry");

    g_auto(Asked) label = ask(guarded, NULL, "caught");
    g_assert_cmpuint(label.findings->matches->len, ==, 2);
}

/* Paints the location with everything that can be said of it. */
static void show_location(Scene *scene, const SceneHit *hit, const SceneFindings *findings)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 40, 40);
    cairo_t *cr = cairo_create(surface);
    g_autofree char *words = scene_describe(scene, hit->location);

    g_assert_true(g_utf8_validate(words, -1, NULL));
    cairo_translate(cr, -hit->bounds.x, -hit->bounds.y);
    scene_paint(scene, cr,
                &(SceneStyle){.selected = {hit->value, hit->edge}, .findings = findings});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void walk_step(PhistepTrace *trace, PhistepId function, PhistepState *state, guint step)
{
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, step, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, step, DIFF_SIDE_BOTH);
    cairo_rectangle_t all = scene_get_bounds(scene);
    g_autoptr(GArray) rows = scene_list_rows(scene, &all, G_MAXUINT);
    SceneLocation location = {0, function};
    SceneHit hit;

    for (guint i = 0; i < rows->len; i++) {
        const SceneHit *row = &g_array_index(rows, SceneHit, i);
        location = scene_move(scene, location, SCENE_UNIT_ROW, TRUE);
        g_assert_cmpmem(&location, sizeof location, &row->location, sizeof location);
        g_assert_true(
            scene_visit(scene, scene_move(scene, location, SCENE_UNIT_OPERAND, TRUE), &hit));

        SceneQuestion question = {step, hit.value, .overlays = ALL_OVERLAYS, "%"};
        g_autoptr(SceneFindings) findings = scene_findings_new(trace, function, state, &question);
        show_location(scene, &hit, findings);
    }
}

/* The keys reach each row once, also where a rewrite is half done. */
static void test_walk(void)
{
    g_autoptr(PhistepTrace) trace =
        record_shapes("mem2reg,loop-mssa(licm),simplifycfg,instcombine");
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);

    for (guint i = 0; i < functions->len; i++) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        g_autoptr(PhistepState) state = phistep_state_new(trace, function);
        for (guint step = 0; step <= phistep_trace_count_steps(trace, function); step++)
            walk_step(trace, function, state, step);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/findings/dominance", test_dominance);
    g_test_add_func("/findings/liveness", test_liveness);
    g_test_add_func("/findings/search", test_search);
    g_test_add_func("/findings/walk", test_walk);
    return g_test_run();
}
