/* A function's control flow as a plain graph. It is stale once an edge or a block changes. */
#pragma once

#include "cfg/dominators.h"

#include <llvm-c/Core.h>

typedef struct {
    LLVMBasicBlockRef *blocks; /* by node, in the function's order */
    guint n_blocks;
    CfgGraph *graph;
    CfgDominators *dominators;
    GHashTable *nodes;
} Flow;

/* A block without a terminator has no successors. */
Flow *flow_new(LLVMValueRef function);
void flow_free(Flow *flow);

/* CFG_NONE for a block that was added since. */
guint flow_node(const Flow *flow, LLVMBasicBlockRef block);

gboolean flow_reaches(const Flow *flow, LLVMBasicBlockRef block);

/* FALSE unless the entry reaches both. */
gboolean flow_dominates(const Flow *flow, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)
