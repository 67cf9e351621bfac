/* The explained passes. Each re-enacts one fix from LLVM's history. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Exactly one of the two functions is set. It returns whether it changed anything.
 * `before_fix` turns off the check that the fix added. */
typedef struct {
    const char *name;
    const char *description; /* one line, marked with N_() */
    bool (*run_on_function)(LLVMValueRef function, bool before_fix);
    bool (*run_on_module)(LLVMModuleRef module, bool before_fix);
} ExplainedPass;

/* NULL-terminated. The build lists `explained_NAME` for each folder in `explained_passes`. */
extern const ExplainedPass *const explained_passes[];

G_END_DECLS
