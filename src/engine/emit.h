/* Gets the module at a step by running the pipeline again. */
#pragma once

#include "trace/decoder.h"

/* The decoder holds the worker's replies, REPLY_MODULE among them. */
Decoder *emit_rerun(PhistepTrace *trace, Job kind, guint number, GCancellable *cancellable,
                    GError **error);

/* The request that made the trace, with its limits. It points into the trace. */
PhistepRequest emit_get_request(PhistepTrace *trace);

/* Whether the user gave nothing that could write a file, so that running it again is confined. */
gboolean emit_is_confined(PhistepTrace *trace);

/* Refuses to run a trace again that would do more than the user asked for. */
gboolean emit_check_is_safe(PhistepTrace *trace, GCancellable *cancellable, GError **error);

/* Sets the error for a rerun that is not like the trace: how it was cut off, or else `difference`.
 */
void emit_refuse_rerun(PhistepTrace *trace, PhistepTrace *rerun, const char *difference,
                       GError **error);
