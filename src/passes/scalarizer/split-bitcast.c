/* Bitcasts. Think of the value as one long integer, which the lanes of each type cut up in their
 * own way. A new lane is made of pieces of the old lanes that it overlaps. */
#include "passes/common/values.h"
#include "passes/scalarizer/scalarizer.h"

#include <glib/gi18n.h>

static guint lane_width(LLVMValueRef cast, LLVMValueRef side)
{
    return LLVMSizeOfTypeInBits(value_data_layout(cast), lane_type(side));
}

/* Converts between a lane's number and its place counted from the least significant end. */
static guint from_low_end(LLVMValueRef cast, LLVMValueRef side, guint lane)
{
    bool big_endian = LLVMByteOrder(value_data_layout(cast)) == LLVMBigEndian;
    return big_endian ? count_lanes(side) - 1 - lane : lane;
}

static LLVMValueRef build_shift(const Lane *lane, LLVMOpcode opcode, LLVMValueRef bits, gint64 by)
{
    if (by <= 0)
        return bits;
    g_autofree char *name = g_strconcat(lane->name, opcode == LLVMShl ? ".up" : ".down", NULL);
    return LLVMBuildBinOp(lane->builder, opcode, bits, LLVMConstInt(LLVMTypeOf(bits), by, false),
                          name);
}

/* What `old` gives to the new lane, which starts `offset` bits above it. */
static LLVMValueRef build_piece(const Lane *lane, LLVMValueRef old, gint64 offset)
{
    LLVMValueRef cast = lane->instruction;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(cast));
    LLVMTypeRef old_integer = LLVMIntTypeInContext(context, lane_width(cast, old));
    LLVMTypeRef new_integer = LLVMIntTypeInContext(context, lane_width(cast, cast));
    g_autofree char *bits_name = value_derive_name(old, "bits");
    g_autofree char *piece_name = g_strconcat(lane->name, ".piece", NULL);

    LLVMValueRef bits = LLVMBuildBitCast(lane->builder, old, old_integer, bits_name);
    bits = build_shift(lane, LLVMLShr, bits, offset);
    bits = LLVMBuildIntCast2(lane->builder, bits, new_integer, false, piece_name);
    return build_shift(lane, LLVMShl, bits, -offset);
}

static LLVMValueRef build_regrouped(const Lane *lane)
{
    LLVMValueRef cast = lane->instruction;
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    gint64 old_width = lane_width(cast, source);
    gint64 new_width = lane_width(cast, cast);
    gint64 start = from_low_end(cast, cast, lane->lane) * new_width;
    g_autofree char *name = g_strconcat(lane->name, ".joined", NULL);
    LLVMValueRef bits = NULL;

    for (gint64 place = start / old_width; place * old_width < start + new_width; place++) {
        LLVMValueRef old = lane_of(lane->scalarizer, source, from_low_end(cast, source, place));
        LLVMValueRef piece = build_piece(lane, old, start - place * old_width);
        bits = bits ? LLVMBuildOr(lane->builder, bits, piece, name) : piece;
    }

    LLVMValueRef result = LLVMBuildBitCast(lane->builder, bits, lane_type(cast), "");
    if (LLVMIsAInstruction(result))
        LLVMSetValueName2(result, lane->name, strlen(lane->name));
    return result;
}

static LLVMValueRef build_one_to_one(const Lane *lane)
{
    return LLVMBuildBitCast(lane->builder, lane_operand(lane, 0), lane_type(lane->instruction),
                            lane->name);
}

/* The halves of a ppc_fp128 do not follow the target's byte order. */
static bool has_plain_bits(LLVMValueRef side)
{
    return type_is_integer_or_float(lane_type(side)) &&
           LLVMGetTypeKind(lane_type(side)) != LLVMPPC_FP128TypeKind;
}

static const char *find_obstacle(const Scalarizer *scalarizer, LLVMValueRef cast)
{
    if (has_plain_bits(cast) && has_plain_bits(LLVMGetOperand(cast, 0)))
        return NULL;
    return N_("One side of this bitcast has a type whose bits cannot be cut up like an integer's.");
}

static const Splitter one_to_one_splitter = {
    "split-bitcast",
    N_("Cast each lane of {3} to {2}"),
    N_("Both types have the same number of lanes, so each lane keeps its own bits."),
    build_one_to_one,
};

static const Splitter regrouping_splitter = {
    "regroup-bitcast",
    N_("Regroup the bits of {3} as {1} × {2}"),
    N_("The two types cut the same bits into different numbers of lanes. Shifts move each piece of "
       "an old lane to its place in a new one. Lane 0 holds the lowest bits on a little-endian "
       "target, and the highest on a big-endian one."),
    build_regrouped,
    find_obstacle,
};

const Splitter *bitcast_splitter(LLVMValueRef instruction)
{
    if (!LLVMIsABitCastInst(instruction))
        return NULL;
    return count_lanes(instruction) == count_lanes(LLVMGetOperand(instruction, 0))
               ? &one_to_one_splitter
               : &regrouping_splitter;
}
