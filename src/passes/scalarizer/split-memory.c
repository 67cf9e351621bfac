/* Loads and stores: in memory, a vector of whole bytes is laid out like an array. */
#include "passes/common/values.h"
#include "passes/scalarizer/scalarizer.h"

#include <glib/gi18n.h>

static LLVMValueRef accessed_vector(LLVMValueRef access)
{
    return LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : access;
}

static guint64 lane_stride(LLVMValueRef access)
{
    return LLVMABISizeOfType(value_data_layout(access), lane_type(accessed_vector(access)));
}

static const char *find_obstacle(const Scalarizer *scalarizer, LLVMValueRef access)
{
    LLVMTypeRef type = lane_type(accessed_vector(access));

    if (!value_is_simple_access(access))
        return N_("This access is volatile or atomic, so it must stay a single access.");
    if (LLVMSizeOfTypeInBits(value_data_layout(access), type) != 8 * lane_stride(access))
        return N_("The lanes of {0} are packed more tightly in memory than scalars of their type, "
                  "so they have no addresses of their own.");
    return NULL;
}

/* It is in bounds because the original access covered it. */
static LLVMValueRef build_address(const Lane *lane, LLVMValueRef pointer)
{
    if (lane->lane == 0)
        return pointer;

    LLVMValueRef vector = accessed_vector(lane->instruction);
    LLVMValueRef index = lane_index(vector, lane->lane);
    g_autofree char *name = value_derive_name(pointer, "at%u", lane->lane);
    return LLVMBuildInBoundsGEP2(lane->builder, lane_type(vector), pointer, &index, 1, name);
}

/* A lane is aligned to the largest power of two that divides the vector's alignment and its own
 * offset: their lowest set bit. */
static LLVMValueRef finish_access(const Lane *lane, LLVMValueRef access)
{
    guint64 bits =
        LLVMGetAlignment(lane->instruction) | lane->lane * lane_stride(lane->instruction);
    LLVMSetAlignment(access, MAX(1, (guint)(bits & -bits)));
    return lane_inherit(lane, access);
}

static LLVMValueRef build_load(const Lane *lane)
{
    LLVMValueRef address = build_address(lane, lane_operand(lane, 0));
    return finish_access(
        lane, LLVMBuildLoad2(lane->builder, lane_type(lane->instruction), address, lane->name));
}

static LLVMValueRef build_store(const Lane *lane)
{
    LLVMValueRef address = build_address(lane, lane_operand(lane, 1));
    return finish_access(lane, LLVMBuildStore(lane->builder, lane_operand(lane, 0), address));
}

static const Splitter load_splitter = {
    "split-load",
    N_("Load {0} lane by lane"),
    N_("In memory {0} is an array of {2}, so each lane has an address. Each load keeps as much of "
       "the alignment as its offset allows."),
    build_load,
    find_obstacle,
};

static const Splitter store_splitter = {
    "split-store",
    N_("Store {0} lane by lane"),
    N_("In memory {0} is an array of {2}, so each lane has an address. A store has no result to "
       "gather, so the vector store goes at once."),
    build_store,
    find_obstacle,
};

const Splitter *memory_splitter(LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction))
        return &load_splitter;
    return LLVMIsAStoreInst(instruction) ? &store_splitter : NULL;
}
