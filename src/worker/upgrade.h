/* Brings coroutines from older LLVM versions up to date, where LLVM's own reader does not. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

G_BEGIN_DECLS

/* Before IR text is parsed. Everything keeps its line and column. */
void upgrade_text(GString *text);

/* After a module is read, and before it is verified. */
void upgrade_module(LLVMModuleRef module);

G_END_DECLS
