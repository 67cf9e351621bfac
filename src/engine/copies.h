/* The copies that a trace's workers have left waiting. Any thread may use them. */
#pragma once

#include "engine/worker-process.h"

/* From now on, the workers that get copies_get_address() leave copies, which go with the trace. */
void copies_attach(PhistepTrace *trace);

/* For WorkerJob.copies; 0 if the trace keeps none. */
int copies_get_address(PhistepTrace *trace);

typedef enum {
    COPY_IS_LACKING, /* none made the trace's steps, and the decoder is untouched */
    COPY_HAS_ANSWERED,
    COPY_HAS_FAILED, /* with `error` set */
} CopyResult;

/* In place of worker_run(). The decoder gets the replies, and a trace without steps that is
 * incomplete if the worker died. */
CopyResult copies_run(PhistepTrace *trace, const WorkerJob *job, GCancellable *cancellable,
                      GError **error);
