#include "engine/session.h"

#include "engine/worker-process.h"
#include "engine/workers.h"
#include "files/save.h"
#include "input/advice.h"
#include "input/compile.h"
#include "input/input.h"
#include "input/kinds.h"
#include "input/limits.h"
#include "input/text.h"
#include "trace/words.h"

#include <sys/stat.h>

enum { FEED_SIZE = 4 * 1024 * 1024 };

typedef struct {
    Decoder *decoder;
    SessionListener listener;
    gpointer data;
    const PhistepRequest *request;
    const PhistepTrace *told; /* the trace that the listener has seen */
} Session;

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
        trace->input_command = compile_describe(session->request, trace);
        advice_note_lack_of_bodies(trace);
    }
    session->listener(trace, decoder_get_fraction(session->decoder), session->data);
}

static gboolean is_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;

    return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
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
        g_autoptr(Decoder) decoder = decoder_new();
        reading.llvm_version = g_array_index(versions, guint, i);
        if (reading.llvm_version != input_get_llvm_version(request) &&
            worker_run(&(WorkerJob){JOB_RECORD, 0, &reading, decoder}, cancellable, NULL) &&
            trace_is_complete(decoder_get_trace(decoder)))
            return reading.llvm_version;
    }
    return 0;
}

static gboolean has_invalid_input(PhistepTrace *trace)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);

    return fault && fault->kind == PHISTEP_FAULT_MALFORMED && !fault->pass;
}

static gboolean record(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                       GError **error)
{
    g_autoptr(Decoder) decoder = session->decoder = decoder_new();
    g_autoptr(Packer) packer = request->save_path ? packer_new() : NULL;
    WorkerJob job = {request->keeps_result ? JOB_EMIT : JOB_RECORD,
                     WORKER_EMIT_AT_END,
                     request,
                     decoder,
                     tell_listener,
                     session};
    GError *failure = NULL;

    if (!limits_check_pipeline(request->pipeline, error))
        return FALSE;
    decoder_copy_to(decoder, packer);
    if (!worker_run(&job, cancellable, &failure)) {
        if (decoder_get_reply(decoder, REPLY_ERROR, &(gsize){0}) && advice_applies_to(failure))
            advice_explain_refusal(request, find_other_llvm(request, cancellable), failure);
        g_propagate_error(error, failure);
        return FALSE;
    }
    if (g_strcmp0(decoder_get_reply(decoder, REPLY_VERDICT, &(gsize){0}), "") == 0)
        g_atomic_pointer_set(&decoder_get_trace(decoder)->result,
                             decoder_get_reply(decoder, REPLY_MODULE, &(gsize){0}));
    if (has_invalid_input(decoder_get_trace(decoder)))
        advice_note_other_llvm(decoder_get_trace(decoder), find_other_llvm(request, cancellable));
    return !packer ||
           save_trace(request, packer_get_file(packer)->data, packer_get_file(packer)->len, error);
}

static gboolean record_input(PhistepRequest *request, Session *session, GCancellable *cancellable,
                             GError **error)
{
    if (request->save_path && is_same_file(request->path, request->save_path))
        return input_refuse(error, request->path,
                            _("the trace would be written over its own input"));

    GBytes *ir = input_make_ir(request, cancellable, error);
    if (!ir)
        return FALSE;
    g_bytes_unref(request->contents);
    request->contents = ir;
    return record(request, session, cancellable, error);
}

/* ---- Saved traces ---- */

static gboolean same_strings(const char *const *saved, const char *const *asked)
{
    return asked ? g_strv_equal(saved, asked) : !saved[0];
}

static gboolean pipeline_reaches_outside(const char *pipeline)
{
    return g_regex_match_simple(OUTSIDE_PASS, pipeline, G_REGEX_RAW, 0);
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
           (request->llvm_options && *request->llvm_options &&
            !same_strings(saved->llvm_options, request->llvm_options));
}

/* Whether running the trace again would do more than the user asked for: load a plugin, or let an
 * option or a pass write files or start a viewer. */
static gboolean has_foreign_options(const PhistepRequest *request, const PhistepRequest *saved)
{
    return !same_strings(saved->plugins, request->plugins) ||
           !same_strings(saved->llvm_options, request->llvm_options) ||
           (g_strcmp0(request->pipeline, saved->pipeline) != 0 &&
            pipeline_reaches_outside(saved->pipeline));
}

static gboolean record_again(const PhistepRequest *request, const PhistepTrace *trace,
                             Session *session, GCancellable *cancellable, GError **error)
{
    const PhistepRequest *saved = &trace->asked.request;
    g_autofree char *own_worker = workers_find(trace_get_llvm_major(trace), NULL);
    PhistepRequest again = *request;

    again.path = saved->path;
    again.contents = saved->contents;
    again.llvm_version = request->llvm_version ?: own_worker ? trace_get_llvm_major(trace) : 0;
    again.ignore_optnone |= saved->ignore_optnone;
    if (!again.triple || !*again.triple)
        again.triple = saved->triple;
    if ((!again.pipeline || !*again.pipeline) && !pipeline_reaches_outside(saved->pipeline))
        again.pipeline = saved->pipeline;
    return record(&again, session, cancellable, error);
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

static gboolean open_trace(const PhistepRequest *request, Session *session,
                           GCancellable *cancellable, GError **error)
{
    g_autoptr(Decoder) decoder = session->decoder = decoder_new();
    gsize size = 0;
    const char *bytes = g_bytes_get_data(request->contents, &size);
    PhistepTrace *trace = NULL;

    for (gsize done = 0; done < size; done += FEED_SIZE) {
        g_autoptr(GError) damage = NULL;
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        decoder_feed(decoder, bytes + done, MIN(FEED_SIZE, size - done), &damage);
        if (!trace && (trace = decoder_get_trace(decoder))) {
            clean_saved_input(&trace->asked.request);
            if (asks_for_other_steps(request, trace))
                return record_again(request, trace, session, cancellable, error);
            trace->has_foreign_options = has_foreign_options(request, &trace->asked.request);
        }
        tell_listener(session);
        if (damage)
            return input_refuse(error, request->path, "%s", damage->message);
    }
    if (!trace)
        return input_refuse(error, request->path,
                            _("the trace is cut short before its input ends"));
    if (!decoder_is_finished(decoder)) {
        static const char *const no_words[] = {NULL};
        static const PhistepPhrase cut_short = {
            N_("The trace was cut short. It ends at its last whole step."), no_words};
        trace_add_note(trace, &cut_short);
    }
    return save_trace(request, bytes, size, error);
}

gboolean session_run(const PhistepRequest *request, SessionListener listener, gpointer data,
                     GCancellable *cancellable, GError **error)
{
    PhistepRequest loaded = *request;
    Session session = {.listener = listener, .data = data, .request = &loaded};

    loaded.path = request->path ?: "<input>";
    loaded.contents = input_load(&loaded, cancellable, error);
    if (!loaded.contents)
        return FALSE;

    gboolean ok = kinds_is_trace(loaded.contents)
                      ? open_trace(&loaded, &session, cancellable, error)
                      : record_input(&loaded, &session, cancellable, error);
    g_bytes_unref(loaded.contents);
    return ok;
}
