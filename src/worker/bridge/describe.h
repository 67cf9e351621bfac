/* What bears on a value's meaning. */
#pragma once

#include "worker/bridge/numbers.h"

#include <llvm-c/Core.h>

G_BEGIN_DECLS

typedef enum {
    FLAG_NONE = 0,
    FLAG_NUW = 1 << 0,
    FLAG_NSW = 1 << 1, /* also a GEP's nusw */
    FLAG_EXACT = 1 << 2,
    FLAG_DISJOINT = 1 << 3,
    FLAG_NNEG = 1 << 4,
    FLAG_SAMESIGN = 1 << 5,
    FLAG_INBOUNDS = 1 << 6,
    FLAG_NNAN = 1 << 7,
    FLAG_NINF = 1 << 8,
    FLAG_NSZ = 1 << 9,
    FLAG_APPROXIMATE = 1 << 10, /* reassoc, arcp, contract or afn; each is also an Annotation */
    FLAG_VOLATILE = 1 << 11,    /* also an Annotation */
    FLAG_ATOMIC = 1 << 12,      /* also an Annotation */
    /* Of a function or a variable. */
    FLAG_CONSTANT = 1 << 13,
    FLAG_LOCAL = 1 << 14,        /* no other module sees it */
    FLAG_REPLACEABLE = 1 << 15,  /* the linker or the loader may give it another definition */
    FLAG_MAY_BE_NULL = 1 << 16,  /* extern_weak, or an absolute symbol */
    FLAG_UNNAMED_ADDR = 1 << 17, /* it may share its address */
    /* Of a function or a call. A call has only its own, not its callee's. All but the first two
     * are also Annotations. */
    FLAG_VARIADIC = 1 << 18,
    FLAG_NULL_IS_VALID = 1 << 19,
    FLAG_NO_READS = 1 << 20,
    FLAG_NO_WRITES = 1 << 21,
    FLAG_WILLRETURN = 1 << 22,
    FLAG_NOUNWIND = 1 << 23,
    FLAG_NORETURN = 1 << 24,
    FLAG_NOBUILTIN = 1 << 25,
    FLAG_ARGUMENT_MEMORY = 1 << 26, /* of the module's memory, it touches only what it is passed */
} Flags;

/* All that it points to lasts as long as the context. */
typedef struct {
    const char *opcode; /* of an instruction or an expression */
    guint intrinsic;
    guint flags;
    guint approximations; /* a bit each for reassoc, arcp, contract and afn */
    guint predicate;
    guint calling_convention;
    guint ordering;  /* and the scope, and whether it is weak; 0 unless atomic */
    guint64 inrange; /* a hash of it; 0 for none */
    bool is_tail;
    guint64 alignment;
    LLVMTypeRef type;
    LLVMTypeRef inner_type;
    LLVMTypeRef signature;
    gconstpointer attributes;
} Description;

/* These allocate nothing. */
void bridge_describe(LLVMValueRef wrapped, Description *description);
const int *bridge_indices(LLVMValueRef wrapped, guint *count); /* or a shuffle's mask */
const char *bridge_raw_data(LLVMValueRef sequence, gsize *size);
LLVMValueRef bridge_case_value(LLVMValueRef instruction, guint index);
LLVMValueRef bridge_addressed_block(LLVMValueRef block_address);
/* NULL past the last. Its inputs are the call's operands from `begin` to before `end`. */
const char *bridge_bundle(LLVMValueRef call, guint index, guint *begin, guint *end);

/* Of an integer or a float. Returns the width. Takes as many words as that needs. */
guint bridge_read_number(LLVMValueRef constant, guint64 *words);

char *bridge_intrinsic_name(guint intrinsic);

typedef struct {
    int place;        /* -2 for the function, -1 for the result, else an argument */
    const char *name; /* interned */
    const char *text; /* the value of a string attribute, interned; else NULL */
    gconstpointer identity;
    guint64 number;
    LLVMTypeRef type;
    Number range[2];
    guint flags; /* what a `memory` attribute amounts to */
} AttributeView;

void bridge_visit_attributes(gconstpointer attributes,
                             void (*visit)(const AttributeView *view, gpointer data),
                             gpointer data);

/* NULL past the last, or if it is no constant. */
LLVMValueRef bridge_metadata_constant(LLVMMetadataRef node, guint index);

guint bridge_index_width(LLVMModuleRef module, guint address_space);
bool bridge_is_integral(LLVMModuleRef module, guint address_space);
bool bridge_has_fixed_size(LLVMTypeRef type);

/* Whether LLVM knows what a function of this name does. */
bool bridge_is_library_function(LLVMModuleRef module, const char *name);

/* Reads a type and a constant. NULL with LLVM's complaint if it is none. */
LLVMValueRef bridge_parse_constant(LLVMModuleRef module, const char *text, char **error);

G_END_DECLS
