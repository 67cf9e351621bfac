#include "engine/session.h"

#include "analysis/judge.h"
#include "engine/copies.h"
#include "engine/opt-command.h"
#include "engine/options.h"
#include "engine/stop.h"
#include "engine/worker-process.h"
#include "engine/workers.h"
#include "files/save.h"
#include "input/advice.h"
#include "input/defaults.h"
#include "input/input.h"
#include "input/kinds.h"
#include "input/limits.h"
#include "input/refusal.h"
#include "input/text.h"
#include "pipeline/syntax.h"
#include "trace/saved/index.h"
#include "trace/saved/packer.h"
#include "trace/words.h"

enum { FEED_SIZE = 4 * 1024 * 1024, SMALL_FEED_SIZE = 128 * 1024 };

typedef struct {
    Decoder *decoder;
    Packer *packer; /* while a recording is to be saved, or may have to be read again */
    WorkerJob job;
    SessionListener listener;
    gpointer data;
    const PhistepRequest *request;
    const PhistepTrace *told; /* the trace that the listener has seen */
    Compilation compilation;
    GPtrArray *screened; /* options from a file that were taken */
    GPtrArray *left_out; /* and those that were not */
} Session;

/* ---- What a trace gets from the session ---- */

static void tell_listener(gpointer data)
{
    Session *session = data;
    PhistepTrace *trace = decoder_get_trace(session->decoder);

    if (!trace)
        return;
    if (session->told != trace) {
        session->told = trace;
        trace->timeout = session->request->timeout;
        trace->memory_limit = session->request->memory_limit;
        trace->input_command =
            opt_command_for_input(session->request, &session->compilation, trace);
        if (session->screened->len > 0)
            trace->unscreened_options = g_strdupv((GStrv)session->screened->pdata);
        options_note_unused(trace, session->request, &session->compilation, session->left_out);
        if (trace->keep != PHISTEP_KEEP_NONE)
            advice_note_lack_of_bodies(trace);
    }
    session->listener(trace, decoder_get_fraction(session->decoder), session->data);

    gboolean forgets = decoder_can_forget(session->decoder);
    if (session->packer && (forgets || session->request->save_path))
        packer_catch_up(session->packer, trace);
    if (forgets)
        decoder_forget(session->decoder);
}

static gboolean save_trace(const PhistepRequest *request, const void *bytes, gsize size,
                           GError **error)
{
    return !request->save_path || save_file(request->save_path, bytes, size, error);
}

/* ---- Recording ---- */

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

static void pack_chunk(const guint8 *records, gsize size, gpointer session)
{
    packer_add_chunk(((Session *)session)->packer, records, size);
}

/* Returns its trace, still empty. */
static PhistepTrace *start_decoder(Session *session, PhistepKeep keep)
{
    Judge *judge = judge_new();

    session->decoder = session->job.decoder = decoder_new(judge);
    if (keep == PHISTEP_KEEP_LATEST)
        decoder_keep_latest(session->decoder);
    else if (keep == PHISTEP_KEEP_NONE)
        decoder_skim(session->decoder, session->job.request, pack_chunk, session);
    session->packer =
        keep || session->request->save_path
            ? packer_new(TRACE_VERSION, keep == PHISTEP_KEEP_NONE ? judge->trace : NULL)
            : NULL;
    return judge->trace;
}

static int feed_piece(const void *bytes, gsize size, gpointer decoder)
{
    decoder_feed(decoder, bytes, size, NULL);
    return 0;
}

/* Reads what was packed so far into a whole trace, and goes on with that. */
static void start_over(Session *session)
{
    g_autoptr(Decoder) decoder = session->decoder;
    g_autoptr(Packer) packer = session->packer;

    packer_catch_up(packer, decoder_get_trace(decoder));
    start_decoder(session, PHISTEP_KEEP_ALL);
    session->told = NULL;
    spool_read(packer_get_file(packer), feed_piece, session->decoder); /* failing is as a cut */
    decoder_take_pending(session->decoder, decoder);
}

/* Where not all was verified, the cause may lie before the fault. */
static gboolean has_doubtful_fault(const Session *session)
{
    PhistepTrace *trace = decoder_get_trace(session->decoder);
    const PhistepFault *fault = trace ? phistep_trace_get_fault(trace) : NULL;

    return session->job.only_verified && fault && fault->pass &&
           (fault->kind == PHISTEP_FAULT_MALFORMED || fault->kind == PHISTEP_FAULT_CRASH);
}

static void take_news(gpointer data)
{
    Session *session = data;
    const PhistepTrace *trace = decoder_get_trace(session->decoder);
    const Skimmer *skimmer =
        trace && trace->keep == PHISTEP_KEEP_NONE ? packer_get_skimmer(session->packer) : NULL;

    if (decoder_needs_past(session->decoder) ||
        (skimmer && (skimmer->needs_judge || !skimmer->input_has_body)))
        start_over(session);
    if (!has_doubtful_fault(session))
        tell_listener(session);
}

static gboolean run_worker(Session *session, GCancellable *cancellable, GError **error)
{
    const PhistepRequest *request = session->job.request;
    GError *failure = NULL;

    if (!worker_run(&session->job, cancellable, &failure)) {
        if (decoder_get_reply(session->decoder, REPLY_ERROR, &(gsize){0}) &&
            advice_applies_to(failure))
            advice_explain_refusal(request, find_other_llvm(request, cancellable), failure);
        g_propagate_error(error, failure);
        return FALSE;
    }

    PhistepTrace *trace = decoder_get_trace(session->decoder);
    if (g_strcmp0(decoder_get_reply(session->decoder, REPLY_VERDICT, &(gsize){0}), "") == 0) {
        const char *result =
            decoder_get_reply(session->decoder, REPLY_MODULE, &trace->result_length);
        g_atomic_pointer_set(&trace->result, result);
    }
    if (has_invalid_input(trace))
        advice_note_other_llvm(trace, find_other_llvm(request, cancellable));
    return !request->save_path ||
           save_spool(request->save_path, packer_finish(session->packer, trace), error);
}

/* Steps that are kept only for their callback are mostly explained there. */
static void load_reasons(void)
{
    phistep_describe_pass("");
}

/* The listener has heard the steps already, and gets the new trace when that has ended. */
static gboolean verify_all(Session *session, GCancellable *cancellable, GError **error)
{
    g_autoptr(Decoder) first = session->decoder;

    session->job.only_verified = NULL;
    session->job.on_news = NULL;
    start_decoder(session, PHISTEP_KEEP_ALL);
    if (!run_worker(session, cancellable, error))
        return FALSE;
    tell_listener(session);
    return TRUE;
}

static gboolean record(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                       GError **error)
{
    const PhistepStop *stop = request->keeps_result ? NULL : request->stop;
    Job kind = stop && !stop->examines ? JOB_RECORD_TO_EMIT : JOB_RECORD;

    session->job = (WorkerJob){request->keeps_result ? JOB_EMIT : kind, stop ? stop->step : WORKER_EMIT_AT_END,
                               request,
                               NULL,
                               take_news,
                               session,
                               options_allow_confinement(request, session->screened->len)};

    PhistepTrace *trace = start_decoder(session, request->keep);
    StopWatch watch = {request->stop};
    if (request->stop)
        decoder_stop_when(session->decoder, stop_is_due, &watch);
    if (request->keeps_copies)
        copies_attach(trace);
    session->job.copies = copies_get_address(trace);
    if (request->keep == PHISTEP_KEEP_LATEST)
        session->job.while_starting = load_reasons;
    if (request->only_function && !request->keep && !request->save_path && !request->stop &&
        !request->keeps_copies && !request->keeps_result)
        session->job.only_verified = request->only_function + (*request->only_function == '@');

    gboolean ok = run_worker(session, cancellable, error);
    if (ok && has_doubtful_fault(session))
        ok = verify_all(session, cancellable, error);
    g_clear_pointer(&session->decoder, decoder_free);
    g_clear_pointer(&session->packer, packer_free);
    return ok;
}

/* The options are `first`, then what is harmless of `from_file`, and last the request's own. */
static gboolean record_with_options(PhistepRequest request, GStrv first, GStrv from_file,
                                    Session *session, GCancellable *cancellable, GError **error)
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

static gboolean record_input(PhistepRequest *request, Session *session, GCancellable *cancellable,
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

/* ---- Saved traces ---- */

static gboolean same_strings(const char *const *saved, const char *const *asked)
{
    return asked ? g_strv_equal(saved, asked) : !saved[0];
}

static gboolean asks_otherwise(const char *asked, const char *saved)
{
    return asked && *asked && !g_str_equal(asked, saved);
}

/* A trace that is opened with another pipeline or other options stands for its input. */
static gboolean asks_for_other_steps(const PhistepRequest *request, const PhistepTrace *trace)
{
    const PhistepRequest *saved = &trace->asked.request;

    return (request->llvm_version && request->llvm_version != trace_get_llvm_major(trace)) ||
           asks_otherwise(request->pipeline, saved->pipeline) ||
           asks_otherwise(request->triple, saved->triple) ||
           (request->ignore_optnone && !saved->ignore_optnone) ||
           (request->file_options && *request->file_options) ||
           (request->llvm_options && *request->llvm_options &&
            !same_strings(options_skip_clangs(saved->llvm_options), request->llvm_options));
}

/* Whether running the trace again would do more than the user asked for: load a plugin, or let a
 * pass write files or start a viewer. */
static gboolean has_foreign_options(const PhistepRequest *request, const PhistepRequest *saved)
{
    return !same_strings(saved->plugins, request->plugins) ||
           (g_strcmp0(request->pipeline, saved->pipeline) != 0 &&
            pipeline_reaches_outside(saved->pipeline));
}

/* The saved options that the user did not give. Any of the user's replace all but clang's. */
static GStrv list_saved_options(const PhistepRequest *request, const PhistepRequest *saved)
{
    gboolean gives_any = request->llvm_options && *request->llvm_options;
    const char *const *end = gives_any ? options_skip_clangs(saved->llvm_options) : NULL;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();

    for (const char *const *option = saved->llvm_options; *option && option != end; option++) {
        if (!gives_any || !g_strv_contains(request->llvm_options, *option))
            g_strv_builder_add(options, *option);
    }
    if (request->file_options)
        g_strv_builder_addv(options, (const char **)request->file_options);
    return g_strv_builder_end(options);
}

static gboolean record_again(const PhistepRequest *request, const PhistepTrace *trace,
                             Session *session, GCancellable *cancellable, GError **error)
{
    const PhistepRequest *saved = &trace->asked.request;
    g_autofree char *own_worker = workers_find(trace_get_llvm_major(trace), NULL);
    g_auto(GStrv) options = list_saved_options(request, saved);
    PhistepRequest again = *request;

    again.path = saved->path;
    again.contents = saved->contents;
    again.llvm_version = request->llvm_version ?: own_worker ? trace_get_llvm_major(trace) : 0;
    again.ignore_optnone |= saved->ignore_optnone;
    if (!again.triple || !*again.triple)
        again.triple = saved->triple;
    if ((!again.pipeline || !*again.pipeline) && !pipeline_reaches_outside(saved->pipeline))
        again.pipeline = saved->pipeline;
    return record_with_options(again, NULL, options, session, cancellable, error);
}

/* Older traces hold text as it was saved, but a worker reads only clean text. */
static void clean_saved_input(PhistepRequest *saved)
{
    GBytes *clean =
        request_is_bitcode(saved->contents) ? NULL : text_clean(saved->path, saved->contents, NULL);

    if (clean) {
        g_bytes_unref(saved->contents);
        saved->contents = clean;
    }
}

static void note_saved_options(const PhistepRequest *request, PhistepTrace *trace)
{
    trace->has_foreign_options = has_foreign_options(request, &trace->asked.request);
    trace->unscreened_options = list_saved_options(request, &trace->asked.request);
}

/* Returns FALSE, with nothing told, if the whole trace must be read. */
static gboolean open_one_function(const PhistepRequest *request, Session *session,
                                  GCancellable *cancellable)
{
    g_autoptr(Decoder) decoder = session->decoder = decoder_new(judge_new());

    if (!index_read_function(decoder, request->contents, request->only_function, cancellable) ||
        asks_for_other_steps(request, decoder_get_trace(decoder)))
        return FALSE;
    note_saved_options(request, decoder_get_trace(decoder));
    tell_listener(session);
    return TRUE;
}

static gboolean open_trace(const PhistepRequest *request, Session *session,
                           GCancellable *cancellable, GError **error)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(request->contents, &size);

    if (request->only_function && open_one_function(request, session, cancellable))
        return save_trace(request, bytes, size, error);

    g_autoptr(Decoder) decoder = session->decoder = decoder_new(judge_new());
    PhistepTrace *trace = NULL;
    /* A listener that has seen a trace is told of the next only once that is as long. */
    gsize piece = session->told ? size : request->keep ? SMALL_FEED_SIZE : FEED_SIZE;

    session->told = NULL;
    if (request->keep)
        decoder_keep_latest(decoder);
    for (gsize done = 0; done < size; done += piece) {
        g_autoptr(GError) damage = NULL;
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        decoder_feed(decoder, bytes + done, MIN(piece, size - done), &damage);
        if (request->keep && (damage || decoder_needs_past(decoder))) {
            PhistepRequest whole = *request;
            whole.keep = PHISTEP_KEEP_ALL;
            return open_trace(&whole, session, cancellable, error);
        }
        if (!trace && (trace = decoder_get_trace(decoder))) {
            clean_saved_input(&trace->asked.request);
            if (asks_for_other_steps(request, trace))
                return record_again(request, trace, session, cancellable, error);
            note_saved_options(request, trace);
            if (request->keeps_copies)
                copies_attach(trace);
        }
        tell_listener(session);
        if (damage)
            return input_refuse(error, request->path, "%s", damage->message);
    }
    if (!trace)
        return input_refuse(error, request->path,
                            _("the trace is cut short before its input ends"));
    if (!decoder_is_finished(decoder))
        advice_add_note(trace, N_("The trace was cut short. It ends at its last whole step."), NULL,
                        NULL);
    return save_trace(request, bytes, size, error);
}

gboolean session_run(const PhistepRequest *request, SessionListener listener, gpointer data,
                     GCancellable *cancellable, GError **error)
{
    PhistepRequest loaded = *request;
    g_auto(GStrv) plugins = input_locate_plugins(request);
    g_autoptr(GPtrArray) screened = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    Session session = {.listener = listener,
                       .data = data,
                       .request = &loaded,
                       .screened = screened,
                       .left_out = left_out};

    if (request->save_path && !save_check_path(request->save_path, request, error))
        return FALSE;
    if (request->keeps_result || request->stop || request->keeps_copies)
        loaded.keep = PHISTEP_KEEP_ALL;
    loaded.path = request->path ?: "<input>";
    loaded.plugins = (const char *const *)plugins;
    loaded.contents = input_load(&loaded, cancellable, error);
    if (!loaded.contents)
        return FALSE;

    gboolean ok = kinds_is_trace(loaded.contents)
                      ? open_trace(&loaded, &session, cancellable, error)
                      : record_input(&loaded, &session, cancellable, error);
    g_bytes_unref(loaded.contents);
    compilation_clear(&session.compilation);
    return ok;
}
