/* Runs a worker and feeds its stream to a decoder. */
#pragma once

#include "trace/decoder.h"

typedef struct {
    Job job;
    guint step; /* at which to emit, call or prove */
    const PhistepRequest *request;
    Decoder *decoder;

    void (*on_news)(gpointer data); /* called when the decoder has more; may be NULL */
    gpointer data;
    gboolean is_confined; /* the worker can write no file and start no program */
    GVariant *question;   /* for JOB_CALL and JOB_PROVE */
} WorkerJob;

/* Blocks until the worker is gone. If it dies or hangs after sending the input, the trace ends in a
 * fault, and that is no error. */
gboolean worker_run(const WorkerJob *job, GCancellable *cancellable, GError **error);
