/* Dominance, liveness, uses and searching, against answers worked out by hand. */
#include "traces.h"

#include "scene/findings.h"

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
    SceneQuestion question = {.overlays = SCENE_OVERLAY_DOMINATORS | SCENE_OVERLAY_FRONTIER |
                                          SCENE_OVERLAY_LIVE,
                              .sought = sought};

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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/findings/dominance", test_dominance);
    g_test_add_func("/findings/liveness", test_liveness);
    g_test_add_func("/findings/search", test_search);
    return g_test_run();
}
