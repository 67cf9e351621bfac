/* Instructions that only move lanes about: PHIs, shuffles, insertelement and extractelement. */
#include "passes/common/values.h"
#include "passes/scalarizer/scalarizer.h"

#include <glib/gi18n.h>

/* ---- PHIs ---- */

static LLVMValueRef build_phi(const Lane *lane)
{
    LLVMValueRef phi = LLVMBuildPhi(lane->builder, lane_type(lane->instruction), lane->name);
    for (guint i = 0; i < LLVMCountIncoming(lane->instruction); i++) {
        LLVMValueRef input = lane_operand(lane, i);
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(lane->instruction, i);
        LLVMAddIncoming(phi, &input, &block, 1);
    }
    return lane_inherit(lane, phi);
}

static const Splitter phi_splitter = {
    "split-phi",
    N_("Give each lane of {0} its own PHI"),
    N_("Each new PHI carries one {2}. Along every edge it takes its lane of the vector that {0} "
       "takes there."),
    build_phi,
};

/* ---- Shuffles ---- */

/* The mask counts through the lanes of the first operand, then those of the second. */
static bool shuffle_source(LLVMValueRef shuffle, guint lane, guint *operand, guint *source_lane)
{
    int choice = LLVMGetMaskValue(shuffle, lane);
    guint width = count_lanes(LLVMGetOperand(shuffle, 0));
    *operand = choice / width;
    *source_lane = choice % width;
    return choice != LLVMGetUndefMaskElem();
}

static bool shuffle_reads(LLVMValueRef shuffle, guint wanted)
{
    guint operand, source_lane;
    for (guint lane = 0; lane < count_lanes(shuffle); lane++)
        if (shuffle_source(shuffle, lane, &operand, &source_lane) && operand == wanted)
            return true;
    return false;
}

static LLVMValueRef build_shuffle(const Lane *lane)
{
    guint operand, source_lane;
    if (!shuffle_source(lane->instruction, lane->lane, &operand, &source_lane))
        return LLVMGetPoison(lane_type(lane->instruction));
    return lane_of(lane->scalarizer, LLVMGetOperand(lane->instruction, operand), source_lane);
}

static const Splitter shuffle_splitter = {
    "split-shuffle",
    N_("Note that the lanes of {0} are {4}"),
    N_("A shuffle only rearranges lanes, and those are separate values now. No code is needed: "
       "whatever uses a lane of {0} gets the scalar that the mask names."),
    build_shuffle,
    .reads_operand = shuffle_reads,
};

/* ---- insertelement and extractelement ---- */

static guint index_width(LLVMValueRef index)
{
    return LLVMGetIntTypeWidth(LLVMTypeOf(index));
}

static bool is_known(LLVMValueRef index)
{
    return LLVMIsAConstantInt(index) && index_width(index) <= 64;
}

/* `chosen` if the index is `number`, else `otherwise`. */
static LLVMValueRef build_choice(const Lane *lane, LLVMValueRef index, guint number,
                                 LLVMValueRef chosen, LLVMValueRef otherwise, const char *name)
{
    if (g_bit_storage(number) > index_width(index))
        return otherwise; /* so narrow an index never names this lane */

    g_autofree char *test_name = value_derive_name(lane->instruction, "is%u", number);
    LLVMValueRef constant = LLVMConstInt(LLVMTypeOf(index), number, false);
    LLVMValueRef test = LLVMBuildICmp(lane->builder, LLVMIntEQ, index, constant, test_name);
    return LLVMBuildSelect(lane->builder, test, chosen, otherwise, name);
}

static LLVMValueRef build_insert(const Lane *lane)
{
    guint64 index = LLVMConstIntGetZExtValue(lane_operand(lane, 2));
    if (index >= count_lanes(lane->instruction))
        return LLVMGetPoison(lane_type(lane->instruction));
    return lane_operand(lane, index == lane->lane ? 1 : 0);
}

static LLVMValueRef build_variable_insert(const Lane *lane)
{
    return build_choice(lane, lane_operand(lane, 2), lane->lane, lane_operand(lane, 1),
                        lane_operand(lane, 0), lane->name);
}

static LLVMValueRef build_extract(const Lane *lane)
{
    LLVMValueRef vector = LLVMGetOperand(lane->instruction, 0);
    guint64 index = LLVMConstIntGetZExtValue(lane_operand(lane, 1));
    if (index >= count_lanes(vector))
        return LLVMGetPoison(lane_type(vector));
    return lane_of(lane->scalarizer, vector, index);
}

static LLVMValueRef build_variable_extract(const Lane *lane)
{
    LLVMValueRef vector = LLVMGetOperand(lane->instruction, 0);
    LLVMValueRef result = lane_of(lane->scalarizer, vector, 0);

    for (guint i = 1; i < count_lanes(vector); i++) {
        g_autofree char *name = value_derive_name(lane->instruction, "upto%u", i);
        result = build_choice(lane, lane_operand(lane, 1), i, lane_of(lane->scalarizer, vector, i),
                              result, name);
    }
    return result;
}

static const char *find_extract_obstacle(const Scalarizer *scalarizer, LLVMValueRef extract)
{
    if (has_lanes(scalarizer, LLVMGetOperand(extract, 0)))
        return NULL;
    return N_("{0} was not split, and this extractelement is already the way to read one lane.");
}

static const Splitter insert_splitter = {
    "split-insert",
    N_("Note that the lanes of {0} are {4}"),
    N_("{0} is {3} with one lane replaced. No code is needed: whatever uses that lane gets the "
       "inserted scalar. An index past the end makes every lane poison."),
    build_insert,
};

static const Splitter variable_insert_splitter = {
    "split-variable-insert",
    N_("Let each lane of {0} test the index"),
    N_("Which lane is replaced is only known when the program runs. So every lane compares the "
       "index with its own number, and selects the new value or its old one."),
    build_variable_insert,
};

static const Splitter extract_splitter = {
    "split-extract",
    N_("Replace {0} with {4}"),
    N_("{0} reads one lane of {3}, and that lane is already a value of its own."),
    build_extract,
    find_extract_obstacle,
};

static const Splitter variable_extract_splitter = {
    "split-variable-extract",
    N_("Pick {0} from the lanes of {3}"),
    N_("Which lane is read is only known when the program runs. So a chain of selects starts "
       "from lane 0 and compares the index with the number of each other lane."),
    build_variable_extract,
};

const Splitter *move_splitter(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMPHI:
        return &phi_splitter;
    case LLVMShuffleVector:
        return &shuffle_splitter;
    case LLVMInsertElement:
        return is_known(LLVMGetOperand(instruction, 2)) ? &insert_splitter
                                                        : &variable_insert_splitter;
    case LLVMExtractElement:
        return is_known(LLVMGetOperand(instruction, 1)) ? &extract_splitter
                                                        : &variable_extract_splitter;
    default:
        return NULL;
    }
}
