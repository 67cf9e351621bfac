/* Building and running a pipeline. */
#pragma once

#include "passes/passes.h"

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

/* In the order of LLVM's PGOOptions. */
typedef enum { PROFILE_NONE, PROFILE_INSTRUMENT, PROFILE_USE, PROFILE_USE_SAMPLES } ProfileAction;

typedef struct {
    bool is_wanted;
    ProfileAction action;
    guint context_action;
    guint cold_attribute;
    const char *file;
    const char *context_file;
    const char *remapping_file;
    const char *memory_file;
    bool has_debug_info;
    bool has_probes;
} ProfileSettings;

/* What shapes pipelines such as default<O2>. */
typedef struct {
    bool unrolls_loops;
    bool fuses_loops;
    bool has_unified_lto;
    bool profiles_call_graph;
    bool always_vectorizes_loops; /* even at levels that otherwise do not */
    bool always_vectorizes_slp;
    bool never_vectorizes_slp;
    bool tracks_assignments;
    ProfileSettings profile;
} PassSettings;

extern const bool bridge_can_fuse_loops;

/* Call these in this order; pipeline/builder.c does. Those that can fail return a complaint, or
 * NULL. `module` may be NULL, and then there are no built-in functions to set. */
void bridge_set_target(const char *triple, guint codegen_level);
void bridge_set_default_processor(LLVMModuleRef module, const char *cpu, const char *features);
void bridge_prepare_passes(LLVMModuleRef module, const PassSettings *settings,
                           const PassObserver *observer);
void bridge_disable_builtins(void);
bool bridge_set_builtin(const char *function, bool is_available);
char *bridge_register_plugin(const char *path);
char *bridge_extend_pipelines(const char *extension_point, const char *passes);
char *bridge_register_analyses(const char *alias_analyses);

/* Whether there is a target, and it has a processor, or a feature, of this name. */
bool bridge_has_processor(const char *name);
bool bridge_has_feature(const char *name);

/* From C: the explained pass that a pipeline means by `text`, or NULL. */
const ExplainedPass *pass_find_explained(const char *text, bool *before_fix);

/* From C: whether passes of this class only run other passes or ask for analyses. */
bool pass_only_holds_passes(const char *class_name);

/* Returns a complaint, or NULL. The latest pipeline to parse is the one that runs. */
char *bridge_parse_pipeline(const char *pipeline);
char *bridge_print_pipeline(void);
void bridge_run_pipeline(void);

/* What `opt -print-passes` prints. */
char *bridge_print_pass_names(void);

/* Whether the back end registers such a pass with the legacy pass manager. */
bool bridge_has_legacy_pass(const char *name);

G_END_DECLS
