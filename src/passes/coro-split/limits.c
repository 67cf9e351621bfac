/* Finds a coroutine's intrinsics, and everything that rules out splitting it. Nothing is changed
 * here, and nothing is declined later: a coroutine is split whole or left as it was. */
#include "passes/coro-split/phases.h"

/* In `why`, {1} is the culprit. Always returns false. */
static bool decline(const Coroutine *coroutine, const char *rule, LLVMValueRef culprit,
                    const char *why)
{
    narrate(&(Narration){
        .rule = rule,
        .summary = N_("Leave {0} unsplit"),
        .why = why,
        .words = {say(coroutine->function), culprit ? say(culprit) : NULL},
        .subjects = &culprit,
        .n_subjects = LLVMIsAInstruction(culprit) ? 1 : 0,
        .function = coroutine->function,
    });
    return false;
}

/* An inlined ramp brings the llvm.coro.id of a coroutine that is split already. */
static bool is_unsplit_id(LLVMValueRef value)
{
    if (!is_intrinsic(value, "coro.id"))
        return false;

    LLVMValueRef parts = LLVMIsAGlobalVariable(LLVMGetOperand(value, ID_PARTS_OPERAND));
    return !parts || LLVMGetTypeKind(LLVMGlobalGetValueType(parts)) != LLVMArrayTypeKind;
}

static bool is_of_other_lowering(LLVMValueRef value)
{
    return is_intrinsic(value, "coro.id.retcon") || is_intrinsic(value, "coro.id.retcon.once") ||
           is_intrinsic(value, "coro.id.async") || is_intrinsic(value, "coro.suspend.retcon") ||
           is_intrinsic(value, "coro.suspend.async") ||
           is_intrinsic(value, "coro.begin.custom.abi");
}

static bool find_begin(Coroutine *coroutine, const GPtrArray *instructions)
{
    bool marked = LLVMGetEnumAttributeAtIndex(coroutine->function, LLVMAttributeFunctionIndex,
                                              attribute_kind("presplitcoroutine"));

    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef instruction = instructions->pdata[i];

        if (is_of_other_lowering(instruction))
            return decline(coroutine, "decline-lowering", instruction,
                           N_("{0} is a retcon, async or custom coroutine. This pass explains only "
                              "switch lowering, which C++ uses. Run LLVM's coro-split instead."));
        if (!is_intrinsic(instruction, "coro.begin") ||
            !is_unsplit_id(LLVMGetOperand(instruction, 0)))
            continue;
        if (!marked)
            return decline(coroutine, "decline-unmarked", instruction,
                           N_("{0} calls llvm.coro.begin but lacks the attribute "
                              "presplitcoroutine, which marks a coroutine that is yet to be "
                              "split. LLVM's coro-split skips it too."));
        if (coroutine->begin)
            return decline(coroutine, "decline-shape", instruction,
                           N_("A coroutine has one frame, but {1} begins a second."));
        coroutine->begin = instruction;
        coroutine->id = LLVMGetOperand(instruction, 0);
    }
    if (marked && !coroutine->begin)
        return decline(coroutine, "decline-shape", NULL,
                       N_("{0} is marked presplitcoroutine, but never reaches an llvm.coro.begin "
                          "of its own. It has no frame."));
    return marked;
}

static bool find_promise(Coroutine *coroutine)
{
    LLVMValueRef promise =
        ir_strip_pointer_casts(LLVMGetOperand(coroutine->id, ID_PROMISE_OPERAND));

    coroutine->promise = LLVMIsAAllocaInst(promise);
    if (coroutine->promise || LLVMIsNull(promise))
        return true;
    return decline(coroutine, "decline-shape", promise,
                   N_("The promise must be an alloca, so that it can move into the frame. "
                      "{1} is not one."));
}

static bool find_suspends(Coroutine *coroutine)
{
    g_autoptr(GPtrArray) calls = list_calls(coroutine->flow, "coro.suspend");

    for (guint i = 0; i < calls->len; i++) {
        LLVMValueRef call = calls->pdata[i];
        LLVMValueRef save = LLVMIsAInstruction(LLVMGetOperand(call, 0));

        if (!has_frame(coroutine, save ? save : call))
            return decline(coroutine, "decline-shape", call,
                           N_("The suspend point {1} can be reached without passing "
                              "llvm.coro.begin, when there is no frame to save anything in."));
        if (save && (!is_intrinsic(save, "coro.save") || LLVMGetNextUse(LLVMGetFirstUse(save))))
            return decline(coroutine, "decline-shape", call,
                           N_("The suspend point {1} needs an llvm.coro.save of its own, where "
                              "its resume index can be stored."));

        Suspend suspend = {call, i, .final = !LLVMIsNull(LLVMGetOperand(call, 1))};
        g_ptr_array_add(coroutine->suspends, g_memdup2(&suspend, sizeof suspend));
    }
    return true;
}

static bool is_sized_at_run_time(LLVMValueRef instruction)
{
    if (!LLVMIsAAllocaInst(instruction))
        return is_intrinsic(instruction, "coro.alloca.alloc");
    return !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)) ||
           !ir_type_has_fixed_size(LLVMGetAllocatedType(instruction));
}

static bool uses_swift_error(LLVMValueRef instruction)
{
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (ir_is_swift_error(LLVMGetOperand(instruction, i)))
            return true;
    return false;
}

static bool is_tied_to_its_function(LLVMValueRef instruction)
{
    return LLVMIsAIndirectBrInst(instruction) || LLVMIsACallBrInst(instruction) ||
           ir_is_musttail_or_deoptimize(instruction) || is_intrinsic(instruction, "va_start") ||
           is_intrinsic(instruction, "localescape") || uses_swift_error(instruction);
}

/* Nothing may stand above a pad, so there is no room for the reload. */
static bool is_pad_that_needs_reload(LLVMValueRef instruction)
{
    if (!LLVMIsAFuncletPadInst(instruction))
        return false;
    for (guint i = 0; i < LLVMGetNumArgOperands(instruction); i++) {
        LLVMValueRef argument = LLVMGetArgOperand(instruction, i);
        if (!LLVMIsAConstant(argument) && !LLVMIsAAllocaInst(argument))
            return true;
    }
    return false;
}

static bool check_instruction(const Coroutine *coroutine, LLVMValueRef instruction)
{
    if (is_sized_at_run_time(instruction))
        return decline(coroutine, "decline-dynamic-alloca", instruction,
                       N_("The size of {1} is known only at run time, and a frame has a fixed "
                          "layout."));
    if (is_tied_to_its_function(instruction))
        return decline(coroutine, "decline-instruction", instruction,
                       N_("The marked instruction depends on the labels, the signature or the "
                          "registers of {0}, so it cannot be copied into another function. Try "
                          "LLVM's coro-split."));
    if (is_pad_that_needs_reload(instruction))
        return decline(coroutine, "decline-instruction", instruction,
                       N_("The exception pad {1} takes a value that might need a reload, and "
                          "only PHIs may stand above a pad."));
    return true;
}

GPtrArray *list_early_addresses(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = values_in_flow_order(coroutine->function);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    GPtrArray *addresses = g_ptr_array_new();

    for (guint n = 0; n < instructions->len; n++) {
        LLVMValueRef user = instructions->pdata[n];
        if (!derives_address(user) || has_frame(coroutine, user))
            continue;
        for (int i = 0; i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef base = LLVMGetOperand(user, i);
            if ((is_local(base) || g_hash_table_contains(found, base)) &&
                g_hash_table_add(found, user))
                g_ptr_array_add(addresses, user);
        }
    }
    return addresses;
}

static bool check_early_addresses(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) addresses = list_early_addresses(coroutine);
    LLVMBasicBlockRef begin_block = LLVMGetInstructionParent(coroutine->begin);

    for (guint i = 0; i < addresses->len; i++) {
        LLVMValueRef phi = LLVMIsAPHINode(addresses->pdata[i]);
        if (phi && flow_dominates(coroutine->flow, LLVMGetInstructionParent(phi), begin_block))
            return decline(coroutine, "decline-early-address", phi,
                           N_("{1} chooses between addresses on the stack before the frame exists. "
                              "It could not be pointed at the frame afterwards."));
    }
    return true;
}

/* The blocks that can run after a suspend point. */
static GHashTable *find_resumed_blocks(const Coroutine *coroutine)
{
    GHashTable *resumed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) work = g_ptr_array_new();

    for (guint i = 0; i < coroutine->suspends->len; i++) {
        const Suspend *suspend = coroutine->suspends->pdata[i];
        g_ptr_array_add(work, LLVMGetInstructionParent(suspend->call));
    }
    for (guint next = 0; next < work->len; next++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(work->pdata[next]);
        for (guint i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (leaves_when_resumed(coroutine, work->pdata[next], i) &&
                g_hash_table_add(resumed, LLVMGetSuccessor(terminator, i)))
                g_ptr_array_add(work, LLVMGetSuccessor(terminator, i));
    }
    return resumed;
}

/* A path around llvm.coro.begin, as for a failed allocation, may join the coroutine's own. From
 * there on there may be no frame, so nothing can be reloaded. */
static bool check_frameless_paths(const Coroutine *coroutine)
{
    g_autoptr(GHashTable) resumed = find_resumed_blocks(coroutine);
    g_autoptr(GPtrArray) values = list_values(coroutine);
    g_autoptr(GPtrArray) ends = list_calls(coroutine->flow, "coro.end");

    if (g_hash_table_contains(resumed, LLVMGetInstructionParent(coroutine->begin)))
        return decline(coroutine, "decline-shape", coroutine->begin,
                       N_("A coroutine has one frame, but {1} can run again after a suspend "
                          "point."));

    for (guint i = 0; i < ends->len; i++) {
        LLVMValueRef end = ends->pdata[i];
        if (end_unwinds(end) && !has_frame(coroutine, end) &&
            g_hash_table_contains(resumed, LLVMGetInstructionParent(end)))
            return decline(coroutine, "decline-frameless-use", end,
                           N_("An exception can reach this llvm.coro.end both after a suspend "
                              "point and without llvm.coro.begin. One path must mark the frame as "
                              "done, and the other has no frame."));
    }
    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];
        if (value == coroutine->id ||
            (LLVMIsAInstruction(value) &&
             g_hash_table_contains(resumed, LLVMGetInstructionParent(value))))
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
            if (g_hash_table_contains(resumed, use_block(use)) &&
                runs_when_resumed(coroutine, use_place(use)) &&
                !has_frame(coroutine, use_place(use)))
                return decline(coroutine, "decline-frameless-use", value,
                               N_("{1} is used in a block that is reached both after a suspend "
                                  "point and without llvm.coro.begin. One path needs a reload, "
                                  "and the other has no frame."));
    }
    return true;
}

static bool check_crossings(const Coroutine *coroutine)
{
    LLVMValueRef value = find_unstorable_crossing(coroutine);

    return !value ||
           decline(coroutine, "decline-unstorable", value,
                   N_("{1} is live across a suspend point, but its type has no fixed size in "
                      "memory, so it cannot be spilled."));
}

bool accept_coroutine(Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = list_instructions(coroutine->flow);

    if (!find_begin(coroutine, instructions) || !find_promise(coroutine) ||
        !find_suspends(coroutine))
        return false;
    for (guint i = 0; i < instructions->len; i++)
        if (!check_instruction(coroutine, instructions->pdata[i]))
            return false;
    return check_early_addresses(coroutine) && check_frameless_paths(coroutine) &&
           check_crossings(coroutine);
}
