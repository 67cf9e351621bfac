/* Has a worker make a trace's steps again, and then run a function or judge the steps. */
#include "analysis/judge.h"
#include "engine/copies.h"
#include "engine/emit.h"
#include "engine/rerun.h"
#include "pipeline/syntax.h"
#include "trace/question.h"
#include "trace/words.h"

/* Spent in order, a budget lasts for few more steps than it has of these, so the rest need not be
 * made again. */
enum { WORK_OF_A_STEP = 4000 };

typedef struct Examination Examination;

struct Examination {
    PhistepTrace *trace;
    Job job;
    guint step;
    const char *finding_type;
    void (*take)(Examination *examination, GVariant *finding);
    GCancellable *cancellable;
    gboolean looks_back;

    Rerun rerun; /* not started, if a copy answers */
};

/* A copy replies only if it is. */
static gboolean is_alike(Examination *examination)
{
    return !examination->rerun.trace || rerun_is_alike(&examination->rerun, examination->step);
}

static void on_reply(ReplyKind kind, const char *bytes, gsize length, gpointer data)
{
    if (kind != REPLY_FINDING)
        return;

    Examination *examination = data;
    g_autoptr(GBytes) aligned = g_bytes_new(bytes, length);
    g_autoptr(GVariant) finding = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(examination->finding_type), aligned, FALSE));

    /* Until it is known to be normal, each member of a list is checked against all before it. */
    if (g_variant_is_normal_form(finding) && is_alike(examination) &&
        !g_cancellable_is_cancelled(examination->cancellable))
        examination->take(examination, finding);
}

/* Takes a floating question. If the worker dies over it, which is no pass's fault, `death` says
 * how. */
static gboolean ask(Examination *examination, GVariant *question, char **death, GError **error)
{
    PhistepTrace *trace = examination->trace;
    PhistepRequest request = emit_get_request(trace);
    g_autoptr(GVariant) owned = g_variant_ref_sink(question);
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    WorkerJob job = {examination->job,
                     examination->step,
                     &request,
                     decoder,
                     .is_confined = emit_is_confined(trace),
                     .question = owned,
                     .looks_back = examination->looks_back};

    decoder_on_reply(decoder, on_reply, examination);
    examination->rerun = (Rerun){0};

    CopyResult copied = copies_run(trace, &job, examination->cancellable, error);
    if (copied == COPY_HAS_FAILED)
        return FALSE;
    if (copied == COPY_IS_LACKING &&
        (!emit_check_is_safe(trace, examination->cancellable, error) ||
         !rerun_run(&examination->rerun, trace, job, examination->cancellable, error)))
        return FALSE;
    if (!is_alike(examination)) {
        emit_refuse_rerun(trace, decoder_get_trace(decoder),
                          _("Running the pipeline again gave other steps than the trace has."),
                          error);
        return FALSE;
    }

    const PhistepFault *fault = phistep_trace_get_fault(decoder_get_trace(decoder));
    if (!phistep_trace_is_complete(decoder_get_trace(decoder)))
        *death = g_strdup(fault && fault->kind == PHISTEP_FAULT_TIMEOUT
                              ? _("Phistep's interpreter or solver was stopped at the limit of "
                                  "--timeout or --memory-limit.")
                              : _("Phistep's interpreter or solver crashed or was killed."));
    return TRUE;
}

static char *dup_unless_empty(const char *text)
{
    return *text ? g_strdup(text) : NULL;
}

static char *translate_phrase(GVariant *phrase)
{
    const char *text = NULL;
    g_autofree const char **words = NULL;

    g_variant_get(phrase, "(&s^a&s)", &text, &words);
    return *text ? phistep_phrase_dup_text(&(PhistepPhrase){text, words}) : NULL;
}

static gboolean check_step(PhistepTrace *trace, guint step, GError **error)
{
    if (step <= phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE))
        return TRUE;
    g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP, _("There is no such step."));
    return FALSE;
}

/* ---- Running a function ---- */

typedef struct {
    Examination examination;
    PhistepOutcome *outcome;
} Calling;

static void clear_walk_entry(gpointer data)
{
    PhistepWalkEntry *entry = data;

    g_free(entry->value);
    g_free(entry->poison_cause);
}

static GArray *unpack_walk(GVariantIter *entries)
{
    GArray *walk = g_array_new(FALSE, FALSE, sizeof(PhistepWalkEntry));
    PhistepWalkEntry entry = {0};
    const char *value = NULL;
    const char *cause = NULL;

    g_array_set_clear_func(walk, clear_walk_entry);
    while (g_variant_iter_next(entries, "(uuu&s&si)", &entry.row, &entry.from, &entry.to, &value,
                               &cause, &entry.poison_origin)) {
        entry.value = dup_unless_empty(value);
        entry.poison_cause = *cause ? g_strdup(translate(cause)) : NULL;
        g_array_append_val(walk, entry);
    }
    return walk;
}

static void take_outcome(Examination *examination, GVariant *finding)
{
    PhistepOutcome *outcome = ((Calling *)examination)->outcome = g_new0(PhistepOutcome, 1);
    g_autoptr(GVariant) output = NULL;
    g_autoptr(GVariant) reason = NULL;
    g_autoptr(GVariantIter) entries = NULL;
    const char *value = NULL;
    gsize length = 0;

    g_variant_get(finding, "(ub&s@ay@" PHRASE_TYPE "uba" WALK_ENTRY_TYPE ")", &outcome->kind,
                  &outcome->has_exited, &value, &output, &reason, &outcome->row,
                  &outcome->walk_is_cut, &entries);

    const char *bytes = g_variant_get_fixed_array(output, &length, 1);
    outcome->value = dup_unless_empty(value);
    outcome->output = g_utf8_make_valid(bytes ?: "", (gssize)length);
    outcome->reason = translate_phrase(reason);
    outcome->walk = unpack_walk(entries);
}

PhistepOutcome *phistep_trace_call(PhistepTrace *trace, const PhistepCall *call,
                                   GCancellable *cancellable, GError **error)
{
    Calling calling = {{trace, JOB_CALL, call->step, OUTCOME_TYPE, take_outcome, cancellable}};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *death = NULL;

    /* A later module may have become machine code, or have lost a global that an argument names. */
    calling.examination.looks_back = !pipeline_has_pass(trace->opt_pipeline, "llc");
    for (guint i = 0; call->arguments && call->arguments[i]; i++) {
        calling.examination.looks_back &= !strchr(call->arguments[i], '@');
        g_autofree char *valid = g_utf8_make_valid(call->arguments[i], -1);
        g_strv_builder_add(builder, valid);
    }

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    if (!check_step(trace, call->step, error) ||
        !ask(&calling.examination,
             g_variant_new("(uu^ass)", call->function, call->most_walked, arguments,
                           call->recipe ?: ""),
             &death, error))
        g_clear_pointer(&calling.outcome, phistep_outcome_free);
    else if (!calling.outcome && !g_cancellable_set_error_if_cancelled(cancellable, error))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                            death ?: _("The function was not run."));
    return calling.outcome;
}

void phistep_outcome_free(PhistepOutcome *outcome)
{
    if (!outcome)
        return;
    g_free(outcome->value);
    g_free(outcome->output);
    g_free(outcome->reason);
    g_array_unref(outcome->walk);
    g_free(outcome);
}

const char *phistep_outcome_kind_to_string(PhistepOutcomeKind kind)
{
    return (const char *[]){"returned", "undefined", "limit", "unsupported"}[kind];
}

/* ---- Proving ---- */

typedef struct {
    Examination examination;
    const PhistepProof *proof;
    PhistepJudgementFunc callback;
    gpointer user_data;
    guint next_step; /* the first that may still lack a judgement */
} Proving;

static PhistepWitness *unpack_witness(GVariant *packed)
{
    PhistepWitness *witness = g_new0(PhistepWitness, 1);

    g_variant_get(packed, "(^as^assssuu)", &witness->arguments, &witness->memory, &witness->before,
                  &witness->after, &witness->recipe, &witness->earlier_step, &witness->later_step);
    return witness;
}

/* "%wanted = i12 17 gives i12 32 before and i12 512 after." */
static char *describe_witness(PhistepTrace *trace, PhistepId function,
                              const PhistepWitness *witness)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autoptr(GString) given = g_string_new(NULL);
    char **argument = witness->arguments;

    phistep_state_seek(state, phistep_trace_locate_step(trace, function, witness->earlier_step));

    const PhistepNode *header = phistep_state_lookup(state, function);
    for (guint i = 0; header && *argument && i < header->row->n_refs; i++) {
        const PhistepRef *ref = &header->row->refs[i];
        if (ref->kind == PHISTEP_REF_VALUE)
            g_string_append_printf(given, "%s%.*s = %s", given->len ? ", " : "", (int)ref->length,
                                   header->row->text + ref->start, *argument++);
    }
    return given->len ? g_strdup_printf(_("%s gives %s before and %s after."), given->str,
                                        witness->before, witness->after)
                      : g_strdup_printf(_("It gives %s before and %s after."), witness->before,
                                        witness->after);
}

static void tell(Proving *proving, PhistepJudgement *judgement)
{
    PhistepTrace *trace = proving->examination.trace;
    const PhistepStep *step = phistep_trace_get_step(trace, 0, judgement->step);

    judgement->function = step ? step->function : proving->proof->function;
    if (judgement->witness)
        judgement->reason = describe_witness(trace, judgement->function, judgement->witness);
    proving->next_step = judgement->step + 1;
    proving->callback(trace, judgement, proving->user_data);
}

static void take_judgement(Examination *examination, GVariant *finding)
{
    g_autoptr(PhistepJudgement) judgement = g_new0(PhistepJudgement, 1);
    g_autoptr(GVariant) reason = NULL;
    g_autoptr(GVariant) witness = NULL;

    g_variant_get(finding, "(uuuuu@" PHRASE_TYPE "m@" WITNESS_TYPE ")", &judgement->step,
                  &judgement->first_step, &judgement->last_step, &judgement->verdict,
                  &judgement->n_inputs, &reason, &witness);
    judgement->reason = translate_phrase(reason);
    judgement->witness = witness ? unpack_witness(witness) : NULL;
    tell((Proving *)examination, judgement);
}

static gboolean is_asked_for(PhistepTrace *trace, const PhistepProof *proof, guint number)
{
    const PhistepStep *latest = phistep_trace_get_step(
        trace, proof->function, phistep_trace_locate_step(trace, proof->function, number));

    return latest && latest->number == number && number >= proof->first_step &&
           (!proof->last_step || number <= proof->last_step);
}

static gboolean is_spread(const PhistepProof *proof)
{
    return proof->budget && !proof->first_step;
}

/* A step is blamed only for what lasts to the end of its pass, so passes are made whole. */
static guint choose_last_step(PhistepTrace *trace, const PhistepProof *proof)
{
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    guint last = MIN(proof->last_step ?: n_steps, n_steps);
    guint64 most = phistep_trace_locate_step(trace, proof->function, proof->first_step) +
                   proof->budget / WORK_OF_A_STEP + 1;

    if (proof->budget && !is_spread(proof) &&
        most < phistep_trace_count_steps(trace, proof->function))
        last = MIN(last, phistep_trace_get_step(trace, proof->function, most)->number);
    while (last > 0 && !is_asked_for(trace, proof, last))
        last--;
    while (last > 0 && last < n_steps &&
           phistep_trace_get_step(trace, 0, last + 1)->pass ==
               phistep_trace_get_step(trace, 0, last)->pass)
        last++;
    return last;
}

static GVariant *pack_proof(PhistepTrace *trace, const PhistepProof *proof, guint last_step)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    const PhistepPass *unfinished = fault ? fault->pass : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree AskedStep *steps = g_new0(AskedStep, last_step);

    if (!fault && n_steps && !phistep_trace_is_complete(trace))
        unfinished = phistep_trace_get_step(trace, 0, n_steps)->pass;
    for (guint number = 1; number <= last_step; number++) {
        const PhistepStep *step = phistep_trace_get_step(trace, 0, number);
        guint name = names->len;
        if (!g_ptr_array_find(names, step->pass->name, &name))
            g_ptr_array_add(names, (gpointer)step->pass->name);
        steps[number - 1] =
            (AskedStep){step->function,
                        g_str_hash(step->pass->name) + 31 * g_str_hash(step->rule ?: ""),
                        step->pass->number,
                        name,
                        step->pass->function != 0,
                        step->pass != unfinished,
                        is_asked_for(trace, proof, number)};
    }
    return g_variant_new("(uutb@as@*)", proof->function, proof->replacement, proof->budget,
                         is_spread(proof),
                         g_variant_new_strv((const char **)names->pdata, names->len),
                         g_variant_new_fixed_array(G_VARIANT_TYPE(ASKED_STEP_TYPE), steps,
                                                   last_step, sizeof *steps));
}

gboolean phistep_trace_prove(PhistepTrace *trace, const PhistepProof *proof,
                             PhistepJudgementFunc callback, gpointer user_data,
                             GCancellable *cancellable, GError **error)
{
    guint last = proof->replacement ? 0 : choose_last_step(trace, proof);
    Proving proving = {{trace, JOB_PROVE, last, JUDGEMENT_TYPE, take_judgement, cancellable, TRUE},
                       proof,
                       callback,
                       user_data};
    g_autofree char *death = NULL;

    if (last == 0 && !proof->replacement)
        return TRUE;
    if (!ask(&proving.examination, pack_proof(trace, proof, last), &death, error))
        return FALSE;
    if (death && is_spread(proof) && !proof->replacement) { /* its verdicts come at the end */
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER, death);
        return FALSE;
    }
    for (guint step = proving.next_step; death && step <= last; step++) {
        if (proof->replacement || is_asked_for(trace, proof, step))
            tell(&proving, &(PhistepJudgement){step, step, step, .reason = death});
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

PhistepJudgement *phistep_judgement_copy(const PhistepJudgement *judgement)
{
    PhistepJudgement *copy = g_memdup2(judgement, sizeof *judgement);
    const PhistepWitness *witness = judgement->witness;

    copy->reason = g_strdup(judgement->reason);
    if (witness) {
        copy->witness = g_memdup2(witness, sizeof *witness);
        copy->witness->arguments = g_strdupv(witness->arguments);
        copy->witness->memory = g_strdupv(witness->memory);
        copy->witness->before = g_strdup(witness->before);
        copy->witness->after = g_strdup(witness->after);
        copy->witness->recipe = g_strdup(witness->recipe);
    }
    return copy;
}

void phistep_judgement_free(PhistepJudgement *judgement)
{
    if (!judgement)
        return;
    if (judgement->witness) {
        g_strfreev(judgement->witness->arguments);
        g_strfreev(judgement->witness->memory);
        g_free(judgement->witness->before);
        g_free(judgement->witness->after);
        g_free(judgement->witness->recipe);
        g_free(judgement->witness);
    }
    g_free(judgement->reason);
    g_free(judgement);
}

const char *phistep_verdict_to_string(PhistepVerdict verdict)
{
    return (const char *[]){"unknown", "proved", "tested", "refuted"}[verdict];
}
