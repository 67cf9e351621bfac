/* Runs a worker and feeds its stream to a decoder. */
#pragma once

#include "trace/decoder.h"

typedef struct {
    Job job;
    guint step; /* at which to emit, call or prove; for JOB_RECORD, at which that may follow */
    const PhistepRequest *request;
    Decoder *decoder;

    void (*on_news)(gpointer data); /* called when the decoder has more; may be NULL */
    gpointer data;
    gboolean is_confined;         /* the worker can write no file and start no program */
    GVariant *question;           /* for JOB_CALL and JOB_PROVE */
    gboolean looks_back;          /* a copy that is past the step can answer too */
    int copies;                   /* without a question: where to announce its copies; or 0 */
    void (*while_starting)(void); /* work for the milliseconds that LLVM takes; may be NULL */
    const char *focus;            /* the one function to observe and verify in full; NULL for all */
} WorkerJob;

/* A descriptor of a file in memory that holds it, or -1. */
int worker_open_variant(GVariant *packed);

/* Blocks until the worker is gone. If it dies or hangs after sending the input, the trace ends in a
 * fault, and that is no error. */
gboolean worker_run(const WorkerJob *job, GCancellable *cancellable, GError **error);
