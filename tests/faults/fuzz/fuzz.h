/* libFuzzer's interface, and what the targets share. docs/testing.md says how to run them. */
#pragma once

#include "phistep.h"

/* Each target has this. It aborts on a finding, and returns -1 for an input that is of no use. */
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

/* A target may have this, to use in place of the next. Both return the new size. */
size_t LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(guint8 *data, size_t size, size_t max_size);

/* A saved trace of several passes, which is opened once and never freed. */
PhistepTrace *get_sample_trace(void);

/* What users will see must be UTF-8. NULL passes. */
void assert_text(const char *text);

/* Also frees it. */
void take_text(char *text);
