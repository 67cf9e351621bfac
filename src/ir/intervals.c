#include "ir/intervals.h"

#include "ir/machine-syntax.h"
#include "trace/format.h"

typedef struct {
    IrIntervals *result;
    IrCfg *cfg;
    GHashTable *occurrences; /* IrOccurrences, by a register's id */
    GHashTable *intervals;   /* likewise */
    guint *block_ends;       /* the place after each node's last */
} Builder;

static void interval_free(gpointer data)
{
    IrInterval *interval = data;

    g_free(interval->name);
    g_free(interval->class_name);
    g_array_unref(interval->segments);
    g_free(interval);
}

static gboolean is_virtual_register(const IrOperand *operand)
{
    return *operand->text == '%' && !g_str_has_prefix(operand->text, "%stack.") &&
           !g_str_has_prefix(operand->text, "%fixed-stack.") &&
           (operand->role == IR_ROLE_USE || operand->role == IR_ROLE_DEFINITION);
}

/* Such an operand does not read what the register held. */
static gboolean is_undefined(const IrOperand *operand)
{
    const char *start = operand->text;

    while (start > operand->row->text && !strchr(",=", start[-1]))
        start--;
    return g_strstr_len(start, operand->text - start, "undef ") != NULL;
}

/* Writing a part of a register keeps the rest, and so reads it. */
static gboolean reads(const IrOperand *operand)
{
    return (operand->role == IR_ROLE_USE || operand->text[operand->length] == '.') &&
           !is_undefined(operand);
}

static void add_occurrence(Builder *builder, IrOperand operand, IrRole role, guint node)
{
    gpointer key = GUINT_TO_POINTER(operand.id);
    IrInterval *interval = g_hash_table_lookup(builder->intervals, key);
    const char *after = operand.text + operand.length;

    if (!interval) {
        interval = g_new(IrInterval, 1);
        *interval = (IrInterval){operand.id, g_strndup(operand.text, operand.length), NULL,
                                 g_array_new(FALSE, FALSE, sizeof(IrSegment))};
        g_ptr_array_add(builder->result->intervals, interval);
        g_hash_table_insert(builder->intervals, key, interval);
        g_hash_table_insert(builder->occurrences, key,
                            g_array_new(FALSE, FALSE, sizeof(IrOccurrence)));
    }
    after += strcspn(after, ": ,(");
    if (*after == ':' && !interval->class_name)
        interval->class_name = g_strndup(after + 1, strcspn(after + 1, " ,("));
    operand.role = role;
    g_array_append_vals(g_hash_table_lookup(builder->occurrences, key),
                        &(IrOccurrence){operand, node}, 1);
}

static void add_row(Builder *builder, const PhistepRow *row, guint node)
{
    if (machine_is_block_list(row->text) ||
        g_str_has_prefix(machine_find_opcode(row->text), "DBG_"))
        return;
    g_ptr_array_add(builder->result->rows, (gpointer)row);
    g_hash_table_insert(builder->result->places, GUINT_TO_POINTER(row->id),
                        GUINT_TO_POINTER(builder->result->rows->len));
    builder->block_ends[node] = builder->result->rows->len;
    if (row->level != PHISTEP_LEVEL_INSTRUCTION || row->dialect != DIALECT_MACHINE)
        return;
    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        if (is_virtual_register(&operand) && reads(&operand))
            add_occurrence(builder, operand, IR_ROLE_USE, node);
    }
    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        if (is_virtual_register(&operand) && operand.role == IR_ROLE_DEFINITION)
            add_occurrence(builder, operand, IR_ROLE_DEFINITION, node);
    }
}

static guint find_place(const Builder *builder, PhistepId row)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(builder->result->places, GUINT_TO_POINTER(row))) -
           1;
}

/* Halfway through a rewrite a register may have lost its definition. It is not live all the way
 * from the function's entry, but only where rows name it. */
static void mark_occurrences(const Builder *builder, const GArray *occurrences, GArray *segments)
{
    for (guint i = 0; i < occurrences->len; i++) {
        const IrOperand *operand = &g_array_index(occurrences, IrOccurrence, i).operand;
        guint start = find_place(builder, operand->row->id) - (operand->role == IR_ROLE_USE);
        if (!segments->len || g_array_index(segments, IrSegment, segments->len - 1).end <= start)
            g_array_append_vals(segments, &(IrSegment){start, start + 1}, 1);
    }
}

static void find_segments(const Builder *builder, IrInterval *interval)
{
    const GArray *occurrences =
        g_hash_table_lookup(builder->occurrences, GUINT_TO_POINTER(interval->id));
    g_autoptr(GArray) ranges = ir_cfg_find_live_ranges(builder->cfg, occurrences);
    GArray *segments = interval->segments;

    if (ranges->len > 0 && g_array_index(ranges, IrLiveRange, 0).node == 0) {
        mark_occurrences(builder, occurrences, segments);
        return;
    }
    for (guint i = 0; i < ranges->len; i++) {
        const IrLiveRange *range = &g_array_index(ranges, IrLiveRange, i);
        IrSegment segment = {
            find_place(builder, range->from ?: ir_cfg_get_label(builder->cfg, range->node)->id),
            range->to ? find_place(builder, range->to) : builder->block_ends[range->node]};
        IrSegment *last =
            segments->len ? &g_array_index(segments, IrSegment, segments->len - 1) : NULL;
        if (last && last->end == segment.start)
            last->end = segment.end;
        else
            g_array_append_val(segments, segment);
    }
}

IrIntervals *ir_intervals_new(const PhistepNode *function)
{
    if (!function || function->row->dialect != DIALECT_MACHINE)
        return NULL;

    IrIntervals *result = g_new(IrIntervals, 1);
    g_autoptr(IrCfg) cfg = ir_cfg_new(function, NULL);
    g_autoptr(GHashTable) occurrences =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) intervals = g_hash_table_new(NULL, NULL);
    g_autofree guint *block_ends = g_new0(guint, cfg->blocks->len);
    Builder builder = {result, cfg, occurrences, intervals, block_ends};

    *result = (IrIntervals){g_ptr_array_new_with_free_func(interval_free), g_ptr_array_new(),
                            g_hash_table_new(NULL, NULL)};
    for (const PhistepNode *block = function->first_child; block; block = block->next) {
        guint node = ir_cfg_find_block(cfg, block->row->id);
        add_row(&builder, block->row, node);
        for (const PhistepNode *instr = block->first_child; instr; instr = instr->next)
            add_row(&builder, instr->row, node);
    }
    for (guint i = 0; i < result->intervals->len; i++)
        find_segments(&builder, result->intervals->pdata[i]);
    return result;
}

void ir_intervals_free(IrIntervals *intervals)
{
    g_ptr_array_unref(intervals->intervals);
    g_ptr_array_unref(intervals->rows);
    g_hash_table_unref(intervals->places);
    g_free(intervals);
}

gboolean ir_interval_overlaps(const IrInterval *interval, guint start, guint end)
{
    for (guint i = 0; i < interval->segments->len; i++) {
        const IrSegment *segment = &g_array_index(interval->segments, IrSegment, i);
        if (segment->start < end && MAX(segment->end, segment->start + 1) > start)
            return TRUE;
    }
    return FALSE;
}
