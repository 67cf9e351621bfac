/* Where one variable is live. It may have any number of definitions. */
#pragma once

#include "cfg/graph.h"

G_BEGIN_DECLS

typedef enum {
    CFG_DEFINES = 1 << 0,
    CFG_LIVE_IN = 1 << 1,
    CFG_LIVE_OUT = 1 << 2,
} CfgLiveness;

/* `facts` has the CfgLiveness of each node. The caller sets CFG_DEFINES, CFG_LIVE_IN where a use
 * comes before any definition in its node, and CFG_LIVE_OUT where a PHI takes the variable from the
 * node. This adds all that follows from them. */
void cfg_solve_liveness(const CfgGraph *graph, guint8 *facts);

G_END_DECLS
