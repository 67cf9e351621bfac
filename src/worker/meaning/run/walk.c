#include "worker/meaning/run/walk.h"

static bool has_poison(const Lane *value, const Type *type)
{
    for (guint i = 0; i < type->n_lanes; i++) {
        if (value[i].poison.bits)
            return true;
    }
    return false;
}

static int find_poison_origin(Frame *frame, Node *const *operands, guint n_operands)
{
    for (guint i = 0; i < n_operands; i++) {
        const Node *operand = operands[i];
        if (operand->row->op < OP_NUMBER && !operand->is_constant && operand->is_present &&
            operand->parent->parent == frame->function &&
            has_poison(&frame->lanes[operand->slot], operand->row->type))
            return frame->origins[operand->slot];
    }
    return -1;
}

int walk_log(Frame *frame, WalkEntry entry, const Lane *value, Node *const *operands,
             guint n_operands)
{
    Runner *runner = frame->runner;
    GArray *walk = runner->run.walk;
    const Type *type = entry.node->row->type;
    bool has_value = type->n_lanes && !runner->is_over && !runner->is_throwing;
    bool is_poison = has_value && has_poison(value, type);
    bool is_harmed = runner->is_over && runner->run.outcome == OUTCOME_UNDEFINED;

    runner->run.walk_is_cut = walk->len >= frame->most_walked;
    if (runner->run.walk_is_cut)
        return -1;
    entry.value = has_value ? world_copy(runner->world, value, type->n_lanes) : NULL;
    entry.poison_origin = is_poison || is_harmed || entry.node->row->op == OP_RET
                              ? find_poison_origin(frame, operands, n_operands)
                              : -1;
    if (is_poison && entry.poison_origin < 0) {
        entry.poison_origin = (int)walk->len;
        entry.poison_cause = runner->poison_cause ?: N_("It is given poison.");
    }
    g_array_append_val(walk, entry);
    return entry.poison_origin;
}
