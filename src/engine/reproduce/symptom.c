#include "engine/reproduce/symptom.h"

#include "ir/row.h"
#include "trace/words.h"

/* A larger rewrite has to be free to shrink. */
enum { MOST_EDITS_COMPARED = 8 };

static gboolean has_same_rule(const PhistepStep *step, const PhistepStep *other)
{
    return g_str_equal(step->pass->name, other->pass->name) && g_str_equal(step->rule, other->rule);
}

/* ---- Wrong code ---- */

typedef struct {
    const PhistepStep *model; /* NULL to take any */
    GCancellable *enough;
    PhistepJudgement *found;
} Hunt;

static void take_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer data)
{
    Hunt *hunt = data;

    if (hunt->found || !judgement->witness ||
        (hunt->model &&
         !has_same_rule(hunt->model, phistep_trace_get_step(trace, 0, judgement->step))))
        return;
    hunt->found = phistep_judgement_copy(judgement);
    g_cancellable_cancel(hunt->enough);
}

static void pass_on_cancel(GCancellable *cancelled, gpointer other)
{
    g_cancellable_cancel(other);
}

PhistepJudgement *symptom_find_refutation(const Symptom *symptom, PhistepTrace *trace,
                                          const PhistepProof *proof, gboolean wants_same_rule)
{
    g_autoptr(GCancellable) enough = g_cancellable_new();
    Hunt hunt = {wants_same_rule ? symptom->step : NULL, enough};
    gulong handler =
        symptom->cancellable
            ? g_cancellable_connect(symptom->cancellable, G_CALLBACK(pass_on_cancel), enough, NULL)
            : 0;

    phistep_trace_prove(trace, proof, take_judgement, &hunt, enough, NULL);
    g_cancellable_disconnect(symptom->cancellable, handler);
    return hunt.found;
}

/* ---- Seeking ---- */

/* One rule such as visitAnd holds many folds. They differ in what they make and erase. */
static guint hash_opcodes(const PhistepStep *step)
{
    guint hash = 0;

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        const PhistepRow *row = phistep_edit_get_row(edit);
        guint length = 0;
        if (edit->action == PHISTEP_ACTION_CHANGE || row->level != PHISTEP_LEVEL_INSTRUCTION)
            continue;

        const char *start = ir_get_opcode(row, &length);
        g_autofree char *opcode = g_strndup(start, length);
        hash += g_str_hash(opcode) * (2 * edit->action + 1);
    }
    return hash;
}

static gboolean rewrites_alike(const Symptom *symptom, const PhistepStep *again)
{
    const PhistepStep *step = symptom->step;

    return has_same_rule(step, again) && (step->n_edits > 0) == (again->n_edits > 0) &&
           (symptom->is_wrong_code || step->n_edits > MOST_EDITS_COMPARED ||
            hash_opcodes(step) == hash_opcodes(again));
}

static gboolean fails_alike(const PhistepFault *fault, const PhistepFault *again)
{
    return fault && again && again->pass && again->kind == fault->kind &&
           g_str_equal(again->pass->name, fault->pass->name) &&
           (fault->kind != PHISTEP_FAULT_CRASH || g_strcmp0(again->rule, fault->rule) == 0);
}

static gboolean find_step(const Symptom *symptom, Sighting *sighting)
{
    PhistepTrace *trace = sighting->trace;
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    PhistepProof proof = {
        symptom->function ? phistep_trace_find_function(trace, symptom->function, NULL) : 0,
        .budget = symptom->budget};

    if (fault && !fails_alike(phistep_trace_get_fault(symptom->trace), fault))
        return FALSE;
    for (guint i = phistep_trace_count_steps(trace, proof.function); i > 0; i--) {
        const PhistepStep *step = phistep_trace_get_step(trace, proof.function, i);
        if (rewrites_alike(symptom, step)) {
            sighting->step = step;
            proof.first_step = step->number;
            proof.last_step = proof.last_step ?: step->number;
        }
    }
    if (!sighting->step || !symptom->is_wrong_code)
        return sighting->step != NULL;
    sighting->refutation = symptom_find_refutation(symptom, trace, &proof, TRUE);
    if (sighting->refutation)
        sighting->step = phistep_trace_get_step(trace, 0, sighting->refutation->step);
    return sighting->refutation != NULL;
}

Sighting *symptom_seek(const Symptom *symptom, const PhistepRequest *request, GBytes *module)
{
    g_autoptr(Sighting) sighting = g_new0(Sighting, 1);
    PhistepRequest own = *request;

    own.contents = sighting->module = g_bytes_ref(module);
    sighting->trace = phistep_run(&own, NULL, NULL, symptom->cancellable, NULL);
    if (!sighting->trace)
        return NULL;
    return (symptom->fault ? fails_alike(symptom->fault, phistep_trace_get_fault(sighting->trace))
                           : find_step(symptom, sighting))
               ? g_steal_pointer(&sighting)
               : NULL;
}

void sighting_free(Sighting *sighting)
{
    g_bytes_unref(sighting->module);
    g_clear_pointer(&sighting->trace, phistep_trace_unref);
    phistep_judgement_free(sighting->refutation);
    g_free(sighting);
}

gboolean symptom_init(Symptom *symptom, PhistepTrace *trace, guint number,
                      GCancellable *cancellable, GError **error)
{
    const PhistepFault *fault = number ? NULL : phistep_trace_get_fault(trace);
    const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, number);

    if (!step && !(fault && fault->pass)) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            number ? _("There is no such step.")
                                   : _("No pass is at fault, so there is nothing to reproduce."));
        return FALSE;
    }
    *symptom = (Symptom){
        trace,
        step ? step->pass : fault->pass,
        fault,
        step,
        .function = phistep_trace_get_function_name(trace, step ? step->function : fault->function),
        .cancellable = cancellable};
    if (step) {
        g_autoptr(PhistepJudgement) refutation = symptom_find_refutation(
            symptom, trace,
            &(PhistepProof){step->function, .first_step = number, .last_step = number}, FALSE);
        symptom->is_wrong_code = refutation != NULL;
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
