/* What the tests of libphistep share. */
#pragma once

#include "phistep.h"

typedef struct {
    const char *name;
    const char *file;
    const char *pipeline;
} RunCase;

/* The path of a file under tests/, valid until the program ends. */
const char *test_file(const char *name);

/* Runs the request, which must succeed. */
PhistepTrace *must_run(const PhistepRequest *request);

/* A function's text; "" if it has no node at this step. */
char *dup_function_text(const PhistepState *state, PhistepId function);

/* Every function at this step, declarations too. Also asserts that the links between nodes agree.
 */
char *dup_state_text(const PhistepState *state);

/* All that the library tells of a step. */
char *dup_step_text(const PhistepStep *step);

/* The first `n_steps` of the two are the same. */
void assert_same_steps(PhistepTrace *trace, PhistepTrace *other, guint n_steps);

/* ---- Saved traces, as docs/trace-format.md describes them ---- */

GBytes *save_to_bytes(PhistepTrace *trace);
guint32 get_uint32(const guint8 *bytes);

/* The records of all the chunks. */
GByteArray *unpack_chunks(const guint8 *bytes, gsize size);
void append_plain_chunk(GByteArray *file, const GByteArray *records);
