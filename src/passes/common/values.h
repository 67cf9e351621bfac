/* Small questions about values. Lists hold LLVMValueRefs, in an order that is always the same. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

bool type_is_integer_or_float(LLVMTypeRef type);

LLVMTargetDataRef value_data_layout(LLVMValueRef instruction);

/* One entry for each use, oldest first. */
GPtrArray *value_list_users(LLVMValueRef value);

/* The one instruction that uses it, however often; otherwise NULL. */
LLVMValueRef value_only_user(LLVMValueRef value);

/* Neither volatile nor atomic. */
bool value_is_simple_access(LLVMValueRef load_or_store);

/* A name for something made from `origin`: "sum.SUFFIX" for %sum, "v7.SUFFIX" for %7. */
char *value_derive_name(LLVMValueRef origin, const char *suffix, ...) G_GNUC_PRINTF(2, 3);

/* The instructions that the entry reaches, each after those that dominate it. */
GPtrArray *values_in_flow_order(LLVMValueRef function);

/* Appends everything that uses a member of `group`, directly or not. Gives up, and returns false,
 * once the group has more than `limit` members. */
bool values_add_users(GPtrArray *group, guint limit);

/* Erases instructions that only each other use. */
void values_erase(const GPtrArray *group);

/* say_list() of a whole list. */
const char *say_all(const GPtrArray *values);
