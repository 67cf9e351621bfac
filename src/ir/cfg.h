/* One function at one step: its edges, dominators and loops, and where a value is used and live. */
#pragma once

#include "cfg/liveness.h"
#include "cfg/loops.h"
#include "ir/row.h"

/* Node 0 is the function's header, which defines the arguments and leads to the entry block.
 *
 * Halfway through a rewrite a block may have no terminator, or several. It then has the edges of
 * all that it has. A branch to a block that is not in the function is no edge. */
typedef struct {
    GPtrArray *blocks;   /* PhistepNodes by node, valid until the next seek; NULL if absent */
    GHashTable *numbers; /* nodes by block id */
    CfgGraph *graph;
    CfgDominators *dominators;
    CfgLoops *loops;
} IrCfg;

/* Numbers the blocks in their order. To compare several steps, pass `numbers` instead: it must give
 * each block a node, from 1 without gaps. `function` may be NULL. */
IrCfg *ir_cfg_new(const PhistepNode *function, GHashTable *numbers);
void ir_cfg_free(IrCfg *cfg);

/* The block's node; 0 if it is not in the function. */
guint ir_cfg_find_block(const IrCfg *cfg, PhistepId block);

const PhistepRow *ir_cfg_get_label(const IrCfg *cfg, guint node);

/* The header, block or instruction after this one in a function's text; NULL at its end. */
const PhistepNode *ir_next_node(const PhistepNode *node);

typedef struct {
    IrOperand operand;
    guint node; /* the block that holds the row */
} IrOccurrence;

/* The IrOccurrence of each definition and use of a value, block or global, in the function's order.
 * A row's uses come before its definitions. */
GArray *ir_cfg_find_occurrences(const IrCfg *cfg, PhistepId id);

/* A stretch of one block in which a value is live. */
typedef struct {
    guint node;
    PhistepId from; /* the row that defines the value; 0 if it is live on entry */
    PhistepId to;   /* the last row that uses it, else `from`; 0 if it is live on exit */
} IrLiveRange;

/* The IrLiveRanges of the value with these occurrences, by node. A PHI uses its input at the end of
 * the incoming block. The blocks must be numbered in their order. */
GArray *ir_cfg_find_live_ranges(const IrCfg *cfg, const GArray *occurrences);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrCfg, ir_cfg_free)
