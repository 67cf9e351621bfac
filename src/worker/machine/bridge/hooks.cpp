/* The wrappers that `--wrap` puts in front of the functions in hooks.def. */
#include "worker/machine/dag/bridge/hooks.h"
#include "worker/bridge/hooks/report.h"
#include "worker/machine/allocation.h"
#include "worker/machine/bridge/handles.h"
#include "worker/machine/bridge/llc.h"
#include "worker/machine/bridge/verifier.h"
#include "worker/machine/events.h"
#include "worker/machine/observer.h"

#include <llvm/IR/LegacyPassManagers.h>

using namespace llvm;

namespace {

gpointer newest_entry;
gpointer running_entries[16];
guint n_running;

void begin_pass(Pass *pass)
{
    auto *entry = static_cast<PassManagerPrettyStackEntry *>(std::exchange(newest_entry, nullptr));

    if (!entry || entry->P != pass || !(entry->V || entry->M) ||
        n_running == std::size(running_entries) || !bridge_hooks_enabled)
        return;
    running_entries[n_running++] = entry;
    machine_before_pass(pass, wrap(entry->V));
}

} // namespace

/* As in worker/bridge/hooks/hooks.cpp, passing on enough words fits every signature. */
using Word = void *;
struct Result {
    Word low, high;
};

#define PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h
#define ARGUMENTS a, b, c, d, e, f, g, h
#define N_(text) text

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(symbol, before, after)                                                                \
    extern "C" Result __real_##symbol(PARAMETERS);                                                 \
    extern "C" Result __wrap_##symbol(PARAMETERS)                                                  \
    {                                                                                              \
        before;                                                                                    \
        Result result = __real_##symbol(ARGUMENTS);                                                \
        after;                                                                                     \
        return result;                                                                             \
    }

#define ON_ENTRY(symbol, name) WRAP(symbol, newest_entry = a, )
#define ON_PASS_TIMER(symbol, name) WRAP(symbol, begin_pass(static_cast<Pass *>(a)), )
#define ON_ENTRY_END(symbol, name)                                                                 \
    WRAP(                                                                                          \
        symbol, newest_entry = nullptr;                                                            \
        if (n_running > 0 && running_entries[n_running - 1] == a) {                                \
            n_running--;                                                                           \
            machine_after_pass();                                                                  \
        }, )

#define ALWAYS(symbol, name, before, after) WRAP(symbol, before, after)
#define BEFORE(symbol, name, event) WRAP(symbol, report(event, a, b, c), )

/* What happens within the call belongs to one step. */
#define AROUND(symbol, name, before, after)                                                        \
    WRAP(symbol, report(before, a, b, c);                                                          \
         report(machine_event_enter_call), report(machine_event_leave_call);                       \
         report(after, a, b, c))

#define ACTION(symbol, name, event, title)                                                         \
    WRAP(symbol, static const Action action = PLAIN_ACTION(name, title);                           \
         report(machine_event_begin_action, &action);                                              \
         report(event, a, b, c), report(machine_event_end_action, &action))
#define PLAIN_ACTION(name, title) {name, ACTION_PLAIN, title}

#define ON_OPERAND(symbol, name, operand)                                                          \
    WRAP(symbol, report_operand(static_cast<MachineOperand *>(operand)), )
#define ON_TRANSFER(symbol, name) WRAP(symbol, report_moves(c, d), )
#define ON_SPLICE(symbol, name)                                                                    \
    WRAP(symbol, if (b != d) report(machine_event_move, d, nullptr, nullptr), )
#define ON_CLONE(symbol, name) WRAP(symbol, , report(machine_event_clone, b, result.low))
// NOLINTEND(bugprone-macro-parentheses)

static inline void report_operand(MachineOperand *operand)
{
    report(machine_event_set_operand, wrap(operand->getParent()),
           operand->isReg() ? operand->getReg().id() : 0);
}

/* An iterator is the address of an instruction, or of the end of its list. */
static inline void report_moves(Word first, Word last)
{
    MachineBasicBlock::instr_iterator at(static_cast<MachineInstr *>(first));

    for (; at.getNodePtr() != last; ++at)
        report(machine_event_move_in_range, wrap(&*at), at.getNodePtr() == first);
}

// NOLINTBEGIN(clang-diagnostic-return-type-c-linkage)
#include MACHINE_HOOKS
// NOLINTEND(clang-diagnostic-return-type-c-linkage)
