#include "worker/prove/rows.h"

#include "worker/meaning/semantics/semantics.h"
#include "worker/prove/work.h"

#include <string.h>

enum { MOST_DERIVATIONS = 16 };

Effect entry_effect(const Entry *entry)
{
    const Row *row = entry->row;

    if (op_is_pure(row->op) || row->op == OP_PHI || entry->neighbour)
        return EFFECT_NONE;
    if ((row->op != OP_LOAD && row->op != OP_STORE) || row->flags & (FLAG_VOLATILE | FLAG_ATOMIC))
        return EFFECT_BARRIER;
    return row->op == OP_LOAD ? EFFECT_LOAD : EFFECT_STORE;
}

const Row *row_callee(const Row *row)
{
    const Row *callee = (row->op == OP_CALL || row->op == OP_INVOKE) && row->n_operands
                            ? row->operands[row->n_operands - 1]->row
                            : NULL;

    return callee && callee->op == OP_FUNCTION && callee->signature == row->signature ? callee
                                                                                      : NULL;
}

static Flags call_flags(const Row *row)
{
    return row->unsupported ? 0 : row->flags | (row_callee(row) ? row_callee(row)->flags : 0);
}

bool row_may_write(const Row *row)
{
    switch (row->op) {
    case OP_ALLOCA:
    case OP_STACKSAVE:
    case OP_SCOPE_DECLARATION:
    case OP_BR:
    case OP_SWITCH:
        return false;
    default:
        return row->op != OP_CALL || !(call_flags(row) & FLAG_NO_WRITES);
    }
}

bool row_may_be_undefined(const Row *row)
{
    return (row->op >= OP_UDIV && row->op <= OP_SREM) || row->op == OP_ASSUME || row->unsupported ||
           row->result_promises || row->argument_promises ||
           (!op_is_pure(row->op) && row->op != OP_PHI);
}

bool row_is_idle(const Row *row)
{
    const Flags idle = FLAG_NO_WRITES | FLAG_WILLRETURN | FLAG_NOUNWIND;

    return row->op == OP_ALLOCA || row->op == OP_STACKSAVE ||
           ((row->op == OP_MASKED_LOAD || row->op == OP_MASKED_GATHER) && !row->unsupported) ||
           (row->op == OP_CALL && (call_flags(row) & idle) == idle);
}

Node *row_destination(const Row *row)
{
    if (row->flags & (FLAG_VOLATILE | FLAG_ATOMIC) || row->n_operands == 0)
        return NULL;
    switch (row->op) {
    case OP_STORE:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
        return row->operands[row->n_operands - 1];
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: {
        const Row *is_volatile = row->operands[row->n_operands - 1]->row;
        return is_volatile->op == OP_NUMBER && is_volatile->number.bits ? NULL : row->operands[0];
    }
    default:
        return NULL;
    }
}

bool rows_do_alike(const Row *old, const Row *new)
{
    if (old == new)
        return true;
    for (guint i = 0; i < MIN(old->n_operands, new->n_operands); i++) {
        const Promises *promises[] = {row_promises(old, (int)i), row_promises(new, (int)i)};
        if (old->operands[i]->row->type != new->operands[i]->row->type ||
            promises[0]->byval != promises[1]->byval ||
            (promises[0]->byval && promises[0]->alignment != promises[1]->alignment))
            return false;
    }
    return !old->unsupported && !new->unsupported && old->op == new->op && old->type == new->type &&
           old->n_operands == new->n_operands && old->predicate == new->predicate &&
           old->inner_type == new->inner_type && old->signature == new->signature &&
           old->n_indices == new->n_indices &&
           (!old->n_indices || !memcmp(old->indices, new->indices, old->n_indices * sizeof(int)));
}

const Promises *row_promises(const Row *row, int place)
{
    static const Promises none;

    if (row && place < 0)
        return row->result_promises ?: &none;
    if (row && row->argument_promises && (guint)place < row->n_operands)
        return row->argument_promises[place] ?: &none;
    return &none;
}

bool promises_no_more(const Promises *old, const Promises *new)
{
    for (guint i = 0; i < 2 * new->n_ranges; i++) {
        if (old->n_ranges != new->n_ranges || !term_eq(old->ranges[i], new->ranges[i]).bits)
            return false;
    }
    return new->noundef <= old->noundef && new->nonnull <= old->nonnull &&
           !(new->nofpclass & ~old->nofpclass) && new->alignment <= old->alignment &&
           new->dereferenceable <= old->dereferenceable &&
           new->dereferenceable_or_null <= old->dereferenceable_or_null;
}

bool row_claims_no_more(const Row *old, const Row *new)
{
    for (int place = PLACE_RESULT; old != new && place < (int)new->n_operands; place++) {
        if (!promises_no_more(row_promises(old, place), row_promises(new, place)))
            return false;
    }
    return !(new->flags & ~old->flags) && new->alignment <= old->alignment;
}

bool row_has_annotation(const Row *row, const Annotation *annotation)
{
    for (guint i = 0; i < row->n_annotations; i++) {
        const Annotation *own = &row->annotations[i];
        if (own->name == annotation->name && own->place == annotation->place &&
            own->identity == annotation->identity)
            return true;
    }
    return false;
}

bool row_has_bearing(const Row *row, Bearing bearing)
{
    for (guint i = 0; i < row->n_annotations; i++) {
        if (row->annotations[i].bearing == bearing)
            return true;
    }
    return false;
}

bool row_has_bundle(const Row *row)
{
    for (guint i = 0; i < row->n_annotations; i++) {
        if (row->annotations[i].name[0] == '"')
            return true;
    }
    return false;
}

bool row_keeps_annotations(const Row *old, const Row *new)
{
    return row_keeps_annotations_in(NULL, old, new);
}

bool row_keeps_annotations_in(const Row *header, const Row *old, const Row *new)
{
    bool cannot_unwind = header && header->flags & FLAG_NOUNWIND && new->op != OP_INVOKE;

    for (guint i = 0; i < new->n_annotations; i++) {
        if (!row_has_annotation(old, &new->annotations[i]) &&
            !(cannot_unwind && g_str_equal(new->annotations[i].name, "nounwind")))
            return false;
    }
    for (guint i = 0; i < old->n_annotations; i++) {
        if (old->annotations[i].bearing == BEARING_UNKNOWN &&
            !row_has_annotation(new, &old->annotations[i]))
            return false;
    }
    return true;
}

/* ---- Pointers ---- */

Node *pointer_root(const Body *body, Node *pointer)
{
    for (guint i = 0; i < MOST_DERIVATIONS; i++) {
        const Entry *entry = body_find(body, pointer);
        const Row *row = entry ? entry->row : pointer->row;
        if (row->op != OP_GEP)
            break;
        pointer = row->operands[0];
    }
    return pointer;
}

bool pointers_are_apart(const Body *body, Node *first, Node *second)
{
    const Node *a = pointer_root(body, first);
    const Node *b = pointer_root(body, second);
    Op lower = MIN(a->row->op, b->row->op);
    Op higher = MAX(a->row->op, b->row->op);

    if (lower == OP_VARIABLE && higher == OP_VARIABLE)
        return a != b && !((a->row->flags | b->row->flags) & FLAG_REPLACEABLE) &&
               a->row->n_operands && b->row->n_operands;
    return a != b && lower == OP_ALLOCA &&
           (higher == OP_ALLOCA || higher == OP_ARGUMENT || higher == OP_VARIABLE);
}

/* Whether the row does not let that operand escape. */
static bool only_accesses(const Body *body, const Entry *entry, guint operand, bool may_read)
{
    const Row *row = entry->row;
    guint written = row->op >= OP_MEMCPY && row->op <= OP_MEMSET ? 0 : row->n_operands - 1;

    if (row->op == OP_GEP)
        return pointer_root(body, entry->node) == pointer_root(body, row->operands[0]);
    if (may_read && (row->op == OP_LOAD || row->op == OP_MEMCPY || row->op == OP_MEMMOVE))
        return row->op == OP_LOAD || row_destination(row);
    return row_destination(row) && operand == written;
}

static bool is_only_accessed(const Body *body, const Node *root, bool may_read)
{
    if (root->row->op != OP_ALLOCA)
        return false;
    work_done += body->entries->len;
    for (guint i = 0; i < body->entries->len; i++) {
        const Entry *entry = &g_array_index(body->entries, Entry, i);
        if (entry->row->unsupported && row_has_bundle(entry->row))
            return false;
        for (guint j = 0; j < entry->row->n_operands; j++) {
            Node *operand = entry->row->operands[j];
            if ((operand == root || operand->row->op == OP_GEP) &&
                pointer_root(body, operand) == root && !only_accesses(body, entry, j, may_read))
                return false;
        }
    }
    return true;
}

bool allocation_is_unread(const Body *body, const Node *root)
{
    return is_only_accessed(body, root, false);
}

bool allocation_is_private(const Body *body, const Node *root)
{
    return is_only_accessed(body, root, true);
}
