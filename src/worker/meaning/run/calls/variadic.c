/* Variable arguments. clang reads a va_list with plain loads, so it must have the target's layout.
 * Only that of x86-64's System V is modelled, as if all the registers were used up. */
#include "worker/meaning/run/calls/calls.h"
#include "worker/worker.h"

enum { SLOT = 8, INTEGERS_END = 48, FLOATS_END = 176, LIST_SIZE = 24 };

/* Returns the room that they take, and stores them if there is an area. */
static guint64 lay_out(Runner *runner, const Lane *area)
{
    const Call *call = runner->call;
    guint64 offset = 0;

    for (guint i = call->callee->n_operands; i < call->n_arguments; i++) {
        const Type *byval = promises_of_argument(call->row, i)->byval;
        const Type *type = byval ?: call->row->operands[i]->row->type;
        guint64 alignment = MAX(type->alignment, SLOT);
        offset = (offset + alignment - 1) / alignment * alignment;

        Lane place = pointer_plus(area ? *area : (Lane){0}, offset);
        if (area && byval)
            memory_copy(runner->memory, &place, call->arguments[i], type->size, false);
        else if (area)
            memory_store(runner->memory, &place, type, call->arguments[i]);
        offset += type->size;
    }
    return offset + SLOT;
}

static void start_list(Runner *runner, const Lane *list)
{
    Lane ends = lane_of(term_number(64, (guint64)FLOATS_END << 32 | INTEGERS_END));
    Lane area =
        memory_allocate(runner->memory, OBJECT_STACK, type_pointer(), lay_out(runner, NULL), 64);
    Lane field = pointer_plus(*list, SLOT);

    if (runner->memory->is_full)
        return;
    lay_out(runner, &area);
    memory_store(runner->memory, list, type_integer(64), &ends);
    memory_store(runner->memory, &field, type_pointer(), &area);
}

bool call_variadic_intrinsic(const Call *call)
{
    const char *triple = LLVMGetTarget(worker.module);

    if (!g_str_has_prefix(triple, "x86_64") || strstr(triple, "windows") ||
        type_pointer()->width != 64)
        return false;
    if (g_str_has_prefix(call->name, "llvm.va_start") && call->runner->call)
        start_list(call->runner, call->arguments[0]);
    else if (g_str_has_prefix(call->name, "llvm.va_copy"))
        memory_copy(call->runner->memory, call->arguments[0], call->arguments[1], LIST_SIZE, true);
    else
        return g_str_has_prefix(call->name, "llvm.va_end");
    return true;
}
