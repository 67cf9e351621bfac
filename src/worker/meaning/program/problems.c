/* Halfway through a pass, or after a faulty one, a row may be anything. This refuses those that
 * the semantics could not take. */
#include "worker/meaning/program/program.h"

#include <glib/gi18n.h>

static const Type *operand_type(const Row *row, guint index)
{
    return row->operands[index]->row->type;
}

static bool has_operands_of(const Row *row, guint first, guint end, const Type *type)
{
    for (guint i = first; i < end; i++) {
        if (i >= row->n_operands || operand_type(row, i) != type)
            return false;
    }
    return true;
}

static bool fits_signature(const Row *row)
{
    guint n_parameters = LLVMCountParamTypes(row->signature);
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, n_parameters);

    LLVMGetParamTypes(row->signature, types);
    for (guint i = 0; i < n_parameters; i++) {
        if (i >= row->n_operands || operand_type(row, i)->llvm != types[i])
            return false;
    }
    return row->type->llvm == LLVMGetReturnType(row->signature);
}

static bool fits_member(const Row *row, const Type *member)
{
    const Type *type = operand_type(row, 0);

    for (guint i = 0; i < row->n_indices; i++) {
        if ((guint)row->indices[i] >= type->n_members)
            return false;
        type = type_member(type, row->indices[i], NULL, NULL);
    }
    return type == member;
}

static bool fits_indices(const Row *row)
{
    const Type *type = row->inner_type;

    for (guint i = 1; i < row->n_operands; i++) {
        const Row *index = row->operands[i]->row;
        if (index->type->scalar->kind != TYPE_INTEGER ||
            (index->type->n_lanes != 1 && index->type->n_lanes != row->type->n_lanes))
            return false;
        if (i == 1)
            continue;
        guint64 member = type->kind == TYPE_STRUCT ? row_member_index(index) : 0;
        if (type->kind < TYPE_VECTOR || type->kind == TYPE_OTHER ||
            (type->kind == TYPE_STRUCT && member >= type->n_members))
            return false;
        type = type_member(type, member, NULL, NULL);
    }
    return true;
}

guint64 row_member_index(const Row *index)
{
    guint32 first = 0;

    if (index->op == OP_DATA && index->type->scalar->width == 32)
        return *(guint32 *)memcpy(&first, index->bytes, sizeof first);
    return index->op == OP_ZERO ? 0 : index->op == OP_NUMBER ? index->number.bits : G_MAXUINT64;
}

static bool is_well_typed(const Row *row, const Row *function)
{
    const Type *type = row->type;
    const Type *first = row->n_operands ? operand_type(row, 0) : type;
    bool has_same_lanes = first->n_lanes == type->n_lanes;

    if (row->signature)
        return fits_signature(row);
    switch (row->op) {
    case OP_ADD ... OP_XOR:
    case OP_FADD ... OP_FNEG:
    case OP_FREEZE:
    case OP_PHI:
        return has_operands_of(row, 0, row->n_operands, type);
    case OP_ICMP:
    case OP_FCMP:
        return has_same_lanes && has_operands_of(row, 1, 2, first);
    case OP_TRUNC ... OP_SEXT:
    case OP_FPTRUNC ... OP_SITOFP:
    case OP_PTRTOINT ... OP_INTTOPTR:
        return has_same_lanes;
    case OP_SELECT:
        return first->scalar->width == 1 && (has_same_lanes || first->n_lanes == 1) &&
               has_operands_of(row, 1, 3, type);
    case OP_BITCAST:
        return first->n_lanes * first->scalar->width == type->n_lanes * type->scalar->width;
    case OP_EXTRACTELEMENT:
        return first->scalar == type;
    case OP_INSERTELEMENT:
        return first == type && operand_type(row, 1) == type->scalar;
    case OP_SHUFFLEVECTOR:
        return first->scalar == type->scalar && has_operands_of(row, 1, 2, first) &&
               row->n_indices == type->n_lanes;
    case OP_EXTRACTVALUE:
        return fits_member(row, type);
    case OP_INSERTVALUE:
        return first == type && fits_member(row, operand_type(row, 1));
    case OP_GEP:
        return first->scalar == type->scalar && (has_same_lanes || first->n_lanes == 1) &&
               fits_indices(row);
    case OP_LOAD:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
    case OP_INDIRECTBR:
        return first->kind == TYPE_POINTER;
    case OP_STORE:
        return operand_type(row, 1)->kind == TYPE_POINTER;
    case OP_RET:
        return first == function->inner_type;
    case OP_BR:
        return !row->n_operands || first->width == 1;
    case OP_SWITCH:
        return has_operands_of(row, 0, row->n_operands, first);
    default:
        return true;
    }
}

static bool is_at_hand(const Node *node, const Node *function)
{
    const Node *holder = node->parent;

    if (!node->is_present || node->is_constant || node->row->op >= OP_FUNCTION)
        return node->is_present;
    if (node->row->op == OP_ARGUMENT)
        return holder == function && node->row->predicate < function->row->n_operands &&
               function->row->operands[node->row->predicate] == node;
    return holder->parent == function;
}

const char *program_find_problem(const Node *instruction)
{
    const Row *row = instruction->row;
    const Node *function = instruction->is_present ? instruction->parent->parent : NULL;

    if (row->unsupported)
        return row->unsupported;
    if (!function)
        return N_("a use of a value that is not in the function");
    for (guint i = 0; i < row->n_operands; i++) {
        if (row->operands[i]->parent == &program_globals && row->operands[i]->row->op == OP_UNKNOWN)
            return row->operands[i]->row->unsupported;
        if (!is_at_hand(row->operands[i], function))
            return N_("a use of a value that is not in the function");
        if (operand_type(row, i)->unsupported)
            return operand_type(row, i)->unsupported;
    }
    for (guint i = 0; row->op != OP_PHI && i < row->n_blocks; i++) {
        if (row->blocks[i]->parent != function)
            return N_("a branch to a block that is not in the function");
    }
    if (row->inner_type && !row->inner_type->is_sized)
        return N_("a type with no fixed size");
    return is_well_typed(row, function->row) ? NULL : N_("an operand of the wrong type");
}
