#include "engine/session.h"

#include "engine/worker-process.h"
#include "files/save.h"
#include "trace/words.h"

#include <errno.h>
#include <sys/stat.h>

enum { FEED_SIZE = 4 * 1024 * 1024, LARGEST_INPUT_MIB = 1024 };

typedef struct {
    Decoder *decoder;
    SessionListener listener;
    gpointer data;
    guint timeout;
} Session;

static void tell_listener(gpointer data)
{
    const Session *session = data;
    PhistepTrace *trace = decoder_get_trace(session->decoder);

    if (!trace)
        return;
    if (trace->timeout != session->timeout)
        trace->timeout = session->timeout;
    session->listener(trace, decoder_get_fraction(session->decoder), session->data);
}

static gboolean refuse_input(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);

    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, "%s: %s", name, reason);
    return FALSE;
}

static gboolean check_size(const char *path, guint64 size, GError **error)
{
    g_autofree char *reason =
        g_strdup_printf(_("the input is larger than the limit of %d MiB"), LARGEST_INPUT_MIB);

    return size <= (guint64)LARGEST_INPUT_MIB << 20 || refuse_input(path, reason, error);
}

static GBytes *read_file(const char *path, GError **error)
{
    struct stat info;
    g_autoptr(GError) cause = NULL;
    char *contents = NULL;
    gsize size = 0;

    if (stat(path, &info) != 0 || access(path, R_OK) != 0)
        refuse_input(path, g_strerror(errno), error);
    else if (S_ISDIR(info.st_mode))
        refuse_input(path, g_strerror(EISDIR), error);
    else if (check_size(path, info.st_size, error) &&
             !g_file_get_contents(path, &contents, &size, &cause))
        refuse_input(path, cause->message, error);
    return contents ? g_bytes_new_take(contents, size) : NULL;
}

static gboolean is_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;

    return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static gboolean is_trace(GBytes *contents)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(contents, &size);

    return size >= TRACE_MAGIC_SIZE && memcmp(bytes, TRACE_MAGIC, TRACE_MAGIC_SIZE) == 0;
}

static gboolean save_trace(const PhistepRequest *request, const void *bytes, gsize size,
                           GError **error)
{
    return !request->save_path || save_file(request->save_path, bytes, size, error);
}

static gboolean record(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                       GError **error)
{
    g_autoptr(Decoder) decoder = session->decoder = decoder_new();
    g_autoptr(Packer) packer = request->save_path ? packer_new() : NULL;
    WorkerJob job = {JOB_RECORD, 0, request, decoder, tell_listener, session};

    decoder_copy_to(decoder, packer);
    if (!worker_run(&job, cancellable, error))
        return FALSE;
    return !packer ||
           save_trace(request, packer_get_file(packer)->data, packer_get_file(packer)->len, error);
}

static gboolean same_strings(const char *const *saved, const char *const *asked)
{
    return asked ? g_strv_equal(saved, asked) : !saved[0];
}

static gboolean pipeline_reaches_outside(const char *pipeline)
{
    return g_regex_match_simple("dot-|view-|gcov", pipeline, G_REGEX_RAW, 0);
}

static gboolean asks_otherwise(const char *asked, const char *saved)
{
    return asked && *asked && !g_str_equal(asked, saved);
}

/* A trace that is opened with another pipeline or other options stands for its input. */
static gboolean asks_for_other_steps(const PhistepRequest *request, const PhistepRequest *saved)
{
    return asks_otherwise(request->pipeline, saved->pipeline) ||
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

static gboolean record_again(const PhistepRequest *request, const PhistepRequest *saved,
                             Session *session, GCancellable *cancellable, GError **error)
{
    PhistepRequest again = *request;

    again.path = saved->path;
    again.contents = saved->contents;
    again.ignore_optnone |= saved->ignore_optnone;
    if (!again.triple || !*again.triple)
        again.triple = saved->triple;
    if ((!again.pipeline || !*again.pipeline) && !pipeline_reaches_outside(saved->pipeline))
        again.pipeline = saved->pipeline;
    return record(&again, session, cancellable, error);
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
            PhistepRequest saved = trace->asked.request;
            if (asks_for_other_steps(request, &saved))
                return record_again(request, &saved, session, cancellable, error);
            trace->has_foreign_options = has_foreign_options(request, &saved);
        }
        tell_listener(session);
        if (damage)
            return refuse_input(request->path, damage->message, error);
    }
    if (!trace)
        return refuse_input(request->path, _("the trace is cut short before its input ends"),
                            error);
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
    Session session = {.listener = listener, .data = data, .timeout = request->timeout};

    loaded.path = request->path ?: "<input>";

    g_autoptr(GBytes) contents = loaded.contents =
        request->contents ? g_bytes_ref(request->contents) : read_file(loaded.path, error);
    if (!contents || !check_size(loaded.path, g_bytes_get_size(contents), error))
        return FALSE;
    if (g_bytes_get_size(contents) == 0)
        return refuse_input(loaded.path, _("the file is empty"), error);
    if (!is_trace(contents) && request->save_path && is_same_file(loaded.path, request->save_path))
        return refuse_input(loaded.path, _("the trace would be written over its own input"), error);
    return (is_trace(contents) ? open_trace : record)(&loaded, &session, cancellable, error);
}
