/* Calls of functions that have no body. */
#pragma once

#include "worker/meaning/run/runner.h"

enum { MOST_OUTPUT = 1 << 20 };

typedef struct Call {
    Runner *runner;
    const Row *row;
    const Row *callee; /* NULL if it is called through a made-up pointer */
    const char *name;
    guint n_arguments;
    const Lane *const *arguments;
    Lane *result;
} Call;

/* Returns false unless it is a part of C's library, or an intrinsic, that is modelled. */
bool call_library(const Call *call);

bool call_mathematics(const Call *call);
bool call_variadic_intrinsic(const Call *call);

/* Records the call, and makes up what it does. */
void call_outside(const Call *call);

/* For an outside call that has just been recorded. `flags` are its own and its callee's. */
void call_upset(const Call *call, Flags flags);

/* Whether nothing limits which memory an outside call may touch. */
static inline bool call_is_unrestrained(const Call *call)
{
    return !row_is_annotated(call->row, "memory") && !row_is_annotated(call->callee, "memory") &&
           !call->runner->memory->alias_tag;
}

/* At most `limit` bytes. NULL if reading it is undefined. */
GString *read_string(Runner *runner, const Lane *pointer, guint64 limit);

/* Appends what printf() would print. */
void format_text(const Call *call, guint format_index, GString *out);
