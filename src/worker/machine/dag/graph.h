/* The nodes of the DAG that have rows, in an order in which operands come first.
 *
 * Those are the ones that the root depends on. So what a combine builds and gives up never shows,
 * and what a rewrite leaves unused goes with it, whenever LLVM gets round to deleting that. */
#pragma once

#include "worker/llvm-ir/source-lines.h"
#include "worker/machine/dag/bridge/dag.h"
#include "worker/machine/objects.h"

/* The address of an OBJECT_NODE. */
typedef struct ShownNode ShownNode;
struct ShownNode {
    Entity *entity; /* object_entity() finds it here. NULL once its row has gone. */
    DagNode *node;  /* NULL once LLVM has deleted it */
    ShownNode *previous;
    ShownNode *next;
    guint64 fingerprint;
    guint64 order;
    guint n_holders;
    guint n_operands;
    ShownNode **operands; /* it holds these, */
    GSList *legal_forms;  /* and these, which no node may use yet */
    SourceLine source;    /* these two are as its row has them */
    bool was_selected : 1;
    bool is_replaced : 1;
    bool is_touched : 1;
    bool is_doubted : 1; /* it may have no holder */
    bool is_being_placed : 1;
};

typedef struct {
    Dag *dag;
    MirBlock *block;  /* NULL between two DAGs */
    MirInstr *sequel; /* the instruction that follows the nodes, or NULL */
    ShownNode *first;
    ShownNode *last;

    /* The last row of IR that is left above the machine rows of a block, if there is one. */
    MirBlock *ir_block;
    LLVMValueRef last_ir;
} DagGraph;

extern DagGraph dag_graph;

/* Shows the DAG that has been built. */
void graph_begin(MirBlock *block, MirInstr *sequel);
void graph_end(void);

/* NULL if it has no row. */
ShownNode *graph_find(DagNode *node);

/* These note what LLVM does. The mirror hears of it only from graph_update(). */
void graph_touch(DagNode *node);
void graph_forget(DagNode *node);

/* Touches what has changed unseen. Returns the first such node, or NULL. */
ShownNode *graph_scan(void);

/* Unless it has a row, gives it one after that of `old`. NULL for a leaf. */
ShownNode *graph_show_after(DagNode *node, ShownNode *old);

/* Keeps `form` for as long as `old`. */
void graph_add_legal_form(ShownNode *old, ShownNode *form);

/* Marks the rows that come, change, move and go. It frees the ShownNodes of the last. `heir_node`,
 * if not NULL, is a node that does the work of those that go without a replacement. */
void graph_update(DagNode *heir_node);
