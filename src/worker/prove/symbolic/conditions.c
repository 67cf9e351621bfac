/* What a query says of rows: when they are undefined, and where branches go. */
#include "worker/prove/rows.h"
#include "worker/prove/symbolic/memory.h"
#include "worker/prove/symbolic/values.h"

Lane *query_operand(Query *query, Side side, Node *operand)
{
    return value_of(query, side, operand, NULL);
}

Lane *query_compute(Query *query, Side side, const Entry *entry)
{
    Frame frame = frame_new(query, side, entry, NULL);

    return frame_compute(&frame);
}

Term query_apply_promises(Query *query, Side side, const Entry *entry, const Promises *promises,
                          const Type *type, Lane *value)
{
    Frame frame = frame_new(query, side, entry, NULL);

    if (!query->state.is_stuck)
        meaning_apply_promises(&frame.machine, promises, type, value);
    value_tidy(value, type);
    return frame.undefined;
}

static Term differ(const Lane *first, const Lane *second, const Type *type)
{
    return term_not(lanes_refine(first, second, type->n_lanes));
}

Term query_varies(Query *query, Side side, Node *operand)
{
    if (query->states_fact || value_is_never_undef(query, side, operand, 3))
        return TERM_FALSE;

    const Lane *first = query_operand(query, side, operand);
    return differ(first, query_operand(query, side, operand), operand->row->type);
}

static bool needs_definite(const Row *row, guint operand)
{
    const Promises *promises = row_promises(row, (int)operand);

    return row->op == OP_STORE ? operand == 1
                               : row->op == OP_LOAD || row->op == OP_ASSUME || promises->noundef ||
                                     promises->dereferenceable ||
                                     ((row->op == OP_BR || row->op == OP_SWITCH) && operand == 0);
}

/* Of memcpy, memmove and memset. */
static void access_block(Frame *frame)
{
    const Row *row = frame->entry->row;
    const Row *length = row->operands[2]->row;

    for (guint i = 0;
         length->op == OP_NUMBER && length->number.bits && i < (row->op == OP_MEMSET ? 1 : 2);
         i++) {
        Promises promises = {.noundef = true,
                             .dereferenceable = length->number.bits,
                             .alignment = row_promises(row, (int)i)->alignment};
        const Type *type = row->operands[i]->row->type;
        Lane *pointer = query_operand(frame->query, frame->side, row->operands[i]);
        frame_undefined_if(
            &frame->machine,
            query_apply_promises(frame->query, frame->side, frame->entry, &promises, type, pointer),
            NULL);
        frame_undefined_if(&frame->machine,
                           query_varies(frame->query, frame->side, row->operands[i]), NULL);
    }
}

Term query_undefined(Query *query, Side side, const Entry *entry)
{
    Frame frame = frame_new(query, side, entry, NULL);
    const Row *row = entry->row;

    frame.needs_no_value = !row->result_promises;
    for (guint i = 0; i < query->leaves->len; i++)
        ((Memo *)query->leaves->pdata[i])->n_taken = 0;
    if (row->op == OP_UNREACHABLE)
        return TERM_TRUE;
    if (entry->has_meaning && !row_may_be_undefined(row))
        return TERM_FALSE;
    if (entry->has_meaning && (row->op == OP_BR || row->op == OP_SWITCH)) {
        if (row->n_operands)
            frame.undefined = query_operand(query, side, row->operands[0])->poison;
    } else if (entry->has_meaning && side == OLD && row->op >= OP_MEMCPY && row->op <= OP_MEMSET &&
               row_destination(row)) {
        access_block(&frame);
    } else if (side == OLD && !value_is_computable(query, side, entry, NULL)) {
        return TERM_FALSE;
    } else {
        const Lane *value = frame_compute(&frame);
        Frame again = frame_new(query, side, entry, NULL);
        if (row_promises(row, PLACE_RESULT)->noundef && !query->states_fact)
            frame_undefined_if(&frame.machine, differ(value, frame_compute(&again), row->type),
                               NULL);
    }
    for (guint i = 0; i < row->n_operands; i++) {
        if (needs_definite(row, i))
            frame_undefined_if(&frame.machine, query_varies(query, side, row->operands[i]), NULL);
    }
    return frame.undefined;
}

Term query_goes_to(Query *query, Side side, const Entry *branch, const Node *block)
{
    const Row *row = branch->row;
    const Lane *condition = row->n_operands ? query_operand(query, side, row->operands[0]) : NULL;
    Term goes = TERM_FALSE;

    query->state.is_stuck |= !branch->has_meaning || (row->op != OP_BR && row->op != OP_SWITCH);
    for (guint i = 0; !query->state.is_stuck && i < row->n_blocks; i++) {
        if (row->blocks[i] == block)
            goes = term_or(goes, meaning_takes_edge(row, condition, i));
    }
    return goes;
}

static void begin_fact(Query *query)
{
    query->states_fact = true;
    query->fact_is_spoilt = false;
}

/* A fact that cannot be told is left out. */
static Term end_fact(Query *query, Term fact)
{
    bool is_told = !query->state.is_stuck && !query->fact_is_spoilt;

    query->states_fact = false;
    return is_told ? fact : TERM_TRUE;
}

Term query_went_to(Query *query, Side side, const Entry *branch, const Node *block)
{
    const Row *row = branch->row;
    Term fact = TERM_TRUE;

    begin_fact(query);
    if (branch->has_meaning && (row->op == OP_BR || row->op == OP_SWITCH) && row->n_operands) {
        fact = query_goes_to(query, side, branch, block);
        if (side == OLD)
            fact = term_and(fact, term_not(query_undefined(query, OLD, branch)));
    }
    return end_fact(query, fact);
}

Term query_was_defined(Query *query, const Entry *entry)
{
    begin_fact(query);
    return end_fact(query, term_not(query_undefined(query, OLD, entry)));
}
