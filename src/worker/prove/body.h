/* A function as it stood at one step, kept while the program moves on. */
#pragma once

#include "cfg/dominators.h"
#include "worker/meaning/program/program.h"

typedef struct Entry Entry;

/* An instruction. */
struct Entry {
    Node *node;
    const Row *row;
    guint block;
    bool has_meaning; /* it is supported and well typed */
    Node *neighbour;  /* in a path, the block that a PHI comes from or that a branch goes to */

    /* Set by rewrite_align(). */
    Entry *twin;     /* the row of the other side whose value it may stand for */
    Entry *limit;    /* on the new side, the old row that ends its stretch; NULL if never reached */
    guint n_stores;  /* above it in its stretch */
    bool is_ignored; /* on the old side, a deleted effect that nothing could observe */
};

typedef struct {
    Node *node;
    Entry *first;
    Entry *last;
} Block;

typedef struct {
    Node *function;
    const Row *header;
    GArray *entries;
    GArray *blocks;
    GArray *places;  /* by id, the index of an entry or a block; stale for the others */
    CfgGraph *graph; /* without the edges that a constant condition rules out */
    CfgDominators *dominators;
    bool is_valid; /* what can be reached is in SSA form */
} Body;

/* Takes the function at the present step. `body` is zeroed, or was taken before. */
void body_take(Body *body, Node *function);

/* Makes one block of a path through a valid body, given as the numbers of its blocks. */
void body_take_path(Body *body, const Body *whole, const GArray *path);

Entry *body_find(const Body *body, const Node *node);      /* NULL if it is no instruction here */
guint body_find_block(const Body *body, const Node *node); /* or CFG_NONE */

static inline Block *body_block(const Body *body, guint number)
{
    return &g_array_index(body->blocks, Block, number);
}

static inline bool body_reaches(const Body *body, guint block)
{
    return block != CFG_NONE && cfg_dominators_contain(body->dominators, block);
}

/* Whether `first` has been executed whenever `second` is. */
bool body_precedes(const Body *body, const Entry *first, const Entry *second);

/* The only block that leads here, or CFG_NONE. */
guint body_only_predecessor(const Body *body, guint block);

/* NULL if the PHI has no input from there. */
Node *phi_input(const Row *phi, const Node *block);

static inline bool is_instruction(const Node *node)
{
    return !node->is_constant && node->row->op < OP_ARGUMENT;
}
