/* Which pass is running, and on what. Passes nest: this is about the innermost. */
#pragma once

#include "worker/bridge/passes.h"
#include "worker/mirror/entities.h"
#include "worker/stack/llvm-names.h"

typedef struct RunningPass {
    const char *name;
    PassUnit unit;
    PassTraits traits;
    bool only_holds_passes;
    bool is_series; /* see llvm-ir/focus.h */
    bool is_narrated;
    bool has_returned;
    GPtrArray *functions;
    guint serial;
    struct RunningPass *outer;
    struct RunningPass *inner; /* kept to be used again */
} RunningPass;

extern RunningPass *innermost_pass;

/* Outside any pass, this stands for the pipeline. */
static inline RunningPass *running_pass(void)
{
    return innermost_pass;
}

/* NULL if it runs on more than one. */
static inline Entity *running_pass_function(void)
{
    return innermost_pass->functions->len == 1 ? innermost_pass->functions->pdata[0] : NULL;
}

/* 0 outside any pass. */
guint running_pass_depth(void);

/* The caller adds the functions. */
RunningPass *running_pass_push(const char *name, PassUnit unit);
void running_pass_pop(void);

/* Makes sure that the trace's latest pass is the running one, if any has started. */
void running_pass_announce(void);
