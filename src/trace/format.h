/* The bytes that the worker streams, which with each chunk compressed are a .phitrace file. See
 * docs/trace-format.md. */
#pragma once

#define TRACE_MAGIC "PHITRACE"

enum {
    TRACE_MAGIC_SIZE = 8,
    TRACE_PREAMBLE_SIZE = 12, /* the magic and the version */
    TRACE_CHUNK_HEADER_SIZE = 8,
    TRACE_COLUMNS_MARK = 'C', /* starts a chunk that is stored in columns */
    TRACE_VERSION = 4, /* new records, and new fields at a record's end, need no new version */
};

#define TRACE_MAX_CHUNK_SIZE 0x7fffffffU

/* These values are in saved files: add at the end only. */
typedef enum {
    RECORD_HEADER = 1,
    RECORD_SYMBOL,
    RECORD_STACK,
    RECORD_DEMANGLED,
    RECORD_NOTE,
    RECORD_PASS,
    RECORD_FRAME,
    RECORD_STEP,
    RECORD_FAULT,
    RECORD_END,
    RECORD_REPLY,  /* for the engine alone; never in a saved file */
    RECORD_LINKS,  /* of the next step; only in version 2 */
    RECORD_PLACES, /* of the next stack or fault */
    RECORD_ANNOTATION,
    RECORD_INDEX,
    RECORD_SPAN,
    RECORD_INPUT_PART, /* since version 4 */
} RecordTag;

/* A row's dialect. Each has a reader in src/ir/dialects.c. */
enum { DIALECT_LLVM_IR, DIALECT_MACHINE, DIALECT_ASSEMBLY, DIALECT_DAG, N_DIALECTS };

/* A step's flags. */
enum {
    STEP_RULE_IS_INFERRED = 1 << 0,
    STEP_RULE_MAY_BE_INLINED = 1 << 1,
    STEP_HAS_LINES = 1 << 2,
    STEP_HAS_FACTS = 1 << 3,
};

/* In a file, the kind of a link is a PhistepLinkKind or this. */
enum { LINK_TO_CONSTANT = 2 };

typedef enum {
    REPLY_ERROR,          /* a PhistepError; its sentence, and a NUL before each word */
    REPLY_MODULE,         /* the emitted module */
    REPLY_VERDICT,        /* the verifier's complaint about it, or "" */
    REPLY_PASS_LIST,      /* a pass a line: name, unit, parameters and description between tabs */
    REPLY_PIPELINE,       /* every pass that runs, with its parameters and nesting */
    REPLY_ORDERED_MODULE, /* the emitted module, with uselistorder directives */
    REPLY_FINDING,        /* an outcome or a judgement; see question.h */
    N_REPLY_KINDS,
} ReplyKind;
