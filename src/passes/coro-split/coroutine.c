#include "passes/coro-split/coroutine.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static void crossing_free(gpointer crossing)
{
    g_ptr_array_unref(((Crossing *)crossing)->uses);
    g_free(crossing);
}

Coroutine *coroutine_new(LLVMValueRef function)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    Coroutine *coroutine = g_new(Coroutine, 1);

    *coroutine = (Coroutine){
        .function = function,
        .context = LLVMGetModuleContext(module),
        .target = LLVMGetModuleDataLayout(module),
        .exits = g_hash_table_new(NULL, NULL),
        .suspends = g_ptr_array_new_with_free_func(g_free),
        .suspend_in = g_hash_table_new(NULL, NULL),
        .transfers = g_ptr_array_new(),
        .crossings = g_ptr_array_new_with_free_func(crossing_free),
        .crossing_of = g_hash_table_new(NULL, NULL),
        .frame_locals = g_ptr_array_new(),
        .entry_values = g_ptr_array_new(),
        .fields = g_array_new(FALSE, FALSE, sizeof(Field)),
    };
    coroutine_survey(coroutine);
    return coroutine;
}

void coroutine_free(Coroutine *coroutine)
{
    flow_free(coroutine->flow);
    g_hash_table_unref(coroutine->exits);
    g_ptr_array_unref(coroutine->suspends);
    g_hash_table_unref(coroutine->suspend_in);
    g_ptr_array_unref(coroutine->transfers);
    g_ptr_array_unref(coroutine->crossings);
    g_hash_table_unref(coroutine->crossing_of);
    g_ptr_array_unref(coroutine->frame_locals);
    g_ptr_array_unref(coroutine->entry_values);
    g_array_unref(coroutine->fields);
    g_free(coroutine);
}

void coroutine_survey(Coroutine *coroutine)
{
    g_clear_pointer(&coroutine->flow, flow_free);
    coroutine->flow = flow_new(coroutine->function);

    g_autoptr(GPtrArray) ends = list_calls(coroutine->flow, "coro.end");
    g_hash_table_remove_all(coroutine->exits);
    for (guint i = ends->len; i-- > 0;) {
        LLVMValueRef end = ends->pdata[i];
        if (!end_unwinds(end) || end_funclet(end))
            g_hash_table_insert(coroutine->exits, LLVMGetInstructionParent(end), end);
    }
}

/* ---- Intrinsics and attributes ---- */

unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

bool is_intrinsic(LLVMValueRef value, const char *name)
{
    if (!LLVMIsACallInst(value) && !LLVMIsAInvokeInst(value))
        return false;

    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(value));
    unsigned id = callee ? LLVMGetIntrinsicID(callee) : 0;
    if (id == 0)
        return false;

    g_autofree char *full_name = g_strconcat("llvm.", name, NULL);
    return id == LLVMLookupIntrinsicID(full_name, strlen(full_name));
}

bool is_lifetime_marker(LLVMValueRef value)
{
    return is_intrinsic(value, "lifetime.start") || is_intrinsic(value, "lifetime.end");
}

bool end_unwinds(LLVMValueRef end)
{
    return !LLVMIsNull(LLVMGetOperand(end, 1));
}

LLVMValueRef end_funclet(LLVMValueRef end)
{
    /* Operand bundles stand between the arguments and the callee. */
    for (int i = LLVMGetNumArgOperands(end); i < LLVMGetNumOperands(end); i++)
        if (LLVMIsACleanupPadInst(LLVMGetOperand(end, i)))
            return LLVMGetOperand(end, i);
    return NULL;
}

GPtrArray *list_instructions(const Flow *flow)
{
    GPtrArray *instructions = g_ptr_array_new();

    for (guint node = 0; node < flow->n_blocks; node++) {
        if (!flow_reaches(flow, flow->blocks[node]))
            continue;
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(flow->blocks[node]); instruction;
             instruction = LLVMGetNextInstruction(instruction))
            g_ptr_array_add(instructions, instruction);
    }
    return instructions;
}

GPtrArray *list_calls(const Flow *flow, const char *name)
{
    g_autoptr(GPtrArray) instructions = list_instructions(flow);
    GPtrArray *calls = g_ptr_array_new();

    for (guint i = 0; i < instructions->len; i++)
        if (is_intrinsic(instructions->pdata[i], name))
            g_ptr_array_add(calls, instructions->pdata[i]);
    return calls;
}

GPtrArray *list_values(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = list_instructions(coroutine->flow);
    GPtrArray *values = g_ptr_array_new();

    for (guint i = 0; i < LLVMCountParams(coroutine->function); i++)
        g_ptr_array_add(values, LLVMGetParam(coroutine->function, i));
    for (guint i = 0; i < instructions->len; i++)
        if (LLVMGetFirstUse(instructions->pdata[i]))
            g_ptr_array_add(values, instructions->pdata[i]);
    return values;
}

/* ---- Places ---- */

LLVMBasicBlockRef use_block(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, ir_use_index(use))
                                : LLVMGetInstructionParent(user);
}

LLVMValueRef use_place(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(use_block(use)) : user;
}

bool has_frame(const Coroutine *coroutine, LLVMValueRef instruction)
{
    LLVMBasicBlockRef begin_block = LLVMGetInstructionParent(coroutine->begin);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);

    return block == begin_block ? ir_precedes(coroutine->begin, instruction)
                                : flow_dominates(coroutine->flow, begin_block, block);
}

bool runs_when_resumed(const Coroutine *coroutine, LLVMValueRef instruction)
{
    LLVMValueRef end = g_hash_table_lookup(coroutine->exits, LLVMGetInstructionParent(instruction));
    return !end || ir_precedes(instruction, end);
}

/* Whether a condition asks if this is the ramp, or the opposite, and has `value` once resumed. */
static bool is_known_when_resumed(LLVMValueRef condition, bool value)
{
    if (LLVMGetInstructionOpcode(condition) == LLVMXor &&
        LLVMGetOperand(condition, 1) == LLVMConstAllOnes(LLVMTypeOf(condition)))
        return is_known_when_resumed(LLVMGetOperand(condition, 0), !value);
    return is_intrinsic(condition, value ? "coro.end" : "coro.is_in_ramp");
}

bool leaves_when_resumed(const Coroutine *coroutine, LLVMBasicBlockRef block, guint successor)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    const Suspend *suspend = g_hash_table_lookup(coroutine->suspend_in, block);

    if (!runs_when_resumed(coroutine, terminator))
        return false;
    if (suspend)
        return successor == suspend_successor(suspend, WAY_PAUSE) ||
               suspend_on_edge(coroutine, block, successor);
    if (LLVMIsABranchInst(terminator) && LLVMIsConditional(terminator))
        return !is_known_when_resumed(LLVMGetCondition(terminator), successor != 0);
    return true;
}

guint suspend_successor(const Suspend *suspend, Way way)
{
    return ir_switch_successor(LLVMGetNextInstruction(suspend->call),
                               LLVMConstInt(LLVMTypeOf(suspend->call), (gint64)way, true));
}

const Suspend *suspend_on_edge(const Coroutine *coroutine, LLVMBasicBlockRef block, guint successor)
{
    const Suspend *suspend = g_hash_table_lookup(coroutine->suspend_in, block);

    if (!suspend || successor == suspend_successor(suspend, WAY_DESTROY))
        return suspend;
    return !suspend->final && successor == suspend_successor(suspend, WAY_RESUME) ? suspend : NULL;
}

/* ---- Memory ---- */

bool is_local(LLVMValueRef value)
{
    return LLVMIsAAllocaInst(value) || ir_byval_type(value);
}

LLVMTypeRef local_type(LLVMValueRef local)
{
    if (LLVMIsAArgument(local))
        return ir_byval_type(local);

    guint64 count = LLVMConstIntGetZExtValue(LLVMGetOperand(local, 0));
    LLVMTypeRef type = LLVMGetAllocatedType(local);
    return count == 1 ? type : LLVMArrayType2(type, count);
}

bool derives_address(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMGetElementPtr:
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMFreeze:
    case LLVMSelect:
    case LLVMPHI:
        return true;
    default:
        return false;
    }
}

/* ---- Building ---- */

InsertionPoint after_begin(const Coroutine *coroutine)
{
    InsertionPoint point = insertion_after_definition(coroutine->begin, AFTER_ALL_PHIS);
    point.phrase = N_("after llvm.coro.begin, where the frame first exists");
    return point;
}

void answer_intrinsic(LLVMValueRef call, const char *rule, LLVMValueRef answer, const char *why)
{
    const char *name = say(call);

    LLVMReplaceAllUsesWith(call, answer);
    LLVMInstructionEraseFromParent(call);
    narrate(&(Narration){
        .rule = rule,
        .summary = N_("Replace {0} with {1}"),
        .why = why,
        .words = {name, say(answer)},
    });
}

void answer_end(LLVMValueRef end, bool in_ramp)
{
    if (!LLVMGetFirstUse(end))
        return;

    LLVMValueRef answer = LLVMConstInt(LLVMTypeOf(end), !in_ramp, false);
    LLVMReplaceAllUsesWith(end, answer);
    narrate(&(Narration){
        .rule = "in-ramp",
        .summary = N_("Replace {0} with {1}"),
        .why = N_("llvm.coro.end returns false in the ramp, and true in the other functions."),
        .words = {say(end), say(answer)},
    });
}

IrBuilder *reopen_block(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    IrBuilder *builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(terminator)));

    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(terminator));
    LLVMInstructionEraseFromParent(terminator);
    LLVMPositionBuilderAtEnd(builder, block);
    return builder;
}

LLVMTypeRef part_type(const Coroutine *coroutine)
{
    LLVMTypeRef frame = LLVMTypeOf(coroutine->begin);
    return LLVMFunctionType(LLVMVoidTypeInContext(coroutine->context), &frame, 1, false);
}
