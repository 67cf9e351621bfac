/* Has a worker make a trace's steps again. Each is compared as it comes, and is then forgotten. */
#pragma once

#include "engine/worker-process.h"

typedef struct {
    PhistepTrace *trace;
    Decoder *decoder;
    gboolean has_same_input;
    guint n_compared; /* steps, with the input */
    gboolean differs;
} Rerun;

/* In place of worker_run(). The job's decoder must be new. It fills in `rerun` first. */
gboolean rerun_run(Rerun *rerun, PhistepTrace *trace, WorkerJob job, GCancellable *cancellable,
                   GError **error);

/* Whether it has made the trace's first `n_steps`, and no more. A reply's callback may ask too. */
gboolean rerun_is_alike(Rerun *rerun, guint n_steps);
