/* Stops the build, by failing to link or to run, if this LLVM is not as private.h says. */
#include "worker/machine/dag/bridge/private.h"

#include <csignal>
#include <unistd.h>

namespace llvm {

/* The types of the parameters are part of these symbols. */
struct InstrEmitter {
    void EmitMachineNode(SDNode *, bool, bool, EmittedValues &);
    void EmitSpecialNode(SDNode *, bool, bool, EmittedValues &);
};

struct SelectionDAGBuilder {
    SDValue getNonRegisterValue(const Value *);

    BuilderStart start;
    char rest[4096];
};

} // namespace llvm

using namespace llvm;

namespace {

void fail(int)
{
    static const char message[] =
        "This LLVM differs from src/worker/machine/dag/bridge/private.h\n";

    _exit(write(STDERR_FILENO, message, sizeof message - 1) > 0 ? 1 : 2);
}

/* LLVM's own code must find what is put where the recorder will look. */
bool builder_starts_as_expected()
{
    static SelectionDAGBuilder builder;
    static void *zeros[64];
    const auto *value = reinterpret_cast<const Value *>(zeros);
    SDValue node(reinterpret_cast<SDNode *>(zeros), 0);

    builder.start.nodes[value] = node;
    return builder.getNonRegisterValue(value) == node;
}

struct LongerListener : SelectionDAG::DAGUpdateListener {
    virtual void one_more() = 0;
};

/* A pointer to a virtual method starts with its offset in the table, on some processors plus 1. */
size_t count_listener_methods()
{
    auto method = &LongerListener::one_more;
    size_t offset = 0;

    memcpy(&offset, &method, sizeof offset);
    return offset / sizeof(void *);
}

} // namespace

int main()
{
    volatile auto emit_machine_node = &InstrEmitter::EmitMachineNode;
    volatile auto emit_special_node = &InstrEmitter::EmitSpecialNode;

    for (int crash : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT})
        signal(crash, fail);
    if (!emit_machine_node || !emit_special_node || !builder_starts_as_expected() ||
        count_listener_methods() != N_LISTENER_METHODS)
        fail(0);
    _exit(0);
}
