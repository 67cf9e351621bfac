/* Single-entry, single-exit regions.
 *
 * A region is a set of nodes that is entered only at its entry, and left only for its exit, which
 * is not in it. It holds every back edge to its entry, and no node from which the graph cannot be
 * left. A node that branches or heads a loop starts one region, the smallest that it can, or none.
 * So a region is named by its entry, and two regions are either disjoint or nested.
 */
#pragma once

#include "cfg/loops.h"

G_BEGIN_DECLS

typedef struct CfgRegions CfgRegions;

/* Nodes that the graph's entry does not reach are ignored. */
CfgRegions *cfg_regions_new(const CfgGraph *graph, const CfgDominators *dominators,
                            const CfgLoops *loops);
void cfg_regions_free(CfgRegions *regions);

/* The exit of the region that starts at the node; CFG_NONE if none does. */
guint cfg_regions_exit(const CfgRegions *regions, guint node);

/* The innermost region that holds the node, not counting one that it starts; or CFG_NONE. */
guint cfg_regions_around(const CfgRegions *regions, guint node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CfgRegions, cfg_regions_free)

G_END_DECLS
