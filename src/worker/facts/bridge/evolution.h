/* The expressions of scalar evolution, as text. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* NULL if the value has no name to show. */
typedef const char *(*LabelFinder)(LLVMValueRef value);

/* Returns false if the SCEV is unknown or does not fit. A constant count is unsigned. Allocates
 * nothing. */
bool bridge_print_evolution(gconstpointer expression, bool is_count, LabelFinder find_label,
                            char *text, gsize size);

G_END_DECLS
