/* The parts that a function is structurized in. Each is entered at one block and left for one
 * block, so from outside it is as good as a single block, whatever happens inside. */
#pragma once

#include "cfg/loops.h"
#include "passes/common/flow.h"

typedef struct Region Region;

typedef struct {
    LLVMBasicBlockRef block;
    const Region *inner; /* the region that starts at `block`; NULL for the block alone */
} Member;

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_EXCEPTION,
    OBSTACLE_FIXED_JUMP,
    OBSTACLE_IRREDUCIBLE,
    OBSTACLE_FIXED_RETURN,
    OBSTACLE_NO_PHI,
} ObstacleKind;

/* Why a region is left as it is. */
typedef struct {
    ObstacleKind kind;
    LLVMValueRef culprit;     /* an instruction */
    LLVMBasicBlockRef header; /* where the cycle starts, if a cycle is involved */
} Obstacle;

struct Region {
    LLVMBasicBlockRef entry;
    LLVMBasicBlockRef exit; /* NULL for the whole function */
    GArray *members;        /* Member, in reverse post-order */
    CfgGraph *graph;        /* of the members, and the exit as one more node */
    Obstacle obstacle;
    LLVMValueRef fixed_exit; /* a terminator whose edge to the exit cannot be redirected, or NULL */
    GPtrArray *leaving;      /* once it is done: the blocks that branch to the exit */
};

/* Every Region, inner ones first. The last is the whole function. */
GPtrArray *find_regions(const Flow *flow, const CfgLoops *loops);

const Member *region_member(const Region *region, guint index);

/* Whether its members simply follow one another. */
gboolean region_is_straight(const Region *region);

/* Fills in `leaving` for a region whose edges have not been touched. */
void region_keep(Region *region);
