/* A second dialect is one more reader, and the scene draws it unchanged. This toy has registers
 * with many definitions, and blocks that fall through and need no terminator:
 *
 *     exits %loop, next %done      the block's successors; it falls through to the one after "next"
 *     $n <- dec $n
 *     jnz $n, %loop
 */
#include "ir/dialect.h"
#include "scene/export/export.h"
#include "scene/navigate/findings.h"
#include "trace/encoder.h"
#include "trace/request.h"

/* ---- The reader ---- */

static const char *find_opcode(const PhistepRow *row)
{
    const char *arrow = strstr(row->text, "<- ");
    return arrow ? arrow + 3 : row->text;
}

static gboolean may_branch(const PhistepRow *row)
{
    return g_str_has_prefix(row->text, "exits ");
}

static IrRole classify_ref(const PhistepRow *row, const PhistepRef *ref)
{
    if (ref->kind == PHISTEP_REF_BLOCK)
        return may_branch(row) ? IR_ROLE_SUCCESSOR : IR_ROLE_MENTION;
    return row->text + ref->start < find_opcode(row) ? IR_ROLE_DEFINITION : IR_ROLE_USE;
}

static void classify_tokens(const PhistepRow *row, IrToken *tokens, guint n_tokens)
{
    for (IrToken *token = tokens; token < tokens + n_tokens; token++) {
        if (token->text == find_opcode(row) && !token->id)
            token->role = IR_ROLE_OPCODE;
    }
}

static char *dup_edge_label(const IrOperand *successor)
{
    return g_strdup(g_str_has_prefix(successor->text - 5, "next ") ? "falls" : NULL);
}

const IrDialect *ir_get_dialect(const PhistepRow *row)
{
    static const IrDialect toy = {FALSE,        find_opcode,     may_branch,
                                  classify_ref, classify_tokens, dup_edge_label};
    return &toy;
}

/* ---- A trace in it ---- */

enum { FUNCTION = 1, TOP, LOOP, DONE, REGISTER, FIRST_ROW };
enum { SET = FIRST_ROW + 1, LOOP_EXITS, DEC, JNZ, OUT, RESET, LAST_OUT };

static const char *const names[] = {
    [TOP] = "%top", [LOOP] = "%loop", [DONE] = "%done", [REGISTER] = "$n"};

static PhistepRow read_row(PhistepId id, const char *text, PhistepRef *refs)
{
    PhistepRow row = {text, refs, .id = id};

    for (const char *at = text; *at; at++) {
        for (PhistepId named = TOP; named <= REGISTER; named++) {
            if (g_str_has_prefix(at, names[named]))
                refs[row.n_refs++] =
                    (PhistepRef){named, at - text, strlen(names[named]),
                                 named == REGISTER ? PHISTEP_REF_VALUE : PHISTEP_REF_BLOCK};
        }
    }
    return row;
}

/* Its one step takes the back edge away. */
static PhistepTrace *make_trace(void)
{
    static const char *const bodies[][4] = {
        {"exits next %loop", "$n <- set 3"},
        {"exits %loop, next %done", "$n <- dec $n", "jnz $n, %loop"},
        {"out $n", "$n <- set 0", "out $n"},
    };
    PhistepRow header = {"fn @count",
                         .id = FUNCTION,
                         .name_start = 3,
                         .name_length = 6,
                         .level = PHISTEP_LEVEL_FUNCTION,
                         .flags = PHISTEP_ROW_DEFINITION};
    g_autoptr(Encoder) encoder = encoder_new(-1);
    g_autoptr(GBytes) nothing = g_bytes_new("", 1);
    g_autoptr(GVariant) request = request_pack(&(PhistepRequest){.contents = nothing});
    PhistepId id = FIRST_ROW;
    PhistepRef refs[2];

    encode_preamble(encoder);
    encode_header(encoder, request, "", "");
    encode_insert(encoder, &header, 0, 0, PHISTEP_ROLE_NONE);
    for (PhistepId block = TOP; block <= DONE; block++) {
        PhistepRow label = {names[block], .id = block, .name_length = strlen(names[block]),
                            .level = PHISTEP_LEVEL_BLOCK};
        encode_insert(encoder, &label, FUNCTION, block > TOP ? block - 1 : 0, PHISTEP_ROLE_NONE);
        for (guint i = 0; bodies[block - TOP][i]; i++, id++) {
            PhistepRow row = read_row(id, bodies[block - TOP][i], refs);
            encode_insert(encoder, &row, block, i > 0 ? id - 1 : 0, PHISTEP_ROLE_NONE);
        }
    }
    encode_step(encoder, &(EncodedStep){0});

    PhistepRow exits = read_row(LOOP_EXITS, "exits next %done", refs);
    encode_pass(encoder, &(EncodedPass){"unloop", FUNCTION});
    encode_change(encoder, &exits);
    encode_erase(encoder, JNZ);
    encode_step(encoder, &(EncodedStep){FUNCTION, "unloop"});
    encode_end(encoder);

    g_autoptr(GBytes) contents = encoder_steal_bytes(encoder);
    g_autoptr(GError) error = NULL;
    PhistepTrace *trace =
        phistep_run(&(PhistepRequest){.contents = contents}, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return trace;
}

/* ---- Tests ---- */

static void assert_export(guint from, guint to, ExportFormat format, const char *pattern)
{
    g_autoptr(PhistepTrace) trace = make_trace();
    g_autoptr(GBytes) bytes =
        export_to_bytes(&(ExportRequest){trace, FUNCTION, from, to}, format, NULL, NULL);
    const char *text = g_bytes_get_data(bytes, NULL);

    if (!g_regex_match_simple(pattern, text, 0, 0))
        g_test_fail_printf("%s is not in %s", pattern, text);
}

static void test_picture(void)
{
    assert_export(0, 0, EXPORT_FORMAT_JSON, "\"from\":\"top\",\"to\":\"loop\",\"label\":\"falls\"");
    assert_export(0, 0, EXPORT_FORMAT_JSON, "\"from\":\"loop\",\"to\":\"loop\",\"points\"");
    assert_export(0, 0, EXPORT_FORMAT_SVG, "class=\"loop\"");
    assert_export(0, 0, EXPORT_FORMAT_SVG, "bold[^>]*> *dec");
    assert_export(0, 1, EXPORT_FORMAT_JSON,
                  "\"from\":\"loop\",\"to\":\"loop\",\"mark\":\"deleted\"");
}

static void test_register(void)
{
    static const IrLiveRange expected[] = {
        {1, SET, 0}, {2, 0, DEC}, {2, DEC, 0}, {3, 0, OUT}, {3, RESET, LAST_OUT},
    };
    g_autoptr(PhistepTrace) trace = make_trace();
    g_autoptr(PhistepState) state = phistep_state_new(trace, FUNCTION);
    g_autoptr(SceneFindings) findings = scene_findings_new(
        trace, FUNCTION, state, &(SceneQuestion){0, REGISTER, .overlays = SCENE_OVERLAY_LIVE});
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, FUNCTION, 0, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, 0, DIFF_SIDE_BOTH);

    g_assert_cmpstr(findings->name, ==, "$n");
    g_assert_cmpuint(findings->uses->len, ==, 4);
    g_assert_cmpmem(findings->live_ranges->data, findings->live_ranges->len * sizeof *expected,
                    expected, sizeof expected);
    g_assert_true(scene_findings_is_live_on(findings, (SceneEdge){LOOP, DONE}));
    g_assert_cmpuint(scene_find_definition(scene, REGISTER).row, ==, SET);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dialect/picture", test_picture);
    g_test_add_func("/dialect/register", test_register);
    return g_test_run();
}
