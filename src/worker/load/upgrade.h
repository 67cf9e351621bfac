/* Fits IR from other versions of LLVM to this one, where its own reader does not. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

G_BEGIN_DECLS

enum { UPGRADE_ROOM = 256 };

/* Before text is parsed. Works in place, and may add UPGRADE_ROOM bytes before the closing
 * NUL. Everything keeps its line and column. Returns the new size. */
gsize upgrade_text(char *text, gsize size);

/* After a module is read, and before it is verified. */
void upgrade_module(LLVMModuleRef module);

/* Part of upgrade_module(). */
void upgrade_asm_gotos(LLVMValueRef function);

G_END_DECLS
