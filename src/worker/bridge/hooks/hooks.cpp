/* The wrappers that `--wrap` puts in front of the functions in hooks.def. */
#include "worker/bridge/hooks/answers.h"
#include "worker/facts/bridge/remarks.h"
#include "worker/llvm-ir/bridge/verify.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace {

/* Where both a list's function and its caller are hooked, only one of them reports. */
LLVMValueRef just_inserted;
LLVMValueRef just_removed;

void report_insertion(LLVMValueRef value)
{
    just_inserted = value;
    if (!bridge_hooks_are_muted || isa<GlobalValue>(unwrap(value)))
        report_even_if_muted(event_insert, value);
}

void report_missed_insertion(LLVMValueRef value)
{
    auto *block = dyn_cast<BasicBlock>(unwrap(value));
    bool is_placed = block ? !!block->getParent() : !!unwrap<Function>(value)->getParent();

    if (is_placed && value != just_inserted)
        report_insertion(value);
}

void report_removal(LLVMValueRef value)
{
    if (value != just_removed)
        report(event_remove, value);
}

void report_coming_removal(LLVMValueRef value)
{
    report(event_remove, value);
    just_removed = value;
}

} // namespace

/* Signatures change between LLVM's releases. These functions take and return only integers and
 * pointers, so one that passes on enough words fits them all. */
using Word = void *;
struct Result {
    Word low, high;
};

#define FEW_PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f
#define FEW_ARGUMENTS a, b, c, d, e, f
#define MANY_PARAMETERS                                                                            \
    FEW_PARAMETERS, Word g, Word h, Word i, Word j, Word k, Word l, Word m, Word n, Word o,        \
        Word p, Word q, Word r, Word s, Word t
#define MANY_ARGUMENTS FEW_ARGUMENTS, g, h, i, j, k, l, m, n, o, p, q, r, s, t
#define N_(text) text

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(Type, symbol, ...)                                                                    \
    extern "C" Type __real_##symbol(__VA_ARGS__);                                                  \
    extern "C" Type __wrap_##symbol(__VA_ARGS__)

#define ON_CREATE(symbol, name)                                                                    \
    WRAP(void, symbol, Value *value, Type *type, unsigned kind)                                    \
    {                                                                                              \
        if (kind >= Value::InstructionVal || kind == Value::BasicBlockVal)                         \
            report(event_create);                                                                  \
        __real_##symbol(value, type, kind);                                                        \
    }

#define ON_DESTROY(symbol, name)                                                                   \
    WRAP(void, symbol, Value *value)                                                               \
    {                                                                                              \
        if (gpointer data =                                                                        \
                bridge_unwatch(wrap(value))) /* a value handle would cost twice that */            \
            event_destroy(data);                                                                   \
        __real_##symbol(value);                                                                    \
    }

#define ON_LIST(symbol, reporter)                                                                  \
    WRAP(void, symbol, Word list, LLVMValueRef value)                                              \
    {                                                                                              \
        reporter(value);                                                                           \
        __real_##symbol(list, value);                                                              \
    }
#define ON_INSERT(symbol, name) ON_LIST(symbol, report_insertion)
#define ON_REMOVE(symbol, name) ON_LIST(symbol, report_removal)

#define ON_PLACED(symbol, name, value)                                                             \
    WRAP(Result, symbol, FEW_PARAMETERS)                                                           \
    {                                                                                              \
        just_inserted = nullptr;                                                                   \
        Result result = __real_##symbol(FEW_ARGUMENTS);                                            \
        report_missed_insertion(static_cast<LLVMValueRef>(value));                                 \
        return result;                                                                             \
    }

#define ON_LEAVING(symbol, name)                                                                   \
    WRAP(Result, symbol, LLVMValueRef value)                                                       \
    {                                                                                              \
        report_coming_removal(value);                                                              \
        Result result = __real_##symbol(value);                                                    \
        just_removed = nullptr;                                                                    \
        return result;                                                                             \
    }

#define ON_TRANSFER(symbol, name, Owner)                                                           \
    WRAP(void, symbol, Word list, Word from, Owner::iterator first, Owner::iterator last)          \
    {                                                                                              \
        for (Owner::iterator at = first; at != last; ++at)                                         \
            report(event_move, wrap(static_cast<Value *>(&*at)), at == first);                     \
        __real_##symbol(list, from, first, last);                                                  \
    }

#define ON_CLONE(symbol, name)                                                                     \
    WRAP(LLVMValueRef, symbol, LLVMValueRef original)                                              \
    {                                                                                              \
        LLVMValueRef copy = __real_##symbol(original);                                             \
        report(event_clone, original, copy);                                                       \
        return copy;                                                                               \
    }

#define ON_DEAD_CHECK(symbol, name)                                                                \
    WRAP(bool, symbol, LLVMValueRef instruction, Word library)                                     \
    {                                                                                              \
        bool is_dead = __real_##symbol(instruction, library);                                      \
        report(event_dead_check, instruction, is_dead, __builtin_return_address(0));               \
        return is_dead;                                                                            \
    }

#define ON_EDGES(symbol, name)                                                                     \
    WRAP(unsigned, symbol, LLVMValueRef terminator)                                                \
    {                                                                                              \
        if (bridge_follows_edges)                                                                  \
            report(event_follow_edges, terminator, __builtin_return_address(0));                   \
        return __real_##symbol(terminator);                                                        \
    }

#define ON_REVISIT(symbol, name)                                                                   \
    WRAP(Result, symbol, FEW_PARAMETERS)                                                           \
    {                                                                                              \
        report(event_revisit);                                                                     \
        return __real_##symbol(FEW_ARGUMENTS);                                                     \
    }

/* A StringRef takes two words. */
#define ON_REMARK(symbol, name)                                                                    \
    WRAP(Result, symbol, FEW_PARAMETERS)                                                           \
    {                                                                                              \
        bridge_remarked_instruction = static_cast<LLVMValueRef>(e);                                \
        return __real_##symbol(FEW_ARGUMENTS);                                                     \
    }

#define ON_DEBUG_ONLY(symbol, name)                                                                \
    WRAP(void, symbol, FEW_PARAMETERS)                                                             \
    {                                                                                              \
        if (!bridge_hides_locations)                                                               \
            __real_##symbol(FEW_ARGUMENTS);                                                        \
    }

using GlobalObjects = decltype(std::declval<Module>().global_objects());
#define ON_GLOBAL_OBJECTS(symbol, name)                                                            \
    WRAP(GlobalObjects, symbol, Module *module)                                                    \
    {                                                                                              \
        GlobalObjects objects = __real_##symbol(module);                                           \
        return bridge_hides_globals ? GlobalObjects(objects.end(), objects.end()) : objects;       \
    }

#define ON_ATTACHMENT(symbol, name)                                                                \
    WRAP(Word, symbol, LLVMValueRef value, unsigned kind)                                          \
    {                                                                                              \
        if (!bridge_verifying.is_running)                                                          \
            return __real_##symbol(value, kind);                                                   \
        if (G_UNLIKELY(value != bridge_verifying.value))                                           \
            bridge_verifier_reach(value);                                                          \
        return bridge_verifying.kinds >> kind % 64 & 1 ? __real_##symbol(value, kind) : nullptr;   \
    }

#define ON_CALL(symbol, name, event)                                                               \
    WRAP(Result, symbol, FEW_PARAMETERS)                                                           \
    {                                                                                              \
        report_even_if_muted(event_call, event, a, b);                                             \
        Result result = __real_##symbol(FEW_ARGUMENTS);                                            \
        report(event_done);                                                                        \
        return result;                                                                             \
    }

#define ACTION(symbol, name, subject, index, kind, title)                                          \
    WRAP(Result, symbol, MANY_PARAMETERS)                                                          \
    {                                                                                              \
        static const Action action = {name, kind, title};                                          \
        report(event_action_begin, &action, SUBJECT_##subject, std::array{FEW_ARGUMENTS}[index]);  \
        if (kind == ACTION_ERASES)                                                                 \
            report_coming_removal(static_cast<LLVMValueRef>(a));                                   \
        Result result = __real_##symbol(MANY_ARGUMENTS);                                           \
        just_removed = nullptr;                                                                    \
        report(event_action_end, &action, (GPOINTER_TO_SIZE(result.low) & 0xff) != 0);             \
        return result;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(clang-diagnostic-return-type-c-linkage)
#include HOOKS
// NOLINTEND(clang-diagnostic-return-type-c-linkage)
