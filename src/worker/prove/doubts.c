#include "worker/prove/doubts.h"

#include "worker/prove/rows.h"

GPtrArray *doubts_list_rows(const Node *function)
{
    GPtrArray *rows = g_ptr_array_new();

    for (const Node *block = function->first_child; block; block = block->next) {
        for (const Node *node = block->first_child; node; node = node->next)
            g_ptr_array_add(rows, (gpointer)node->row);
    }
    return rows;
}

/* At any place, if that is PLACE_WHOLE. */
static bool is_annotated(const Row *row, int place, const char *name)
{
    for (guint i = 0; row && i < row->n_annotations; i++) {
        if ((place == PLACE_WHOLE || row->annotations[i].place == place) &&
            g_str_equal(row->annotations[i].name, name))
            return true;
    }
    return false;
}

static bool is_call(const Row *row)
{
    return (row->op == OP_CALL || row->op == OP_INVOKE) && row->n_operands;
}

/* Whether the other side calls the same function, and each time with this annotation. */
static bool is_kept(const Row *call, const Annotation *annotation, const GPtrArray *others)
{
    bool is_called = false;

    for (guint i = 0; i < others->len; i++) {
        const Row *other = others->pdata[i];
        if (!is_call(other) || row_callee(other) != row_callee(call))
            continue;
        if (!row_has_annotation(other, annotation))
            return false;
        is_called = true;
    }
    return is_called;
}

/* A made-up callee keeps to what its call site says, so it would do more on the other side. */
static bool has_own_restriction(const GPtrArray *rows, const GPtrArray *others)
{
    static const char *const names[] = {"memory",   "readnone",     "readonly",  "writeonly",
                                        "noalias",  "captures",     "nocapture", "returned",
                                        "!noalias", "!alias.scope", "!tbaa",     NULL};

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        for (guint j = 0; is_call(row) && j < row->n_annotations; j++) {
            if (g_strv_contains(names, row->annotations[j].name) &&
                !is_kept(row, &row->annotations[j], others))
                return true;
        }
    }
    return false;
}

/* The interpreter does not hold a function to these. */
static bool may_break_promise(const Row *header, const Row *row)
{
    const Row *first = row->n_operands ? row->operands[0]->row : row;

    if (row->op == OP_RET)
        return is_annotated(header, PLACE_WHOLE, "returned") ||
               (first->op == OP_ARGUMENT &&
                (is_annotated(header, (int)first->predicate, "nocapture") ||
                 is_annotated(header, (int)first->predicate, "captures")));
    if (!is_call(row))
        return false;
    return (is_annotated(row_callee(row), PLACE_WHOLE, "returned") &&
            row->operands[row->n_operands - 1]->first_child) ||
           (header->flags & FLAG_NO_WRITES && row_may_write(row));
}

/* A block's address becomes any other once the block is deleted, and a cmpxchg may be weak. */
static bool has_free_value(const Row *row)
{
    for (guint i = 0; i < row->n_operands; i++) {
        if (row->operands[i]->row->op == OP_BLOCK_ADDRESS)
            return true;
    }
    return row->op == OP_CMPXCHG;
}

bool doubts_exist(const Row *header, const GPtrArray *earlier, const GPtrArray *later)
{
    for (guint i = 0; i < earlier->len; i++) {
        const Row *row = earlier->pdata[i];
        if (has_free_value(row) || may_break_promise(header, row))
            return true;
    }
    return has_own_restriction(earlier, later) || has_own_restriction(later, earlier);
}
