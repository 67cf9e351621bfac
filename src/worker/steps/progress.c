#include "worker/steps/progress.h"

#include "pipeline/syntax.h"

static GStrv stages; /* as text, whose length stands for the work in them */
static gsize total_weight;
static gsize weight_done;
static gsize stage_weight;
static guint n_begun;
static guint n_functions;
static guint n_reached;
static gboolean has_back_end;
static gboolean is_in_back_end;

void progress_init(const char *pipeline)
{
    stages = pipeline_split(pipeline);
    for (GStrv stage = stages; *stage; stage++)
        total_weight += strlen(*stage);
    total_weight *= has_back_end ? 2 : 1;
}

void progress_expect_back_end(void)
{
    has_back_end = TRUE;
}

void progress_reach_back_end(void)
{
    is_in_back_end = TRUE;
    total_weight = MAX(total_weight, 1000);
}

void progress_begin_stage(void)
{
    weight_done += stage_weight;
    if (is_in_back_end)
        stage_weight = total_weight - weight_done;
    else
        stage_weight = *stages ? strlen(*stages++) : 0;
    n_begun++;
    n_functions = n_reached = 0;
    for (const Entity *function = function_root.first_child; function; function = function->next)
        n_functions += function->first_child != NULL;
}

void progress_reach_function(Entity *function)
{
    if (is_in_back_end && function->dialect == function_root.dialect)
        return;
    n_reached += function->tally->reached_in != n_begun;
    function->tally->reached_in = n_begun;
}

guint progress_permille(void)
{
    double within = (double)MIN(n_reached, n_functions) / (n_functions + 1);
    return 1000 * (weight_done + stage_weight * within) / (total_weight + 1);
}
