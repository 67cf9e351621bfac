/* Cuts a function's steps into ranges that each get one master plan. The cuts depend on the steps
 * alone, so a step looks the same however it is reached. */
#include "scene/arrange/phases.h"

enum {
    MAX_STEPS = 5000,            /* in a range; this bounds the time to make a plan or a scene */
    MIN_BUDGET = 10,             /* blocks and branches that may come and go in one plan */
    BLOCKS_PER_EDIT = 8,         /* a larger function has room for more */
    DEAD_PATIENCE = 3,           /* times the budget, while there are dead blocks */
    MAX_TRACKED_BLOCKS = 300,    /* in a larger function, loops are not followed step by step */
    MAX_TRACKED_IN_ALL = 100000, /* blocks, summed over the steps; this bounds the time */
};

/* The loops after the last step that changed the CFG. */
typedef struct {
    GHashTable *headers; /* by block that can be reached: its loop's header, or 0. May be NULL */
    guint n_dead;        /* blocks that cannot be reached */
    guint n_blocks;      /* that were looked at so far */
} LoopTracker;

/* A hash of the row's edges that does not depend on their order. */
static guint64 sum_edges(const PhistepRow *row, const PhistepRow *block)
{
    guint64 sum = 0;

    for (IrOperand successor = {row}; row && block && ir_next_successor(&successor);) {
        guint64 mixed = ((guint64)block->id << 32 | successor.id) * 0x9e3779b97f4a7c15;
        sum += (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9;
    }
    return sum;
}

/* Putting blocks in another order matters only if it changes the entry. */
static gboolean alters_blocks(const PhistepEdit *edit)
{
    if (edit->action != PHISTEP_ACTION_MOVE)
        return edit->action != PHISTEP_ACTION_CHANGE;
    return !edit->from.previous || !edit->to.previous ||
           edit->from.parent->id != edit->to.parent->id;
}

guint step_count_cfg_edits(const PhistepStep *step, PhistepId function)
{
    guint n_blocks = 0;
    guint n_branches = 0;
    guint64 balance = 0;

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (edit->function != function)
            continue;

        guint64 difference =
            sum_edges(edit->new_row, edit->to.parent) - sum_edges(edit->old_row, edit->from.parent);
        balance += difference;
        n_branches += difference != 0;
        n_blocks += phistep_edit_get_row(edit)->level == PHISTEP_LEVEL_BLOCK && alters_blocks(edit);
    }
    return n_blocks + (balance != 0 ? n_branches : 0);
}

static guint count_insertions(const PhistepStep *step, PhistepId function)
{
    guint count = 0;

    for (guint i = 0; i < step->n_edits; i++)
        count +=
            step->edits[i].function == function && step->edits[i].action == PHISTEP_ACTION_INSERT;
    return count;
}

static guint count_blocks(const PhistepNode *block)
{
    guint count = 0;

    for (; block; block = block->next)
        count++;
    return count;
}

static GHashTable *map_loops(const PhistepNode *entry)
{
    g_autoptr(IrCfg) cfg = ir_cfg_new(entry ? entry->parent : NULL, NULL);
    GHashTable *headers = g_hash_table_new(NULL, NULL);

    for (guint i = 1; i < cfg->blocks->len; i++) {
        guint header = cfg_loops_innermost(cfg->loops, i);
        PhistepId id = header == CFG_NONE ? 0 : ir_cfg_get_label(cfg, header)->id;
        if (cfg_dominators_contain(cfg->dominators, i))
            g_hash_table_insert(headers, GUINT_TO_POINTER(ir_cfg_get_label(cfg, i)->id),
                                GUINT_TO_POINTER(id));
    }
    return headers;
}

static gboolean differ(GHashTable *earlier, GHashTable *headers)
{
    GHashTableIter iter;
    gpointer block, header, was;

    g_hash_table_iter_init(&iter, headers);
    while (g_hash_table_iter_next(&iter, &block, &header)) {
        if (g_hash_table_lookup_extended(earlier, block, NULL, &was) && was != header)
            return TRUE;
    }
    return FALSE;
}

/* Whether a block has gone from one loop to another since the last call. */
static gboolean has_block_changed_loop(LoopTracker *tracker, ScenePlan *plan, guint step)
{
    g_autoptr(GHashTable) earlier = g_steal_pointer(&tracker->headers);

    tracker->n_dead = 0;
    if (tracker->n_blocks > MAX_TRACKED_IN_ALL)
        return FALSE;

    const PhistepNode *entry = plan_seek(plan, step);
    guint n_blocks = count_blocks(entry);
    tracker->n_blocks += n_blocks;
    if (n_blocks <= MAX_TRACKED_BLOCKS)
        tracker->headers = map_loops(entry);
    tracker->n_dead = tracker->headers ? n_blocks - g_hash_table_size(tracker->headers) : 0;
    return earlier && tracker->headers && differ(earlier, tracker->headers);
}

/* Unless it is very long, a range ends only before a step that changes the CFG. It does so if:
 * - a block goes to another loop, or loops are folded, since one nesting cannot fit both sides;
 * - the range has had many changes to the CFG or many new rows, so that it would be mostly gaps;
 * - the step belongs to a later pass.
 * The last two wait a while for dead blocks to go, which a new plan would put anywhere. */
void plan_choose_steps(ScenePlan *plan, guint step)
{
    PhistepTrace *trace = plan->spelling.trace;
    guint budget = MAX(MIN_BUDGET, count_blocks(plan_seek(plan, 0)) / BLOCKS_PER_EDIT);
    const PhistepPass *pass = NULL;
    guint spent = 0;
    guint grown = 0; /* rows inserted before the range's first change to the CFG */
    LoopTracker tracker = {0};

    has_block_changed_loop(&tracker, plan, 0);
    plan->first = 0;
    plan->last = phistep_trace_count_steps(trace, plan->function);
    for (guint number = 1; number <= plan->last; number++) {
        const PhistepStep *next = phistep_trace_get_step(trace, plan->function, number);
        guint n_edits = step_count_cfg_edits(next, plan->function);
        gboolean is_due = tracker.n_dead > 0 ? spent + n_edits > DEAD_PATIENCE * budget
                                             : spent + n_edits > budget || grown >= budget ||
                                                   (pass && pass != next->pass);

        if ((n_edits > 0 &&
             (has_block_changed_loop(&tracker, plan, number) || plan->folds || is_due)) ||
            number - plan->first >= MAX_STEPS) {
            if (number > step) {
                plan->last = number - 1;
                break;
            }
            plan->first = number;
            pass = NULL;
            spent = grown = 0;
        }
        pass = pass ? pass : next->pass;
        spent += n_edits;
        grown += spent == 0 ? count_insertions(next, plan->function) : 0;
    }
    g_clear_pointer(&tracker.headers, g_hash_table_unref);
}
