/* Keeps each version of each row as the mirror records it. Passes order things by address, so this
 * takes nothing from LLVM's heap: it copies into a mapping of its own, for decode.c to read later.
 */
#pragma once

#include "trace/encoder.h"
#include "worker/bridge/describe.h"

typedef enum {
    CAPTURED_MISSING, /* a null operand, or what is too deeply nested or has no meaning here */
    CAPTURED_REFERENCE,
    CAPTURED_NUMBER,
    CAPTURED_ZERO,
    CAPTURED_UNDEF,
    CAPTURED_POISON,
    CAPTURED_METADATA,
    CAPTURED_ASSEMBLY,
    CAPTURED_BLOCK_ADDRESS,
    /* These have `whole`. */
    CAPTURED_DATA,
    CAPTURED_AGGREGATE,
    CAPTURED_EXPRESSION,
} CapturedKind;

typedef struct CapturedRow CapturedRow;

typedef struct {
    CapturedKind kind;
    PhistepId id; /* of what a reference or a block address names */
    LLVMTypeRef type;
    union {
        LLVMValueRef value; /* a number or metadata, which LLVM never destroys */
        const CapturedRow *whole;
    };
    gpointer decoded;
} CapturedOperand;

typedef struct CapturedTag CapturedTag;

/* An attachment, or an operand bundle. */
struct CapturedTag {
    const CapturedTag *next;
    guint kind;
    LLVMMetadataRef node;
    const char *bundle;
    guint n_inputs;
    const CapturedOperand *inputs;
};

struct CapturedRow {
    LLVMValueKind kind;
    Description description;
    guint n_operands;
    guint n_blocks;
    guint n_indices;
    const CapturedOperand *operands;
    const PhistepId *blocks;
    const int *indices;
    const char *bytes; /* data, a name, or the short name of a callee that is only declared */
    gsize n_bytes;
    const CapturedTag *tags;
};

typedef struct CapturedEdit CapturedEdit;

struct CapturedEdit {
    const CapturedEdit *next;
    guint step;
    PhistepAction action;
    PhistepLevel level;
    PhistepId id;
    PhistepId parent;
    PhistepId previous;
    const CapturedRow *row; /* for an insertion or a change */
};

const CapturedEdit *capture_first_edit(void);

CapturedOperand capture_constant(LLVMValueRef constant);
