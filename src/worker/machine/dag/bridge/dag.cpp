#include "worker/machine/dag/bridge/dag.h"

#include "worker/bridge/hooks/report.h"
#include "worker/bridge/inspect.h"
#include "worker/bridge/text.h"
#include "worker/machine/bridge/handles.h"
#include "worker/machine/dag/bridge/private.h"

#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace llvm {
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(SelectionDAG, Dag *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(SDNode, DagNode *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(FunctionLoweringInfo, DagLowering *)
} // namespace llvm

using namespace llvm;

static_assert(sizeof(DagValue) == sizeof(SDValue));

gpointer dag_slots;

namespace {

struct DagWatcher final : SelectionDAG::DAGUpdateListener {
    const DagListener *listener;

    DagWatcher(SelectionDAG &dag, const DagListener *listener)
        : DAGUpdateListener(dag), listener(listener)
    {
    }
    void NodeInserted(SDNode *node) override
    {
        report(listener->created, wrap(node));
    }
    void NodeUpdated(SDNode *node) override
    {
        report(listener->updated, wrap(node));
    }
    void NodeDeleted(SDNode *node, SDNode *equivalent) override
    {
        report(listener->deleted, wrap(node), wrap(equivalent));
    }
};

DagWatcher *watcher;

guint64 mix_access(guint64 hash, const MachineMemOperand *access)
{
    return hash_mix(hash_mix(hash, guint64(access)), access->getBaseAlign().value());
}

} // namespace

/* ---- The DAG ---- */

void dag_watch(Dag *dag, const DagListener *listener)
{
    delete watcher;
    watcher = dag ? new DagWatcher(*unwrap(dag), listener) : nullptr;
}

DagNode *dag_get_root(Dag *dag)
{
    return wrap(unwrap(dag)->getRoot().getNode());
}

DagNode *dag_next_node(Dag *dag, DagNode *node)
{
    auto next = node ? std::next(unwrap(node)->getIterator()) : unwrap(dag)->allnodes_begin();
    return next == unwrap(dag)->allnodes_end() ? nullptr : wrap(&*next);
}

/* The combiner makes no call between two visits that could be hooked. But for each it constructs a
 * listener, the second above ours. That is stamped by giving it a copy of its own virtual table,
 * which the next construction undoes. */
bool dag_take_new_visit(Dag *dag)
{
    enum { N_BEFORE_METHODS = 2 };
    static const void *copy[N_BEFORE_METHODS + N_LISTENER_METHODS];
    SelectionDAG::DAGUpdateListener *listener = unwrap(dag)->UpdateListeners;

    while (listener->Next && listener->Next->Next != watcher)
        listener = listener->Next;

    const void **&table = *reinterpret_cast<const void ***>(listener);
    if (!listener->Next || table == copy + N_BEFORE_METHODS)
        return false;
    std::copy_n(table - N_BEFORE_METHODS, std::size(copy), copy);
    table = copy + N_BEFORE_METHODS;
    return true;
}

/* ---- Nodes ---- */

DagTraits dag_node_get_traits(DagNode *wrapped)
{
    const SDNode *node = unwrap(wrapped);

    if (node->isMachineOpcode())
        return DAG_SELECTED;
    if (isa<RegisterSDNode>(node))
        return DagTraits(DAG_LEAF | DAG_REGISTER);
    return DagTraits(node->getNumOperands() || node->getOpcode() == ISD::EntryToken ? 0 : DAG_LEAF);
}

guint dag_node_get_number(DagNode *node)
{
    return unwrap(node)->PersistentId;
}

void dag_node_set_number(DagNode *node, guint number)
{
    unwrap(node)->PersistentId = number;
}

guint dag_node_count_operands(DagNode *node)
{
    return unwrap(node)->getNumOperands();
}

DagValue dag_node_get_operand(DagNode *node, guint index)
{
    SDValue operand = unwrap(node)->getOperand(index);
    return {wrap(operand.getNode()), operand.getResNo()};
}

bool dag_nodes_have_same_type(DagNode *first, DagNode *second)
{
    return unwrap(first)->getValueType(0) == unwrap(second)->getValueType(0);
}

bool dag_value_is_data(DagValue value)
{
    EVT type = unwrap(value.node)->getValueType(value.result);

    return type != MVT::Other && type != MVT::Glue;
}

bool dag_node_is_unused(DagNode *node)
{
    return unwrap(node)->use_empty();
}

void dag_node_visit_users(DagNode *node, void (*visit)(DagNode *user))
{
    for (SDUse *use = unwrap(node)->UseList; use; use = use->getNext())
        visit(wrap(use->getUser()));
}

DagNode *dag_node_find_handle(DagNode *node)
{
    for (SDUse *use = unwrap(node)->UseList; use; use = use->getNext()) {
        if (use->getUser()->getOpcode() == ISD::HANDLENODE)
            return wrap(use->getUser());
    }
    return nullptr;
}

MirBlock *dag_node_get_block(DagNode *node)
{
    const auto *block = dyn_cast<BasicBlockSDNode>(unwrap(node));
    return block ? wrap(block->getBasicBlock()) : nullptr;
}

LLVMValueRef dag_node_get_global(DagNode *node)
{
    const auto *address = dyn_cast<GlobalAddressSDNode>(unwrap(node));
    return address ? wrap(address->getGlobal()) : nullptr;
}

LLVMMetadataRef dag_node_get_location(DagNode *node)
{
    return wrap(unwrap(node)->getDebugLoc().get());
}

guint64 dag_node_fingerprint(DagNode *wrapped)
{
    const SDNode *node = unwrap(wrapped);
    guint64 flags = 0;

    memcpy(&flags, &node->Flags, std::min(sizeof flags, sizeof node->Flags));

    guint64 hash = hash_mix(flags << 32 | node->getOpcode(), guint64(node->ValueList));
    for (SDValue operand : node->op_values())
        hash = hash_mix(hash + operand.getResNo(),
                        guint64(operand.getNode()) << 16 | operand->PersistentId);
    if (const auto *selected = dyn_cast<MachineSDNode>(node))
        return selected->NumMemRefs ? mix_access(hash, selected->memoperands()[0]) : hash;
    return isa<MemSDNode>(node) ? mix_access(hash, cast<MemSDNode>(node)->getMemOperand()) : hash;
}

void dag_node_print_operation(Dag *dag, DagNode *node, GString *out)
{
    append(out, unwrap(node)->getOperationName(unwrap(dag)));
}

void dag_node_print_types(DagNode *node, GString *out)
{
    static std::string names[MVT::VALUETYPE_SIZE];

    for (const EVT &type : unwrap(node)->values()) {
        if (&type != unwrap(node)->value_begin())
            g_string_append_c(out, ',');
        if (!type.isSimple() || type.getSimpleVT().SimpleTy >= std::size(names)) {
            append(out, type.getEVTString());
            continue;
        }
        std::string &name = names[type.getSimpleVT().SimpleTy];
        append(out, name.empty() ? name = type.getEVTString() : name);
    }
}

void dag_node_print_details(Dag *dag, DagNode *node, GString *out)
{
    TextStream stream(out);

    if (isa<BasicBlockSDNode, SrcValueSDNode, MDNodeSDNode>(unwrap(node)))
        return;
    dag_slots = &mir_get_slots(unwrap(dag)->getMachineFunction());
    unwrap(node)->print_details(stream, unwrap(dag));
    dag_slots = nullptr;
}

/* ---- From IR, and to machine IR ---- */

MirBlock *dag_lowering_get_block(DagLowering *lowering)
{
    return wrap(unwrap(lowering)->MBB);
}

MirInstr *dag_lowering_get_insertion_point(DagLowering *wrapped)
{
    const FunctionLoweringInfo *lowering = unwrap(wrapped);
    return lowering->InsertPt == lowering->MBB->end() ? nullptr : wrap(&*lowering->InsertPt);
}

MirRegister dag_lowering_find_register(DagLowering *lowering, LLVMValueRef value)
{
    return unwrap(lowering)->ValueMap.lookup(unwrap(value)).id();
}

DagNode *dag_builder_find_node(gconstpointer builder, LLVMValueRef value)
{
    return wrap(static_cast<const BuilderStart *>(builder)->nodes.lookup(unwrap(value)).getNode());
}

MirRegister dag_emitted_find_register(gconstpointer emitted, DagNode *node)
{
    return static_cast<const EmittedValues *>(emitted)->lookup(SDValue(unwrap(node), 0)).id();
}
