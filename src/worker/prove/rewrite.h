/* Splits the claim that one body refines another into small duties.
 *
 * The two run in step, block by block and barrier by barrier. Rows that are twins have values of
 * which the new refines the old, and so does memory at each barrier. An unchanged row keeps that
 * true by itself, since every instruction is monotone. Each duty keeps it true for a changed one,
 * and may take it for granted of all that came before. */
#pragma once

#include "worker/prove/body.h"

typedef enum { OLD, NEW } Side;

typedef enum {
    DUTY_OPERAND,   /* a new operand refines the old one */
    DUTY_VALUE,     /* the new row's value refines its twin's */
    DUTY_DEFINED,   /* the new row is undefined only if the old side is, by the stretch's end */
    DUTY_COVERED,   /* the old side accesses these bytes likewise; see access.h */
    DUTY_CALL,      /* the operands and the result refine, with what is promised of them */
    DUTY_BRANCH,    /* the new terminator goes where the old one does */
    DUTY_MEMORY,    /* memory refines at the end of a stretch whose stores changed */
    DUTY_DEAD,      /* the old side is undefined by the end of the stretch */
    DUTY_ARGUMENTS, /* the new header promises no more of them than holds */
} DutyKind;

typedef struct {
    DutyKind kind;
    Entry *entry;      /* on the new side */
    Entry *limit;      /* the old side has run up to this row, or is sure to */
    Node *operands[2]; /* by Side */
    guint successor;   /* of a PHI's operand: the old block that `limit` goes to; else CFG_NONE */
} Duty;

typedef struct {
    Body *bodies[2];
    bool is_whole;     /* each is one block, and only barriers and stores can be twins */
    GHashTable *split; /* nodes that are on both sides but no twins: their users are compared */
    GArray *duties;
    GPtrArray *lost;     /* old entries that were deleted or changed */
    bool has_rows_apart; /* some row is on both sides, and no twin */
} Rewrite;

/* Finds twins and duties, anew. False if the two cannot run in step. */
bool rewrite_plan(Rewrite *rewrite);

/* Whether two operands are known to refine with no duty. */
bool rewrite_has_twins(const Rewrite *rewrite, const Node *old, const Node *new);
