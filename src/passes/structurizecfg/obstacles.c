/* Finds what cannot be structurized. Mostly that is one region, and the regions inside and around
 * it still can. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/ssa/updater.h"
#include "passes/structurizecfg/phases.h"

static ObstacleKind judge_terminator(LLVMValueRef terminator)
{
    LLVMValueRef above = LLVMGetPreviousInstruction(terminator);

    switch (LLVMGetInstructionOpcode(terminator)) {
    case LLVMBr:
    case LLVMSwitch:
    case LLVMUnreachable:
        return OBSTACLE_NONE;
    case LLVMRet:
        if (above && LLVMIsABitCastInst(above))
            above = LLVMGetPreviousInstruction(above);
        return above && ir_is_musttail_or_deoptimize(above) ? OBSTACLE_FIXED_RETURN : OBSTACLE_NONE;
    case LLVMIndirectBr:
    case LLVMCallBr:
        return OBSTACLE_FIXED_JUMP;
    default:
        return OBSTACLE_EXCEPTION;
    }
}

static void note(Region *region, Obstacle obstacle)
{
    if (region->obstacle.kind == OBSTACLE_NONE)
        region->obstacle = obstacle;
}

static void check_edges(Region *region, guint from, const Flow *flow)
{
    const Member *member = region_member(region, from);
    CfgNodes successors = cfg_graph_successors(region->graph, from);
    LLVMValueRef own = LLVMGetBasicBlockTerminator(member->block);
    LLVMValueRef terminator = member->inner ? member->inner->fixed_exit : own;
    ObstacleKind kind = terminator ? judge_terminator(terminator) : OBSTACLE_NONE;

    note(region, (Obstacle){kind, terminator});
    for (guint i = 0; i < successors.count; i++) {
        guint to = successors.nodes[i];
        if (to == region->members->len && kind != OBSTACLE_NONE)
            region->fixed_exit = terminator;
        if (to > from)
            continue;
        LLVMBasicBlockRef header = region_member(region, to)->block;
        if (!flow_dominates(flow, header, member->block))
            note(region, (Obstacle){OBSTACLE_IRREDUCIBLE, own, header});
    }
}

static bool forbids_phi(LLVMValueRef value, LLVMValueRef user)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));

    /* A lifetime marker, and any use of a swifterror slot, must name the alloca itself. */
    return kind == LLVMTokenTypeKind || kind == LLVMTargetExtTypeKind ||
           (LLVMIsAAllocaInst(value) && !LLVMIsAGetElementPtrInst(user));
}

/* A value that is made in a loop and used after it may need a PHI once the loop has a single exit.
 * Notes that in `trapped`, by header, if it cannot have one. */
static void check_value(LLVMValueRef value, guint node, const Flow *flow, const CfgLoops *loops,
                        LLVMValueRef *trapped)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        if (!forbids_phi(value, LLVMGetUser(use)))
            continue;
        guint reader = flow_node(flow, ssa_use_block(use));
        guint loop = cfg_loops_innermost(loops, node);
        for (; loop != CFG_NONE && !cfg_loop_contains(loops, loop, reader);
             loop = cfg_loops_parent(loops, loop)) {
            if (loop != node)
                trapped[loop] = value;
        }
    }
}

static LLVMValueRef *find_trapped_values(const Flow *flow, const CfgLoops *loops)
{
    LLVMValueRef *trapped = g_new0(LLVMValueRef, flow->n_blocks);

    for (guint node = 0; node < flow->n_blocks; node++) {
        LLVMValueRef value = LLVMGetFirstInstruction(flow->blocks[node]);
        for (; value; value = LLVMGetNextInstruction(value))
            check_value(value, node, flow, loops, trapped);
    }
    return trapped;
}

void find_obstacles(const GPtrArray *regions, const Flow *flow, const CfgLoops *loops)
{
    g_autofree LLVMValueRef *trapped = find_trapped_values(flow, loops);

    for (guint i = 0; i < regions->len; i++) {
        Region *region = regions->pdata[i];
        for (guint index = 0; index < region->members->len; index++) {
            const Member *member = region_member(region, index);
            LLVMValueRef value = trapped[flow_node(flow, member->block)];
            check_edges(region, index, flow);
            if (value && !member->inner)
                note(region, (Obstacle){OBSTACLE_NO_PHI, value, member->block});
        }
    }
}

static const Narration declines[] = {
    [OBSTACLE_EXCEPTION] =
        {.rule = "decline-exception",
         .summary = N_("Leave the region at {0}: it has exception edges"),
         .why = N_("{1} ends in an instruction that handles exceptions. An exception edge must "
                   "lead straight to its pad, so it cannot pass through a Flow block.")},
    [OBSTACLE_FIXED_JUMP] =
        {.rule = "decline-indirect-jump",
         .summary = N_("Leave the region at {0}: it has an indirect jump"),
         .why = N_("{1} ends in an indirectbr or a callbr. An address or inline assembly picks "
                   "its edge, so there is no condition for a Flow block to branch on.")},
    [OBSTACLE_IRREDUCIBLE] =
        {.rule = "decline-irreducible",
         .summary = N_("Leave the region at {0}: it is irreducible"),
         .why = N_("Control goes back from {1} to {2}, but can also reach {1} without passing "
                   "{2}. A cycle with two entries has no header, so it is not a loop. LLVM's "
                   "fix-irreducible pass makes it one.")},
    [OBSTACLE_FIXED_RETURN] =
        {.rule = "decline-tail-call",
         .summary = N_("Leave the region at {0}: its exits cannot be unified"),
         .why = N_("The musttail or deoptimize call in {1} must be followed by its own ret, so "
                   "it cannot branch to a shared exit.")},
    [OBSTACLE_NO_PHI] =
        {.rule = "decline-no-phi",
         .summary = N_("Leave the region at {0}: {3} cannot pass through a PHI"),
         .why = N_("{3} is made inside the loop at {2} and used after it. Giving the loop one "
                   "exit could take a PHI for it, which is not allowed for this kind of value.")},
};

void narrate_obstacle(const Region *region)
{
    const Obstacle *obstacle = &region->obstacle;
    Narration narration = declines[obstacle->kind];

    narration.words[0] = say_block(region->entry);
    narration.words[1] = say_block(LLVMGetInstructionParent(obstacle->culprit));
    if (obstacle->header)
        narration.words[2] = say_block(obstacle->header);
    if (obstacle->kind == OBSTACLE_NO_PHI)
        narration.words[3] = say(obstacle->culprit);
    narration.subjects = &obstacle->culprit;
    narration.n_subjects = 1;
    narrate(&narration);
}

static bool decline_coroutine(LLVMValueRef function)
{
    static const char name[] = "presplitcoroutine";
    unsigned kind = LLVMGetEnumAttributeKindForName(name, sizeof name - 1);

    if (!LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind))
        return false;
    narrate(&(Narration){
        .rule = "decline-coroutine",
        .summary = N_("Leave the coroutine {0} as it is"),
        .why = N_("The branches after its suspend points tell coro-split where to cut it, so they "
                  "must keep their shape. Split the coroutine first."),
        .words = {say(function)},
    });
    return true;
}

static bool decline_convergence_tokens(LLVMValueRef function)
{
    g_autoptr(GPtrArray) values = values_in_flow_order(function);

    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];
        if (!ir_is_convergent(value) || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMTokenTypeKind)
            continue;
        narrate(&(Narration){
            .rule = "decline-convergence-token",
            .summary = N_("Leave {0} as it is: it has convergence tokens"),
            .why = N_("The uses of tokens such as {1} must nest along every path. Flow blocks add "
                      "paths that the function does not have, on which they might not."),
            .words = {say(function), say(value)},
            .subjects = &value,
            .n_subjects = 1,
        });
        return true;
    }
    return false;
}

bool decline_function(LLVMValueRef function)
{
    return decline_coroutine(function) || decline_convergence_tokens(function);
}
