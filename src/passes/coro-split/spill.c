/* Spills and reloads. A value is stored in its field once, where it is defined, and loaded in each
 * block that uses it after a suspend point. */
#include "passes/common/edges.h"
#include "passes/coro-split/phases.h"

/* Returns a point in the block, which no longer ends in a catchswitch. */
static InsertionPoint make_room_above_catchswitch(LLVMBasicBlockRef block)
{
    LLVMValueRef catchswitch = LLVMGetBasicBlockTerminator(block);
    g_autofree char *name = value_derive_name(LLVMBasicBlockAsValue(block), "switch");
    LLVMBasicBlockRef rest = ir_split_block(catchswitch, name);
    g_autoptr(IrBuilder) builder = reopen_block(block);
    LLVMValueRef pad =
        LLVMBuildCleanupPad(builder, LLVMGetOperand(catchswitch, 0), NULL, 0, "room");

    LLVMBuildCleanupRet(builder, pad, rest);
    narrate(&(Narration){
        .rule = "split-catchswitch",
        .summary = N_("Make room in {0}"),
        .why = N_("A block with a catchswitch may hold nothing else but PHIs. The catchswitch "
                  "moves to {1}, and the exception first passes a cleanuppad, where code may go."),
        .words = {say_block(block), say_block(rest)},
    });
    return insertion_at_block_start(block);
}

static InsertionPoint split_normal_edge(LLVMValueRef invoke)
{
    const char *target = say_block(LLVMGetNormalDest(invoke));
    LLVMBasicBlockRef block = edge_split(LLVMGetInstructionParent(invoke), 0);
    InsertionPoint point = insertion_after_definition(invoke, AFTER_ALL_PHIS);

    narrate(&(Narration){
        .rule = "split-invoke-edge",
        .summary = N_("Split the normal edge of {0}"),
        .why = N_("An invoke ends its block, and {0} exists only on the edge to {1}. The new block "
                  "{2} gives its spill a place that no other path runs through."),
        .words = {say(invoke), target, say_block(block)},
    });
    return point;
}

typedef struct {
    InsertionPoint point;
    const char *rule;
    const char *why; /* {0} is the value */
} SpillSite;

static SpillSite choose_spill_site(const Coroutine *coroutine, const Crossing *crossing,
                                   PhiPolicy policy)
{
    LLVMValueRef value = crossing->value;

    if (LLVMIsAArgument(value))
        return (SpillSite){after_begin(coroutine), "spill-argument",
                           N_("{0} is an argument, so it is there from the start. The frame is "
                              "not: the store waits for llvm.coro.begin.")};
    if (crossing->early)
        return (SpillSite){after_begin(coroutine), "spill-early",
                           N_("{0} is defined before the frame exists, so the store waits for "
                              "llvm.coro.begin.")};
    if (LLVMIsAInvokeInst(value))
        return (SpillSite){split_normal_edge(value), "spill-invoke",
                           N_("{0} is the result of an invoke. It is stored on the normal edge, "
                              "since there is no result if the call throws.")};

    /* The bug, and its fix: nothing but a PHI may stand between two PHIs. */
    InsertionPoint point = insertion_after_definition(value, policy);

    if (!LLVMIsAPHINode(value))
        return (SpillSite){point, "spill-value",
                           N_("{0} is stored as soon as it is defined. The field is then up to "
                              "date at whichever suspend point comes next.")};
    if (policy == STRAIGHT_AFTER_PHI)
        return (SpillSite){point, "spill-phi",
                           N_("{0} is a PHI, but before the fix it is treated like any other "
                              "value: the store goes straight after it, even if another PHI or an "
                              "exception pad follows.")};
    if (point.state == INSERTION_IMPOSSIBLE)
        point = make_room_above_catchswitch(LLVMGetInstructionParent(value));
    return (SpillSite){point, "spill-phi",
                       N_("{0} is a PHI, and PHIs stay together at the top of their block. The "
                          "store goes after the last of them, and after any exception pad.")};
}

static void spill(const Coroutine *coroutine, guint field, PhiPolicy policy)
{
    const Crossing *crossing = frame_field(coroutine, field)->crossing;
    SpillSite site = choose_spill_site(coroutine, crossing, policy);
    g_autoptr(IrBuilder) builder = insertion_builder(site.point, crossing->value);
    g_autofree char *name = value_derive_name(crossing->value, "spill.addr");

    build_field_store(coroutine, builder, field, crossing->value, name);
    narrate(&(Narration){
        .rule = site.rule,
        .summary = N_("Spill {0} to field {1}"),
        .why = site.why,
        .point = site.point.phrase,
        .words = {say(crossing->value), say_number(field)},
        .role = NARRATION_ROLE_SPILL,
        .subjects = &crossing->value,
        .n_subjects = LLVMIsAInstruction(crossing->value) ? 1 : 0,
        .field_number = field + 1,
    });
}

/* At the top of the block, so that it comes before the block can free the frame or hand it to
 * another thread. The uses are all in one block. */
static void reload(const Coroutine *coroutine, guint field, LLVMUseRef const *uses, guint n_uses)
{
    LLVMValueRef value = frame_field(coroutine, field)->layout.value;
    LLVMBasicBlockRef block = use_block(uses[0]);
    LLVMValueRef user = LLVMGetUser(uses[0]);
    InsertionPoint point = insertion_at_block_start(block);

    if (point.state == INSERTION_IMPOSSIBLE)
        point = make_room_above_catchswitch(block);

    g_autoptr(IrBuilder) builder = insertion_builder(point, user);
    g_autofree char *address_name = value_derive_name(value, "reload.addr");
    g_autofree char *name = value_derive_name(value, "reload");
    LLVMValueRef address =
        build_field_address(coroutine, builder, coroutine->begin, field, address_name);
    LLVMValueRef load = LLVMBuildLoad2(builder, LLVMTypeOf(value), address, name);

    for (guint i = 0; i < n_uses; i++)
        ir_use_set(uses[i], load);
    narrate(&(Narration){
        .rule = LLVMIsAPHINode(user) ? "reload-for-phi" : "reload",
        .summary = N_("Reload {0} in {1}"),
        .why = LLVMIsAPHINode(user)
                   ? N_("The PHI {3} takes {0} after a suspend point. A PHI reads its input on the "
                        "edge, so the load from field {2} goes in the predecessor {1}, not above "
                        "the PHI.")
                   : N_("{1} can run after a suspend point, when {0} is only in field {2}. One "
                        "load serves all its uses in this block."),
        .point = point.phrase,
        .words = {say(value), say_block(block), say_number(field),
                  LLVMIsAPHINode(user) ? say(user) : NULL},
        .role = NARRATION_ROLE_RELOAD,
        .field_number = field + 1,
    });
}

static void reload_in_each_block(const Coroutine *coroutine, guint field)
{
    const GPtrArray *list = frame_field(coroutine, field)->crossing->uses;
    LLVMUseRef const *uses = (LLVMUseRef const *)list->pdata;

    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && use_block(uses[end]) == use_block(uses[first]))
            end++;
        reload(coroutine, field, uses + first, end - first);
    }
}

void spill_and_reload(Coroutine *coroutine, PhiPolicy policy)
{
    for (guint field = 0; field < coroutine->fields->len; field++) {
        if (frame_field(coroutine, field)->kind == FIELD_SPILL) {
            spill(coroutine, field, policy);
            reload_in_each_block(coroutine, field);
        }
    }
    coroutine_survey(coroutine);
}
