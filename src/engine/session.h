/* One request from start to end: reads the input, and records it or opens it as a saved trace. */
#pragma once

#include "trace/trace.h"

/* Called whenever the trace has grown. */
typedef void (*SessionListener)(PhistepTrace *trace, double fraction, gpointer data);

/* Blocks. A failure can come after the listener was first called. */
gboolean session_run(const PhistepRequest *request, SessionListener listener, gpointer data,
                     GCancellable *cancellable, GError **error);
