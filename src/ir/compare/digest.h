/* What the rows of a module name but do not show: the members of named types, attribute groups,
 * metadata, and globals. This reads the text of modules, and is blind to numbering. */
#pragma once

#include <glib.h>

/* Two modules. */
typedef struct IrDigests IrDigests;

/* `across_versions` leaves out attributes and metadata. NULL unless both are LLVM IR. */
IrDigests *ir_digests_new(GBytes *left, GBytes *right, gboolean across_versions);
void ir_digests_free(IrDigests *digests);

/* For two functions whose rows are alike, by their bare names. FALSE if either is unnamed or
 * not defined. */
gboolean ir_digests_differ(IrDigests *digests, const char *left, const char *right);

/* Adds the bare names of the globals that differ, or that one side alone defines. Constant data
 * counts within the functions that use it. */
void ir_digests_list_globals(IrDigests *digests, GPtrArray *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrDigests, ir_digests_free)
