/* Has a worker run the pipeline, and tells the session's listener as the trace grows. */
#pragma once

#include "engine/session/news.h"

/* Replaces the request's contents with the IR that they stand for. */
gboolean record_input(PhistepRequest *request, Session *session, GCancellable *cancellable,
                      GError **error);

/* The contents are IR. The options are `first`, then what is harmless of `from_file`, and last the
 * request's own. */
gboolean record_with_options(PhistepRequest request, GStrv first, GStrv from_file, Session *session,
                             GCancellable *cancellable, GError **error);
