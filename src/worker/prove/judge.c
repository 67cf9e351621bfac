/* Goes pass by pass. First each step is proved, alone or with the next few. Then each function with
 * a step left over is run as it was before the pass and after it. */
#include "worker/prove/judge.h"

#include "worker/guard.h"
#include "worker/prove/proof.h"
#include "worker/prove/rows.h"
#include "worker/prove/work.h"
#include "worker/worker.h"

enum {
    MOST_TRIES_TOGETHER = 2, /* valid states that a proof may skip */
    MOST_STEPS_TOGETHER = 64,
    FEWEST_INPUTS = 4,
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
    Span pass;
    guint64 deadline;
    guint64 step_work;
    guint64 spare_work;
    GHashTable *hints; /* by function */
    bool has_refuted;
} PassRun;

static Body bodies[2];

static Hints *hints_for(const PassRun *run, PhistepId function)
{
    if (!g_hash_table_contains(run->hints, GUINT_TO_POINTER(function)))
        g_hash_table_insert(run->hints, GUINT_TO_POINTER(function), hints_new());
    return g_hash_table_lookup(run->hints, GUINT_TO_POINTER(function));
}

static bool is_settled(const Judgement *judgement)
{
    return judgement->verdict == PHISTEP_VERDICT_PROVED ||
           judgement->verdict == PHISTEP_VERDICT_REFUTED;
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
    /* Constants of rare kinds cannot be told apart. */
    if ((old->n_operands && old->operands[0]->is_constant && old->operands[0]->row->unsupported) ||
        (!(old->flags & FLAG_LOCAL) && g_strcmp0(old->name, new->name) != 0))
        return false;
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
    PhistepId id = run->pass.steps[first].function;
    Node *function = program_node(id);
    guint n_tries = 0;

    if (!function || !(has_body ? bodies[OLD].is_valid : take(&bodies[OLD], function, first - 1)))
        return 0;
    for (guint last = first; last <= run->pass.last && last - first < MOST_STEPS_TOGETHER &&
                             n_tries < MOST_TRIES_TOGETHER;
         last++) {
        if (run->pass.steps[last].function != id || !stays_within(last, function) ||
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

/* A step that starts from a halfway state can only be proved with those before it. */
static guint find_valid_start(const PassRun *run, guint step)
{
    const PlannedStep *steps = run->pass.steps;
    Node *function = program_node(steps[step].function);
    guint first = step;

    while (function && first > run->pass.first && step - first < MOST_STEPS_TOGETHER &&
           !steps[first - 1].is_wanted && !is_settled(&steps[first - 1].judgement) &&
           steps[first - 1].function == function->id && !take(&bodies[OLD], function, first - 1))
        first--;
    return first;
}

static void prove_steps(PassRun *run)
{
    PlannedStep *steps = run->pass.steps;
    guint proved_until = 0;

    for (guint step = run->pass.first; step <= run->pass.last && work_done <= run->deadline;
         step++) {
        if (!steps[step].is_wanted || is_settled(&steps[step].judgement))
            continue;

        bool has_body = proved_until && proved_until == step - 1 &&
                        bodies[OLD].function == program_node(steps[step].function);
        bool is_idle = stays_within(step, NULL);
        guint first = is_idle || has_body ? step : find_valid_start(run, step);
        guint last = is_idle ? step : prove_from(run, first, has_body);
        for (guint i = first; i <= last; i++)
            steps[i].judgement = (Judgement){first, last, PHISTEP_VERDICT_PROVED};
        proved_until = is_idle ? 0 : last;
    }
}

/* ---- Testing ---- */

static Version version_at(Span pass, Node *function, guint step)
{
    return (Version){function, step, pass.steps[pass.first].pass_is_local};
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

static bool is_exempt(const char *pass_name)
{
    static GHashTable *answers;
    gpointer answer = NULL;

    answers = answers ?: g_hash_table_new(g_str_hash, g_str_equal);
    if (g_hash_table_lookup_extended(answers, pass_name, NULL, &answer))
        return answer;
    for (guint i = 0; !answer && i < G_N_ELEMENTS(exempt_passes); i++)
        answer = GINT_TO_POINTER(g_pattern_match_simple(exempt_passes[i], pass_name));
    g_hash_table_insert(answers, (gpointer)pass_name, answer);
    return answer;
}

const char *judge_find_unfairness(Span pass, const Node *function)
{
    const PlannedStep *start = &pass.steps[pass.first];
    const char *contract = N_(
        "The pass changes what callers or other functions may rely on, and that is not followed.");

    if (is_exempt(start->pass_name))
        return N_("This pass is not meant to keep what each function does.");
    if (!start->pass_has_ended)
        return N_("The pass did not run to its end.");
    if (!function || (!start->pass_is_local && function->row->flags & FLAG_LOCAL))
        return contract;
    for (guint step = pass.first; step <= pass.last; step++) {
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
bool judge_witness(Span pass, Node *function, char *recipe)
{
    Version start = version_at(pass, function, pass.first - 1);
    guint wrong = pass.last;
    guint right = start.step;

    for (guint step = pass.last; step > pass.first && right == start.step; step--) {
        if (pass.steps[step].function != function->id && stays_within(step, NULL)) {
            wrong -= wrong == step;
            continue;
        }
        if (!take(&bodies[NEW], function, step - 1))
            continue;
        guard_restart_clock();

        g_auto(Trial) trial = trial_run(start, version_at(pass, function, step - 1), recipe);
        if (trial.agreement == RUNS_DIFFER)
            wrong = step - 1;
        else if (trial.agreement != RUNS_UNFINISHED)
            right = step - 1;
    }

    Judgement refutation = {right + 1, wrong, PHISTEP_VERDICT_REFUTED, .recipe = recipe,
                            .earlier_step = right};
    refutation.trial =
        trial_run(version_at(pass, function, right), version_at(pass, function, wrong), recipe);
    if (refutation.trial.agreement != RUNS_DIFFER) {
        trial_clear(&refutation.trial);
        refutation.trial = trial_run(start, version_at(pass, function, wrong), recipe);
        refutation.earlier_step = start.step;
    }
    for (guint step = right + 1; step <= wrong && refutation.trial.agreement == RUNS_DIFFER;
         step++) {
        if (step == wrong || pass.steps[step].function == function->id)
            pass.steps[step].judgement = refutation;
    }
    return refutation.trial.agreement == RUNS_DIFFER;
}

static void test_function(PassRun *run, guint first)
{
    Span pass = run->pass;
    PhistepId id = pass.steps[first].function;
    Node *function = program_node(id);
    Judgement judgement = unknown(judge_find_unfairness(pass, function), NULL);

    guard_restart_clock();
    if (!judgement.reason &&
        !(take(&bodies[NEW], function, pass.last) && take(&bodies[NEW], function, pass.first - 1)))
        judgement.reason = N_("The function has no valid body before or after the pass.");
    if (!judgement.reason) {
        Survey survey = trial_survey(version_at(pass, function, pass.first - 1),
                                     version_at(pass, function, pass.last), hints_for(run, id),
                                     SURVEY_TO_STEP * run->step_work, FEWEST_INPUTS);
        judgement = survey.witness ? unknown(N_("Another step of this pass is refuted."), NULL)
                                   : judge_survey(&survey);
        run->has_refuted |= survey.witness && judge_witness(pass, function, survey.witness);
    }
    for (guint step = pass.first; step <= pass.last; step++) {
        if (pass.steps[step].function == id) {
            judgement.first_step = judgement.first_step ?: step;
            judgement.last_step = step;
        }
    }
    for (guint step = pass.first; step <= pass.last; step++) {
        Judgement *own = &pass.steps[step].judgement;
        if (pass.steps[step].function != id || is_settled(own))
            continue;
        *own = judgement;
        if (judgement.verdict == PHISTEP_VERDICT_UNKNOWN)
            own->first_step = own->last_step = step;
    }
}

/* ---- Passes ---- */

Span span_of_pass(PlannedStep *steps, guint first, guint last_step)
{
    Span pass = {steps, first, first};

    while (pass.last < last_step && steps[pass.last + 1].pass == steps[first].pass)
        pass.last++;
    return pass;
}

guint64 judge_share_work(guint64 work, guint n_steps)
{
    return CLAMP(2 * work / (n_steps + 1), LEAST_WORK_OF_A_STEP, WORK_OF_A_STEP);
}

/* With a budget, proofs may take half of what is left, so that the runs get their turn. */
bool judge_pass(Span pass, guint64 step_work, guint64 budget)
{
    g_autoptr(GHashTable) hints =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hints_free);
    g_autoptr(GHashTable) tested = g_hash_table_new(NULL, NULL);
    PassRun run = {pass, budget ? work_done + (budget - work_done) / 2 : G_MAXUINT64, step_work,
                   budget ? 0 : SPARE_WORK_OF_A_PASS, hints};

    prove_steps(&run);
    for (guint step = pass.first; step <= pass.last && (!budget || work_done < budget); step++) {
        const PlannedStep *own = &pass.steps[step];
        if (own->is_wanted && !is_settled(&own->judgement) &&
            g_hash_table_add(tested, GUINT_TO_POINTER(own->function)))
            test_function(&run, step);
    }
    return run.has_refuted;
}

void judge_send(Span span)
{
    for (guint step = span.first; step <= span.last; step++) {
        if (span.steps[step].is_wanted && span.steps[step].judgement.first_step)
            finding_send_judgement(step, &span.steps[step].judgement);
    }
}

void judge_steps(PlannedStep *steps, guint last_step, guint64 budget)
{
    guint n_wanted = 0;

    for (guint step = 1; step <= last_step; step++)
        n_wanted += steps[step].is_wanted;
    for (guint first = 1; first <= last_step && (!budget || work_done < budget);) {
        Span pass = span_of_pass(steps, first, last_step);
        judge_pass(pass, budget ? judge_share_work(budget, n_wanted) : WORK_OF_A_STEP, budget);
        judge_send(pass);
        first = pass.last + 1;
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
        Survey survey = trial_survey(earlier, later, hints, WORK_OF_A_PAIR, FEWEST_INPUTS);
        judgement = survey.witness ? (Judgement){.verdict = PHISTEP_VERDICT_REFUTED,
                                                 .recipe = survey.witness,
                                                 .trial = trial_run(earlier, later, survey.witness)}
                                   : judge_survey(&survey);
    }
    finding_send_judgement(0, &judgement);
}
