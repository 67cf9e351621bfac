/* LLVM's verifier. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* The verifier's complaint, or NULL. With `broken_debug_info`, that is reported there instead. */
char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info);
char *bridge_verify_function(LLVMValueRef function);

/* The instruction that a complaint of the verifier quotes first, or NULL. */
LLVMValueRef bridge_find_quoted(LLVMValueRef function, const char *complaint);

/* For the hook on attachments. The verifier asks each instruction for some 25 kinds, at a lookup
 * each. So what it needs to hear is worked out once, as a bit for each kind. */
typedef struct {
    bool is_running;
    LLVMValueRef value;
    guint64 kinds;
} Verifying;

extern Verifying bridge_verifying;

void bridge_verifier_reach(LLVMValueRef value);

G_END_DECLS
