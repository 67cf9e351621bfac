/* Reads a saved trace, and tells the session's listener as it grows. If the request asks for other
 * steps than it has, its input is recorded again. */
#pragma once

#include "engine/session/news.h"

gboolean open_trace(const PhistepRequest *request, Session *session, GCancellable *cancellable,
                    GError **error);
