#include "engine/session/record.h"

#include "analysis/judge.h"
#include "engine/copies.h"
#include "engine/options.h"
#include "engine/session/stop.h"
#include "engine/worker-process.h"
#include "files/save.h"
#include "input/advice.h"
#include "input/defaults.h"
#include "input/input.h"
#include "input/limits.h"
#include "trace/saved/packer.h"

typedef struct {
    Session *session;
    WorkerJob job;
    Packer *packer; /* if the trace is to be saved, or may have to be read again */
} Recording;

/* Another installed version of LLVM for which the input is valid, or 0. */
static guint find_other_llvm(const PhistepRequest *request, GCancellable *cancellable)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    PhistepRequest reading = {request->path, request->contents, .triple = request->triple,
                              .timeout = request->timeout, .memory_limit = request->memory_limit};

    for (guint i = 0; i < versions->len; i++) {
        g_autoptr(Decoder) decoder = decoder_new(judge_new());
        reading.llvm_version = g_array_index(versions, guint, i);
        if (reading.llvm_version != input_get_llvm_version(request) &&
            worker_run(&(WorkerJob){JOB_RECORD, 0, &reading, decoder}, cancellable, NULL) &&
            phistep_trace_is_complete(decoder_get_trace(decoder)))
            return reading.llvm_version;
    }
    return 0;
}

static gboolean has_invalid_input(PhistepTrace *trace)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);

    return fault && fault->kind == PHISTEP_FAULT_MALFORMED && !fault->pass;
}

/* ---- Taking the worker's stream ---- */

static void pack_chunk(const guint8 *records, gsize size, gpointer packer)
{
    packer_add_chunk(packer, records, size);
}

/* Returns its trace, still empty. */
static PhistepTrace *start_decoder(Recording *recording, PhistepKeep keep)
{
    const PhistepRequest *request = recording->job.request;
    Judge *judge = judge_new();
    Decoder *decoder = recording->job.decoder = decoder_new(judge);

    recording->packer =
        keep || request->save_path
            ? packer_new(TRACE_VERSION, keep == PHISTEP_KEEP_NONE ? judge->trace : NULL)
            : NULL;
    if (keep == PHISTEP_KEEP_LATEST)
        decoder_keep_latest(decoder);
    else if (keep == PHISTEP_KEEP_NONE)
        decoder_skim(decoder, request->contents, pack_chunk, recording->packer);
    return judge->trace;
}

static int feed_piece(const void *bytes, gsize size, gpointer decoder)
{
    decoder_feed(decoder, bytes, size, NULL);
    return 0;
}

/* Only a judge that has all the steps can blame one, and only rows say why nothing has a body. */
static gboolean needs_all_steps(const Recording *recording, const PhistepTrace *trace)
{
    const Skimmer *skimmer =
        trace->keep == PHISTEP_KEEP_NONE ? packer_get_skimmer(recording->packer) : NULL;

    return decoder_needs_past(recording->job.decoder) ||
           (skimmer && (skimmer->needs_judge || !skimmer->input_has_body));
}

/* Reads what was packed so far into a whole trace, and goes on with that. */
static void recall_all_steps(Recording *recording)
{
    g_autoptr(Decoder) decoder = recording->job.decoder;
    g_autoptr(Packer) packer = recording->packer;

    packer_catch_up(packer, decoder_get_trace(decoder));
    start_decoder(recording, PHISTEP_KEEP_ALL);
    recording->session->told = NULL;
    /* Failing is as a cut. */
    spool_read(packer_get_file(packer), feed_piece, recording->job.decoder);
    decoder_take_pending(recording->job.decoder, decoder);
}

/* Whether a pass went unobserved on this function, or with 0 on any. */
static gboolean has_unobserved_pass(PhistepTrace *trace, PhistepId function)
{
    for (guint number = phistep_trace_count_passes(trace); number > 0; number--) {
        const PhistepPass *pass = phistep_trace_get_pass(trace, number);
        if ((!function || pass->function == function) &&
            g_str_equal(pass->name, WORKER_UNOBSERVED_PASS))
            return TRUE;
    }
    return FALSE;
}

/* Where not all was verified or observed, the cause may lie before the fault. */
static gboolean has_doubtful_fault(const WorkerJob *job)
{
    PhistepTrace *trace = decoder_get_trace(job->decoder);
    const PhistepFault *fault = phistep_trace_get_fault(trace);

    return job->focus && fault && fault->pass &&
           (fault->kind == PHISTEP_FAULT_MALFORMED || fault->kind == PHISTEP_FAULT_CRASH ||
            has_unobserved_pass(trace, 0));
}

/* The function may have got its name late, or have been edited by a pass on another. */
static gboolean lacks_steps(const WorkerJob *job)
{
    PhistepTrace *trace = decoder_get_trace(job->decoder);
    PhistepId function = job->focus ? phistep_trace_find_function(trace, job->focus, NULL) : 0;

    for (guint i = function ? phistep_trace_count_steps(trace, function) : 0; i > 0; i--) {
        const PhistepPass *pass = phistep_trace_get_step(trace, function, i)->pass;
        if (pass && g_str_equal(pass->name, WORKER_UNOBSERVED_PASS))
            return TRUE;
    }
    return function && has_unobserved_pass(trace, function);
}

static void take_news(gpointer data)
{
    Recording *recording = data;
    const WorkerJob *job = &recording->job;

    if (!decoder_get_trace(job->decoder) || has_doubtful_fault(job))
        return;
    if (needs_all_steps(recording, decoder_get_trace(job->decoder)))
        recall_all_steps(recording);
    news_tell(recording->session, job->decoder);

    gboolean forgets = decoder_can_forget(job->decoder);
    if (forgets || job->request->save_path)
        packer_catch_up(recording->packer, decoder_get_trace(job->decoder));
    if (forgets)
        decoder_forget(job->decoder);
}

/* ---- Running the worker ---- */

static gboolean run_worker(Recording *recording, GCancellable *cancellable, GError **error)
{
    const PhistepRequest *request = recording->job.request;
    GError *failure = NULL;

    if (!worker_run(&recording->job, cancellable, &failure)) {
        if (decoder_get_reply(recording->job.decoder, REPLY_ERROR, &(gsize){0}) &&
            advice_applies_to(failure))
            advice_explain_refusal(request, find_other_llvm(request, cancellable), failure);
        g_propagate_error(error, failure);
        return FALSE;
    }

    PhistepTrace *trace = decoder_get_trace(recording->job.decoder);
    if (g_strcmp0(decoder_get_reply(recording->job.decoder, REPLY_VERDICT, &(gsize){0}), "") == 0) {
        const char *result =
            decoder_get_reply(recording->job.decoder, REPLY_MODULE, &trace->result_length);
        g_atomic_pointer_set(&trace->result, result);
    }
    if (has_invalid_input(trace))
        advice_note_other_llvm(trace, find_other_llvm(request, cancellable));
    return !request->save_path ||
           save_spool(request->save_path, packer_finish(recording->packer, trace), error);
}

/* Steps that are kept only for their callback are mostly explained there. */
static void load_reasons(void)
{
    phistep_describe_pass("");
}

/* The listener gets the new trace when that has ended. */
static gboolean run_in_full(Recording *recording, GCancellable *cancellable, GError **error)
{
    G_GNUC_UNUSED g_autoptr(Decoder) first = recording->job.decoder;

    recording->job.focus = NULL;
    recording->job.on_news = NULL;
    start_decoder(recording, PHISTEP_KEEP_ALL);
    if (!run_worker(recording, cancellable, error))
        return FALSE;
    news_tell(recording->session, recording->job.decoder);
    return TRUE;
}

static WorkerJob plan_job(const PhistepRequest *request, const Session *session)
{
    const PhistepStop *stop = request->stop;
    const char *only = request->skims_others ? request->only_function : NULL;

    return (WorkerJob){
        .job = request->keeps_result     ? JOB_EMIT
               : stop && !stop->examines ? JOB_RECORD_TO_EMIT
                                         : JOB_RECORD,
        .step = stop ? stop->step : WORKER_EMIT_AT_END,
        .request = request,
        .on_news = take_news,
        .is_confined = options_allow_confinement(request, session->screened->len),
        .while_starting = request->keep == PHISTEP_KEEP_LATEST ? load_reasons : NULL,
        .focus = only ? only + (*only == '@') : NULL,
    };
}

static gboolean record(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                       GError **error)
{
    Recording recording = {session, plan_job(request, session)};
    WorkerJob *job = &recording.job;
    PhistepTrace *trace = start_decoder(&recording, request->keep);
    StopWatch watch = {request->stop};

    if (request->stop)
        decoder_stop_when(job->decoder, stop_is_due, &watch);
    if (request->keeps_copies)
        copies_attach(trace);
    job->copies = copies_get_address(trace);
    job->data = &recording;

    gboolean ok = run_worker(&recording, cancellable, error) &&
                  (!(has_doubtful_fault(job) || lacks_steps(job)) ||
                   run_in_full(&recording, cancellable, error));
    decoder_free(job->decoder);
    g_clear_pointer(&recording.packer, packer_free);
    return ok;
}

gboolean record_with_options(PhistepRequest request, GStrv first, GStrv from_file, Session *session,
                             GCancellable *cancellable, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (!limits_check_pipeline(request.pipeline ?: "", error) ||
        !options_screen(&request, (const char *const *)from_file, session->screened,
                        session->left_out, cancellable, error))
        return FALSE;

    const void *parts[] = {first, session->screened->pdata, request.llvm_options};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i])
            g_strv_builder_addv(builder, (const char **)parts[i]);
    }

    g_auto(GStrv) options = g_strv_builder_end(builder);
    request.llvm_options = (const char *const *)options;
    return record(&request, session, cancellable, error);
}

gboolean record_input(PhistepRequest *request, Session *session, GCancellable *cancellable,
                      GError **error)
{
    GBytes *ir = input_make_ir(request, &session->compilation, cancellable, error);

    if (!ir)
        return FALSE;
    g_bytes_unref(request->contents);
    request->contents = ir;
    return options_check_against_clang(request, &session->compilation, cancellable, error) &&
           record_with_options(*request, session->compilation.options, (GStrv)request->file_options,
                               session, cancellable, error);
}
