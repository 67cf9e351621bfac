#include "engine/emit.h"

#include "analysis/judge.h"
#include "engine/copies.h"
#include "engine/options.h"
#include "engine/rerun.h"
#include "input/text.h"
#include "trace/format.h"
#include "trace/words.h"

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
    return *trace->opt_pipeline && phistep_trace_is_complete(trace) &&
           number == phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
}

/* Earlier releases cut steps differently, but the same LLVM ends at the same module. */
static gboolean ends_alike(PhistepTrace *trace, PhistepTrace *rerun)
{
    const PhistepRequest *request = &trace->asked.request;

    return trace->version < TRACE_VERSION &&
           g_str_equal(trace->llvm_version, rerun->llvm_version) &&
           g_str_equal(trace->opt_pipeline, rerun->opt_pipeline) &&
           !strstr(trace->opt_pipeline, "explain-") && !request->llvm_options[0] &&
           !request->plugins[0];
}

gboolean emit_is_confined(PhistepTrace *trace)
{
    GStrv from_file = trace->unscreened_options;

    return options_allow_confinement(&trace->asked.request,
                                     from_file ? g_strv_length(from_file) : 0);
}

gboolean emit_check_is_safe(PhistepTrace *trace, GCancellable *cancellable, GError **error)
{
    PhistepRequest request = emit_get_request(trace);
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    if (trace->has_foreign_options) {
        refuse(_("The trace was recorded with plugins or with passes that write files. Those are "
                 "never taken from a file: give the same ones again to run it."),
               error);
        return FALSE;
    }
    if (!options_screen(&request, (const char *const *)trace->unscreened_options, taken, left_out,
                        cancellable, error))
        return FALSE;
    if (left_out->len == 0)
        return TRUE;

    g_autofree char *joined = g_strjoinv(" ", (GStrv)left_out->pdata);
    g_autofree char *names = g_utf8_make_valid(joined, -1);
    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                _("The trace was recorded with LLVM options that are not known to be harmless: %s. "
                  "Those are never taken from a file: give the same ones again to run it."),
                names);
    return FALSE;
}

void emit_refuse_rerun(PhistepTrace *trace, PhistepTrace *rerun, const char *difference,
                       GError **error)
{
    const PhistepFault *fault = rerun ? phistep_trace_get_fault(rerun) : NULL;

    if (fault && (fault->kind == PHISTEP_FAULT_CRASH || fault->kind == PHISTEP_FAULT_TIMEOUT) &&
        (phistep_trace_is_complete(trace) ||
         fault->step < phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE)))
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                    _("Running the pipeline again failed. %s"), fault->message);
    else
        refuse(difference, error);
}

static gboolean start_over(PhistepTrace *trace, const WorkerJob *job, guint number,
                           GCancellable *cancellable, GError **error)
{
    if (!emit_check_is_safe(trace, cancellable, error))
        return FALSE;

    Rerun rerun;
    gboolean has_run = rerun_run(&rerun, trace, *job, cancellable, error);
    PhistepTrace *again = decoder_get_trace(job->decoder);
    if (!rerun.has_same_input) /* a copy's digest leaves that out */
        phistep_trace_narrow_copies(trace, G_MAXUINT, 0);
    if (!has_run || rerun_is_alike(&rerun, number) ||
        (is_end(trace, number) && rerun.has_same_input && ends_alike(trace, again)))
        return has_run;
    emit_refuse_rerun(
        trace, again,
        trace->version < TRACE_VERSION
            ? _("An earlier Phistep recorded this trace, and running the pipeline again gave "
                "other steps. Write its input with “emit --step 0”, and record that.")
            : _("Running the pipeline again gave other steps than the trace has, so the "
                "module would not be the one that it shows."),
        error);
    return FALSE;
}

Decoder *emit_rerun(PhistepTrace *trace, Job kind, guint number, GCancellable *cancellable,
                    GError **error)
{
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    PhistepRequest request = emit_get_request(trace);
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    WorkerJob job = {kind,
                     is_end(trace, number) ? WORKER_EMIT_AT_END : number,
                     &request,
                     decoder,
                     .is_confined = emit_is_confined(trace),
                     .copies = number == 0 ? copies_get_address(trace) : 0};
    gsize length = 0;

    if (number > n_steps)
        return refuse(_("There is no such step."), error);

    CopyResult copied = copies_run(trace, &job, cancellable, error);
    if (copied == COPY_HAS_ANSWERED && !decoder_is_finished(decoder)) { /* it was killed */
        decoder_free(decoder);
        decoder = job.decoder = decoder_new(judge_new());
        copied = COPY_IS_LACKING;
    }
    if (copied == COPY_HAS_FAILED ||
        (copied == COPY_IS_LACKING && !start_over(trace, &job, number, cancellable, error)))
        return NULL;
    if (!decoder_get_reply(decoder, REPLY_MODULE, &length))
        return refuse(_("LLVM cannot print the module at this step, which is in the middle of a "
                        "rewrite. Try a neighbouring step."),
                      error);
    return g_steal_pointer(&decoder);
}

/* Passes end alike on the input only if its uses keep their order. Where no pass is in sight,
 * spelling that out is clutter. */
static gboolean needs_use_order(PhistepTrace *trace, guint number)
{
    gboolean is_saved_source =
        trace->input_command && g_str_equal(*trace->input_command, "phistep-cli");

    return number == 0 && !is_end(trace, 0) && (*trace->opt_pipeline || is_saved_source) &&
           text_matches(trace->asked.request.contents, "^ *uselistorder");
}

GBytes *phistep_trace_emit(PhistepTrace *trace, guint number, char **invalid,
                           GCancellable *cancellable, GError **error)
{
    const char *result = g_atomic_pointer_get(&trace->result);
    gsize length = 0;

    *invalid = NULL;
    if (result && is_end(trace, number))
        return g_bytes_new(result, trace->result_length);

    gboolean is_ordered = needs_use_order(trace, number);
    g_autoptr(Decoder) decoder =
        emit_rerun(trace, is_ordered ? JOB_REPRODUCE : JOB_EMIT, number, cancellable, error);
    if (!decoder)
        return NULL;

    const char *verdict = decoder_get_reply(decoder, REPLY_VERDICT, &length);
    const char *module = decoder_get_reply(decoder, REPLY_MODULE, &length);
    if (is_ordered && decoder_get_reply(decoder, REPLY_ORDERED_MODULE, &(gsize){0}))
        module = decoder_get_reply(decoder, REPLY_ORDERED_MODULE, &length);
    if (!verdict || *verdict)
        *invalid = g_utf8_make_valid(verdict ?: _("the verifier crashes on it"), -1);
    return g_bytes_new_with_free_func(module, length, (GDestroyNotify)decoder_free,
                                      g_steal_pointer(&decoder));
}
