#include "worker/meaning/run/claims.h"

typedef struct {
    Object *object;
    guint32 id;
    Access forbidden;
    bool is_exclusive;
} Lent;

/* Tells the memory what the callee's attributes claim of a pointer argument. */
static void lend(Frame *frame, const Row *call, guint index, GArray *lent)
{
    Memory *memory = frame->runner->memory;
    const Promises *own = promises_of_argument(call, index);
    const Promises *declared = promises_of_argument(frame->function->row, index);
    const Node *argument = frame->function->row->operands[index];
    Lane *pointer = &frame->lanes[argument->slot];

    if (declared->byval) {
        Lane original = *pointer;
        meaning_require_defined(memory->machine, pointer, 1, N_("The address is poison or undef."));
        *pointer = memory_allocate(memory, OBJECT_STACK, argument->row->type, declared->byval->size,
                                   MAX(declared->alignment, MAX(declared->byval->alignment, 1)));
        if (!memory->is_full)
            memory_copy(memory, pointer, &original, declared->byval->size, false);
    }

    Object *object = memory_find(memory, pointer);
    if (!object || object->is_freed)
        return;
    const Region *region = world_region(memory->world, object->id);
    bool is_shared = region && region->node && !object->is_constant;
    for (guint i = 0; i < frame->function->row->n_operands; i++) {
        const Node *other = frame->function->row->operands[i];
        is_shared |= i != index && other->row->type->kind == TYPE_POINTER &&
                     frame->lanes[other->slot].object.bits == object->id;
    }
    if ((is_shared && (own->noalias || declared->noalias)) || declared->is_dead_on_return)
        memory->doubt = declared->is_dead_on_return ? "dead_on_return" : "noalias";
    g_array_append_val(lent, ((Lent){object, object->id, object->forbidden, object->is_exclusive}));
    object->is_exclusive |= own->noalias || declared->noalias;
    object->passed = memory->clock;
    object->forbidden |= (own->no_reads || declared->no_reads ? ACCESS_READ : 0) |
                         (own->no_writes || declared->no_writes ? ACCESS_WRITE : 0);
}

Claims claims_begin(Frame *frame, const Row *call, Flags flags)
{
    Memory *memory = frame->runner->memory;
    const Row *header = frame->function->row;
    Fences outer = memory->fences;
    GArray *lent = g_array_new(FALSE, FALSE, sizeof(Lent));
    guint64 now = ++memory->clock;

    for (guint i = 0; i < header->n_operands; i++) {
        if (header->operands[i]->row->type->kind == TYPE_POINTER)
            lend(frame, call, i, lent);
    }
    memory->fences = (Fences){flags & FLAG_NO_READS ? now : outer.reading,
                              flags & FLAG_NO_WRITES ? now : outer.writing,
                              flags & FLAG_ARGUMENT_MEMORY ? now : outer.unless_passed};

    Claims claims = {outer, memory->alias_tag_of_call, lent};
    memory->alias_tag_of_call = memory->alias_tag;
    return claims;
}

void claims_end(Memory *memory, const Claims *claims)
{
    memory->fences = claims->outer_fences;
    memory->alias_tag_of_call = claims->outer_alias_tag;
    for (guint i = claims->lent->len; i-- > 0;) {
        const Lent *loan = &g_array_index(claims->lent, Lent, i);
        if (loan->object->id == loan->id) {
            loan->object->forbidden = loan->forbidden;
            loan->object->is_exclusive = loan->is_exclusive;
        }
    }
    g_array_unref(claims->lent);
}

/* Notes what may be undefined, or may give other results, in ways that running does not see. */
void note_doubts(Runner *runner, const Row *row)
{
    static const char *const doubtful[] = {
        "!invariant.load", "!invariant.group", "!fpmath", "!callees",
        "inalloca",        "preallocated",     "weak",    NULL};

    for (guint i = 0; i < row->n_annotations; i++) {
        const char *name = row->annotations[i].name;
        if (name[0] == '"' || strstr(name, "fp-math") || g_strv_contains(doubtful, name))
            runner->run.doubt = name;
    }
    /* A block's address becomes any other once the block is deleted. */
    for (guint i = 0; i < row->n_operands; i++) {
        if (row->operands[i]->row->op == OP_BLOCK_ADDRESS)
            runner->run.doubt = "blockaddress";
    }
}

bool row_hinders_capture(const Row *row, guint index)
{
    for (guint i = 0; row && i < row->n_annotations; i++) {
        if (row->annotations[i].place == (int)index && strstr(row->annotations[i].name, "capture"))
            return true;
    }
    return false;
}

void claims_check_result(Frame *frame, const Row *call, const Lane *result)
{
    const Row *header = frame->function->row;

    if (frame->runner->is_throwing &&
        (row_is_annotated(header, "dead_on_unwind") || row_is_annotated(call, "dead_on_unwind")))
        frame->runner->run.doubt = "dead_on_unwind";
    for (guint i = 0; !frame->runner->is_throwing && i < header->n_operands; i++) {
        const Lane *argument = &frame->lanes[header->operands[i]->slot];
        const Type *type = header->operands[i]->row->type;
        bool is_returned = promises_of_argument(header, i)->is_returned ||
                           promises_of_argument(call, i)->is_returned;

        if (is_returned && type != header->inner_type)
            frame->runner->run.doubt = "returned";
        for (guint j = 0; type == header->inner_type && j < type->n_lanes; j++) {
            if (is_returned && (!term_eq(result[j].bits, argument[j].bits).bits ||
                                result[j].poison.bits != argument[j].poison.bits))
                frame->runner->run.doubt = "returned";
            if (result[j].object.bits && result[j].object.bits == argument[j].object.bits &&
                (row_hinders_capture(header, i) || row_hinders_capture(call, i)))
                frame->runner->run.doubt = "captures";
        }
    }
}
