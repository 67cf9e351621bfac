/* Where new instructions go. Every explained pass asks here. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

typedef enum {
    INSERTION_READY,
    INSERTION_NEEDS_SPLIT, /* it is on an edge, which insertion_split() gives a block */
    INSERTION_IMPOSSIBLE,
} InsertionState;

/* It is stale once `before` is erased or moved. */
typedef struct {
    InsertionState state;
    const char *phrase;  /* for Narration.point: why it is here, or why there is none */
    LLVMValueRef before; /* when ready: what goes in stands above this instruction */
    bool above_records;  /* and above its debug records too */

    LLVMBasicBlockRef from; /* when it needs a split: the edge */
    unsigned successor;
} InsertionPoint;

typedef enum {
    AFTER_ALL_PHIS,
    STRAIGHT_AFTER_PHI, /* treats a PHI like any other instruction: the bug behind two fixes */
} PhiPolicy;

/* The earliest point that has the value of an instruction or argument and dominates its uses.
 * There is none after a PHI above a catchswitch, a callbr with several successors, or a call that
 * must be followed by `ret`. */
InsertionPoint insertion_after_definition(LLVMValueRef value, PhiPolicy policy);

/* Above the first instruction that is neither a PHI nor an exception pad. */
InsertionPoint insertion_at_block_start(LLVMBasicBlockRef block);

/* Above an instruction; for a new PHI, above any PHI. None above an exception pad. */
InsertionPoint insertion_before(LLVMValueRef instruction);

/* A point that runs exactly when the edge is taken, and before any PHI that reads the result of the
 * edge's terminator. None if that takes a split and the edge cannot be split. */
InsertionPoint insertion_on_edge(LLVMBasicBlockRef from, unsigned successor);

/* Makes a point that needs a split ready, and returns the new block. The caller narrates that.
 * Returns NULL, and does nothing, for any other point. */
LLVMBasicBlockRef insertion_split(InsertionPoint *point);

typedef struct LLVMOpaqueBuilder IrBuilder;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrBuilder, LLVMDisposeBuilder)

/* A builder at a ready point. What it builds has the source location of `origin`; it has none if
 * that is NULL or not an instruction. */
IrBuilder *insertion_builder(InsertionPoint point, LLVMValueRef origin);
