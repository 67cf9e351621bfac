/* The ramp is what callers call: it makes the frame and runs up to the first suspend point.
 * It keeps llvm.coro.id, .alloc, .begin and .free, for LLVM's coro-elide and coro-cleanup. */
#include "passes/coro-split/phases.h"

/* The llvm.coro.alloc that decided where the frame is; NULL if it is always on the heap. */
static LLVMValueRef find_alloc(const Coroutine *coroutine)
{
    LLVMBasicBlockRef begin_block = LLVMGetInstructionParent(coroutine->begin);

    for (LLVMUseRef use = LLVMGetFirstUse(coroutine->id); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (is_intrinsic(user, "coro.alloc") && !has_frame(coroutine, user) &&
            flow_dominates(coroutine->flow, LLVMGetInstructionParent(user), begin_block))
            return user;
    }
    return NULL;
}

static void store_parts(const Coroutine *coroutine, LLVMValueRef parts[N_PARTS])
{
    InsertionPoint point = after_begin(coroutine);
    g_autoptr(IrBuilder) builder = insertion_builder(point, coroutine->begin);
    LLVMValueRef on_heap = find_alloc(coroutine);
    LLVMValueRef destroy = parts[PART_DESTROY];

    build_field_store(coroutine, builder, RESUME_FIELD, parts[PART_RESUME], "resume.addr");
    narrate(&(Narration){
        .rule = "store-function",
        .summary = N_("Store {0} in field {1}"),
        .why = N_("A handle is only the address of a frame. To resume it, the caller calls the "
                  "function that it finds there."),
        .point = point.phrase,
        .words = {say(parts[PART_RESUME]), say_number(RESUME_FIELD)},
        .field_number = RESUME_FIELD + 1,
    });

    if (on_heap)
        destroy = LLVMBuildSelect(builder, on_heap, destroy, parts[PART_CLEANUP], "destroy");
    build_field_store(coroutine, builder, DESTROY_FIELD, destroy, "destroy.addr");
    narrate(&(Narration){
        .rule = "store-function",
        .summary = N_("Store {0} in field {1}"),
        .why = on_heap ? N_("Destroying a handle calls the second function in its frame. If the "
                            "frame was not allocated on the heap, that is {2} instead.")
                       : N_("Destroying a handle calls the second function in its frame."),
        .point = point.phrase,
        .words = {say(parts[PART_DESTROY]), say_number(DESTROY_FIELD), say(parts[PART_CLEANUP])},
        .field_number = DESTROY_FIELD + 1,
    });
}

static void lower_intrinsics(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = list_instructions(coroutine->flow);

    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef call = instructions->pdata[i];

        if (is_intrinsic(call, "coro.is_in_ramp")) {
            answer_intrinsic(call, "in-ramp", LLVMConstAllOnes(LLVMTypeOf(call)),
                             N_("This function is the ramp."));
        } else if (is_intrinsic(call, "coro.end")) {
            const char *block = say_block(LLVMGetInstructionParent(call));
            answer_end(call, true);
            LLVMInstructionEraseFromParent(call);
            narrate(&(Narration){
                .rule = "end",
                .summary = N_("Delete llvm.coro.end in {0}"),
                .why = N_("The ramp runs on past llvm.coro.end, to finish the call that created "
                          "the coroutine."),
                .words = {block},
            });
        }
    }
}

static void mark_as_split(const Coroutine *coroutine, LLVMValueRef parts[N_PARTS])
{
    g_autofree char *name = value_derive_name(coroutine->function, "resumers");
    LLVMValueRef list = LLVMConstArray2(LLVMTypeOf(parts[0]), parts, N_PARTS);
    LLVMValueRef global =
        LLVMAddGlobal(LLVMGetGlobalParent(coroutine->function), LLVMTypeOf(list), name);
    LLVMTypeRef operand_type = LLVMTypeOf(LLVMGetOperand(coroutine->id, ID_PARTS_OPERAND));

    LLVMSetInitializer(global, list);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetOperand(coroutine->id, ID_PARTS_OPERAND, LLVMConstPointerCast(global, operand_type));
    LLVMRemoveEnumAttributeAtIndex(coroutine->function, LLVMAttributeFunctionIndex,
                                   attribute_kind("presplitcoroutine"));
    /* coro-early added it. It would keep the ramp from being inlined, which coro-elide needs. */
    LLVMRemoveCallSiteEnumAttribute(coroutine->begin, LLVMAttributeFunctionIndex,
                                    attribute_kind("noduplicate"));
    narrate(&(Narration){
        .rule = "ramp",
        .summary = N_("{0} is now the ramp"),
        .why = N_("{0} makes the frame and runs to the first suspend point. Its llvm.coro.id lists "
                  "the three other functions in {1}, so that coro-elide can call them directly."),
        .words = {say(coroutine->function), say(global)},
        .function = coroutine->function,
    });
}

void finish_ramp(Coroutine *coroutine, LLVMValueRef parts[N_PARTS])
{
    coroutine_survey(coroutine);
    store_parts(coroutine, parts);
    mark_as_split(coroutine, parts);
    lower_intrinsics(coroutine);
    prune_function(coroutine->function);
}
