/* The nodes of a module, and how an edit changes them in either direction. */
#pragma once

#include "phistep.h"

typedef struct {
    GPtrArray *pages; /* nodes by id; a node without a row does not exist */
    PhistepNode *functions;
    PhistepNode *globals;
} Tree;

void tree_init(Tree *tree);
void tree_clear(Tree *tree);

PhistepNode *tree_lookup(const Tree *tree, PhistepId id);

/* The node's storage, whether or not it exists now. */
PhistepNode *tree_slot(Tree *tree, PhistepId id);

/* The edit must fit the tree: the decoder sees to that. A function whose neighbour is not in the
 * tree, as when one function is replayed, goes first. */
void tree_apply(Tree *tree, const PhistepEdit *edit);
void tree_undo(Tree *tree, const PhistepEdit *edit);

/* Inserts a function of another tree, with all that is in it. */
void tree_copy_function(Tree *tree, const Tree *from, PhistepId function);

/* Frees the storage of runs of ids that have neither a node nor debug records. */
void tree_shrink(Tree *tree);

/* For a tree whose rows and debug records are each from g_malloc(). */
void tree_free_contents(Tree *tree);
