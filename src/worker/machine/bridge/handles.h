/* Between LLVM's classes and the opaque pointers of code.h. */
#pragma once

#include "worker/machine/bridge/code.h"

#include <llvm/CodeGen/MachineFunction.h>

namespace llvm {
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineFunction, MirFunction *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineBasicBlock, MirBlock *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineInstr, MirInstr *)
} // namespace llvm

/* Knows the numbers of the function's values and metadata. Making one goes through the module. */
llvm::ModuleSlotTracker &mir_get_slots(const llvm::MachineFunction &function);

/* Appends to a GString when it goes. LLVM's own streams on strings have no buffer, and make a
 * virtual call for each character. */
class TextStream final : public llvm::raw_ostream {
    GString *out;
    char buffer[256];

    void write_impl(const char *text, size_t length) override
    {
        g_string_append_len(out, text, gssize(length));
    }

    uint64_t current_pos() const override
    {
        return out->len;
    }

public:
    explicit TextStream(GString *out) : out(out)
    {
        SetBuffer(buffer, sizeof buffer);
    }

    ~TextStream() override
    {
        flush();
    }
};
