/* The calls of phistep.h that compare two runs. From the bottom up:
 *   symbols  pairs functions and globals
 *   course   sorts each run by function
 *   visits   pairs the passes and steps over one function
 *   body     one side's function at a step, and its fingerprint
 *   match    pairs the rows of two bodies
 *   effects  what two visits did, and what only one did
 *   causes   carries each difference from the rewrite that made it to the results */
#include "analysis/align/causes.h"
#include "analysis/align/visits.h"

struct PhistepAlignment {
    Run runs[2];
};

PhistepAlignment *phistep_alignment_new(PhistepTrace *left, PhistepTrace *right)
{
    PhistepAlignment *alignment = g_new0(PhistepAlignment, 1);

    runs_init(alignment->runs, left, right);
    return alignment;
}

void phistep_alignment_free(PhistepAlignment *alignment)
{
    runs_clear(alignment->runs);
    g_free(alignment);
}

static const Course *find_left_course(const PhistepAlignment *alignment, PhistepSide side,
                                      PhistepId function)
{
    const Course *course = run_find_course(&alignment->runs[side], function);
    return course && side == PHISTEP_RIGHT ? course->counterpart : course;
}

PhistepId phistep_alignment_find_counterpart(PhistepAlignment *alignment, PhistepSide side,
                                             PhistepId function)
{
    const Course *course = run_find_course(&alignment->runs[side], function);
    return course ? course->counterpart->function : 0;
}

GArray *phistep_alignment_pair_steps(PhistepAlignment *alignment, PhistepSide side,
                                     PhistepId function)
{
    const Course *left = find_left_course(alignment, side, function);
    return left ? visits_pair_steps(left) : g_array_new(FALSE, FALSE, sizeof(PhistepStepPair));
}

guint phistep_step_pairs_locate(const GArray *pairs, PhistepSide side, guint number)
{
    guint located = 0;
    guint passed = 0;

    for (guint i = 0; i < pairs->len; i++) {
        const PhistepStep *const *steps = g_array_index(pairs, PhistepStepPair, i).steps;
        if (steps[side] && steps[side]->number > number)
            return located;
        passed = steps[!side] ? steps[!side]->number : passed;
        located = steps[side] ? passed : located;
    }
    return passed;
}

static void difference_free(gpointer data)
{
    PhistepDifference *difference = data;

    g_array_unref(difference->partings);
    g_strfreev(difference->lone_rules[0]);
    g_strfreev(difference->lone_rules[1]);
    g_free(difference);
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    const PhistepDifference *first = *(PhistepDifference *const *)a;
    const PhistepDifference *second = *(PhistepDifference *const *)b;
    int in_detail = (int)second->n_only_in_detail - (int)first->n_only_in_detail;

    return ((int)second->n_differing - (int)first->n_differing - in_detail) ?: in_detail;
}

GPtrArray *phistep_alignment_list_differences(PhistepAlignment *alignment, PhistepSide side,
                                              PhistepId function, GCancellable *cancellable,
                                              GError **error)
{
    g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(difference_free);
    const GPtrArray *courses = alignment->runs[PHISTEP_LEFT].courses;
    const Course *only = find_left_course(alignment, side, function);
    Tracer tracer;

    tracer_init(&tracer, alignment->runs, cancellable);
    for (guint i = 0; i < courses->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const Course *left = courses->pdata[i];
        PhistepDifference difference = {{left->function, left->counterpart->function}};
        if ((function == PHISTEP_WHOLE_MODULE || left == only) &&
            tracer_compare(&tracer, left, &difference))
            g_ptr_array_add(differences, g_memdup2(&difference, sizeof difference));
    }
    tracer_clear(&tracer);
    g_ptr_array_sort(differences, compare_sizes);
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
                                                                    : g_steal_pointer(&differences);
}
