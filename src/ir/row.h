/* What a row means, whatever its dialect.
 *
 * A value is not a row. Rows define and use values through their operands, and a value may have
 * many definitions. In LLVM IR it has one, whose row has the value's id. */
#pragma once

#include "phistep.h"

typedef enum {
    IR_ROLE_PUNCTUATION,
    IR_ROLE_OPCODE,
    IR_ROLE_PREDICATE,
    IR_ROLE_KEYWORD, /* a flag, an attribute or metadata */
    IR_ROLE_TYPE,
    IR_ROLE_CONSTANT,
    IR_ROLE_CASE, /* the constant that selects a successor */

    /* The rest are the roles of operands. */
    IR_ROLE_GLOBAL,
    IR_ROLE_DEFINITION, /* of a result, an argument, or the row's own name */
    IR_ROLE_USE,
    IR_ROLE_SUCCESSOR, /* an edge from the row's block; there are no other edges */
    IR_ROLE_INCOMING,  /* the block from which a PHI takes the input before it */
    IR_ROLE_MENTION,   /* neither a use nor an edge, as in metadata or blockaddress */
} IrRole;

/* A name in a row, the row's own included. To visit them in order:
 *     for (IrOperand operand = {row}; ir_next_operand(&operand);) */
typedef struct {
    const PhistepRow *row;
    const char *text; /* within the row's */
    guint length;
    PhistepId id;
    IrRole role;
    guint next_ref;
} IrOperand;

gboolean ir_next_operand(IrOperand *operand);

/* Like ir_next_operand(), for successors alone. It passes over other rows in constant time. */
gboolean ir_next_successor(IrOperand *operand);

/* FALSE for NULL. */
gboolean ir_has_successor(const PhistepRow *row);

gboolean ir_defines(const PhistepRow *row, PhistepId id);

/* The first operand that names `id`. Its `text` is NULL if there is none, or if `row` is NULL. */
IrOperand ir_find_operand(const PhistepRow *row, PhistepId id);

/* The block at whose end a PHI takes this operand; 0 in any other row. */
PhistepId ir_get_incoming_block(IrOperand operand);

/* When the edge is taken, in the dialect's own words: "true", "7", "unwind"; or NULL. */
char *ir_dup_edge_label(const IrOperand *successor);

/* FALSE for a row that only says something about its block, such as where it leads. */
gboolean ir_is_instruction(const PhistepRow *row);

/* Points into an instruction's text. */
const char *ir_get_opcode(const PhistepRow *row, guint *length);

/* Whether a function with this header must keep the rules of SSA form. */
gboolean ir_is_ssa(const PhistepRow *function);

/* Appends the row as a file has it: indented, or as a label, or with its opening brace. Returns the
 * offset in `out` to which offsets in the row's text are added. */
gssize ir_print_row(const PhistepRow *row, GString *out);

/* Appends the lines of a PhistepNode's debug records, which may be NULL. */
void ir_print_debug_records(const char *records, GString *out);

#define IR_FUNCTION_END "}"

/* As much of a row as a file is likely to spell the same way: its name, or its first words. */
char *ir_dup_row_start(const PhistepRow *row);

/* The bare name of the function that this line of a .ll file defines; else NULL. */
char *ir_dup_defined_function(const char *line);

/* A word or a punctuation mark. */
typedef struct {
    const char *text; /* within the row's */
    guint length;
    PhistepId id;    /* what it names, or 0 */
    PhistepId input; /* within a PHI's input: the block that it comes from */
    guint detail;    /* shared by the tokens of one alignment, attribute or metadata; else 0 */
    guint8 role;     /* IrRole */
    guint8 spaced;   /* there is a space before it */
    guint8 new_item; /* it begins a PHI's input, a switch's case or a line of the row */
    guint8 change;   /* 0; see analysis/word-diff.h */
} IrToken;

/* The IrTokens of a row. */
GArray *ir_tokenize(const PhistepRow *row);

/* 1 for an opening bracket, -1 for a closing one, else 0. */
static inline int ir_token_get_nesting(const IrToken *token)
{
    char c = *token->text;
    return (c == '(' || c == '[' || c == '{' || c == '<') -
           (c == ')' || c == ']' || c == '}' || c == '>');
}
