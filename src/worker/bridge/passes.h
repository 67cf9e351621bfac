/* Building and running a pipeline. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

typedef enum { UNIT_MODULE, UNIT_CGSCC, UNIT_FUNCTION, UNIT_LOOP } PassUnit;

typedef struct {
    /* For a loop, the values are its function and then its blocks. Otherwise they are functions. */
    void (*before)(const char *name, bool only_holds_passes, PassUnit unit,
                   const LLVMValueRef *values, guint n_values);
    void (*after)(bool says_changed);
    void (*skipped)(void);
    void (*remark)(const char *pass, const char *text);
    void (*error)(const char *text);
} PassObserver;

/* Prepares to run passes on `module`, which may be NULL. Returns a complaint, or NULL. */
char *bridge_prepare_passes(LLVMModuleRef module, const char *const *plugins,
                            const PassObserver *observer);

/* Returns a complaint, or NULL. The latest pipeline to parse is the one that runs. */
char *bridge_parse_pipeline(const char *pipeline);
char *bridge_print_pipeline(void);
void bridge_run_pipeline(void);

/* What `opt -print-passes` prints. */
char *bridge_print_pass_names(void);

G_END_DECLS
