/* phistep_state_check(), on IR that breaks one rule at a time. */
#include "helpers.h"
#include "trace/encoder.h"
#include "trace/request.h"

#define INVOKE_INTO(label) "%r = invoke i32 @f(i1 %c) to label %" label " unwind label %pad\n"
#define PAD "pad: %e = landingpad i8 cleanup\n"

enum { VALID = -1 };

typedef struct {
    const char *name;
    const char *body;
    int rule;
    const char *row;     /* how the offending row begins */
    const char *message; /* a part of it */
    const char *pipeline;
} Case;

static const Case cases[] = {
    {"phis-first",
     "entry: br label %b\n"
     "b: %p = phi i32 [0, %entry]\n %x = add i32 %p, 1\n %q = phi i32 [1, %entry]\n ret i32 %x",
     PHISTEP_SSA_PHIS_FIRST, "%x =", "%x stands above the PHI %q"},
    {"pad-first",
     "entry: " INVOKE_INTO("ok") "ok: ret i32 %r\n"
                                 "pad: %x = add i32 1, 1\n %e = landingpad i8 cleanup\n ret i32 0",
     PHISTEP_SSA_PAD_FIRST, "%x =", "above an exception pad"},
    {"second-terminator", "entry: ret i32 0", PHISTEP_SSA_TERMINATOR, "ret i32 0",
     "below a terminator", "function(trigger-verifier-error)"},
    {"missing-phi-input",
     "entry: br i1 %c, label %a, label %b\n a: br label %b\n b: %p = phi i32 [0, %a]\n ret i32 %p",
     PHISTEP_SSA_PHI_INPUTS, "%p =", "no input for the edge from %entry"},
    {"missing-input-for-a-double-edge",
     "entry: br i1 %c, label %b, label %b\n b: %p = phi i32 [0, %entry]\n ret i32 %p",
     PHISTEP_SSA_PHI_INPUTS, "%p =", "no input for the edge from %entry"},
    {"extra-phi-input", "entry: br label %b\n b: %p = phi i32 [0, %entry], [1, %b]\n ret i32 %p",
     PHISTEP_SSA_PHI_INPUTS, "%p =", "an input from %b without such an edge"},
    {"use-above-definition", "entry: %x = add i32 %y, 1\n %y = add i32 1, 1\n ret i32 %x",
     PHISTEP_SSA_DOMINANCE, "%x =", "%x uses %y"},
    {"use-of-itself", "entry: %x = add i32 %x, 1\n ret i32 %x", PHISTEP_SSA_DOMINANCE,
     "%x =", "%x uses %x"},
    {"definition-on-one-path",
     "entry: br i1 %c, label %a, label %b\n a: %x = add i32 1, 1\n br label %b\n b: ret i32 %x",
     PHISTEP_SSA_DOMINANCE, "ret", "The ret in %b uses %x"},
    {"phi-input-from-the-wrong-path",
     "entry: br i1 %c, label %a, label %b\n a: %x = add i32 1, 1\n br label %b\n"
     "b: %p = phi i32 [%x, %entry], [0, %a]\n ret i32 %p",
     PHISTEP_SSA_DOMINANCE, "%p =", "%p uses %x"},
    {"invoke-result-after-unwinding",
     "entry: " INVOKE_INTO("ok") "ok: ret i32 0\n" PAD "ret i32 %r", PHISTEP_SSA_DOMINANCE,
     "ret i32 %r", "uses %r"},
    {"invoke-result-where-paths-join",
     "entry: " INVOKE_INTO("ok") "ok: ret i32 %r\n" PAD "br label %ok", PHISTEP_SSA_DOMINANCE,
     "ret i32 %r", "uses %r"},
    {"edge-to-entry", "entry: br label %b\n b: br label %entry", PHISTEP_SSA_ENTRY_NO_EDGE,
     "br label %entry", "entry block"},
    {"valid-loop",
     "entry: br label %b\n b: %p = phi i32 [0, %entry], [%q, %b]\n"
     "%q = phi i32 [1, %entry], [%p, %b]\n br label %b",
     VALID},
    {"valid-blockaddress-of-an-incoming-block",
     "entry: br label %b\n b: %p = phi ptr [blockaddress(@f, %b), %entry], [null, %b]\n"
     "%q = phi i8 [0, %entry], [1, %b]\n indirectbr ptr blockaddress(@f, %b), [label %b]",
     VALID},
    {"valid-unreachable-cycle", "entry: ret i32 0\n dead: %x = add i32 %x, 1\n br label %dead",
     VALID},
    {"valid-invoke-result-in-a-phi",
     "entry: " INVOKE_INTO("ok") "ok: %p = phi i32 [%r, %entry], [0, %pad]\n ret i32 %p\n" PAD
                                 "br label %ok",
     VALID},
};

static void test_case(gconstpointer data)
{
    const Case *test = data;
    char *text = g_strdup_printf("define i32 @f(i1 %%c) personality ptr @f {\n%s\n}", test->body);
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    g_autoptr(PhistepTrace) trace =
        must_run(&(PhistepRequest){.contents = contents, .pipeline = test->pipeline});
    PhistepId function = phistep_trace_find_function(trace, "f", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    const PhistepFault *fault = phistep_trace_get_fault(trace);

    phistep_state_seek(state, G_MAXUINT);

    g_autoptr(GArray) violations = phistep_state_check(state, function);
    g_assert_cmpuint(violations->len, ==, test->rule != VALID);
    g_assert_true(!fault == (test->rule == VALID)); /* LLVM's verifier agrees */
    if (test->rule == VALID)
        return;

    const PhistepViolation *found = &g_array_index(violations, PhistepViolation, 0);
    g_assert_cmpint(found->rule, ==, test->rule);
    g_assert_true(g_str_has_prefix(phistep_state_lookup(state, found->row)->row->text, test->row));
    g_assert_nonnull(strstr(found->message, test->message));
    g_assert_cmpuint(fault->row, ==, found->row);
    g_assert_cmpstr(fault->message, ==, found->message);
}

/* LLVM's reader refuses IR that breaks some rules, though passes go through such states. So this
 * writes the trace itself: a function of one block, which holds `instructions`. With a `phi`, a
 * second block holds that and a return. The last of the instructions must be the one at fault. */
static void assert_only_violation(const PhistepRow *instructions, guint count,
                                  const PhistepRow *phi, PhistepSsaRule rule, const char *message)
{
    PhistepRow function = {"define void @f()", .id = 1, .level = PHISTEP_LEVEL_FUNCTION};
    PhistepRow block = {"%b", .id = 2, .name_length = 2, .level = PHISTEP_LEVEL_BLOCK};
    PhistepRow second = {"%x", .id = 4, .name_length = 2, .level = PHISTEP_LEVEL_BLOCK};
    PhistepRow ret = {"ret void", .id = 5, .flags = PHISTEP_ROW_TERMINATOR};
    g_autoptr(Encoder) encoder = encoder_new(-1);
    g_autoptr(GBytes) nothing = g_bytes_new("", 1);
    g_autoptr(GVariant) request = request_pack(&(PhistepRequest){.contents = nothing});

    encode_preamble(encoder);
    encode_header(encoder, request, "", "");
    encode_insert(encoder, &function, 0, 0, PHISTEP_ROLE_NONE);
    encode_insert(encoder, &block, function.id, 0, PHISTEP_ROLE_NONE);
    for (guint i = 0; i < count; i++)
        encode_insert(encoder, &instructions[i], block.id, i > 0 ? instructions[i - 1].id : 0,
                      PHISTEP_ROLE_NONE);
    if (phi) {
        encode_insert(encoder, &second, function.id, block.id, PHISTEP_ROLE_NONE);
        encode_insert(encoder, phi, second.id, 0, PHISTEP_ROLE_NONE);
        encode_insert(encoder, &ret, second.id, phi->id, PHISTEP_ROLE_NONE);
    }
    encode_step(encoder, &(EncodedStep){0});
    encode_end(encoder);

    g_autoptr(GBytes) contents = encoder_steal_bytes(encoder);
    g_autoptr(PhistepTrace) trace = must_run(&(PhistepRequest){.contents = contents});
    g_autoptr(PhistepState) state = phistep_state_new(trace, function.id);
    g_autoptr(GArray) violations = phistep_state_check(state, function.id);
    const PhistepViolation *found = (const PhistepViolation *)violations->data;

    g_assert_cmpuint(violations->len, ==, 1);
    g_assert_cmpint(found->rule, ==, rule);
    g_assert_cmpuint(found->row, ==, count > 0 ? instructions[count - 1].id : block.id);
    g_assert_nonnull(strstr(found->message, message));
}

static void test_undefined(void)
{
    PhistepRow ret = {"ret i32 %x", &(PhistepRef){4, 8, 2, PHISTEP_REF_VALUE}, 1, .id = 3,
                      .flags = PHISTEP_ROW_TERMINATOR};
    PhistepRow branch = {"br label %x", &(PhistepRef){4, 9, 2, PHISTEP_REF_BLOCK}, 1, .id = 3,
                         .flags = PHISTEP_ROW_TERMINATOR};

    assert_only_violation(&ret, 1, NULL, PHISTEP_SSA_DEFINED,
                          "uses %x, which is not in this function");
    assert_only_violation(&branch, 1, NULL, PHISTEP_SSA_DEFINED,
                          "uses %x, which is not in this function");
}

static void test_no_terminator(void)
{
    PhistepRow fence = {"fence seq_cst", .id = 3};

    assert_only_violation(&fence, 1, NULL, PHISTEP_SSA_TERMINATOR,
                          "%b does not end with a terminator");
    assert_only_violation(NULL, 0, NULL, PHISTEP_SSA_TERMINATOR,
                          "%b does not end with a terminator");
}

/* The first one's edge counts, and the PHI is not blamed for it or for a parallel one. */
static void test_two_terminators(void)
{
    static const char *const below = "stands below a terminator";
    PhistepRow phi = {"%p = phi i8 [ 0, %b ]",
                      &(PhistepRef){2, 17, 2, PHISTEP_REF_BLOCK},
                      1,
                      .id = 7,
                      .name_length = 2,
                      .flags = PHISTEP_ROW_PHI};
    PhistepRow rows[] = {
        {"br label %x", &(PhistepRef){4, 9, 2, PHISTEP_REF_BLOCK}, 1, .id = 3,
         .flags = PHISTEP_ROW_TERMINATOR},
        {"unreachable", .id = 6, .flags = PHISTEP_ROW_TERMINATOR},
    };

    assert_only_violation(rows, 2, &phi, PHISTEP_SSA_TERMINATOR, below);
    rows[1] = rows[0];
    rows[1].id = 6;
    assert_only_violation(rows, 2, &phi, PHISTEP_SSA_TERMINATOR, below);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/ssa-rules/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/ssa-rules/undefined", test_undefined);
    g_test_add_func("/ssa-rules/no-terminator", test_no_terminator);
    g_test_add_func("/ssa-rules/two-terminators", test_two_terminators);
    return g_test_run();
}
