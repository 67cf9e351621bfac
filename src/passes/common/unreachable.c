#include "passes/common/unreachable.h"

#include "passes/common/flow.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"

/* Looks all through each block: a <before-fix> may have stranded a PHI further down. */
static void forget_unreachable_inputs(LLVMValueRef function, const Flow *flow)
{
    g_autoptr(GPtrArray) instructions = values_in_flow_order(function);

    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef phi = LLVMIsAPHINode(instructions->pdata[i]);
        for (guint input = phi ? LLVMCountIncoming(phi) : 0; input-- > 0;)
            if (!flow_reaches(flow, LLVMGetIncomingBlock(phi, input)))
                ir_phi_remove_input(phi, input);
    }
}

void delete_unreachable_blocks(LLVMValueRef function, const char *why)
{
    g_autoptr(Flow) flow = flow_new(function);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();

    for (guint node = 0; node < flow->n_blocks; node++) {
        if (!flow_reaches(flow, flow->blocks[node])) {
            g_ptr_array_add(blocks, flow->blocks[node]);
            g_ptr_array_add(labels, LLVMBasicBlockAsValue(flow->blocks[node]));
        }
    }
    if (blocks->len == 0)
        return;

    const char *names = say_all(labels);
    forget_unreachable_inputs(function, flow);
    ir_delete_blocks((LLVMBasicBlockRef *)blocks->pdata, blocks->len);
    narrate(&(Narration){
        .rule = "delete-unreachable",
        .summary = N_("Delete unreachable {0}"),
        .why = why,
        .words = {names},
        .function = function,
    });
}
