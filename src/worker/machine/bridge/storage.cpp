#include "worker/machine/bridge/storage.h"

#include "worker/machine/bridge/handles.h"

#include <llvm/CodeGen/LiveInterval.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace {

const TargetRegisterInfo *registers_of(MirFunction *function)
{
    return unwrap(function)->getRegInfo().getTargetRegisterInfo();
}

const TargetRegisterClass *unwrap_class(const MirClass *of)
{
    return reinterpret_cast<const TargetRegisterClass *>(of);
}

} // namespace

guint mir_function_count_virtual_registers(MirFunction *function)
{
    return unwrap(function)->getRegInfo().getNumVirtRegs();
}

const MirClass *mir_register_get_class(MirFunction *function, MirRegister reg)
{
    const MachineRegisterInfo &info = unwrap(function)->getRegInfo();

    return info.reg_empty(reg) ? nullptr
                               : reinterpret_cast<const MirClass *>(info.getRegClassOrNull(reg));
}

const char *mir_class_get_name(MirFunction *function, const MirClass *of)
{
    return registers_of(function)->getRegClassName(unwrap_class(of));
}

guint mir_class_count_allocatable(MirFunction *function, const MirClass *of)
{
    const MachineRegisterInfo &info = unwrap(function)->getRegInfo();

    if (!info.reservedRegsFrozen() || !unwrap_class(of)->isAllocatable())
        return 0;
    return count_if(unwrap_class(of)->getRawAllocationOrder(*unwrap(function)),
                    [&](MCPhysReg reg) { return !info.isReserved(reg); });
}

int mir_class_get_pressure_set(MirFunction *function, const MirClass *of)
{
    int widest = -1;

    for (const int *set = registers_of(function)->getRegClassPressureSets(unwrap_class(of));
         *set != -1; set++)
        widest = *set;
    return widest;
}

MirRegister mir_register_get_hint(MirFunction *function, MirRegister reg)
{
    return unwrap(function)->getRegInfo().getSimpleHint(reg).id();
}

float mir_interval_get_weight(gconstpointer interval)
{
    return static_cast<const LiveInterval *>(interval)->weight();
}

gconstpointer mir_range_get_interval(gconstpointer range)
{
    return static_cast<const LiveInterval *>(static_cast<const LiveRange *>(range));
}

int mir_frame_first_slot(MirFunction *function)
{
    return unwrap(function)->getFrameInfo().getObjectIndexBegin();
}

int mir_frame_end_slot(MirFunction *function)
{
    return unwrap(function)->getFrameInfo().getObjectIndexEnd();
}

MirSlot mir_frame_get_slot(MirFunction *function, int number)
{
    const MachineFrameInfo &frame = unwrap(function)->getFrameInfo();
    const AllocaInst *variable = frame.getObjectAllocation(number);
    MirSlot slot = {};

    slot.size = frame.getObjectSize(number);
    if (frame.isDeadObjectIndex(number))
        return slot;
    slot.variable = variable && variable->hasName() ? variable->getName().data() : nullptr;
    slot.alignment = frame.getObjectAlign(number).value();
    slot.is_for_spills = frame.isSpillSlotObjectIndex(number);
    if (frame.getStackID(number) == TargetStackID::Default && slot.size > 0)
        slot.offset = frame.getObjectOffset(number);
    for (const CalleeSavedInfo &saved : frame.getCalleeSavedInfo()) {
        if (!saved.isSpilledToReg() && saved.getFrameIdx() == number)
            slot.saved = saved.getReg();
    }
    return slot;
}
