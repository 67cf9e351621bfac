/* Accessors for a SelectionDAG, and for what LLVM keeps while it selects a function. */
#pragma once

#include "worker/machine/bridge/code.h"

G_BEGIN_DECLS

typedef struct Dag Dag;
typedef struct DagNode DagNode;
typedef struct DagLowering DagLowering; /* a FunctionLoweringInfo */

/* One result of a node. It is laid out and passed as LLVM's SDValue. */
typedef struct {
    DagNode *node;
    guint result;
} DagValue;

/* ---- The DAG ---- */

/* These are told afterwards, but of a deletion before. */
typedef struct {
    void (*created)(DagNode *node);
    void (*updated)(DagNode *node);
    void (*deleted)(DagNode *node, DagNode *equivalent);
} DagListener;

/* One DAG is watched at a time. NULL ends that. */
void dag_watch(Dag *dag, const DagListener *listener);

/* NULL while types are legalized, when a handle holds it. */
DagNode *dag_get_root(Dag *dag);

/* In the order of their making, until LLVM sorts them. Start with NULL. */
DagNode *dag_next_node(Dag *dag, DagNode *node);

/* Call it only while the combiner runs. It is true once in each visit to a node. */
bool dag_take_new_visit(Dag *dag);

/* ---- Nodes ---- */

typedef enum {
    DAG_LEAF = 1 << 0, /* it has no operands, and is neither the entry nor selected */
    DAG_SELECTED = 1 << 1,
    DAG_REGISTER = 1 << 2,
} DagTraits;

DagTraits dag_node_get_traits(DagNode *wrapped);

/* Only a build of LLVM with assertions numbers its nodes, but all have room for that. */
guint dag_node_get_number(DagNode *node);
void dag_node_set_number(DagNode *node, guint number);

guint dag_node_count_operands(DagNode *node);
DagValue dag_node_get_operand(DagNode *node, guint index);

/* It compares their first results. */
bool dag_nodes_have_same_type(DagNode *first, DagNode *second);

/* A chain and glue only put nodes in order. */
bool dag_value_is_data(DagValue value);

bool dag_node_is_unused(DagNode *node);
void dag_node_visit_users(DagNode *node, void (*visit)(DagNode *user));

/* A user outside the DAG, whose one operand follows the node through replacements; or NULL. */
DagNode *dag_node_find_handle(DagNode *node);

/* NULL if the node is of another kind. */
MirBlock *dag_node_get_block(DagNode *node);
LLVMValueRef dag_node_get_global(DagNode *node);

/* A DILocation, or NULL. */
LLVMMetadataRef dag_node_get_location(DagNode *node);

/* Changes whenever the node's text would. */
guint64 dag_node_fingerprint(DagNode *wrapped);

/* As in LLVM's dumps. Details that would be addresses are left out. */
void dag_node_print_operation(Dag *dag, DagNode *node, GString *out);
void dag_node_print_types(DagNode *node, GString *out);
void dag_node_print_details(Dag *dag, DagNode *node, GString *out);

/* While details are printed: the ModuleSlotTracker for accesses to memory. Else NULL. LLVM would
 * number the whole module anew for each. */
extern gpointer dag_slots;

/* ---- From IR, and to machine IR ---- */

MirBlock *dag_lowering_get_block(DagLowering *lowering);

/* The instruction before which the DAG's will go; NULL at the block's end. */
MirInstr *dag_lowering_get_insertion_point(DagLowering *wrapped);

/* These give 0 or NULL for none. They take a SelectionDAGBuilder and an InstrEmitter's map. */
MirRegister dag_lowering_find_register(DagLowering *lowering, LLVMValueRef value);
DagNode *dag_builder_find_node(gconstpointer builder, LLVMValueRef value);
MirRegister dag_emitted_find_register(gconstpointer emitted, DagNode *node);

G_END_DECLS
