/* Goes pass by pass. First each step is proved, alone or with the next few. Then each function with
 * a step left over is run as it was before the pass and after it. */
#include "worker/prove/judge.h"

#include "worker/guard.h"
#include "worker/prove/finding.h"
#include "worker/prove/proof.h"
#include "worker/prove/rows.h"
#include "worker/prove/work.h"
#include "worker/worker.h"

enum {
    MOST_TRIES_TOGETHER = 2, /* valid states that a proof may skip */
    MOST_STEPS_TOGETHER = 64,
    SURVEY_TO_STEP = 2, /* the ratio of their work */
    WORK_OF_A_PAIR = 8000000,
    /* A step may take the first, and the steps of a pass share the second beyond that. */
    WORK_OF_A_STEP = 250000,
    SPARE_WORK_OF_A_PASS = 1500000,
    LEAST_WORK_OF_A_STEP = 30000, /* when many steps share a budget */
};

/* These add to what a program does or rearrange it across functions, on purpose. */
static const char *const exempt_passes[] = {
    "*san",
    "*san<*",
    "*san-*",
    "sancov*",
    "sanmd*",
    "*instrprof*",
    "insert-gcov*",
    "pgo-instr*",
    "memprof*",
    "ctx-*",
    "*ee-instrument*",
    "bounds-checking*",
    "kcfi",
    "safe-stack",
    "stack-protector",
    "*coro-*",
    "lower*invoke*",
    "lowertypetests*",
    "wholeprogramdevirt*",
    "attributor*",
    "openmp-opt*",
    "*statepoint*",
    "place-safepoints",
    "objc-arc*",
    "*eh-prepare*",
    "metarenamer",
    "forceattrs",
    "alloc-token*",
    "lower-emutls",
    "cfguard*",
    "sjlj*",
    "*gc-lowering",
    "poison-checking",
    "rel-lookup-table-converter",
    "expand-variadics*",
    "global-merge*",
    "strip-gc-relocates",
    "lower-ifunc",
};

typedef struct {
    const PlannedStep *steps;
    guint first; /* the steps of the pass */
    guint last;
    guint64 deadline;
    guint64 step_work;
    guint64 spare_work;
    Judgement *judgements; /* from `first` on */
    GHashTable *hints;     /* by function */
} PassRun;

static Body bodies[2];

static Judgement *judgement_of(const PassRun *run, guint step)
{
    return &run->judgements[step - run->first];
}

static Hints *hints_for(const PassRun *run, PhistepId function)
{
    if (!g_hash_table_contains(run->hints, GUINT_TO_POINTER(function)))
        g_hash_table_insert(run->hints, GUINT_TO_POINTER(function), hints_new());
    return g_hash_table_lookup(run->hints, GUINT_TO_POINTER(function));
}

static bool take(Body *body, Node *function, guint step)
{
    program_seek(step);
    body_take(body, function);
    return body->is_valid;
}

/* ---- Proving ---- */

static bool means_the_same(const Row *old, const Row *new)
{
    return rows_do_alike(old, new) && row_claims_no_more(old, new) &&
           row_claims_no_more(new, old) && row_keeps_annotations(old, new) &&
           row_keeps_annotations(new, old) &&
           (!old->n_operands ||
            !memcmp(old->operands, new->operands, old->n_operands * sizeof(Node *)));
}

/* Whether the step changes nothing outside the body of `function`, but to add what it may use. */
static bool stays_within(guint step, const Node *function)
{
    guint n_edits = 0;
    const ProgramEdit *edits = program_edits(step, &n_edits);

    for (guint i = 0; i < n_edits; i++) {
        const ProgramEdit *edit = &edits[i];
        bool is_global = !edit->function || edit->function == edit->node;
        /* A list such as llvm.global_ctors acts by being there. */
        if (!edit->function && edit->after && g_str_has_prefix(edit->after->name ?: "", "llvm."))
            return false;
        if (is_global ? !edit->after || (edit->before && !means_the_same(edit->before, edit->after))
                      : edit->function != function)
            return false;
    }
    return true;
}

static bool prove_taken(PassRun *run, Hints *hints, bool is_first_try)
{
    guint64 fair_end = work_done + run->step_work / (is_first_try ? 1 : 4);

    guard_restart_clock();
    work_deadline = fair_end + (is_first_try ? run->spare_work : 0);

    bool is_proved = proof_of_step(&bodies[OLD], &bodies[NEW], hints_take_model, hints) ||
                     (is_first_try && bodies[OLD].blocks->len + bodies[NEW].blocks->len > 2 &&
                      proof_of_whole(&bodies[OLD], &bodies[NEW], hints_take_model, hints));
    run->spare_work -= MIN(run->spare_work, MAX(work_done, fair_end) - fair_end);
    return is_proved;
}

/* Returns the last step of those that it proves, or 0. If so, bodies[OLD] is at that step. */
static guint prove_from(PassRun *run, guint first, bool has_body)
{
    PhistepId id = run->steps[first].function;
    Node *function = program_node(id);
    guint n_tries = 0;

    if (!function || !(has_body ? bodies[OLD].is_valid : take(&bodies[OLD], function, first - 1)))
        return 0;
    for (guint last = first;
         last <= run->last && last - first < MOST_STEPS_TOGETHER && n_tries < MOST_TRIES_TOGETHER;
         last++) {
        if (run->steps[last].function != id || !stays_within(last, function) ||
            work_done > run->deadline)
            break;
        if (!take(&bodies[NEW], function, last))
            continue;
        if (prove_taken(run, hints_for(run, id), n_tries == 0)) {
            Body spare = bodies[OLD];
            bodies[OLD] = bodies[NEW];
            bodies[NEW] = spare;
            return last;
        }
        n_tries++;
    }
    return 0;
}

static void prove_steps(PassRun *run)
{
    guint proved_until = 0;

    for (guint step = run->first; step <= run->last && work_done <= run->deadline; step++) {
        if (step <= proved_until || !run->steps[step].is_wanted)
            continue;

        bool has_body = proved_until && proved_until == step - 1 &&
                        bodies[OLD].function == program_node(run->steps[step].function);
        guint last = stays_within(step, NULL) ? step : prove_from(run, step, has_body);
        for (guint i = step; i <= last; i++)
            *judgement_of(run, i) = (Judgement){step, last, PHISTEP_VERDICT_PROVED};
        proved_until = stays_within(step, NULL) ? 0 : last;
    }
}

/* ---- Testing ---- */

static Version version_at(const PassRun *run, Node *function, guint step)
{
    return (Version){function, step, run->steps[run->first].pass_is_local};
}

static Judgement unknown(const char *reason, const char *word)
{
    return (Judgement){.reason = reason, .word = word};
}

static Judgement judge_survey(const Survey *survey)
{
    if (survey->counts[RUNS_MAY_DIFFER])
        return unknown(N_("The two sides differ on some input, but that may be allowed, as by "
                          "undef, fast-math or an outside function."),
                       NULL);
    if (survey->counts[RUNS_AGREE])
        return (Judgement){.verdict = PHISTEP_VERDICT_TESTED,
                           .n_inputs = survey->counts[RUNS_AGREE]};
    if (survey->obstacle)
        return unknown(N_("No proof was found, and the interpreter does not support {0}."),
                       survey->obstacle);
    return unknown(survey->counts[RUNS_UNFINISHED]
                       ? N_("No proof was found, and no run ended within its limits.")
                       : N_("No proof was found, and the earlier side is undefined on each input "
                            "that was tried."),
                   NULL);
}

/* Why running the function by itself would not be fair to the pass, or NULL. */
static const char *find_unfairness(const PassRun *run, const Node *function)
{
    const PlannedStep *pass = &run->steps[run->first];
    const char *contract = N_(
        "The pass changes what callers or other functions may rely on, and that is not followed.");

    for (guint i = 0; i < G_N_ELEMENTS(exempt_passes); i++) {
        if (g_pattern_match_simple(exempt_passes[i], pass->pass_name))
            return N_("This pass is not meant to keep what each function does.");
    }
    if (!pass->pass_has_ended)
        return N_("The pass did not run to its end.");
    if (!function || (!pass->pass_is_local && function->row->flags & FLAG_LOCAL))
        return contract;
    for (guint step = run->first; step <= run->last; step++) {
        guint n_edits = 0;
        const ProgramEdit *edits = program_edits(step, &n_edits);
        work_done += n_edits;
        for (const ProgramEdit *edit = edits; edit < edits + n_edits; edit++) {
            bool is_changed =
                edit->before && (!edit->after || !means_the_same(edit->before, edit->after));
            if ((edit->node == function ||
                 (!edit->function && !(edit->node->row->flags & FLAG_CONSTANT))) &&
                is_changed)
                return contract;
        }
    }
    return NULL;
}

/* Blames the step after which the witness stays wrong to the end of the pass. A state that is not
 * valid is halfway, and belongs to the step that completes it. */
static void blame(PassRun *run, Node *function, char *recipe)
{
    Version start = version_at(run, function, run->first - 1);
    guint wrong = run->last;
    guint right = start.step;

    for (guint step = run->last; step > run->first && right == start.step; step--) {
        if (run->steps[step].function != function->id && stays_within(step, NULL)) {
            wrong -= wrong == step;
            continue;
        }
        if (!take(&bodies[NEW], function, step - 1))
            continue;
        guard_restart_clock();

        g_auto(Trial) trial = trial_run(start, version_at(run, function, step - 1), recipe);
        if (trial.agreement == RUNS_DIFFER)
            wrong = step - 1;
        else if (trial.agreement != RUNS_UNFINISHED)
            right = step - 1;
    }

    Judgement refutation = {right + 1, wrong, PHISTEP_VERDICT_REFUTED, .recipe = recipe,
                            .earlier_step = right};
    refutation.trial =
        trial_run(version_at(run, function, right), version_at(run, function, wrong), recipe);
    if (refutation.trial.agreement != RUNS_DIFFER) {
        trial_clear(&refutation.trial);
        refutation.trial = trial_run(start, version_at(run, function, wrong), recipe);
        refutation.earlier_step = start.step;
    }
    for (guint step = right + 1; step <= wrong && refutation.trial.agreement == RUNS_DIFFER;
         step++) {
        if (step == wrong || run->steps[step].function == function->id)
            *judgement_of(run, step) = refutation;
    }
}

static void test_function(PassRun *run, guint first)
{
    PhistepId id = run->steps[first].function;
    Node *function = program_node(id);
    Judgement judgement = unknown(find_unfairness(run, function), NULL);

    guard_restart_clock();
    if (!judgement.reason &&
        !(take(&bodies[NEW], function, run->last) && take(&bodies[NEW], function, run->first - 1)))
        judgement.reason = N_("The function has no valid body before or after the pass.");
    if (!judgement.reason) {
        Survey survey = trial_survey(version_at(run, function, run->first - 1),
                                     version_at(run, function, run->last), hints_for(run, id),
                                     SURVEY_TO_STEP * run->step_work);
        judgement = survey.witness ? unknown(N_("Another step of this pass is refuted."), NULL)
                                   : judge_survey(&survey);
        if (survey.witness)
            blame(run, function, survey.witness);
    }
    for (guint step = run->first; step <= run->last; step++) {
        if (run->steps[step].function == id) {
            judgement.first_step = judgement.first_step ?: step;
            judgement.last_step = step;
        }
    }
    for (guint step = first; step <= run->last; step++) {
        if (run->steps[step].function != id || judgement_of(run, step)->first_step)
            continue;
        *judgement_of(run, step) = judgement;
        if (judgement.verdict == PHISTEP_VERDICT_UNKNOWN)
            judgement_of(run, step)->first_step = judgement_of(run, step)->last_step = step;
    }
}

/* With a budget, proofs may take half of what is left, so that the runs get their turn. */
static void judge_pass(PassRun *run, guint64 budget)
{
    run->deadline = budget ? work_done + (budget - work_done) / 2 : G_MAXUINT64;
    prove_steps(run);
    for (guint step = run->first; step <= run->last; step++) {
        const Judgement *judgement = judgement_of(run, step);
        if (!run->steps[step].is_wanted)
            continue;
        if (!judgement->first_step && (!budget || work_done < budget))
            test_function(run, step);
        if (judgement->first_step)
            finding_send_judgement(step, judgement);
    }
}

void judge_steps(const PlannedStep *steps, guint last_step, guint64 budget)
{
    guint n_wanted = 1;

    for (guint step = 1; step <= last_step; step++)
        n_wanted += steps[step].is_wanted;

    guint64 step_work = budget ? CLAMP(2 * budget / n_wanted, LEAST_WORK_OF_A_STEP, WORK_OF_A_STEP)
                               : WORK_OF_A_STEP;
    for (guint first = 1, last = 1; first <= last_step && (!budget || work_done < budget);
         first = ++last) {
        while (last < last_step && steps[last + 1].pass == steps[first].pass)
            last++;

        g_autofree Judgement *judgements = g_new0(Judgement, last - first + 1);
        g_autoptr(GHashTable) hints =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hints_free);
        judge_pass(&(PassRun){steps, first, last, 0, step_work, budget ? 0 : SPARE_WORK_OF_A_PASS,
                              judgements, hints},
                   budget);
    }
}

void judge_pair(PhistepId source, PhistepId target)
{
    program_seek(0);
    work_deadline = WORK_OF_A_PAIR;

    Version earlier = {program_node(source)};
    Version later = {program_node(target), .is_alone = true};
    Hints *hints = hints_new();
    Judgement judgement = {.verdict = PHISTEP_VERDICT_PROVED};

    if (!earlier.function || !later.function || !take(&bodies[OLD], earlier.function, 0) ||
        !take(&bodies[NEW], later.function, 0))
        worker_refuse(PHISTEP_ERROR_FUNCTION,
                      (Phrase){N_("Both functions of a pair need a body.")});
    if (bodies[OLD].header->signature != bodies[NEW].header->signature) {
        judgement = unknown(N_("The two functions have different types."), NULL);
    } else if (!proof_of_whole(&bodies[OLD], &bodies[NEW], hints_take_model, hints)) {
        Survey survey = trial_survey(earlier, later, hints, WORK_OF_A_PAIR);
        judgement = survey.witness ? (Judgement){.verdict = PHISTEP_VERDICT_REFUTED,
                                                 .recipe = survey.witness,
                                                 .trial = trial_run(earlier, later, survey.witness)}
                                   : judge_survey(&survey);
    }
    finding_send_judgement(0, &judgement);
}
