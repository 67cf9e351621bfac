#include "worker/steps/progress.h"

#include "pipeline/syntax.h"

static GStrv stages; /* as text, whose length stands for the work in them */
static gsize total_weight;
static gsize weight_done;
static gsize stage_weight;
static guint n_begun;
static guint n_functions;
static guint n_reached;

void progress_init(const char *pipeline)
{
    stages = pipeline_split(pipeline);
    for (GStrv stage = stages; *stage; stage++)
        total_weight += strlen(*stage);
}

void progress_begin_stage(void)
{
    weight_done += stage_weight;
    stage_weight = *stages ? strlen(*stages++) : 0;
    n_begun++;
    n_functions = n_reached = 0;
    for (const Entity *function = function_root.first_child; function; function = function->next)
        n_functions += function->first_child != NULL;
}

void progress_reach_function(Entity *function)
{
    n_reached += function->reached_in != n_begun;
    function->reached_in = n_begun;
}

guint progress_permille(void)
{
    double within = (double)MIN(n_reached, n_functions) / (n_functions + 1);
    return 1000 * (weight_done + stage_weight * within) / (total_weight + 1);
}
