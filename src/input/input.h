/* Turns the files that people have into IR that a worker reads. */
#pragma once

#include "phistep.h"

/* The request's contents, or else its file. Its `path` must be set, here and below. */
GBytes *input_load(const PhistepRequest *request, GCancellable *cancellable, GError **error);

/* The request's `contents` as bitcode or as clean text. Runs clang if they are C or C++. */
GBytes *input_make_ir(const PhistepRequest *request, GCancellable *cancellable, GError **error);

/* Sets PHISTEP_ERROR_INPUT to "path: reason". Returns FALSE. */
gboolean input_refuse(GError **error, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The request's time limit in seconds. */
guint input_get_timeout(const PhistepRequest *request);

/* The major version of the LLVM that the request runs on. */
guint input_get_llvm_version(const PhistepRequest *request);
