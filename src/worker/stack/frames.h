/* What the function at a code address is to a reader: a rule, a helper, or a pass's main loop. */
#pragma once

#include "worker/stack/llvm-names.h"

typedef struct Frame Frame;
struct Frame {
    const char *name;
    const char *rule;
    const KnownFunction *known;
    FrameKind kind;
    FunctionTraits traits; /* with those of the functions that it was inlined into */

    /* Only debug info tells these. */
    const char *place; /* "file:line" */
    const Frame *inlined_into;
};

/* The innermost function there. */
const Frame *frame_at(gconstpointer return_address);
