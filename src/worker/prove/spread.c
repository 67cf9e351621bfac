/* A run is far cheaper than a proof, and can take in many passes at once, so first each function is
 * run. Then single steps are judged: one of each rule, the rarest first, then a second of each, and
 * so on. A rule that is seldom used has been tried the least. */
#include "worker/prove/spread.h"

#include "worker/bridge/inspect.h"
#include "worker/guard.h"
#include "worker/prove/work.h"

enum {
    /* The runs have this many budgets, which take about as long as one of the solver's. */
    BUDGETS_FOR_RUNS = 4,
    MOST_WORK_OF_RUNS_FOR_A_STEP = 20000,
    LEAST_WORK_OF_A_STINT = 5000,
    LEAST_WORK_OF_A_PROOF = 60000,
    WORK_OF_A_CANDIDATE = 150000, /* seldom more on average, with the runs if there is no proof */
    FEWEST_IN_A_ROUND = 8,
};

/* ---- Running ---- */

/* The passes from this step on that run on its function alone, one after another. It has no steps
 * if the first is not such a pass. */
static Span find_stint(PlannedStep *steps, guint first, guint last_step)
{
    Span stint = {steps, first, first - 1};

    while (stint.last < last_step) {
        const PlannedStep *next = &steps[stint.last + 1];
        Span pass = span_of_pass(steps, stint.last + 1, last_step);
        if (!next->pass_is_local || !next->is_wanted || next->function != steps[first].function ||
            judge_find_unfairness(pass, program_node(next->function)))
            break;
        stint.last = pass.last;
    }
    return stint;
}

static bool blame_a_pass(Span stint, Node *function, const char *recipe)
{
    for (guint first = stint.first; first <= stint.last;) {
        Span pass = span_of_pass(stint.steps, first, stint.last);
        g_auto(Trial) trial = trial_run((Version){function, first - 1, true},
                                        (Version){function, pass.last, true}, recipe);
        if (trial.agreement == RUNS_DIFFER)
            return judge_witness(pass, function, g_strdup(recipe));
        first = pass.last + 1;
    }
    return false;
}

/* Returns whether a step is refuted. */
static bool run_stint(Span stint, guint64 work)
{
    Node *function = program_node(stint.steps[stint.first].function);
    Hints *hints = hints_new();

    guard_restart_clock();
    program_seek(stint.first - 1);

    Survey survey = trial_survey((Version){function, stint.first - 1, true},
                                 (Version){function, stint.last, true}, hints, work, 1);
    g_autofree char *witness = survey.witness;
    hints_free(hints);
    if (witness)
        return blame_a_pass(stint, function, witness);
    for (guint step = stint.first;
         step <= stint.last && survey.counts[RUNS_AGREE] && !survey.counts[RUNS_MAY_DIFFER];
         step++) {
        if (stint.steps[step].function == function->id)
            stint.steps[step].judgement = (Judgement){
                stint.first, stint.last, PHISTEP_VERDICT_TESTED, survey.counts[RUNS_AGREE]};
    }
    return false;
}

/* Half of the work is shared equally, and half by the number of steps. A stint that takes more than
 * its share leaves the next few without any. */
static bool run_stints(PlannedStep *steps, guint last_step, guint64 work)
{
    g_autoptr(GArray) stints = g_array_new(FALSE, FALSE, sizeof(Span));
    guint n_steps = 0;

    for (guint first = 1; first <= last_step;) {
        guard_restart_clock();
        program_seek(first);

        Span stint = find_stint(steps, first, last_step);
        n_steps += stint.last + 1 - first;
        if (stint.last >= first)
            g_array_append_val(stints, stint);
        first = MAX(stint.last, span_of_pass(steps, first, last_step).last) + 1;
    }

    guint64 start = work_done;
    guint n_passed = 0;
    for (guint i = 0; i < stints->len; i++) {
        Span stint = g_array_index(stints, Span, i);
        n_passed += stint.last + 1 - stint.first;

        guint64 end = start + work / 2 / stints->len * (i + 1) + work / 2 / n_steps * n_passed;
        if (end >= work_done + LEAST_WORK_OF_A_STINT && run_stint(stint, end - work_done))
            return true;
    }
    return false;
}

/* ---- Judging ---- */

typedef struct {
    guint step;
    guint rule;
    guint turn; /* among the steps of its rule */
    guint n_alike;
} Candidate;

static int compare_numbers(guint64 a, guint64 b)
{
    return (a > b) - (a < b);
}

/* The steps of a rule come in a fixed but scattered order. */
static int compare_by_rule(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;

    return compare_numbers(a->rule, b->rule)
               ?: compare_numbers(hash_mix(0, a->step), hash_mix(0, b->step));
}

static int compare_by_turn(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first;
    const Candidate *b = second;

    return compare_numbers(a->turn, b->turn) ?: compare_numbers(a->n_alike, b->n_alike);
}

/* The wanted steps, in the order in which they are to be judged. */
static GArray *list_candidates(const PlannedStep *steps, guint last_step)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    for (guint step = 1; step <= last_step; step++) {
        if (steps[step].is_wanted)
            g_array_append_val(candidates, ((Candidate){step, steps[step].rule}));
    }
    g_array_sort(candidates, compare_by_rule);

    Candidate *all = (Candidate *)candidates->data;
    for (guint first = 0, end = 0; first < candidates->len; first = end) {
        while (end < candidates->len && all[end].rule == all[first].rule)
            end++;
        for (guint i = first; i < end; i++) {
            all[i].turn = i - first;
            all[i].n_alike = end - first;
        }
    }
    g_array_sort(candidates, compare_by_turn);
    return candidates;
}

static void want(PlannedStep *steps, const GArray *candidates, guint first, guint end,
                 bool is_wanted)
{
    for (guint i = first; i < end; i++)
        steps[g_array_index(candidates, Candidate, i).step].is_wanted = is_wanted;
}

/* A round goes through the module once, since far steps are slow to seek. */
static bool judge_round(PlannedStep *steps, guint last_step, guint64 step_work, guint64 budget)
{
    for (guint first = 1; first <= last_step && work_done < budget;) {
        Span pass = span_of_pass(steps, first, last_step);
        while (first <= pass.last && !steps[first].is_wanted)
            first++;
        if (first <= pass.last && judge_pass(pass, step_work, budget))
            return true;
        first = pass.last + 1;
    }
    return false;
}

void spread_budget(PlannedStep *steps, guint last_step, guint64 budget)
{
    g_autoptr(GArray) candidates = list_candidates(steps, last_step);
    guint64 step_work = MAX(judge_share_work(budget, candidates->len), LEAST_WORK_OF_A_PROOF);
    bool is_refuted = candidates->len > budget / WORK_OF_A_CANDIDATE &&
                      run_stints(steps, last_step,
                                 MIN(BUDGETS_FOR_RUNS * budget,
                                     (guint64)MOST_WORK_OF_RUNS_FOR_A_STEP * candidates->len));
    guint64 deadline = work_done + budget;

    want(steps, candidates, 0, candidates->len, false);
    for (guint first = 0, end = 0; !is_refuted && first < candidates->len && work_done < deadline;
         first = end) {
        end = MIN(first + MAX((deadline - work_done) / WORK_OF_A_CANDIDATE, FEWEST_IN_A_ROUND),
                  candidates->len);
        want(steps, candidates, first, end, true);
        is_refuted = judge_round(steps, last_step, step_work, deadline);
        want(steps, candidates, first, end, false);
    }
    want(steps, candidates, 0, candidates->len, true);
    judge_send((Span){steps, 1, last_step});
}
