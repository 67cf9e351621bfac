/* The IR calls that this pass needs and LLVM-C lacks. They are in worker/bridge/ir-coro.cpp. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Both are in one block. In constant time, while nothing is inserted there. */
bool ir_precedes(LLVMValueRef instruction, LLVMValueRef other);

/* Whether the use is an argument that the callee promises not to keep. */
bool ir_is_uncaptured_argument(LLVMUseRef use);

/* Looks through casts, and GEPs that add nothing. */
LLVMValueRef ir_strip_pointer_casts(LLVMValueRef pointer);

bool ir_is_swift_error(LLVMValueRef value);

bool ir_type_has_fixed_size(LLVMTypeRef type);

/* The type that a `byval` argument points to; NULL for any other value. */
LLVMTypeRef ir_byval_type(LLVMValueRef value);

/* The index of the successor that a switch takes for an integer constant. */
unsigned ir_switch_successor(LLVMValueRef switch_instruction, LLVMValueRef constant);

/* Maps each instruction and block to its copy. */
typedef struct IrCopies IrCopies;

/* Gives `to` the body and the function attributes of `from`, whose arguments become poison. */
IrCopies *ir_copy_body(LLVMValueRef to, LLVMValueRef from);
LLVMValueRef ir_copy_of(const IrCopies *copies, LLVMValueRef original);
void ir_copies_free(IrCopies *copies);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrCopies, ir_copies_free)

G_END_DECLS
