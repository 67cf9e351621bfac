/* How the engine and the waiting copies of a worker talk, so that a question about a step need not
 * run the pipeline from its start.
 *
 * A copy announces itself on WORKER_COPIES_FD with its step and a socket of its own, and exits when
 * that is closed. For each order on it, it forks a worker that goes on to the ordered step, unless
 * it is past that. That one writes the digest of all its steps to the order's first descriptor, and
 * then its replies. The second descriptor, if there is one, holds the question. */
#pragma once

#include "trace/request.h"

typedef struct {
    guint step;
    Job job; /* of an order */
    int fds[2];
    guint n_fds;
} CopyMessage;

/* These two allocate nothing. Receiving fails once the other end is closed. */
gboolean copy_message_send(int socket, const CopyMessage *message);
gboolean copy_message_receive(int socket, CopyMessage *message, gboolean waits);

/* A digest starts from 0, and takes in each step's edits and then its number. */
static inline guint64 digest_add(guint64 digest, guint64 word)
{
    return (digest ^ digest >> 29 ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
}

/* `text` is NULL unless the edit gives one, and the place is 0 unless it gives one. */
static inline guint64 digest_add_edit(guint64 digest, PhistepAction action, PhistepId id,
                                      const char *text, PhistepId parent, PhistepId previous)
{
    digest = digest_add(digest_add(digest, (guint64)id << 2 | action), g_str_hash(text ?: ""));
    return digest_add(digest, (guint64)parent << 32 | previous);
}
