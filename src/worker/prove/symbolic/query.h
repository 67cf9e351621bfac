/* The values of both sides of a rewrite, as the terms of one query.
 *
 * A row without a twin is computed from its operands. A twin is a leaf, one variable for both
 * sides, unless it has been opened. A leaf may be undef, which each use may see differently: then
 * each use on the new side makes a pick, and each use on the old side is free to take any of those.
 */
#pragma once

#include "worker/meaning/semantics/semantics.h"
#include "worker/prove/rewrite.h"
#include "worker/prove/symbolic/solver.h"

typedef struct Query Query;

typedef struct {
    Term axioms;           /* true of every run */
    bool is_stuck;         /* something could not be expressed, and the terms are of no use */
    bool has_repeated_use; /* the new side uses a leaf twice that may be undef */
    bool opens_freeze;     /* of the old side */
    GHashTable *touched;   /* the nodes that were looked at */
} QueryState;

/* `opened` has nodes. Without `minds_undef`, no leaf is taken to be undef. NULL without a solver.
 */
Query *query_new(const Rewrite *rewrite, GHashTable *opened, bool minds_undef);
void query_free(Query *query);
const QueryState *query_state(const Query *query);

/* Starts another use of the leaves. Within one, the new side must be asked for first. */
void query_begin_use(Query *query);

/* The query owns all lanes, and the caller may change them. */
Lane *query_operand(Query *query, Side side, Node *operand);
Lane *query_compute(Query *query, Side side, const Entry *entry); /* even if it is a leaf */
Lane *query_unknown(Query *query, const Type *type);
Lane query_byte(Query *query, Side side, const Entry *before, Term address);

/* Each of these returns when behaviour is undefined. */
Term query_apply_promises(Query *query, Side side, const Entry *entry, const Promises *promises,
                          const Type *type, Lane *value);
Term query_undefined(Query *query, Side side, const Entry *entry); /* on getting to or making it */
Term query_varies(Query *query, Side side, Node *operand); /* for where it must not be undef */

/* Whether a br or a switch goes to the block. */
Term query_goes_to(Query *query, Side side, const Entry *branch, const Node *block);

/* The same, as a fact about a branch that was taken; TERM_TRUE if it cannot be told. */
Term query_went_to(Query *query, Side side, const Entry *branch, const Node *block);

/* That a row of the old side was not undefined; likewise. */
Term query_was_defined(Query *query, const Entry *entry);

/* The old side makes some choices once for each run of a row, such as that of freeze. Only one duty
 * may pick them: `chosen` has the rows for which one has, and gains this query's if the claim
 * holds. A twin's are made to match its twin, so they may be picked only if it is the `subject`. */
Answer query_prove(Query *query, Term claim, const Lane *guess, const Entry *subject,
                   GHashTable *chosen);

/* Whether the claim holds whatever the old side chooses. */
Answer query_prove_for_all(Query *query, Term claim);

/* Calls back with a NULL node, and then with each leaf and its value in the counterexample. */
typedef void (*ModelFunc)(const Node *node, const Type *type, const Lane *value, gpointer data);
void query_read_model(Query *query, ModelFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)
