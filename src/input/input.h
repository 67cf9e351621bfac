/* Turns the files that people have into IR that a worker reads. */
#pragma once

#include "input/clang/compile.h"

/* The request's contents, or else its file. Its `path` must be set, here and below. */
GBytes *input_load(const PhistepRequest *request, GCancellable *cancellable, GError **error);

/* The request's `contents` as bitcode or as clean text. If they are C or C++, it runs clang and
 * fills in `compilation`. */
GBytes *input_make_ir(const PhistepRequest *request, Compilation *compilation,
                      GCancellable *cancellable, GError **error);
