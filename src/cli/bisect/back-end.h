/* Bisecting a pipeline that ends with llc, where the test gets assembly. The code generator at O0
 * is trusted: what passes with it has a sound module. */
#pragma once

#include "phistep.h"

/* Whether the trace has llc, and then the number of the last step before it. */
gboolean back_end_find_start(PhistepTrace *trace, guint *last_step_before);

/* The assembly of a module of the trace, by llc<O0> with the command line's options. `llvm_version`
 * is 0 for the command line's. Sets PHISTEP_ERROR_STEP if a pass is at fault. */
GBytes *back_end_compile(PhistepTrace *trace, GBytes *module, guint llvm_version, GError **error);

/* Returns FALSE with `error` set if the test cannot be run. */
typedef gboolean (*AssemblyTest)(GBytes *assembly, gboolean *passes, gpointer data, GError **error);

/* Leaves out llc's optional passes from the last one back, to find the one from which on the test
 * fails. Returns that pass's first step in `trace`; NULL if no optional pass is to blame, or with
 * `error` set. `module` is that after step `start`. */
const PhistepStep *back_end_find_pass(PhistepTrace *trace, guint start, GBytes *module,
                                      AssemblyTest test, gpointer data, GError **error);
