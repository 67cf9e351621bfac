/* Brings coroutines from older LLVM versions up to date, where LLVM's own reader does not. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

G_BEGIN_DECLS

/* Before IR text is parsed. Changes it in place, and keeps every line and column. */
void upgrade_text(char *text, gsize length);

/* After a module is read, and before it is verified. */
void upgrade_module(LLVMModuleRef module);

G_END_DECLS
