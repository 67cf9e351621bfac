/* Instructions whose lane N depends only on lane N of each operand. */
#include "passes/common/ir-extras.h"
#include "passes/scalarizer/scalarizer.h"

#include <glib/gi18n.h>

LLVMValueRef lane_operand(const Lane *lane, guint operand)
{
    return lane_of(lane->scalarizer, LLVMGetOperand(lane->instruction, operand), lane->lane);
}

LLVMValueRef lane_inherit(const Lane *lane, LLVMValueRef scalar)
{
    static const char *const kinds[] = {"tbaa",           "alias.scope", "noalias",
                                        "invariant.load", "fpmath",      "llvm.access.group"};
    if (!LLVMIsAInstruction(scalar))
        return scalar;

    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(scalar));
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        guint kind = LLVMGetMDKindIDInContext(context, kinds[i], strlen(kinds[i]));
        LLVMSetMetadata(scalar, kind, LLVMGetMetadata(lane->instruction, kind));
    }
    ir_copy_flags(scalar, lane->instruction);
    return scalar;
}

static LLVMValueRef *lane_operands(const Lane *lane, guint count)
{
    LLVMValueRef *operands = g_new(LLVMValueRef, count);
    for (guint i = 0; i < count; i++)
        operands[i] = lane_operand(lane, i);
    return operands;
}

static LLVMValueRef build_same_operation(const Lane *lane)
{
    LLVMValueRef model = lane->instruction;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(model);
    guint count = LLVMGetNumOperands(model);
    g_autofree LLVMValueRef *in = lane_operands(lane, count);
    IrBuilder *builder = lane->builder;

    switch (opcode) {
    case LLVMFNeg:
        return LLVMBuildFNeg(builder, in[0], lane->name);
    case LLVMFreeze:
        return LLVMBuildFreeze(builder, in[0], lane->name);
    case LLVMICmp:
        return LLVMBuildICmp(builder, LLVMGetICmpPredicate(model), in[0], in[1], lane->name);
    case LLVMFCmp:
        return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(model), in[0], in[1], lane->name);
    case LLVMSelect:
        return LLVMBuildSelect(builder, in[0], in[1], in[2], lane->name);
    case LLVMGetElementPtr:
        return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(model), in[0], in + 1, count - 1,
                             lane->name);
    case LLVMCall:
        return ir_build_intrinsic(builder, LLVMGetIntrinsicID(LLVMGetCalledValue(model)),
                                  lane_type(model), in, LLVMGetNumArgOperands(model), lane->name);
    default:
        return LLVMIsACastInst(model)
                   ? LLVMBuildCast(builder, opcode, in[0], lane_type(model), lane->name)
                   : LLVMBuildBinOp(builder, opcode, in[0], in[1], lane->name);
    }
}

static LLVMValueRef build(const Lane *lane)
{
    return lane_inherit(lane, build_same_operation(lane));
}

static const Splitter operator_splitter = {
    "split-operator",
    N_("Compute {0} lane by lane"),
    N_("No lane of {0} depends on another, so each gets the same operation on {2}, with the same "
       "flags. A lane whose operands are all constants is worked out at once."),
    build,
};

static const Splitter compare_splitter = {
    "split-compare",
    N_("Compare lane by lane for {0}"),
    N_("A vector compare gives one i1 for each pair of lanes, so each pair gets its own compare."),
    build,
};

static const Splitter select_splitter = {
    "split-select",
    N_("Select lane by lane for {0}"),
    N_("Each lane makes its own choice. A vector of conditions has one for each lane; a single "
       "condition serves them all."),
    build,
};

static const Splitter cast_splitter = {
    "split-cast",
    N_("Cast each lane of {3} to {2}"),
    N_("This cast converts every lane on its own, so each gets the same cast."),
    build,
};

static const Splitter gep_splitter = {
    "split-gep",
    N_("Compute each address in {0}"),
    N_("A vector GEP computes one address for each lane. Its vector operands supply their lanes, "
       "and its scalar operands are shared by all."),
    build,
};

static const Splitter intrinsic_splitter = {
    "split-intrinsic",
    N_("Call the intrinsic for each lane of {0}"),
    N_("This intrinsic treats each lane alone, so its scalar version is called once for each. "
       "Scalar arguments are passed to every call."),
    build,
};

static bool is_lane_wise_call(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return is_vector(call) && LLVMIsAFunction(callee) && LLVMGetNumOperandBundles(call) == 0 &&
           ir_intrinsic_is_lane_wise(LLVMGetIntrinsicID(callee));
}

const Splitter *lane_wise_splitter(LLVMValueRef instruction)
{
    if (LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
        LLVMIsAFreezeInst(instruction))
        return &operator_splitter;
    if (LLVMIsACmpInst(instruction))
        return &compare_splitter;
    if (LLVMIsASelectInst(instruction))
        return &select_splitter;
    if (LLVMIsACastInst(instruction))
        return &cast_splitter;
    if (LLVMIsAGetElementPtrInst(instruction))
        return &gep_splitter;
    if (LLVMIsACallInst(instruction) && is_lane_wise_call(instruction))
        return &intrinsic_splitter;
    return NULL;
}
