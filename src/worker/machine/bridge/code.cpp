#include "worker/bridge/inspect.h"
#include "worker/bridge/text.h"
#include "worker/machine/bridge/handles.h"

#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/LiveRangeEdit.h>
#include <llvm/CodeGen/LiveRegMatrix.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/PseudoSourceValue.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/CodeGen/VirtRegMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/ModuleSlotTracker.h>

using namespace llvm;

namespace {

const TargetRegisterInfo *registers_of(const MachineFunction *function)
{
    return function->getSubtarget().getRegisterInfo();
}

guint64 read_word(const void *part, size_t index = 0)
{
    guint64 word = 0;

    memcpy(&word, static_cast<const char *>(part) + index * sizeof word, sizeof word);
    return word;
}

/* Scans wait for hash_mix(), so words are folded beside it, and not in turn. */
guint64 fold(guint64 first, guint64 second, guint64 third)
{
    return first + second * 0xff51afd7ed558ccdULL + third * 0xc4ceb9fe1a85ec53ULL;
}

/* Fixed slots are named by their distance from the newest, so each new one renames the others. */
guint64 number_slot(int index, const MachineRegisterInfo &info)
{
    return index < 0 ? index - info.MF->getFrameInfo().getObjectIndexBegin() : 0;
}

guint64 fold_access(const MachineMemOperand *access, const MachineRegisterInfo &info)
{
    const auto *slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(access->getPseudoValue());

    return fold(
        guint64(access->getOpaqueValue()) + (slot ? number_slot(slot->getFrameIndex(), info) : 0),
        guint64(access->getAAInfo().TBAA) + guint64(access->getRanges()) + access->getOffset(),
        (access->getBaseAlign().value() << 16 | access->getFlags()) +
            access->getMemoryType().getUniqueRAWLLTData());
}

guint64 fold_operand(const MachineOperand &operand, const MachineRegisterInfo &info)
{
    guint64 head = read_word(&operand); /* its kind, its flags and any register */

    if (operand.isMBB())
        return fold(head, operand.getMBB()->getNumber(), 0);
    if (operand.isFI())
        return fold(head, operand.getIndex(), number_slot(operand.getIndex(), info));
    if (!operand.isReg())
        return fold(head, read_word(&operand.Contents), read_word(&operand.Contents, 1));

    Register reg = operand.getReg();
    if (!reg.isVirtual())
        return head;

    LLT type = info.getType(reg);
    if (operand.isUse() && !type.isValid() && !info.def_empty(reg))
        return head;
    return fold(head, guint64(info.getRegClassOrRegBank(reg).getOpaqueValue()),
                type.getUniqueRAWLLTData());
}

[[gnu::always_inline]] inline guint64 fingerprint_of(const MachineInstr *instr,
                                                     const MachineRegisterInfo &info)
{
    guint64 hash = hash_mix(0, fold(guint64(instr->getOpcode()) << 32 | instr->getFlags(),
                                    instr->peekDebugInstrNum(), read_word(&instr->Info)));

    for (const MachineOperand &operand : instr->operands())
        hash = hash_mix(hash, fold_operand(operand, info));
    for (const MachineMemOperand *access : instr->memoperands())
        hash = hash_mix(hash, fold_access(access, info));
    return hash;
}

} // namespace

/* ---- Functions ---- */

ModuleSlotTracker &mir_get_slots(const MachineFunction &function)
{
    static auto *slots = new ModuleSlotTracker(function.getFunction().getParent(), false);

    slots->incorporateFunction(function.getFunction());
    return *slots;
}

LLVMValueRef mir_function_get_ir(MirFunction *function)
{
    return wrap(&unwrap(function)->getFunction());
}

MirBlock *mir_function_first_block(MirFunction *function)
{
    return unwrap(function)->empty() ? nullptr : wrap(&unwrap(function)->front());
}

MirBlock *mir_function_find_block(MirFunction *function, guint64 number)
{
    return number < unwrap(function)->getNumBlockIDs()
               ? wrap(unwrap(function)->MBBNumbering[number])
               : nullptr;
}

void mir_visit_lowered_values(gpointer lowering, void (*visit)(LLVMValueRef value, MirRegister reg))
{
    const auto *info = static_cast<FunctionLoweringInfo *>(lowering);

    for (auto [value, reg] : info->ValueMap) {
        while (Register better = info->RegFixups.lookup(reg))
            reg = better;
        visit(wrap(value), reg.id());
    }
}

/* ---- Registers ---- */

void mir_register_print(MirFunction *function, MirRegister reg, GString *out)
{
    TextStream stream(out);

    stream << printReg(reg, registers_of(unwrap(function)), 0, &unwrap(function)->getRegInfo());
}

void mir_visit_physical_registers(MirFunction *function,
                                  void (*visit)(const char *name, guint unit, gpointer data),
                                  gpointer data)
{
    const TargetRegisterInfo *registers = registers_of(unwrap(function));

    for (unsigned reg = 1; reg < registers->getNumRegs(); reg++)
        visit(registers->getName(reg), guint(*registers->regunits(reg).begin()), data);
}

void mir_register_visit_instrs(MirFunction *function, MirRegister reg,
                               void (*visit)(MirInstr *instr, gpointer data), gpointer data)
{
    for (MachineInstr &instr : unwrap(function)->getRegInfo().reg_nodbg_instructions(reg))
        visit(wrap(&instr), data);
}

/* ---- Blocks ---- */

MirFunction *mir_block_get_function(MirBlock *block)
{
    return wrap(unwrap(block)->getParent());
}

int mir_block_get_number(MirBlock *block)
{
    return unwrap(block)->getNumber();
}

void mir_block_print_name(MirBlock *block, GString *out)
{
    TextStream stream(out);

    stream << "%bb." << unwrap(block)->getNumber();
}

LLVMValueRef mir_block_get_ir(MirBlock *block)
{
    return wrap(static_cast<const Value *>(unwrap(block)->getBasicBlock()));
}

MirBlock *mir_block_previous(MirBlock *block)
{
    return wrap(unwrap(block)->getPrevNode());
}

MirBlock *mir_block_next(MirBlock *block)
{
    return wrap(unwrap(block)->getNextNode());
}

MirInstr *mir_block_first_instr(MirBlock *block)
{
    return unwrap(block)->empty() ? nullptr : wrap(&unwrap(block)->instr_front());
}

MirInstr *mir_block_last_instr(MirBlock *block)
{
    return unwrap(block)->empty() ? nullptr : wrap(&unwrap(block)->instr_back());
}

guint mir_block_count_successors(MirBlock *block)
{
    return unwrap(block)->succ_size();
}

MirBlock *mir_block_get_successor(MirBlock *block, guint index, guint32 *probability)
{
    auto successor = unwrap(block)->succ_begin() + index;

    *probability = unwrap(block)->hasSuccessorProbabilities()
                       ? unwrap(block)->getSuccProbability(successor).getNumerator()
                       : G_MAXUINT32;
    return wrap(*successor);
}

MirBlock *mir_block_get_fall_through(MirBlock *wrapped)
{
    MachineBasicBlock *block = unwrap(wrapped);
    MachineBasicBlock *next = block->getNextNode();

    if (!next || next->isEHPad() || !is_contained(block->successors(), next))
        return nullptr;

    auto last = block->getLastNonDebugInstr();
    return last != block->end() && last->isBarrier() ? nullptr : wrap(next);
}

guint64 mir_block_fingerprint_successors(MirBlock *wrapped)
{
    const MachineBasicBlock *block = unwrap(wrapped);
    guint64 hash = mir_block_get_fall_through(wrapped) ? 2 + block->getNextNode()->getNumber() : 1;

    for (const MachineBasicBlock *successor : block->successors())
        hash = hash_mix(hash, guint64(successor->getNumber()) << 32);
    for (BranchProbability probability : block->Probs)
        hash = hash_mix(hash, probability.getNumerator());
    return hash;
}

guint64 mir_block_fingerprint_live_ins(MirBlock *block)
{
    guint64 hash = 1;

    for (const auto &live : unwrap(block)->LiveIns)
        hash = hash_mix(hash, fold(MirRegister(live.PhysReg), live.LaneMask.getAsInteger(), 0));
    return hash;
}

guint64 mir_block_fingerprint_rows(MirBlock *wrapped, guint *n_rows)
{
    const MachineBasicBlock *block = unwrap(wrapped);
    const MachineRegisterInfo &info = block->getParent()->getRegInfo();
    guint64 hash = hash_mix(mir_block_fingerprint_successors(wrapped), 0);
    guint count = !block->succ_empty() + !block->livein_empty();

    hash = hash_mix(hash, mir_block_fingerprint_live_ins(wrapped));
    for (const MachineInstr &instr : block->instrs()) {
        hash = hash_mix(hash, fingerprint_of(&instr, info) + guint64(&instr));
        count++;
    }
    *n_rows = count;
    return hash;
}

guint mir_block_count_live_ins(MirBlock *block)
{
    return unwrap(block)->LiveIns.size();
}

MirRegister mir_block_get_live_in(MirBlock *block, guint index, guint64 *lanes)
{
    *lanes = unwrap(block)->LiveIns[index].LaneMask.getAsInteger();
    return unwrap(block)->LiveIns[index].PhysReg;
}

/* ---- Instructions ---- */

MirTraits mir_instr_get_traits(MirInstr *wrapped)
{
    const MachineInstr *instr = unwrap(wrapped);
    unsigned traits = instr->isPHI() * MIR_PHI | instr->isCopy() * MIR_COPY |
                      (instr->isDebugInstr() || instr->isCFIInstruction()) * MIR_ONLY_MENTIONS |
                      instr->getDesc().isTerminator() * MIR_TERMINATOR |
                      instr->isBundledWithSucc() * MIR_BUNDLED_WITH_NEXT |
                      instr->isBundledWithPred() * MIR_BUNDLED_WITH_PREVIOUS;
    size_t n_implicit =
        instr->getDesc().implicit_defs().size() + instr->getDesc().implicit_uses().size();

    if (instr->getNumOperands() < instr->getDesc().getNumOperands() + n_implicit)
        traits |= MIR_UNFINISHED;
    for (const MachineMemOperand *access : instr->memoperands()) {
        const auto *slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(access->getPseudoValue());
        if (slot && instr->getParent() &&
            instr->getMF()->getFrameInfo().isSpillSlotObjectIndex(slot->getFrameIndex()))
            traits |=
                access->isStore() * MIR_WRITES_SPILL_SLOT | access->isLoad() * MIR_READS_SPILL_SLOT;
    }
    return MirTraits(traits);
}

MirBlock *mir_instr_get_block(MirInstr *instr)
{
    return wrap(unwrap(instr)->getParent());
}

MirInstr *mir_instr_previous(MirInstr *instr)
{
    return wrap(unwrap(instr)->getPrevNode());
}

MirInstr *mir_instr_next(MirInstr *instr)
{
    return wrap(unwrap(instr)->getNextNode());
}

guint mir_instr_count_operands(MirInstr *instr)
{
    return unwrap(instr)->getNumOperands();
}

MirRegister mir_instr_get_register(MirInstr *instr, guint index)
{
    const MachineOperand &operand = unwrap(instr)->getOperand(index);
    return operand.isReg() ? operand.getReg().id() : 0;
}

LLVMValueRef mir_instr_get_global(MirInstr *instr, guint index)
{
    const MachineOperand &operand = unwrap(instr)->getOperand(index);
    return operand.isGlobal() ? wrap(operand.getGlobal()) : nullptr;
}

const char *mir_instr_get_mask_name(MirInstr *instr)
{
    for (const MachineOperand &operand : unwrap(instr)->operands()) {
        if (!operand.isRegMask())
            continue;
        const TargetRegisterInfo *registers = registers_of(unwrap(instr)->getMF());
        ArrayRef<const uint32_t *> masks = registers->getRegMasks();
        const auto *known = find(masks, operand.getRegMask());
        if (known != masks.end())
            return registers->getRegMaskNames()[known - masks.begin()];
    }
    return nullptr;
}

LLVMMetadataRef mir_instr_get_location(MirInstr *instr)
{
    return wrap(unwrap(instr)->getDebugLoc().get());
}

guint64 mir_instr_fingerprint(MirInstr *instr)
{
    return fingerprint_of(unwrap(instr), unwrap(instr)->getParent()->getParent()->getRegInfo());
}

void mir_instr_print(MirInstr *wrapped, GString *out)
{
    const MachineInstr *instr = unwrap(wrapped);
    TextStream stream(out);

    instr->print(stream, mir_get_slots(*instr->getMF()), false, false, true, false);
}

char *mir_instr_dup_quotation(MirInstr *instr)
{
    std::string text;
    raw_string_ostream out(text);

    unwrap(instr)->print(out, true);
    return copy_text(text);
}

/* ---- Register allocation ---- */

MirRegister mir_interval_get_register(gconstpointer interval)
{
    return static_cast<const LiveInterval *>(interval)->reg().id();
}

MirRegister mir_edit_get_register(gconstpointer edit)
{
    return static_cast<const LiveRangeEdit *>(edit)->getReg().id();
}

MirRegister mir_edit_get_part(gconstpointer wrapped, guint index)
{
    const auto *edit = static_cast<const LiveRangeEdit *>(wrapped);
    return index < edit->size() ? edit->get(index).id() : 0;
}

MirRegister mir_matrix_get_assignment(gconstpointer matrix, MirRegister reg)
{
    return static_cast<const LiveRegMatrix *>(matrix)->VRM->getPhys(reg).id();
}
