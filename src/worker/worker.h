/* What the whole worker shares. It serves one request and exits, and LLVM's hooks carry no context,
 * so its parts keep their state in statics and free none of it. */
#pragma once

#include "trace/encoder.h"
#include "trace/request.h"
#include "worker/bridge/bridge.h"

#include <glib/gi18n.h>

typedef struct {
    PhistepRequest request;
    Encoder *out;
    LLVMModuleRef module;
    gboolean is_recording; /* the input has been sent */
} Worker;

extern Worker worker;

/* Sends the error, which the engine translates, and exits. */
G_NORETURN void worker_refuse(PhistepError code, Phrase reason);

/* Sends the fault, or with NULL the end of the trace, and exits. */
G_NORETURN void worker_finish(const EncodedFault *fault);
