/* One request from start to end: reads the input, and records it or opens it as a saved trace. */
#pragma once

#include "engine/session/news.h"

/* Blocks. A failure can come after the listener was first called. */
gboolean session_run(const PhistepRequest *request, SessionListener listener, gpointer data,
                     GCancellable *cancellable, GError **error);
