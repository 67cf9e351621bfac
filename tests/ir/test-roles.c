/* What the reader of LLVM IR makes of recorded rows. */
#include "../picture/traces.h"
#include "ir/cfg.h"
#include "ir/names.h"

static const char module[] =
    "define i32 @f(i32 %n, ptr %p) personality ptr @f {\n"
    "entry:\n"
    "  %c = icmp eq i32 %n, 0\n"
    "  br i1 %c, label %pick, label %jump\n"
    "pick:\n"
    "  switch i32 %n, label %jump [ i32 -7, label %call ]\n"
    "jump:\n"
    "  %t = phi ptr [ blockaddress(@f, %pick), %pick ], [ %p, %entry ]\n"
    "  indirectbr ptr blockaddress(@f, %call), [ label %call ]\n"
    "call:\n"
    "  %v = tail call i32 @f(i32 %n, ptr nonnull %p)\n"
    "  %r = invoke i32 @f(i32 %v, ptr %p) to label %out unwind label %pad\n"
    "pad:\n"
    "  %e = landingpad i8 cleanup\n"
    "  br label %out\n"
    "out:\n"
    "  ret i32 0\n"
    "}\n";

/* By IrRole. A detail's letter is in upper case. */
static const char letters[] = ".opktcxgdusim";

static void describe_row(const PhistepRow *row, GString *out)
{
    g_autoptr(GArray) tokens = ir_tokenize(row);
    guint length;
    const char *opcode = ir_get_opcode(row, &length);

    g_string_append_printf(out, "%.*s ", (int)length, opcode);
    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        char letter = letters[token->role];
        g_string_append_c(out, token->detail ? g_ascii_toupper(letter) : letter);
    }
    for (IrOperand successor = {row}; ir_next_successor(&successor);) {
        g_autofree char *label = ir_dup_edge_label(&successor);
        g_string_append_printf(out, " %s:%.*s", label ?: "", (int)successor.length, successor.text);
    }
    g_string_append_c(out, '\n');
}

static void test_roles(void)
{
    g_autoptr(PhistepTrace) trace = record_text(module, NULL);
    PhistepId function = phistep_trace_find_function(trace, "f", NULL);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(GString) out = g_string_new(NULL);

    for (const PhistepNode *node = phistep_state_lookup(state, function); node;
         node = ir_next_node(node)) {
        if (node->row->level == PHISTEP_LEVEL_INSTRUCTION)
            describe_row(node->row, out);
    }
    g_assert_cmpstr(out->str, ==,
                    "icmp d.optu.c\n"
                    "br otu.ts.ts true:%pick false:%jump\n"
                    "switch otu.ts.tx.ts. default:%jump -7:%call\n"
                    "phi d.ot.k.g.m..i...u.i.\n"
                    "indirectbr otk.g.m...ts. :%call\n"
                    "call d.ootg.tu.tKu.\n"
                    "invoke d.otg.tu.tu.ktskts :%out unwind:%pad\n"
                    "landingpad d.otk\n"
                    "br ots :%out\n"
                    "ret otc\n");

    g_autoptr(GArray) violations = phistep_state_check(state, function);
    g_assert_cmpuint(violations->len, ==, 0);
}

static void test_names(void)
{
    static const char quoted[] = "%\"a \\CE\\B1\\22\\\\\"";
    g_autofree char *bare = ir_dup_bare_name(quoted, strlen(quoted));
    g_autofree char *readable = ir_dup_readable_name(quoted, strlen(quoted));

    g_assert_cmpstr(bare, ==, "a α\"\\");
    g_assert_cmpstr(readable, ==, "%\"a α\\22\\\\\"");
    g_assert_true(ir_name_equals(quoted, strlen(quoted), bare));
    g_assert_true(ir_name_equals(quoted, strlen(quoted), quoted));
    g_assert_false(ir_name_equals("%ab", 3, "a"));

    g_autofree char *defined = ir_dup_defined_function("define %\"T@\" @\"\\CE\\B1 b\"(ptr %p) {");
    g_assert_cmpstr(defined, ==, "α b");
    g_assert_null(ir_dup_defined_function("declare void @f()"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roles/rows", test_roles);
    g_test_add_func("/roles/names", test_names);
    return g_test_run();
}
