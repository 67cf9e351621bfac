#include "engine/session/open.h"

#include "analysis/judge.h"
#include "engine/copies.h"
#include "engine/options.h"
#include "engine/session/record.h"
#include "engine/workers.h"
#include "files/save.h"
#include "input/advice.h"
#include "input/refusal.h"
#include "input/text.h"
#include "pipeline/syntax.h"
#include "trace/decode/chunks.h"
#include "trace/saved/index.h"
#include "trace/words.h"

enum { FEED_SIZE = 4 * 1024 * 1024, SMALL_FEED_SIZE = 128 * 1024 };

/* Real traces unpack to 10 to 40 times their size, and take 4 times that in memory. */
enum { MOST_USUAL_PACKING = 100, MOST_MEMORY_PER_BYTE = 8 };

/* ---- Recording its input again ---- */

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

/* ---- Reading ---- */

static gboolean save_trace(const PhistepRequest *request, const void *bytes, gsize size,
                           GError **error)
{
    return !request->save_path || save_file(request->save_path, bytes, size, error);
}

/* A few kilobytes could otherwise fill the machine. The limit is meant for LLVM, so here it can
 * only be raised. */
static gboolean check_unpacked_size(const PhistepRequest *request, const char *bytes, gsize size,
                                    GError **error)
{
    gsize start = MIN(size, TRACE_PREAMBLE_SIZE);
    guint64 unpacked = chunks_add_up((const guint8 *)bytes + start, size - start);
    guint limit = MAX(request->memory_limit, request_choose_memory_limit(0));

    return unpacked / MOST_USUAL_PACKING <= size ||
           unpacked * MOST_MEMORY_PER_BYTE >> 20 <= limit ||
           input_refuse(error, request->path,
                        _("the trace unpacks to %u MiB, and reading that could pass the memory "
                          "limit of %u MiB. Raise it with --memory-limit."),
                        (guint)MIN(unpacked >> 20, G_MAXUINT), limit);
}

/* Returns FALSE, with nothing told, if the whole trace must be read. */
static gboolean open_one_function(const PhistepRequest *request, Session *session,
                                  GCancellable *cancellable)
{
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    const PhistepStop *stop = request->stop;
    guint last_wanted =
        stop && g_strcmp0(stop->function, request->only_function) == 0 ? stop->step : G_MAXUINT;

    if (!index_read_function(decoder, request->contents, request->only_function, last_wanted,
                             cancellable) ||
        asks_for_other_steps(request, decoder_get_trace(decoder)))
        return FALSE;
    note_saved_options(request, decoder_get_trace(decoder));
    news_tell(session, decoder);
    return TRUE;
}

gboolean open_trace(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                    GError **error)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(request->contents, &size);

    if (!check_unpacked_size(request, bytes, size, error))
        return FALSE;
    if (request->only_function && open_one_function(request, session, cancellable))
        return save_trace(request, bytes, size, error);

    g_autoptr(Decoder) decoder = decoder_new(judge_new());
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
        news_tell(session, decoder);
        if (decoder_can_forget(decoder))
            decoder_forget(decoder);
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
