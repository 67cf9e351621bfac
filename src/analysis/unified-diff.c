#include "analysis/unified-diff.h"

#include "analysis/diff.h"
#include "ir/row.h"

/* Makes lines of the text from `start` on. */
static void add_lines(UnifiedDiff *unified, guint start, const PhistepRow *row, Mark mark,
                      gssize origin)
{
    while (start < unified->text->len) {
        DiffLine line = {row, mark, start, strcspn(unified->text->str + start, "\n"),
                         (int)(start - origin)};
        g_array_append_val(unified->lines, line);
        start += line.length + 1;
    }
}

static void add_row(UnifiedDiff *unified, const Diff *diff, const PhistepState *state,
                    const RowDiff *pair)
{
    const PhistepRow *row = row_diff_get_row(pair, DIFF_SIDE_BOTH);
    const PhistepNode *node = phistep_state_lookup(state, row->id);
    guint start = unified->text->len;

    if (row->level == PHISTEP_LEVEL_BLOCK && unified->lines->len > 1)
        g_string_append_c(unified->text, '\n');
    ir_print_debug_records(node ? node->debug_records : NULL, unified->text);
    add_lines(unified, start, NULL, MARK_NONE, 0);
    start = unified->text->len;
    add_lines(unified, start, row, row->id == diff->fault ? MARK_FAULT : diff_get_mark(diff, pair),
              ir_print_row(row, unified->text));
}

static void add_block(UnifiedDiff *unified, const Diff *diff, PhistepState *state, PhistepId id)
{
    RowDiff label;
    g_autoptr(GArray) rows = diff_list_rows(diff, state, id, &label);

    add_row(unified, diff, state, &label);
    for (guint i = 0; i < rows->len; i++) {
        if (g_array_index(rows, RowDiff, i).mark != MARK_MOVED_AWAY)
            add_row(unified, diff, state, &g_array_index(rows, RowDiff, i));
    }
}

/* By the id of a block, or of the function for the top: the deleted block that stood below it. */
static GHashTable *locate_deleted_blocks(const Diff *diff, PhistepState *state, PhistepId function)
{
    GHashTable *below = g_hash_table_new(NULL, NULL);

    phistep_state_seek(state, diff->from);
    for (guint i = 0; i < diff->blocks->len; i++) {
        const BlockDiff *block = diff->blocks->pdata[i];
        if (block->label.mark != MARK_DELETED)
            continue;
        const PhistepNode *above = phistep_state_lookup(state, block->id)->previous;
        g_hash_table_insert(below, GUINT_TO_POINTER(above ? above->row->id : function),
                            GUINT_TO_POINTER(block->id));
    }
    phistep_state_seek(state, diff->to);
    return below;
}

UnifiedDiff *unified_diff_new(PhistepTrace *trace, PhistepState *state, PhistepId function,
                              guint position, gboolean is_marked)
{
    UnifiedDiff unified = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(DiffLine))};
    g_autoptr(Diff) diff = diff_new(trace, state, function, position - (is_marked && position > 0),
                                    position, phistep_trace_get_fault(trace), NULL);
    g_autoptr(GHashTable) below = locate_deleted_blocks(diff, state, function);
    const PhistepNode *header = phistep_state_lookup(state, function);

    for (const PhistepNode *node = header && header->first_child ? header : NULL; node;
         node = node == header ? node->first_child : node->next) {
        PhistepId id = node->row->id;
        if (node == header)
            add_row(&unified, diff, state, &diff->signature);
        else
            add_block(&unified, diff, state, id);
        while ((id = GPOINTER_TO_UINT(g_hash_table_lookup(below, GUINT_TO_POINTER(id)))))
            add_block(&unified, diff, state, id);
    }

    guint end = unified.text->len;
    g_string_append(unified.text, end > 0 ? IR_FUNCTION_END "\n" : "");
    add_lines(&unified, end, NULL, MARK_NONE, 0);
    return g_memdup2(&unified, sizeof unified);
}

void unified_diff_free(UnifiedDiff *unified)
{
    g_string_free(unified->text, TRUE);
    g_array_unref(unified->lines);
    g_free(unified);
}
