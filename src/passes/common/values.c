#include "passes/common/values.h"

#include "passes/common/flow.h"
#include "passes/common/ir-extras.h"
#include "passes/narration.h"

bool type_is_integer_or_float(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind:
    case LLVMPPC_FP128TypeKind:
        return true;
    default:
        return false;
    }
}

LLVMTargetDataRef value_data_layout(LLVMValueRef instruction)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
    return LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
}

GPtrArray *value_list_users(LLVMValueRef value)
{
    guint count = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        count++;

    /* LLVM keeps the newest use first. */
    GPtrArray *users = g_ptr_array_new();
    g_ptr_array_set_size(users, count);
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        users->pdata[--count] = LLVMGetUser(use);
    return users;
}

LLVMValueRef value_only_user(LLVMValueRef value)
{
    LLVMValueRef user = NULL;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        if (user && user != LLVMGetUser(use))
            return NULL;
        user = LLVMGetUser(use);
    }
    return user;
}

bool value_is_simple_access(LLVMValueRef load_or_store)
{
    return !LLVMGetVolatile(load_or_store) &&
           LLVMGetOrdering(load_or_store) == LLVMAtomicOrderingNotAtomic;
}

char *value_derive_name(LLVMValueRef origin, const char *suffix, ...)
{
    size_t length = 0;
    GString *name = g_string_new(LLVMGetValueName2(origin, &length));
    bool numbered = LLVMIsAArgument(origin) || LLVMIsAInstruction(origin);

    if (length == 0)
        g_string_printf(name, "v%s", numbered ? say(origin) + strlen("%") : "");
    g_string_append_c(name, '.');

    va_list arguments;
    va_start(arguments, suffix);
    g_string_append_vprintf(name, suffix, arguments);
    va_end(arguments);
    return g_string_free(name, FALSE);
}

GPtrArray *values_in_flow_order(LLVMValueRef function)
{
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(flow->graph, 0);
    GPtrArray *values = g_ptr_array_new();

    for (guint i = 0; i < order->len; i++) {
        LLVMValueRef row = LLVMGetFirstInstruction(flow->blocks[g_array_index(order, guint, i)]);
        for (; row; row = LLVMGetNextInstruction(row))
            g_ptr_array_add(values, row);
    }
    return values;
}

bool values_add_users(GPtrArray *group, guint limit)
{
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->len; i++)
        g_hash_table_add(members, group->pdata[i]);

    for (guint i = 0; i < group->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(group->pdata[i]); use; use = LLVMGetNextUse(use)) {
            if (g_hash_table_add(members, LLVMGetUser(use)))
                g_ptr_array_add(group, LLVMGetUser(use));
            if (group->len > limit)
                return false;
        }
    }
    return true;
}

void values_erase(const GPtrArray *group)
{
    for (guint i = group->len; i-- > 0;)
        ir_erase(group->pdata[i]);
}

const char *say_all(const GPtrArray *values)
{
    return say_list((const LLVMValueRef *)values->pdata, values->len);
}
