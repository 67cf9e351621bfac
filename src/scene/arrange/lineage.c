/* Goes through the function's history, and gives each edge two things for life when it first
 * appears, so that all pictures agree on them. Its colour is the one that is rarest among the edges
 * into its block. Its seat among those that leave a block is that of the edge that it replaces, so
 * blocks do not change sides when a branch is inverted, moved or redirected. */
#include "scene/arrange/phases.h"

typedef struct {
    CfgEdge ends; /* the ids of its blocks */
    guint since;  /* the step at which it first appears */
    guint colour;
    guint seat;
    guint n_branches; /* that take it by now */
} KnownEdge;

typedef struct {
    GHashTable *edges;
    GHashTable *tallies; /* by block id: how many of the edges into it have each colour */
    GHashTable *vacated; /* by target: the KnownEdge of a fork that this step edits */
    guint step;
} Lineage;

static KnownEdge *find_edge(GHashTable *edges, PhistepId from, PhistepId to)
{
    return g_hash_table_lookup(edges, &(CfgEdge){from, to});
}

static int *get_tally(const Lineage *lineage, PhistepId block)
{
    int *tally = g_hash_table_lookup(lineage->tallies, GUINT_TO_POINTER(block));

    if (!tally) {
        tally = g_new0(int, THEME_N_INPUTS);
        g_hash_table_insert(lineage->tallies, GUINT_TO_POINTER(block), tally);
    }
    return tally;
}

/* The KnownEdges of the row that the edit replaces, in branch order; NULL unless it has several. */
static GPtrArray *list_old_fork(const Lineage *lineage, const PhistepEdit *edit)
{
    if (!edit->from.parent || !ir_has_successor(edit->old_row))
        return NULL;

    g_autoptr(GPtrArray) fork = g_ptr_array_new();
    for (IrOperand successor = {edit->old_row}; ir_next_successor(&successor);) {
        KnownEdge *edge = find_edge(lineage->edges, edit->from.parent->id, successor.id);
        if (edge)
            g_ptr_array_add(fork, edge);
    }
    return fork->len > 1 ? g_steal_pointer(&fork) : NULL;
}

/* `heir_of` may be NULL. */
static KnownEdge *add_edge(const Lineage *lineage, CfgEdge ends, const KnownEdge *heir_of,
                           guint index)
{
    KnownEdge *edge = g_new(KnownEdge, 1);
    const int *tally = get_tally(lineage, ends.to);

    heir_of = heir_of ?: g_hash_table_lookup(lineage->vacated, GUINT_TO_POINTER(ends.to));
    *edge = (KnownEdge){ends, lineage->step, .seat = heir_of ? heir_of->seat : index};
    for (guint i = 1; i < THEME_N_INPUTS; i++)
        edge->colour = tally[i] < tally[edge->colour] ? i : edge->colour;
    g_hash_table_add(lineage->edges, edge);
    return edge;
}

static void count_edges(const Lineage *lineage, const PhistepRow *row, const PhistepRow *block,
                        const GPtrArray *old_fork, int change)
{
    guint index = 0;

    for (IrOperand successor = {row}; row && block && ir_next_successor(&successor); index++) {
        KnownEdge *edge = find_edge(lineage->edges, block->id, successor.id);
        if (!edge)
            edge =
                add_edge(lineage, (CfgEdge){block->id, successor.id},
                         old_fork && index < old_fork->len ? old_fork->pdata[index] : NULL, index);

        int *tally = &get_tally(lineage, successor.id)[edge->colour];
        *tally -= edge->n_branches > 0;
        edge->n_branches += change;
        *tally += edge->n_branches > 0;
    }
}

/* A step's picture has the edges that it removes too, so they give up their colours last. */
static void follow_step(const Lineage *lineage, const PhistepStep *step, PhistepId function)
{
    const PhistepEdit *end = step->edits + step->n_edits;

    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        g_autoptr(GPtrArray) fork =
            edit->function == function ? list_old_fork(lineage, edit) : NULL;
        for (guint i = 0; fork && i < fork->len; i++)
            g_hash_table_insert(lineage->vacated,
                                GUINT_TO_POINTER(((KnownEdge *)fork->pdata[i])->ends.to),
                                fork->pdata[i]);
    }
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function != function)
            continue;
        g_autoptr(GPtrArray) fork = list_old_fork(lineage, edit);
        count_edges(lineage, edit->new_row, edit->to.parent, fork, 1);
    }
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function == function)
            count_edges(lineage, edit->old_row, edit->from.parent, NULL, -1);
    }
    g_hash_table_remove_all(lineage->vacated);
}

void plan_trace_lineage(ScenePlan *plan)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) vacated = g_hash_table_new(NULL, NULL);
    Lineage lineage = {plan->lineage = plan_new_edge_table(), tallies, vacated};

    for (const PhistepNode *block = plan_seek(plan, 0); block; block = block->next) {
        for (const PhistepNode *node = block->first_child; node; node = node->next)
            count_edges(&lineage, node->row, block->row, NULL, 1);
    }
    for (lineage.step = 1; lineage.step <= plan->last; lineage.step++)
        follow_step(&lineage,
                    phistep_trace_get_step(plan->spelling.trace, plan->function, lineage.step),
                    plan->function);
}

Ink plan_get_edge_ink(const ScenePlan *plan, PhistepId from, PhistepId to, guint step)
{
    const KnownEdge *edge = find_edge(plan->lineage, from, to);

    return edge && edge->since <= step ? INK_INPUT + edge->colour : INK_NONE;
}

guint plan_get_edge_seat(const ScenePlan *plan, PhistepId from, PhistepId to)
{
    const KnownEdge *edge = find_edge(plan->lineage, from, to);

    return edge ? edge->seat : 0;
}
