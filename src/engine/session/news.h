/* What recording and opening share: the state of a session, and telling its listener. */
#pragma once

#include "input/clang/compile.h"
#include "trace/decoder.h"

/* Called whenever the trace has grown. */
typedef void (*SessionListener)(PhistepTrace *trace, double fraction, gpointer data);

typedef struct {
    const PhistepRequest *request;
    SessionListener listener;
    gpointer data;
    const PhistepTrace *told; /* the trace that the listener has seen */
    Compilation compilation;
    GPtrArray *screened; /* options from a file that were taken */
    GPtrArray *left_out; /* and those that were not */
} Session;

/* Nothing, until the input has arrived. A trace first gets what only the session knows. */
void news_tell(Session *session, const Decoder *decoder);
