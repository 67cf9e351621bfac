/* How one region is to be rewired. Making the plan changes nothing.
 *
 * The region becomes a line of stops, which control passes in order: it makes a stop if it is bound
 * for it, and skips it if not. At the end of a junction, control is on one of the junction's
 * routes, each of which is bound for one stop. A wire is an edge of the new graph, and carries some
 * of the routes of the junction that it leaves. Flow blocks are the junctions that bundle wires.
 *
 *     entry ──────┐            entry ─────┐
 *       │ then    │ else         │ then   │ else
 *     then      else           then       │
 *       │ join    │ join         │ join   │
 *     join ◀──────┘            Flow ◀─────┘
 *                                │ └──────┐
 *                                │ else   │ join
 *                              else       │
 *                                │ join   │
 *                              join ◀─────┘
 */
#pragma once

#include "passes/structurizecfg/region.h"

#include <stdbool.h>

typedef enum {
    STOP_RUN,    /* run a member */
    STOP_REPEAT, /* the end of a loop: go back to its header */
    STOP_EXIT,   /* leave the region */
} StopKind;

typedef struct {
    StopKind kind;
    LLVMBasicBlockRef block; /* where making this stop takes control */
    guint member;
    guint end; /* of STOP_RUN: skipping it also skips the stops before this one */

    bool tested;       /* a Flow block decides whether to make it */
    GPtrArray *passed; /* the Flow blocks (Junction) on the way here, in order */
    GArray *arrivals;  /* the wires that end here */
} Stop;

typedef struct {
    guint stop;
    bool asked;             /* a Flow block needs the predicate */
    LLVMValueRef predicate; /* whether control is on it; for STOP_REPEAT, whether it is not */
    LLVMValueRef value;     /* what it carries for the PHI that is being rebuilt */
} Route;

typedef struct {
    LLVMBasicBlockRef block; /* of a Flow block: NULL until it is inserted */
    GArray *routes;          /* Route, the nearest stop first */
    GArray *inputs;          /* Wire; NULL unless it is a Flow block */
    bool decides;            /* a Flow block that sends its first route one way, the rest another */
} Junction;

typedef struct {
    Junction *from;
    Route *routes;
    guint n_routes;
} Wire;

typedef struct {
    const Region *region;
    GArray *stops;        /* Stop */
    guint *run_stop;      /* by member, and for the exit */
    guint *repeat_stop;   /* by member that heads a loop */
    GPtrArray *junctions; /* each after those that lead to it */
    guint n_flow_blocks;
} Plan;

Plan *plan_new(const Region *region);
void plan_free(Plan *plan);

/* Returns its index. */
guint plan_add_stop(Plan *plan, StopKind kind, guint member);
Stop *plan_stop(const Plan *plan, guint index);

Junction *plan_add_junction(Plan *plan, LLVMBasicBlockRef block);

/* Only before a wire leaves the junction. Does nothing if it has the route. */
void junction_add_route(Junction *junction, guint stop);

/* A wire with all of its routes. */
Wire junction_wire(Junction *junction);

/* NULL if the wire does not lead to the stop. */
Route *wire_find_route(Wire wire, guint stop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
