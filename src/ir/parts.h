/* A row taken apart into its opcode, its values and the words that qualify them. */
#pragma once

#include "ir/row.h"

/* An operand or a constant, however many tokens it has. A callee and a successor count too. */
typedef struct {
    const char *text;
    const char *type; /* the last one written before it, or NULL */
    PhistepId id;     /* 0 for a constant */
} IrValue;

/* A flag, predicate, attribute or attachment: "nsw", "slt", "align 4", "!tbaa !5". */
typedef struct {
    const char *text;
    guint position; /* how many values stand before it */
} IrWord;

typedef struct {
    const char *opcode;    /* also "block", "define", "declare" or "global" */
    const char *predicate; /* of a comparison; else NULL */
    const char *type;      /* what a cast gives; else the first type in the row, or NULL */
    GArray *values;        /* of IrValue, without an instruction's result */
    GArray *words;         /* of IrWord */
    GStringChunk *texts;
} IrParts;

IrParts *ir_parts_new(const PhistepRow *row);
void ir_parts_free(IrParts *parts);

/* As IrParts has it, without taking the row apart. It need not end after `length`. */
const char *ir_get_kind(const PhistepRow *row, guint *length);

static inline const IrValue *ir_parts_get_value(const IrParts *parts, guint index)
{
    return &g_array_index(parts->values, IrValue, index);
}

gboolean ir_parts_has_word(const IrParts *parts, const char *word);

/* The width of an integer type; 0 for any other, and for NULL. */
guint ir_type_get_bits(const char *type);

/* Reads "-3", "true" or "splat (i32 7)". FALSE for anything else, and beyond 64 bits. */
gboolean ir_read_integer(const char *constant, gint64 *number);
