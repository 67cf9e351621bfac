/* The form of a row: what is left of it without names and numbering, as hashes. Rows of different
 * runs can be compared by it. */
#pragma once

#include "ir/row.h"

typedef enum {
    IR_EFFECT_NONE,   /* it may stand anywhere between its operands and its users */
    IR_EFFECT_READS,  /* and between the same two rows that write */
    IR_EFFECT_WRITES, /* or whatever else fixes its order */
} IrEffect;

typedef enum {
    IR_KIND_OTHER,
    IR_KIND_PLUMBING,    /* computes nothing: a label, a jump, a PHI of one input */
    IR_KIND_ADDRESS,     /* address arithmetic */
    IR_KIND_DATA,        /* a constant global that no other module can name */
    IR_KIND_DECLARATION, /* a global that another module defines */
} IrKind;

typedef struct {
    guint64 shape; /* opcode, types and constants */
    guint64 flags; /* flags, attributes, and the kinds of its metadata */
    guint64 opcode;
    IrEffect effect;
    IrKind kind;
    /* For each of the row's refs, the part that it plays. Refs that may change places have the
     * same. A PHI's value has 0: it goes with the block that follows it. */
    guint64 parts[];
} IrForm;

/* Keeps each form once. It belongs to one thread at a time. */
typedef struct IrForms IrForms;

/* `across_versions` leaves out what versions of LLVM spell differently: attributes, metadata, newer
 * flags, and the order of operands that commute. */
IrForms *ir_forms_new(gboolean across_versions);
void ir_forms_free(IrForms *forms);

const IrForm *ir_forms_get(IrForms *forms, const PhistepRow *row);

static inline guint64 ir_hash_mix(guint64 hash)
{
    hash = (hash ^ (hash >> 31)) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + 1;
    return (hash ^ (hash >> 29)) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
}

guint64 ir_hash_text(const char *text, gsize length);
