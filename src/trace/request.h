/* What the engine asks of a worker. A trace's header holds it too, so that it can be run again. */
#pragma once

#include "phistep.h"

typedef enum {
    JOB_RECORD,
    JOB_EMIT,
    JOB_LIST_PASSES,
    JOB_REPRODUCE,      /* like JOB_EMIT, with more replies */
    JOB_SCREEN_OPTIONS, /* REPLY_VERDICT has "y" for each option that is harmless, else "n" */
    JOB_PRINT_PIPELINE,
    JOB_CALL, /* for these two, see question.h */
    JOB_PROVE,
    JOB_MISSED,
    JOB_RECORD_TO_EMIT, /* like JOB_RECORD, but its copies take no question */
} Job;

/* A worker is run as `worker JOB STEP TIMEOUT MEMORY_LIMIT IS_CONFINED FOCUS`, reads a
 * packed request from its standard input, and streams to a descriptor of its own, because passes
 * print. */
enum { WORKER_STREAM_FD = 3, WORKER_QUESTION_FD, WORKER_COPIES_FD };

/* What they print goes to a file in memory, of which only the end matters. */
typedef struct {
    char tail[2000];
} WorkerOutput;

/* The last lines, or NULL if there are none. Safe in a signal handler. */
const char *worker_output_read_tail(WorkerOutput *output, int fd);

/* For C and C++, the options start with those that make opt's pipelines clang's. The last of them
 * is this one, with the level that clang compiled at. The others that start with "-clang-" are for
 * what opt has no option for. */
#define CLANG_LEVEL_OPTION CLANG_OPTION_PREFIX "level="
#define CLANG_OPTION_PREFIX "-clang-"

/* Locations that are no debug info were added for Phistep, and are no part of the module. */
#define CLANG_LINES_OPTION CLANG_OPTION_PREFIX "hidden-lines"

/* Whether opt does the same without the options that start with "-clang-". */
gboolean request_suits_opt(const char *const *options);

#define WORKER_EMIT_AT_END G_MAXUINT

/* Stands for the passes that ran in a row on a function that was not asked about. */
#define WORKER_UNOBSERVED_PASS "function passes"

gboolean request_is_bitcode(GBytes *contents);

/* Machine IR is YAML: after any comments, a document starts or ends. */
gboolean request_is_mir(GBytes *contents);

/* In MiB, for PhistepRequest.memory_limit. */
guint request_choose_memory_limit(guint asked);

/* Holds all that decides the steps. `contents` must be set, and `path` must outlive the result.
 * Returns a full reference. */
GVariant *request_pack(const PhistepRequest *request);

/* Returns a full reference. Damaged bytes read as empty members. */
GVariant *request_from_bytes(GBytes *bytes);

/* A request whose strings point into `packed`. Its `pipeline` and `triple` are never NULL. */
typedef struct {
    PhistepRequest request;
    GVariant *packed;
} UnpackedRequest;

void request_unpack(GVariant *packed, UnpackedRequest *unpacked);
void request_clear(UnpackedRequest *unpacked);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UnpackedRequest, request_clear)
