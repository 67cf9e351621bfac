/* The phases of explain-structurizecfg, in the order that they run. Each has a file.
 * One that takes `phis` adds the PHIs that it inserts. A bool says whether the IR changed. */
#pragma once

#include "passes/structurizecfg/plan.h"

/* ---- Preparing the function ---- */

/* obstacles.c */
bool decline_function(LLVMValueRef function); /* whether none of it may be touched */
void find_obstacles(const GPtrArray *regions, const Flow *flow, const CfgLoops *loops);
void narrate_obstacle(const Region *region);

/* switches.c */
bool lower_switches(const Region *region);

/* exits.c */
bool unify_exits(LLVMValueRef function, GPtrArray *phis);

/* ---- For each region ---- */

/* order.c */
void order_stops(Plan *plan);
void narrate_order(const Plan *plan);

/* wiring.c */
void plan_wires(Plan *plan);

/* predicates.c */
void gather_predicates(const Plan *plan);

/* flow-blocks.c */
void insert_flow_blocks(const Plan *plan, guint first_number, GPtrArray *phis);

/* phis.c */
void rebuild_phis(const Plan *plan, GPtrArray *phis);

/* ---- Finishing the function ---- */

/* order.c */
void sort_blocks(const Flow *flow);

/* dominance.c */
void rebuild_ssa(const Flow *flow, GPtrArray *phis);

/* simplify.c */
void simplify_phis(const Flow *flow, const GPtrArray *phis, bool before_fix);
