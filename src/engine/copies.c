#include "engine/copies.h"

#include "input/child.h"
#include "trace/copies.h"
#include "trace/encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_COPIES = 64, PIPE_SIZE = 1024 * 1024 };

typedef struct {
    guint step;
    int orders;
} Copy;

typedef struct {
    int announcements;
    int address; /* their other end */

    GMutex lock;     /* guards the rest */
    GArray *waiting; /* of Copy */
    GArray *digests; /* of the trace, by step */
} Copies;

static void clear_copy(gpointer copy)
{
    close(((Copy *)copy)->orders);
}

static void copies_free(gpointer data)
{
    Copies *copies = data;

    close(copies->announcements);
    close(copies->address);
    g_mutex_clear(&copies->lock);
    g_array_unref(copies->waiting);
    g_array_unref(copies->digests);
    g_free(copies);
}

void copies_attach(PhistepTrace *trace)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return;

    Copies *copies = trace->copies = g_new(Copies, 1);
    *copies = (Copies){ends[0], ends[1], .waiting = g_array_new(FALSE, FALSE, sizeof(Copy)),
                       .digests = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)), 1)};
    g_mutex_init(&copies->lock);
    g_array_set_clear_func(copies->waiting, clear_copy);
    trace->free_copies = copies_free;
}

int copies_get_address(PhistepTrace *trace)
{
    return trace->copies ? ((Copies *)trace->copies)->address : 0;
}

/* ---- Choosing ---- */

static Copy *get_copy(Copies *copies, guint index)
{
    return &g_array_index(copies->waiting, Copy, index);
}

static void take_announcements(Copies *copies)
{
    for (CopyMessage message; copy_message_receive(copies->announcements, &message, FALSE);) {
        if (copies->waiting->len < MOST_COPIES)
            g_array_append_val(copies->waiting, ((Copy){message.step, message.fds[0]}));
        else
            close(message.fds[0]);
    }
}

static Copy *find_latest_before(Copies *copies, guint number)
{
    Copy *latest = NULL;

    take_announcements(copies);
    for (guint i = 0; i < copies->waiting->len; i++) {
        Copy *copy = get_copy(copies, i);
        if (copy->step < MAX(number, 1) && (!latest || copy->step > latest->step))
            latest = copy;
    }
    return latest;
}

/* Where a step has ended is known only afterwards, so a copy is too late to emit its own. */
static Copy *choose_copy(PhistepTrace *trace, const WorkerJob *job)
{
    guint last =
        job->looks_back ? phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE) : job->step;

    return find_latest_before(trace->copies, last + (job->question != NULL));
}

void phistep_trace_narrow_copies(PhistepTrace *trace, guint first, guint last)
{
    Copies *copies = trace->copies;

    if (!copies)
        return;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&copies->lock);
    const Copy *latest = find_latest_before(copies, first);
    guint start = latest ? latest->step : 0;
    for (guint i = copies->waiting->len; i-- > 0;) {
        guint step = get_copy(copies, i)->step;
        if (first > last || step < start || step >= MAX(last, 1))
            g_array_remove_index_fast(copies->waiting, i);
    }
}

/* ---- Asking ---- */

static guint64 digest_edit(guint64 digest, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);
    gboolean is_insert = edit->action == PHISTEP_ACTION_INSERT;
    PhistepPlace to =
        is_insert || edit->action == PHISTEP_ACTION_MOVE ? edit->to : (PhistepPlace){0};

    return digest_add_edit(digest, edit->action, row->id,
                           is_insert || edit->action == PHISTEP_ACTION_CHANGE ? row->text : NULL,
                           to.parent ? to.parent->id : 0, to.previous ? to.previous->id : 0);
}

static guint64 digest_trace(PhistepTrace *trace, GArray *digests, guint number)
{
    while (digests->len <= number) {
        const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, digests->len);
        guint64 digest = g_array_index(digests, guint64, digests->len - 1);
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
            digest = digest_edit(digest, edit);
        digest = digest_add(digest, step->number);
        g_array_append_val(digests, digest);
    }
    return g_array_index(digests, guint64, number);
}

/* Returns the descriptor of the answer, or -1. */
static int send_order(const Copy *copy, const WorkerJob *job)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) < 0)
        return -1;
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);

    int question = job->question ? worker_open_variant(job->question) : -1;
    if (!copy_message_send(
            copy->orders,
            &(CopyMessage){job->step, job->job, {ends[1], question}, job->question ? 2 : 1}))
        child_close_fd(&ends[0]);
    close(ends[1]);
    child_close_fd(&question);
    return ends[0];
}

/* Returns 0 at the end, and when cancelled. */
static gsize read_some(int fd, void *buffer, gsize size, GCancellable *cancellable)
{
    GPollFD fds[2] = {{fd, G_IO_IN}};
    guint n_fds = 1 + g_cancellable_make_pollfd(cancellable, &fds[1]);

    while (g_poll(fds, n_fds, -1) < 0 && errno == EINTR)
        continue;
    if (n_fds > 1)
        g_cancellable_release_fd(cancellable);

    gssize length = g_cancellable_is_cancelled(cancellable) ? 0 : read(fd, buffer, size);
    return MAX(length, 0);
}

/* A decoder takes a fault only after an input. */
static void feed_empty_input(Decoder *decoder)
{
    g_autoptr(Encoder) encoder = encoder_new(-1);
    g_autoptr(GBytes) nothing = g_bytes_new_static("\n", 1);
    g_autoptr(GVariant) request = request_pack(&(PhistepRequest){.contents = nothing});

    encode_preamble(encoder);
    encode_header(encoder, request, "", "");
    encode_step(encoder, &(EncodedStep){0});

    g_autoptr(GBytes) start = encoder_steal_bytes(encoder);
    decoder_feed(decoder, g_bytes_get_data(start, NULL), g_bytes_get_size(start), NULL);
}

/* The last words of a dying worker may name what only the whole trace has. */
static gboolean read_answer(int answer, Decoder *decoder, GCancellable *cancellable, GError **error)
{
    g_autofree char *buffer = g_malloc(PIPE_SIZE);
    g_autoptr(GError) failure = NULL;
    gsize size = 0;

    feed_empty_input(decoder);
    while (!failure && !decoder_is_finished(decoder) &&
           (size = read_some(answer, buffer, PIPE_SIZE, cancellable)) > 0)
        decoder_feed(decoder, buffer, size, &failure);
    if (!failure || !decoder_get_reply(decoder, REPLY_ERROR, &size))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* Returns the descriptor of the answer, or -1. `chosen` gets the copy's step, and `digest` what its
 * worker must start with. */
static int order_from_copy(PhistepTrace *trace, const WorkerJob *job, guint *chosen,
                           guint64 *digest)
{
    Copies *copies = trace->copies;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&copies->lock);
    const Copy *copy = choose_copy(trace, job);

    if (!copy)
        return -1;

    int answer = send_order(copy, job);
    *chosen = copy->step;
    *digest = digest_trace(trace, copies->digests, MAX(job->step, copy->step));
    return answer;
}

static void drop_copies_at(Copies *copies, guint step)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&copies->lock);

    for (guint i = copies->waiting->len; i-- > 0;) {
        if (get_copy(copies, i)->step == step)
            g_array_remove_index_fast(copies->waiting, i);
    }
}

CopyResult copies_run(PhistepTrace *trace, const WorkerJob *job, GCancellable *cancellable,
                      GError **error)
{
    guint chosen = G_MAXUINT;
    guint64 expected = 0;
    guint64 digest = 0;
    CopyResult result = COPY_IS_LACKING;

    if (!trace->copies || job->step == WORKER_EMIT_AT_END)
        return COPY_IS_LACKING;

    int answer = order_from_copy(trace, job, &chosen, &expected);
    if (answer >= 0 && read_some(answer, &digest, sizeof digest, cancellable) == sizeof digest &&
        digest == expected)
        result = read_answer(answer, job->decoder, cancellable, error) ? COPY_HAS_ANSWERED
                                                                       : COPY_HAS_FAILED;
    child_close_fd(&answer); /* a worker that is still busy sees that, and exits */

    if (result != COPY_HAS_FAILED && g_cancellable_set_error_if_cancelled(cancellable, error))
        return COPY_HAS_FAILED;
    if (result == COPY_IS_LACKING)
        drop_copies_at(trace->copies, chosen);
    return result;
}
