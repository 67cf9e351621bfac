/* The limits that can be checked before LLVM starts. docs/inputs.md lists all of them. */
#pragma once

#include "phistep.h"

#define LARGEST_INPUT ((gsize)1 << 30)

gboolean limits_check_size(const char *path, guint64 size, GError **error);
gboolean limits_check_nesting(const char *path, GBytes *ir_text, GError **error);
gboolean limits_check_pipeline(const char *pipeline, GError **error);

/* Too slow to ask of every input: it explains a crash of LLVM's reader. */
gboolean limits_has_long_metadata_chain(GBytes *ir_text);
