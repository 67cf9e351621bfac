/* The inside of a Query: what it has made so far, and what may be chosen. */
#pragma once

#include "worker/prove/symbolic/query.h"

enum { MOST_LANES = 256, MOST_PICKS = 8 };

/* Behind a PHI, rows have the values that they had when its block was entered. */
typedef struct Scope Scope;
struct Scope {
    const Scope *outer;
    const Node *block;
    guint depth;
};

typedef enum { KEY_LEAF, KEY_MEMORY, KEY_LIVES, KEY_EDGE, KEY_VALUE, KEY_CHOICE } KeyKind;

typedef struct {
    gsize kind; /* KeyKind */
    gconstpointer what;
    const Scope *scope;
    gsize detail;
} Key;

/* What a query keeps under a key. */
typedef struct {
    Key key;
    const Node *node;
    const Type *type;
    const Entry *entry; /* on the old side */
    bool may_be_undef;
    guint n_picks; /* in this use */
    guint n_taken; /* by the old side */
    guint name;    /* of memory */
    Lane *picks[MOST_PICKS];
    Term term;
    Scope scope;
} Memo;

/* One row's evaluation. */
typedef struct {
    Machine machine;
    Query *query;
    Side side;
    const Entry *entry; /* or NULL */
    const Scope *scope;
    guint n_choices;
    Term undefined;
    bool needs_no_value;
} Frame;

typedef struct {
    Freedom freedom;
    const Entry *entry; /* that makes the choice once; NULL if each use does */
    ChoiceKind kind;
} Choice;

struct Query {
    QueryState state;
    const Rewrite *rewrite;
    GHashTable *opened;
    bool minds_undef;
    bool states_fact; /* the old side may choose nothing */
    bool fact_is_spoilt;
    bool has_scopes;
    GHashTable *memos;
    GPtrArray *leaves;
    GPtrArray *garbage;
    GArray *choices[2];
    guint n_evaluations;
    guint n_varying; /* counts uses of what may be undef */
    guint n_names;
    guint n_objects;
    gsize mark;
};

static inline const Body *body_of(const Query *query, Side side)
{
    return query->rewrite->bodies[side];
}

/* Twins have one name. */
static inline const Entry *eldest(Side side, const Entry *entry)
{
    return side == NEW && entry->twin ? entry->twin : entry;
}

Memo *query_recall(Query *query, Key key);

void query_assume(Query *query, Term axiom);

Lane *query_new_lanes(Query *query, guint n_lanes, const Lane *from);

Lane *query_give_up(Query *query, const Type *type);

/* A block above the PHI's has not run again since that was entered. */
const Scope *query_scope_of(const Query *query, Side side, guint block, const Scope *scope);

Term frame_choose(Machine *machine, ChoiceKind kind, guint width);

/* Which pick a use makes. For the old side, MOST_PICKS stands for any so far. */
guint leaf_count_use(Query *query, Side side, Memo *leaf);

Lane leaf_take_any_pick(Query *query, const Memo *leaf, const Lane *picks);
