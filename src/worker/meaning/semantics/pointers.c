/* Addresses, and access to memory. On a pointer, TAINT_ADDRESS means only that its object might lie
 * elsewhere: the offset within that is certain. */
#include "worker/meaning/semantics/families.h"

static Term as_offset(Term integer)
{
    return integer.taint & TAINT_ADDRESS ? term_tainted(integer, TAINT_CHOICE) : integer;
}

/* Only as many bits as an index has take part in address arithmetic. */
static Term with_low_bits(Term address, Term low)
{
    if (low.width >= address.width)
        return low;
    return term_concat(term_extract(address, low.width, address.width - low.width), low);
}

void compute_pointer_cast(const Row *row, const Type *from, const Lane *const *in, Lane *result)
{
    Term a = in[0]->bits;
    guint width = row->type->scalar->width;

    if (row->op == OP_PTRMASK) {
        Term mask = in[1]->bits;
        result->bits =
            as_offset(with_low_bits(a, term_and(term_resize(a, mask.width, false), mask)));
        result->object = in[0]->object;
    } else if (row->op == OP_INTTOPTR) {
        result->bits = as_offset(term_resize(a, width, false));
        result->object = term_number(OBJECT_WIDTH, ANY_OBJECT);
    } else {
        a = row->op == OP_PTRTOADDR ? term_resize(a, from->index_width, false) : a;
        result->bits = term_resize(a, width, false);
    }
}

/* ---- getelementptr ---- */

typedef struct {
    Flags flags;
    Term wraps;
} Wrapping;

static void note_wrap(Wrapping *wrapping, TermOp op, Term a, Term b)
{
    if (wrapping->flags & FLAG_NUW)
        wrapping->wraps = term_or(wrapping->wraps, integer_overflows(op, false, a, b));
    if (wrapping->flags & FLAG_NSW)
        wrapping->wraps = term_or(wrapping->wraps, integer_overflows(op, true, a, b));
}

static Term scale_index(Wrapping *wrapping, Term index, guint64 size, guint width)
{
    Term fitted = term_resize(as_offset(index), width, true);

    for (guint is_signed = 0; index.width > width && is_signed < 2; is_signed++) {
        if (wrapping->flags & (is_signed ? FLAG_NSW : FLAG_NUW))
            wrapping->wraps = term_or(wrapping->wraps,
                                      term_ne(term_resize(fitted, index.width, is_signed), index));
    }
    if (size == 1)
        return fitted;
    note_wrap(wrapping, TERM_MUL, fitted, term_number(width, size));
    return term_binary(TERM_MUL, fitted, term_number(width, size));
}

static Term advance_address(Wrapping *wrapping, Term address, Term offset)
{
    Term next = term_add(address, offset);

    if (wrapping->flags & (FLAG_NUW | FLAG_NSW)) {
        Term carries = term_ult(as_if_fixed(next), as_if_fixed(address));
        if (wrapping->flags & FLAG_NUW)
            wrapping->wraps = term_or(wrapping->wraps, carries);
        if (wrapping->flags & FLAG_NSW)
            wrapping->wraps = term_or(wrapping->wraps, term_xor(carries, term_is_negative(offset)));
    }
    return next;
}

static const Lane *lane_at(const Row *row, const Lane *const *operands, guint index, guint lane)
{
    return &operands[index][operand_type(row, index)->n_lanes > 1 ? lane : 0];
}

static Lane compute_gep_lane(Machine *machine, const Row *row, const Lane *const *operands,
                             guint lane)
{
    const Lane *base = lane_at(row, operands, 0, lane);
    const Type *type = row->inner_type;
    guint width = row->type->scalar->index_width;
    bool is_checked = row->flags & FLAG_INBOUNDS;
    Lane result = *base;
    Wrapping wrapping = {row->flags, TERM_FALSE};
    Term address = term_resize(base->bits, width, false);
    Term total = term_number(width, 0);
    Term moves = TERM_FALSE;
    Term stays_within = is_checked ? machine->is_in_bounds(machine, base, base->bits) : TERM_TRUE;

    for (guint i = 1; i < row->n_operands; i++) {
        const Lane *index = lane_at(row, operands, i, lane);
        Term offset;
        result.poison = term_or(result.poison, index->poison);
        if (i > 1 && type->kind == TYPE_STRUCT) {
            guint64 bytes = 0;
            type = type_member(type, row_member_index(row->operands[i]->row), &bytes, NULL);
            offset = term_number(width, bytes);
        } else {
            guint64 stride = type->size;
            type = i > 1 ? type_member(type, 1, &stride, NULL) : type;
            offset = scale_index(&wrapping, index->bits, stride, width);
        }
        if (is_checked)
            moves = term_or(moves, term_not(term_is(index->bits, 0)));
        if (width <= 64 && term_is_never(offset))
            continue;
        if (i > 1)
            note_wrap(&wrapping, TERM_ADD, total, offset);
        total = term_add(offset, total);
        address = advance_address(&wrapping, address, offset);
        result.bits = with_low_bits(base->bits, address);
        if (is_checked)
            stays_within =
                term_and(stays_within, machine->is_in_bounds(machine, base, result.bits));
    }
    poison_if(machine, &result, term_and(moves, term_not(stays_within)),
              N_("The address is outside the object, and the instruction has inbounds."));
    poison_if(machine, &result, wrapping.wraps,
              N_("The address wraps, which the instruction's flags forbid."));
    return result;
}

void compute_gep(Machine *machine, const Row *row, const Lane *const *operands, Lane *result)
{
    for (guint i = 0; i < row->type->n_lanes; i++)
        result[i] = compute_gep_lane(machine, row, operands, i);
}

/* ---- Loads and stores ---- */

static void check_pointer(Machine *machine, const Lane *pointer, guint64 alignment)
{
    meaning_require_defined(machine, pointer, 1, N_("The address is poison or undef."));
    undefined_if(machine, pointer_is_misaligned(pointer, alignment),
                 N_("The address is less aligned than the instruction says."));
}

static void compute_atomicrmw(Machine *machine, const Row *row, const Lane *const *operands,
                              Lane *result)
{
    static const Op ops[] = {
        [LLVMAtomicRMWBinOpAdd] = OP_ADD,   [LLVMAtomicRMWBinOpSub] = OP_SUB,
        [LLVMAtomicRMWBinOpAnd] = OP_AND,   [LLVMAtomicRMWBinOpNand] = OP_AND,
        [LLVMAtomicRMWBinOpOr] = OP_OR,     [LLVMAtomicRMWBinOpXor] = OP_XOR,
        [LLVMAtomicRMWBinOpMax] = OP_SMAX,  [LLVMAtomicRMWBinOpMin] = OP_SMIN,
        [LLVMAtomicRMWBinOpUMax] = OP_UMAX, [LLVMAtomicRMWBinOpUMin] = OP_UMIN,
        [LLVMAtomicRMWBinOpFAdd] = OP_FADD, [LLVMAtomicRMWBinOpFSub] = OP_FSUB,
    };
    Lane updated = *operands[1];

    machine->load(machine, operands[0], row->type, result);
    if (row->predicate >= G_N_ELEMENTS(ops) || row->type->n_lanes > 1) {
        machine->unsupported(machine, N_("this kind of atomicrmw"));
        return;
    }
    if (row->predicate != LLVMAtomicRMWBinOpXchg) {
        Row update = {ops[row->predicate], .type = row->type, .n_operands = 2};
        const Lane *in[] = {result, operands[1], operands[1]};
        updated.poison = term_or(updated.poison, result->poison);
        if (row->type->kind == TYPE_FLOAT)
            compute_float(machine, &update, row->type, in, &updated);
        else
            compute_integer(machine, &update, in, &updated);
    }
    if (row->predicate == LLVMAtomicRMWBinOpNand)
        updated.bits = term_not(updated.bits);
    machine->store(machine, operands[0], row->type, &updated);
}

static void compute_cmpxchg(Machine *machine, const Row *row, const Lane *const *operands,
                            Lane *result)
{
    machine->load(machine, operands[0], operand_type(row, 1), result);
    result[1] = (Lane){term_eq(result->bits, operands[1]->bits),
                       term_or(result->poison, operands[1]->poison)};
    /* LangRef leaves this open, and atomic-expand relies on it being harmless. */
    if (result[1].bits.taint || !term_is_never(result[1].poison))
        machine->unsupported(machine, N_("a cmpxchg that compares poison or undef"));

    Lane updated = lane_ite(result[1].bits, operands[2], result);
    machine->store(machine, operands[0], operand_type(row, 1), &updated);
}

/* Before LLVM 22, the alignment is an operand that follows the pointer. */
static void compute_masked(Machine *machine, const Row *row, const Lane *const *operands,
                           Lane *result)
{
    bool stores = row->op == OP_MASKED_STORE || row->op == OP_MASKED_SCATTER;
    const Type *type = stores ? operand_type(row, 0) : row->type;
    const Lane *pointers = operands[stores];
    const Lane *mask = operands[row->n_operands - 2 + stores];
    const Promises *promises = row->argument_promises ? row->argument_promises[stores] : NULL;
    guint64 alignment = row->n_operands == 4 ? operands[stores + 1]->bits.bits
                        : promises           ? promises->alignment
                                             : 1;

    for (guint i = 0; i < type->n_lanes; i++) {
        if (!stores)
            result[i] = operands[row->n_operands - 1][i];
        if (mask[i].bits.is_symbolic || mask[i].bits.taint || !term_is_never(mask[i].poison) ||
            type->scalar->width % 8) {
            machine->unsupported(machine, N_("a masked access with a mask that is not known"));
            continue;
        }
        if (!mask[i].bits.bits)
            continue;

        Lane pointer = pointers[row->op >= OP_MASKED_GATHER ? i : 0];
        check_pointer(machine, &pointer, alignment);
        if (row->op < OP_MASKED_GATHER)
            pointer.bits = term_add(pointer.bits,
                                    term_number(pointer.bits.width, type->lanes[i].bit_offset / 8));
        if (stores)
            machine->store(machine, &pointer, type->scalar, &operands[0][i]);
        else
            machine->load(machine, &pointer, type->scalar, &result[i]);
    }
}

static void compute_load_relative(Machine *machine, const Lane *const *operands, Lane *result)
{
    Lane entry = *operands[0];
    guint width = entry.bits.width;

    entry.bits = term_add(entry.bits, term_resize(operands[1]->bits, width, true));
    entry.poison = term_or(entry.poison, operands[1]->poison);
    check_pointer(machine, &entry, 1);
    machine->load(machine, &entry, type_integer(32), result);
    result->bits = term_add(operands[0]->bits, term_resize(result->bits, width, true));
    result->object = term_number(OBJECT_WIDTH, ANY_OBJECT);
}

void compute_access(Machine *machine, const Row *row, const Lane *const *operands, Lane *result)
{
    if (row->op <= OP_CMPXCHG)
        check_pointer(machine, operands[row->op == OP_STORE], row->alignment);
    if (row->op == OP_LOAD)
        machine->load(machine, operands[0], row->type, result);
    else if (row->op == OP_STORE)
        machine->store(machine, operands[1], operand_type(row, 0), operands[0]);
    else if (row->op == OP_ATOMICRMW)
        compute_atomicrmw(machine, row, operands, result);
    else if (row->op == OP_CMPXCHG)
        compute_cmpxchg(machine, row, operands, result);
    else if (row->op == OP_LOAD_RELATIVE)
        compute_load_relative(machine, operands, result);
    else if (row->op != OP_FENCE)
        compute_masked(machine, row, operands, result);
}
