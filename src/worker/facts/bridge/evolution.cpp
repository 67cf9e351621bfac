/* LLVM's own printer numbers unnamed values afresh, and takes the whole function's time for it. */
#include "worker/facts/bridge/evolution.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

using namespace llvm;

namespace {

struct Printer {
    LabelFinder find_label;
    char *at;
    char *end;

    bool put(const char *text)
    {
        at += text ? std::min<gsize>(g_strlcpy(at, text, end - at), end - at) : 0;
        return text && at < end;
    }

    bool put_number(const APInt &number)
    {
        char digits[24];

        if (number.getSignificantBits() > 64)
            return false;
        g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, (gint64)number.getSExtValue());
        return put(digits);
    }

    bool put_factor(const SCEV *factor)
    {
        if (isa<SCEVAddExpr, SCEVMulExpr, SCEVUDivExpr>(factor))
            return put("(") && put_expression(factor) && put(")");
        return put_expression(factor);
    }

    bool put_list(ArrayRef<const SCEV *> operands, const char *separator, bool are_factors)
    {
        for (auto [index, operand] : enumerate(operands)) {
            if ((index > 0 && !put(separator)) ||
                !(are_factors ? put_factor(operand) : put_expression(operand)))
                return false;
        }
        return true;
    }

    bool put_call(const char *name, const SCEV *call)
    {
        return put(name) && put("(") && put_list(call->operands(), ", ", false) && put(")");
    }

    /* LLVM keeps constants first, and subtracts by adding a product with -1. */
    bool put_sum(const SCEV *sum)
    {
        for (auto [index, term] : enumerate(reverse(sum->operands()))) {
            const auto *constant = dyn_cast<SCEVConstant>(term);
            bool fits = false;
            if (index > 0 && constant && constant->getAPInt().getBitWidth() <= 64 &&
                (-constant->getAPInt()).isStrictlyPositive())
                fits = put(" - ") && put_number(-constant->getAPInt());
            else if (index > 0 && isa<SCEVMulExpr>(term) && term->operands()[0]->isAllOnesValue())
                fits = put(" - ") && put_list(term->operands().drop_front(), " * ", true);
            else
                fits = put(index > 0 ? " + " : "") && put_expression(term);
            if (!fits)
                return false;
        }
        return true;
    }

    bool put_unknown(Value *value)
    {
        if (isa_and_nonnull<ConstantPointerNull>(value))
            return put("null");
        return value && put(find_label(wrap(value)));
    }

    bool put_expression(const SCEV *expression)
    {
        switch (expression->getSCEVType()) {
        case scConstant:
            return put_number(cast<SCEVConstant>(expression)->getAPInt());
        case scUnknown:
            return put_unknown(cast<SCEVUnknown>(expression)->getValue());
        case scAddExpr:
            return put_sum(expression);
        case scMulExpr:
            return put_list(expression->operands(), " * ", true);
        case scUDivExpr:
            return put_list(expression->operands(), " / ", true);
        case scAddRecExpr:
            return put("{") && put_list(expression->operands(), ",+,", true) && put("}<") &&
                   put_unknown(cast<SCEVAddRecExpr>(expression)->getLoop()->getHeader()) &&
                   put(">");
        case scTruncate:
            return put_call("trunc", expression);
        case scZeroExtend:
            return put_call("zext", expression);
        case scSignExtend:
            return put_call("sext", expression);
        case scPtrToInt:
            return put_call("ptrtoint", expression);
        case scUMaxExpr:
            return put_call("umax", expression);
        case scSMaxExpr:
            return put_call("smax", expression);
        case scUMinExpr:
        case scSequentialUMinExpr:
            return put_call("umin", expression);
        case scSMinExpr:
            return put_call("smin", expression);
        default:
            return false;
        }
    }
};

} // namespace

bool bridge_print_evolution(gconstpointer expression, bool is_count, LabelFinder find_label,
                            char *text, gsize size)
{
    const auto *evolution = static_cast<const SCEV *>(expression);
    const auto *constant = is_count ? dyn_cast<SCEVConstant>(evolution) : nullptr;
    Printer printer{find_label, text, text + size};

    if (constant && constant->getAPInt().getActiveBits() < 64)
        return printer.put_number(APInt(64, constant->getAPInt().getZExtValue()));
    return !constant && printer.put_expression(evolution);
}
