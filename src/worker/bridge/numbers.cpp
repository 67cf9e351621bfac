#include "worker/bridge/numbers.h"

#include "worker/bridge/text.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;

namespace {

constexpr RoundingMode to_even = RoundingMode::NearestTiesToEven;

APInt integer_of(Number number)
{
    return {number.width, ArrayRef(number.words, (number.width + 63) / 64)};
}

const fltSemantics &semantics_of(guint format)
{
    static const fltSemantics *const all[] = {
        &APFloat::IEEEhalf(),   &APFloat::BFloat(),   &APFloat::IEEEsingle(),
        &APFloat::IEEEdouble(), &APFloat::IEEEquad(), &APFloat::x87DoubleExtended()};

    return *all[format & 0xff];
}

APInt calculate_binary(TermOp op, const APInt &a, const APInt &b)
{
    APInt ones = APInt::getAllOnes(a.getBitWidth());
    bool overflows = false;

    switch (op) {
    case TERM_ADD:
        return a + b;
    case TERM_SUB:
        return a - b;
    case TERM_MUL:
        return a * b;
    case TERM_UDIV:
        return b.isZero() ? ones : a.udiv(b);
    case TERM_SDIV:
        return !b.isZero() ? a.sdiv(b) : a.isNegative() ? -ones : ones;
    case TERM_UREM:
        return b.isZero() ? a : a.urem(b);
    case TERM_SREM:
        return b.isZero() ? a : a.srem(b);
    case TERM_SHL:
        return a.shl(b);
    case TERM_LSHR:
        return a.lshr(b);
    case TERM_ASHR:
        return a.ashr(b);
    case TERM_AND:
        return a & b;
    case TERM_OR:
        return a | b;
    case TERM_XOR:
        return a ^ b;
    case TERM_EQ:
        return {1, a == b};
    case TERM_ULT:
        return {1, a.ult(b)};
    case TERM_SLT:
        return {1, a.slt(b)};
    case TERM_UMUL_OVERFLOWS:
        (void)a.umul_ov(b, overflows);
        return {1, overflows};
    case TERM_SMUL_OVERFLOWS:
        (void)a.smul_ov(b, overflows);
        return {1, overflows};
    default:
        return a.concat(b);
    }
}

APInt calculate_float(TermOp op, guint width, guint detail, const Number *operands)
{
    static const RoundingMode roundings[] = {
        RoundingMode::TowardZero, to_even, RoundingMode::TowardPositive,
        RoundingMode::TowardNegative, RoundingMode::NearestTiesToAway};
    auto operand = [&](int i) { return APFloat(semantics_of(detail), integer_of(operands[i])); };
    bool is_from_integer = op == TERM_FROM_SIGNED || op == TERM_FROM_UNSIGNED;
    APFloat a = is_from_integer ? APFloat(semantics_of(detail)) : operand(0);
    APSInt integer(width, op == TERM_TO_UNSIGNED);
    RoundingMode rounding = op <= TERM_FDIV && detail >> 8 ? roundings[(detail >> 8) - 1] : to_even;
    bool unused = false;

    switch (op) {
    case TERM_FADD:
        a.add(operand(1), rounding);
        break;
    case TERM_FSUB:
        a.subtract(operand(1), rounding);
        break;
    case TERM_FMUL:
        a.multiply(operand(1), rounding);
        break;
    case TERM_FDIV:
        a.divide(operand(1), rounding);
        break;
    case TERM_FEQ:
        return {1, a == operand(1)};
    case TERM_FLT:
        return {1, a < operand(1)};
    case TERM_TO_SIGNED:
    case TERM_TO_UNSIGNED:
        a.convertToInteger(integer, RoundingMode::TowardZero, &unused);
        return integer;
    case TERM_FREM:
        a.mod(operand(1));
        break;
    case TERM_FMA:
        a.fusedMultiplyAdd(operand(1), operand(2), to_even);
        break;
    case TERM_FROUND:
        a.roundToIntegral(roundings[detail >> 8]);
        break;
    case TERM_FCONVERT:
        a.convert(semantics_of(detail >> 8), to_even, &unused);
        break;
    default:
        a.convertFromAPInt(integer_of(operands[0]), op == TERM_FROM_SIGNED, to_even);
    }
    return a.bitcastToAPInt();
}

} // namespace

void bridge_calculate(TermOp op, guint width, guint detail, const Number *operands, guint64 *result)
{
    APInt a = integer_of(operands[0]);
    APInt bits = op >= TERM_FADD      ? calculate_float(op, width, detail, operands)
                 : op == TERM_EXTRACT ? a.extractBits(width, detail)
                 : op == TERM_ZEXT    ? a.zext(width)
                 : op == TERM_SEXT    ? a.sext(width)
                                      : calculate_binary(op, a, integer_of(operands[1]));

    std::copy_n(bits.getRawData(), bits.getNumWords(), result);
}

void bridge_print_integer(Number number, GString *out)
{
    append(out, toString(integer_of(number), 10, true));
}

void bridge_print_float(Number number, gpointer type, GString *out)
{
    Type *real = static_cast<Type *>(type);
    std::string text;
    raw_string_ostream stream(text);

    ConstantFP::get(real, APFloat(real->getFltSemantics(), integer_of(number)))
        ->printAsOperand(stream, false);
    append(out, text);
}
