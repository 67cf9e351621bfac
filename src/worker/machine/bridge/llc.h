/* Building and running what llc runs. Call these in the order that they stand here. */
#pragma once

#include "worker/bridge/passes.h"
#include "worker/machine/bridge/code.h"

G_BEGIN_DECLS

/* llc's own options. Those of LLVM's libraries are set already. Lists end with NULL. */
typedef struct {
    guint level;
    bool is_verbose;
    bool shows_encoding;
    bool keeps_comments;
    bool has_no_builtins;
    bool skips_ir_verifier;
    int syntax_variant;  /* -1 for the target's own */
    int dwarf_directory; /* likewise */
    const char *binutils_version;
    const char *split_dwarf_file;
    const char *const *printer_options;
    const char *const *only_passes; /* -run-pass */
} LlcSettings;

/* Those that can fail return a complaint, or NULL. An empty triple stands for the host's. */
char *llc_choose_target(const char *triple_name, const LlcSettings *settings);
char *llc_get_layout(void);

/* Reads the IR that a file of machine IR holds. `text` must stay. */
LLVMModuleRef llc_read_mir_module(LLVMContextRef context, const char *name, const char *text,
                                  gsize size, char *(*choose_layout)(const char *, const char *),
                                  char **complaint);

char *llc_build_passes(LLVMModuleRef module, const LlcSettings *settings);
char *llc_read_mir_functions(LLVMModuleRef module);

/* Sets -mcpu and -mattr on the functions. */
void llc_apply_processor(LLVMModuleRef module);

/* If not, it stops early and prints machine IR. */
bool llc_prints_assembly(void);

/* `visit` gets what the assembly printer writes for each instruction. */
void llc_run(LLVMModuleRef module, void (*visit)(MirInstr *instr, const char *text, gsize length));

/* What llc would have written: assembly, or machine IR if it stops early. A comment on debug
 * info may hold a zero byte. */
const char *llc_get_output(gsize *length);

/* For hooks.def. It takes the address of the owner of the printer's stream. */
void llc_buffer_assembly(gpointer owner);

/* ---- While it runs ---- */

typedef struct {
    const char *name;  /* as for -stop-after; NULL if it is not registered */
    const char *title; /* "X86 Assembly Printer" */
    bool holds_passes;
    bool is_analysis;
    bool is_verified; /* -verify-machineinstrs would check its result */
    bool prints_assembly;
    bool frees_function;
} LegacyPass;

/* The result stays, and is the same for each call. */
const LegacyPass *llc_describe_pass(gconstpointer wrapped);

/* NULL if it has none, or none any more. */
MirFunction *llc_find_function(LLVMValueRef function);

/* As in a .mir file: the module's IR, and each function's machine IR. */
char *llc_print_mir_module(LLVMModuleRef module);
char *llc_print_mir_function(MirFunction *function, bool has_locations);

/* Leaves a declaration. */
void llc_drop_body(LLVMValueRef function);

G_END_DECLS
