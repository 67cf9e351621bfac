/* Moves locals into the frame. They are memory already, so only their address changes. */
#include "passes/coro-split/phases.h"

void erase_lifetime_markers(LLVMValueRef local)
{
    for (LLVMUseRef use = LLVMGetFirstUse(local), next; use; use = next) {
        next = LLVMGetNextUse(use);
        if (is_lifetime_marker(LLVMGetUser(use)))
            LLVMInstructionEraseFromParent(LLVMGetUser(use));
    }
}

static void detach_promise(const Coroutine *coroutine)
{
    LLVMValueRef operand = LLVMGetOperand(coroutine->id, ID_PROMISE_OPERAND);

    LLVMSetOperand(coroutine->id, ID_PROMISE_OPERAND, LLVMConstNull(LLVMTypeOf(operand)));
    if (operand != coroutine->promise && !LLVMGetFirstUse(operand))
        ir_erase(operand);
}

static LLVMValueRef build_local_address(Coroutine *coroutine, IrBuilder *builder, guint field)
{
    LLVMValueRef local = frame_field(coroutine, field)->layout.value;
    g_autofree char *name = value_derive_name(local, "addr");
    LLVMValueRef address = build_field_address(coroutine, builder, coroutine->begin, field, name);

    g_ptr_array_add(coroutine->entry_values, address);
    if (LLVMTypeOf(address) != LLVMTypeOf(local)) {
        address = LLVMBuildAddrSpaceCast(builder, address, LLVMTypeOf(local), name);
        g_ptr_array_add(coroutine->entry_values, address);
    }
    return address;
}

static void move_local(Coroutine *coroutine, guint field)
{
    const NarrationField *layout = &frame_field(coroutine, field)->layout;
    LLVMValueRef local = layout->value;
    const char *name = say(local);

    if (local == coroutine->promise)
        detach_promise(coroutine);
    erase_lifetime_markers(local); /* only an alloca may have them */

    InsertionPoint point = after_begin(coroutine);
    g_autoptr(IrBuilder) builder = insertion_builder(point, coroutine->begin);
    LLVMValueRef address = build_local_address(coroutine, builder, field);

    redirect_late_uses(coroutine, local, address);
    ir_redirect_debug_records(local, address);

    bool copy = LLVMGetFirstUse(local) || LLVMIsAArgument(local);
    if (copy)
        LLVMBuildMemCpy(
            builder, address, layout->alignment, local, layout->alignment,
            LLVMConstInt(LLVMInt64TypeInContext(coroutine->context), layout->size, false));
    else
        LLVMInstructionEraseFromParent(local);
    narrate(&(Narration){
        .rule = copy ? "copy-local" : "move-local",
        .summary = N_("Move {0} to field {1}"),
        .why = copy ? N_("{0} is in use before the frame exists, so what it holds is copied in. "
                         "From there on, the code uses the field's address {2}.")
                    : N_("Memory needs no spill or reload. The code uses the field's address {2} "
                         "in place of {0}."),
        .point = point.phrase,
        .words = {name, say_number(field), say(address)},
        .field_number = field + 1,
    });
}

void move_locals_to_frame(Coroutine *coroutine)
{
    for (guint field = 0; field < coroutine->fields->len; field++)
        if (frame_field(coroutine, field)->kind == FIELD_LOCAL)
            move_local(coroutine, field);
}
