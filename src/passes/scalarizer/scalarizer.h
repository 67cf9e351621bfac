/* What the phases of explain-scalarizer share. Start reading in scalarizer.c. */
#pragma once

#include "passes/common/flow.h"
#include "passes/common/insertion.h"

/* The instructions that one step made for a vector. */
typedef struct {
    const char *vector; /* its name, which outlives it */
    GPtrArray *instructions;
} Batch;

typedef struct {
    PhiPolicy scatter_policy;
    Flow *flow;
    GHashTable *lanes;     /* a vector → a GPtrArray with the scalar in each lane */
    GPtrArray *originals;  /* the vector instructions that were split, in order */
    GHashTable *is_doomed; /* those, and extracts from them: all go in the clean-up */
    GArray *batches;       /* Batch, in order */
} Scalarizer;

/* ---- scatter.c: the lanes of a vector ---- */

/* Fixed or scalable. */
bool is_vector(LLVMValueRef value);

/* A scalar counts as its own single lane. */
guint count_lanes(LLVMValueRef value);
LLVMTypeRef lane_type(LLVMValueRef value);
LLVMValueRef lane_index(LLVMValueRef vector, guint lane);

/* Whether lane_of() has an answer without scatter(). */
bool has_lanes(const Scalarizer *scalarizer, LLVMValueRef value);

/* A scalar is the same in every lane. */
LLVMValueRef lane_of(const Scalarizer *scalarizer, LLVMValueRef value, guint lane);

/* Extracts the lanes of a vector that has none yet. `user` is the instruction that needs them. */
void scatter(Scalarizer *scalarizer, LLVMValueRef vector, LLVMValueRef user);

/* Takes the lanes of an instruction that was split. They supersede any that were scattered. */
void set_lanes(Scalarizer *scalarizer, LLVMValueRef vector, GPtrArray *lanes);

/* ---- split-*.c: one Splitter for each kind of instruction ---- */

typedef struct {
    const Scalarizer *scalarizer;
    LLVMValueRef instruction;
    IrBuilder *builder; /* just above it */
    guint lane;
    const char *name; /* for this lane's result */
} Lane;

/* In the sentences, {0} is the instruction (for a store, what it stores), {1} its number of lanes,
 * {2} their type, {3} its first operand and {4} the lanes of its result. */
typedef struct {
    const char *rule;
    const char *summary;
    const char *why;
    LLVMValueRef (*build)(const Lane *lane);

    /* Why this instruction must stay whole, or NULL. Optional. */
    const char *(*find_obstacle)(const Scalarizer *scalarizer, LLVMValueRef instruction);

    /* Whether `build` reads this operand. Optional: by default it reads them all. */
    bool (*reads_operand)(LLVMValueRef instruction, guint operand);
} Splitter;

/* Each returns NULL for an instruction of another kind. */
const Splitter *lane_wise_splitter(LLVMValueRef instruction);
const Splitter *move_splitter(LLVMValueRef instruction);
const Splitter *memory_splitter(LLVMValueRef instruction);
const Splitter *bitcast_splitter(LLVMValueRef instruction);

/* The operand's value in the lane being built. */
LLVMValueRef lane_operand(const Lane *lane, guint operand);

/* Gives what was built the flags of the vector instruction, and the metadata that holds of each
 * lane. Returns `scalar`, which may have folded to a constant. */
LLVMValueRef lane_inherit(const Lane *lane, LLVMValueRef scalar);

/* ---- gather.c, clean-up.c ---- */

void gather_vectors(const Scalarizer *scalarizer);
void clean_up(const Scalarizer *scalarizer);
