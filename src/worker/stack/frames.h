/* What the function at a code address is to a reader: a rule, a helper, or a pass's main loop. */
#pragma once

#include <glib.h>

/* A large rewrite in a function that the linker cannot hook. All that it does is one step. */
typedef struct {
    const char *pattern;
    const char *summary;
    gboolean starts_once; /* its first event comes again only in its next call */
} Bulk;

typedef enum {
    FRAME_HIDDEN, /* the recorder's own */
    FRAME_HELPER, /* does what it is told */
    FRAME_CHORE,  /* a rule only where no rule called it */
    FRAME_RULE,
    FRAME_DRIVER,  /* the pass's main loop */
    FRAME_MANAGER, /* above the pass */
} FrameKind;

typedef struct Frame Frame;
struct Frame {
    const char *name;
    const char *rule;
    const Bulk *bulk;
    FrameKind kind;
    gboolean paces_steps; /* it calls isInstructionTriviallyDead() between two rewrites */
                          /* Only debug info tells these. */
    const char *place;    /* "file:line" */
    const Frame *inlined_into;
};

/* The innermost function there. */
const Frame *frame_at(gconstpointer return_address);
