/* Natural loops. A loop is named by its header. A cycle with two entries is not a loop. */
#pragma once

#include "cfg/dominators.h"

G_BEGIN_DECLS

typedef struct CfgLoops CfgLoops;

CfgLoops *cfg_loops_new(const CfgGraph *graph, const CfgDominators *dominators);
void cfg_loops_free(CfgLoops *loops);

/* The innermost loop that holds the node, which for a header is its own; or CFG_NONE. */
guint cfg_loops_innermost(const CfgLoops *loops, guint node);

/* The loop around this one, or CFG_NONE. */
guint cfg_loops_parent(const CfgLoops *loops, guint header);

gboolean cfg_loop_contains(const CfgLoops *loops, guint header, guint node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CfgLoops, cfg_loops_free)

G_END_DECLS
