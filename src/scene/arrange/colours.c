/* Gives each edge its colour when it first appears in the function's history: the one that is
 * rarest among the edges into its block. So it has that colour for life, in every picture. */
#include "scene/arrange/phases.h"

typedef struct {
    CfgEdge ends; /* the ids of its blocks */
    guint colour;
    guint since;      /* the step at which it first appears */
    guint n_branches; /* that take it by now */
} ColouredEdge;

typedef struct {
    GHashTable *edges;
    GHashTable *tallies; /* by block id: how many of the edges into it have each colour */
    guint step;
} Colouring;

static int *get_tally(const Colouring *colouring, PhistepId block)
{
    int *tally = g_hash_table_lookup(colouring->tallies, GUINT_TO_POINTER(block));

    if (!tally) {
        tally = g_new0(int, THEME_N_INPUTS);
        g_hash_table_insert(colouring->tallies, GUINT_TO_POINTER(block), tally);
    }
    return tally;
}

static void count_edges(const Colouring *colouring, const PhistepRow *row, const PhistepRow *block,
                        int change)
{
    for (IrOperand successor = {row}; row && block && ir_next_successor(&successor);) {
        ColouredEdge fresh = {{block->id, successor.id}, .since = colouring->step};
        ColouredEdge *edge = g_hash_table_lookup(colouring->edges, &fresh);
        int *tally = get_tally(colouring, successor.id);

        if (!edge) {
            for (guint i = 1; i < THEME_N_INPUTS; i++)
                fresh.colour = tally[i] < tally[fresh.colour] ? i : fresh.colour;
            g_hash_table_add(colouring->edges, edge = g_memdup2(&fresh, sizeof fresh));
        }
        tally[edge->colour] -= edge->n_branches > 0;
        edge->n_branches += change;
        tally[edge->colour] += edge->n_branches > 0;
    }
}

/* A step's picture has the edges that it removes too, so they give up their colours last. */
static void follow_step(const Colouring *colouring, const PhistepStep *step, PhistepId function)
{
    const PhistepEdit *end = step->edits + step->n_edits;

    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function == function)
            count_edges(colouring, edit->new_row, edit->to.parent, 1);
    }
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->function == function)
            count_edges(colouring, edit->old_row, edit->from.parent, -1);
    }
}

void plan_choose_colours(ScenePlan *plan)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Colouring colouring = {plan->colours = plan_new_edge_table(), tallies};

    for (const PhistepNode *block = plan_seek(plan, 0); block; block = block->next) {
        for (const PhistepNode *node = block->first_child; node; node = node->next)
            count_edges(&colouring, node->row, block->row, 1);
    }
    for (colouring.step = 1; colouring.step <= plan->last; colouring.step++)
        follow_step(&colouring,
                    phistep_trace_get_step(plan->spelling.trace, plan->function, colouring.step),
                    plan->function);
}

Ink plan_get_edge_ink(const ScenePlan *plan, PhistepId from, PhistepId to, guint step)
{
    const ColouredEdge *edge = g_hash_table_lookup(plan->colours, &(CfgEdge){from, to});

    return edge && edge->since <= step ? INK_INPUT + edge->colour : INK_NONE;
}
