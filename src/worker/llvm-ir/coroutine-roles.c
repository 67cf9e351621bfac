#include "worker/llvm-ir/coroutine-roles.h"

static gboolean is_named_like(LLVMValueRef value, const char *part)
{
    gsize length = 0;
    return value && strstr(LLVMGetValueName2(value, &length), part);
}

static PhistepRole role_of_access(LLVMValueRef access)
{
    if (LLVMIsAStoreInst(access) && is_named_like(LLVMGetOperand(access, 1), ".spill.addr"))
        return PHISTEP_ROLE_SPILL;
    /* An alloca that moved to the frame has such an address too, but its loads are the program's.
     */
    if (LLVMIsALoadInst(access) && is_named_like(LLVMGetOperand(access, 0), ".reload.addr") &&
        is_named_like(access, ".reload"))
        return PHISTEP_ROLE_RELOAD;
    return PHISTEP_ROLE_NONE;
}

PhistepRole coroutine_role(LLVMValueRef instruction)
{
    LLVMUseRef use = LLVMIsAGetElementPtrInst(instruction) ? LLVMGetFirstUse(instruction) : NULL;
    return role_of_access(use ? LLVMGetUser(use) : instruction);
}
