#include "worker/machine/bridge/verifier.h"

#include "worker/machine/bridge/handles.h"
#include "worker/machine/bridge/versions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

using namespace llvm;

namespace {

bool is_hurried;

using Walk = ReversePostOrderTraversal<const MachineFunction *>;

struct Stop {
    int place = -1;     /* in post-order; -1 if it cannot be reached */
    int defined_in = 0; /* the highest place that defines what a PHI needs at its end */
};

/* A faulty pass may leave an edge to a block that has no number. Those share the last stop. */
Stop &stop_at(MutableArrayRef<Stop> stops, const MachineBasicBlock *block)
{
    return stops[std::min(size_t(block->getNumber()), stops.size() - 1)];
}

/* Returns false if an input is so odd that only the whole walk can judge it. */
bool note_phi_inputs(const MachineBasicBlock &block, MutableArrayRef<Stop> stops)
{
    const MachineRegisterInfo &registers = block.getParent()->getRegInfo();

    for (auto phi = block.instr_begin(); phi != block.instr_end() && phi->isPHI(); ++phi) {
        for (unsigned i = 1; i + 1 < phi->getNumOperands(); i += 2) {
            const MachineOperand &input = phi->getOperand(i);
            const MachineOperand &edge = phi->getOperand(i + 1);
            if (!input.isReg() || !input.getReg().isVirtual() || !edge.isMBB() ||
                !block.isPredecessor(edge.getMBB()))
                return false;
            if (input.isUndef())
                continue;

            const MachineOperand *definition = registers.getOneDef(input.getReg());
            if (!definition)
                return false;

            Stop &source = stop_at(stops, edge.getMBB());
            source.defined_in = std::max(
                source.defined_in, stop_at(stops, definition->getParent()->getParent()).place);
        }
    }
    return true;
}

} // namespace

/* The verifier carries every virtual register through every block that it may pass, which takes
 * quadratic time, and asks the result only whether a PHI's input is live at the end of its
 * predecessor. One path from the definition to there shows that as well as all. Leaving blocks out
 * can only lose registers, so it lets no fault through. */
void verifier_shorten_walk(gpointer traversal)
{
    auto &blocks = static_cast<Walk *>(traversal)->Blocks;

    if (!is_hurried)
        return;

    SmallVector<Stop, 64> stops(blocks.front()->getParent()->getNumBlockIDs() + 1);
    for (auto [place, block] : enumerate(blocks))
        stop_at(stops, block).place = int(place);
    for (const MachineBasicBlock *block : blocks) {
        if (!note_phi_inputs(*block, stops))
            return;
    }

    size_t n_kept = 0;
    for (const MachineBasicBlock *block : blocks) {
        const Stop &stop = stop_at(stops, block);
        Stop *earliest = nullptr;
        if (stop.defined_in <= stop.place)
            continue;
        for (const MachineBasicBlock *predecessor : block->predecessors()) {
            Stop *other = &stop_at(stops, predecessor);
            earliest = earliest && earliest->place > other->place ? earliest : other;
        }
        if (earliest)
            earliest->defined_in = std::max(earliest->defined_in, stop.defined_in);
        blocks[n_kept++] = block;
    }
    blocks.truncate(n_kept);
}

void verifier_keep_walks_whole(gpointer)
{
    is_hurried = false;
}

guint64 verifier_get_promises(MirFunction *function)
{
    return unwrap(function)->getProperties().Properties.to_ullong();
}

bool verifier_accepts(MirFunction *function, bool hurries)
{
    is_hurried = hurries;

    bool is_valid =
        unwrap(function)->getProperties().hasProperty(
            MachineFunctionProperties::Property::FailsVerification) ||
        unwrap(function)->verify(static_cast<Pass *>(nullptr), nullptr, VERIFIER_STREAM false);
    is_hurried = false;
    return is_valid;
}
