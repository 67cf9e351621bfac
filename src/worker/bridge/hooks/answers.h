/* The wrappers in front of analyses, for hooks.cpp. Each passes the question on untouched, and
 * notes the answer if it says something. */
#pragma once

#include "worker/bridge/hooks/report.h"
#include "worker/facts/answer.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/WithCache.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/KnownBits.h>

namespace answers {

using namespace llvm;

/* What one analysis asks of another is not what the pass was told. */
inline unsigned depth;

template <typename Type> Type *as(void *word)
{
    return static_cast<Type *>(word);
}

/* Arguments that are narrower than a word leave the rest of it undefined. */
inline unsigned as_number(void *word)
{
    return GPOINTER_TO_UINT(word);
}

inline bool is_scalar_variable(const Value *value)
{
    return isa<Instruction, Argument>(value) && !value->getType()->isVectorTy();
}

inline Answer make(AnswerKind kind, const Value *first, const Value *second = nullptr,
                   guint64 number = 0, guint64 other_number = 0)
{
    return {kind, {wrap(first), wrap(second)}, {number, other_number}, 0, false, nullptr, {}};
}

inline void note(AnswerKind kind, const Value *first, const Value *second = nullptr,
                 guint64 number = 0, guint64 other_number = 0, bool is_signed = false)
{
    if (is_scalar_variable(first) || (second && is_scalar_variable(second))) {
        Answer answer = make(kind, first, second, number, other_number);
        answer.is_signed = is_signed;
        facts_note_answer(&answer);
    }
}

inline void note_bits(AnswerKind kind, const Value *value, const APInt &bits, const APInt &others)
{
    if (bits.getBitWidth() <= 64 && is_scalar_variable(value)) {
        Answer answer = make(kind, value, nullptr, bits.getZExtValue(), others.getZExtValue());
        answer.width = bits.getBitWidth();
        facts_note_answer(&answer);
    }
}

inline void note_known_bits(const Value *value, const KnownBits &known)
{
    if (!known.isUnknown() && !known.hasConflict())
        note_bits(ANSWER_KNOWN_BITS, value, known.Zero, known.One);
}

inline void note_range(const Value *value, const Value *context, const ConstantRange &range)
{
    if (range.isFullSet() || range.isEmptySet() || range.getBitWidth() > 64)
        return;
    if (isa<ConstantInt>(value) && isa_and_nonnull<SwitchInst>(context)) {
        Answer answer = make(ANSWER_ONLY_CASE, value);
        answer.context = wrap(context);
        facts_note_answer(&answer);
    }
    if (!is_scalar_variable(value) || (!context && range.getSingleMissingElement()))
        return;

    bool is_gap =
        range.isWrappedSet() && (range.isSignWrappedSet() || range.getSingleMissingElement());
    ConstantRange span = is_gap ? range.inverse() : range;
    bool is_signed = span.isWrappedSet() || (span.isAllNegative() && span.getBitWidth() > 1);
    Answer answer = make(is_gap ? ANSWER_GAP : ANSWER_RANGE, value);

    answer.numbers[0] =
        is_signed ? span.getSignedMin().getSExtValue() : span.getUnsignedMin().getZExtValue();
    answer.numbers[1] =
        is_signed ? span.getSignedMax().getSExtValue() : span.getUnsignedMax().getZExtValue();
    answer.width = span.getBitWidth();
    answer.is_signed = is_signed;
    answer.context = wrap(context);
    facts_note_answer(&answer);
}

/* Of lazy value info: at an instruction, or on the edge from a block. */
inline void note_lazy(AnswerKind kind, const Value *value, const Value *other, unsigned predicate,
                      const Constant *result, const Value *context, const Value *from)
{
    if (!isa_and_nonnull<ConstantInt, ConstantPointerNull>(result) || !is_scalar_variable(value) ||
        (kind == ANSWER_COMPARISON && !CmpInst::isIntPredicate(CmpInst::Predicate(predicate))))
        return;

    Answer answer = make(kind, value, other, predicate, !result->isNullValue());
    answer.values[2] = wrap(from);
    answer.context = wrap(context);
    facts_note_answer(&answer);
}

inline void note_alias(const Value *first, const Value *second, AliasResult result)
{
    if (first && second && first != second &&
        (result == AliasResult::NoAlias || result == AliasResult::MustAlias)) {
        Answer answer = make(result == AliasResult::NoAlias ? ANSWER_NO_ALIAS : ANSWER_MUST_ALIAS,
                             first, second);
        facts_note_answer(&answer);
    }
}

inline void note_access(const Instruction *access, const std::optional<MemoryLocation> &location,
                        ModRefInfo result)
{
    const auto *call = dyn_cast<CallBase>(access);
    const Function *callee = call ? call->getCalledFunction() : nullptr;

    if (!location || !location->Ptr || isModSet(result))
        return;
    if (isa<StoreInst>(access))
        note_alias(location->Ptr, getLoadStorePointerOperand(access), AliasResult::NoAlias);
    else if (callee && !callee->isIntrinsic())
        note(ANSWER_NO_WRITE, location->Ptr, callee);
}

inline void note_count(AnswerKind kind, const Loop *loop, const Value *exiting, const SCEV *count,
                       unsigned number = 0)
{
    Answer answer = make(kind, loop->getHeader(), exiting, number);

    const auto *constant = dyn_cast_or_null<SCEVConstant>(count);
    /* Such a bound comes from the counter's type. */
    bool is_vacuous =
        kind == ANSWER_MOST_BACK_EDGES && constant && constant->getAPInt().getActiveBits() > 30;

    answer.expressions[0] = count;
    if ((count || number) && !is_vacuous)
        facts_note_answer(&answer);
}

inline void note_evolution(const Value *value, const SCEV *result)
{
    Answer answer = make(ANSWER_EVOLUTION, value);

    answer.expressions[0] = result;
    if (is_scalar_variable(value) && !isa<SCEVUnknown, SCEVAddRecExpr>(result))
        facts_note_answer(&answer);
}

inline void note_order(unsigned predicate, const SCEV *left, const SCEV *right, bool truth)
{
    Answer answer = make(ANSWER_ORDER, nullptr, nullptr, predicate, truth);

    answer.expressions[0] = left;
    answer.expressions[1] = right;
    if (!isa<SCEVConstant>(left) || !isa<SCEVConstant>(right))
        facts_note_answer(&answer);
}

using Cached = WithCache<const Value *>;
using Truth = std::optional<bool>;

} // namespace answers

#define QUESTION_PARAMETERS FEW_PARAMETERS, Word g, Word h
#define QUESTION_ARGUMENTS FEW_ARGUMENTS, g, h

// NOLINTBEGIN(bugprone-macro-parentheses)
/* The last argument is a statement, which sees the arguments a to h and the `result`. */
#define ON_ANSWER(symbol, name, Type, ...)                                                         \
    WRAP(Type, symbol, QUESTION_PARAMETERS)                                                        \
    {                                                                                              \
        using namespace answers;                                                                   \
        depth++;                                                                                   \
        Type result = __real_##symbol(QUESTION_ARGUMENTS);                                         \
        if (--depth == 0 && bridge_hooks_enabled && !bridge_hooks_are_muted) {                     \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        return result;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)
