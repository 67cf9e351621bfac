#include "engine/emit.h"

#include "engine/worker-process.h"
#include "trace/words.h"

static PhistepId id_of(const PhistepRow *row)
{
    return row ? row->id : 0;
}

static gboolean same_edit(const PhistepEdit *first, const PhistepEdit *second)
{
    const PhistepRow *row = phistep_edit_get_row(first);
    const PhistepRow *other = phistep_edit_get_row(second);

    return first->action == second->action && row->id == other->id &&
           id_of(first->to.parent) == id_of(second->to.parent) &&
           id_of(first->to.previous) == id_of(second->to.previous) &&
           g_str_equal(row->text, other->text);
}

static gboolean same_step(const PhistepStep *first, const PhistepStep *second)
{
    if (!second || first->n_edits != second->n_edits)
        return FALSE;
    for (guint i = 0; i < first->n_edits; i++) {
        if (!same_edit(&first->edits[i], &second->edits[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean same_start(PhistepTrace *trace, PhistepTrace *rerun, guint n_steps)
{
    gboolean same = same_step(trace->input, rerun->input) &&
                    phistep_trace_count_steps(rerun, PHISTEP_WHOLE_MODULE) == n_steps;

    for (guint number = 1; same && number <= n_steps; number++)
        same = same_step(phistep_trace_get_step(trace, 0, number),
                         phistep_trace_get_step(rerun, 0, number));
    return same;
}

static Decoder *refuse(const char *reason, GError **error)
{
    g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP, reason);
    return NULL;
}

PhistepRequest emit_get_request(PhistepTrace *trace)
{
    PhistepRequest request = trace->asked.request;

    request.llvm_version = trace_get_llvm_major(trace);
    request.timeout = trace->timeout;
    request.memory_limit = trace->memory_limit;
    return request;
}

/* After the last step, passes can still change what no step shows, such as module flags. */
static gboolean is_end(PhistepTrace *trace, guint number)
{
    return number > 0 && trace_is_complete(trace) &&
           number == phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
}

Decoder *emit_rerun(PhistepTrace *trace, Job kind, guint number, GCancellable *cancellable,
                    GError **error)
{
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    PhistepRequest request = emit_get_request(trace);
    g_autoptr(Decoder) decoder = decoder_new();
    WorkerJob job = {kind, is_end(trace, number) ? WORKER_EMIT_AT_END : number, &request, decoder};
    gsize length = 0;

    if (number > n_steps)
        return refuse(_("There is no such step."), error);
    if (trace->has_foreign_options)
        return refuse(
            _("The trace was recorded with plugins, LLVM options or passes that write files. Those "
              "are never taken from a file: give the same ones again to run it."),
            error);
    if (!worker_run(&job, cancellable, error))
        return NULL;
    if (!same_start(trace, decoder_get_trace(decoder), number))
        return refuse(_("Running the pipeline again gave other steps than the trace has, so the "
                        "module would not be the one that it shows."),
                      error);
    if (!decoder_get_reply(decoder, REPLY_MODULE, &length))
        return refuse(_("LLVM cannot print the module at this step, which is in the middle of a "
                        "rewrite. Try a neighbouring step."),
                      error);
    return g_steal_pointer(&decoder);
}

GBytes *phistep_trace_emit(PhistepTrace *trace, guint number, char **invalid,
                           GCancellable *cancellable, GError **error)
{
    const char *result = g_atomic_pointer_get(&trace->result);
    gsize length = 0;

    *invalid = NULL;
    if (result && is_end(trace, number))
        return g_bytes_new(result, strlen(result));

    g_autoptr(Decoder) decoder = emit_rerun(trace, JOB_EMIT, number, cancellable, error);
    if (!decoder)
        return NULL;

    const char *verdict = decoder_get_reply(decoder, REPLY_VERDICT, &length);
    const char *module = decoder_get_reply(decoder, REPLY_MODULE, &length);
    if (!verdict || *verdict)
        *invalid = g_utf8_make_valid(verdict ?: _("the verifier crashes on it"), -1);
    return g_bytes_new(module, length);
}
