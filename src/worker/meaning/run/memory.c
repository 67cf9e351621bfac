#include "worker/meaning/run/memory.h"

#include <glib/gi18n.h>

/* A local object's id holds its place and, above that, how often the place has been used. */
enum {
    MOST_BYTES = 32 << 20,
    PLACE_BITS = 19,
    PLACE_MASK = (1 << PLACE_BITS) - 1,
    GAP = 16,
    BYTES_PER_WORK = 32,
};

Memory *memory_new(World *world, Machine *machine)
{
    Memory *memory = g_new(Memory, 1);

    *memory = (Memory){
        world,
        machine,
        g_ptr_array_new(),
        g_ptr_array_new(),
        g_ptr_array_new(),
        g_ptr_array_new(),
        {[OBJECT_STACK] = 0x40000000, [OBJECT_HEAP] = 0x50000000},
    };
    return memory;
}

static void object_free(Object *object)
{
    if (!object)
        return;
    object_free(object->former);
    g_free(object->cells);
    g_free(object);
}

static void free_objects(GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++)
        object_free(objects->pdata[i]);
    g_ptr_array_unref(objects);
}

void memory_free(Memory *memory)
{
    free_objects(memory->regions);
    free_objects(memory->locals);
    g_ptr_array_unref(memory->spare);
    g_ptr_array_unref(memory->stack);
    g_free(memory);
}

/* ---- Objects ---- */

Lane memory_allocate(Memory *memory, ObjectKind kind, const Type *pointer_type, guint64 size,
                     guint64 alignment)
{
    /* It is no better aligned than it must be, so that a claim of more shows. */
    guint64 base = ((memory->next_address[kind] + GAP) / (2 * alignment) * 2 + 3) * alignment;

    if (size > MOST_BYTES || memory->locals->len > PLACE_MASK ||
        base + size > low_bits(pointer_type->width)) {
        memory->is_full = true;
        return (Lane){term_number(pointer_type->width, 0), TERM_TRUE, {OBJECT_WIDTH}};
    }

    Object *object = NULL;
    guint32 id = memory->locals->len;
    if (memory->spare->len) {
        object = g_ptr_array_steal_index_fast(memory->spare, memory->spare->len - 1);
        id = object->id + (1 << PLACE_BITS);
    } else {
        g_ptr_array_add(memory->locals, object = g_new(Object, 1));
    }
    *object =
        (Object){id | LOCAL_OBJECT, kind, .base = base, .size = size, .born = ++memory->clock};
    memory->next_address[kind] = base + size;
    if (kind == OBJECT_STACK)
        g_ptr_array_add(memory->stack, object);
    return (Lane){term_tainted(term_number(pointer_type->width, base), TAINT_ADDRESS), TERM_FALSE,
                  term_number(OBJECT_WIDTH, object->id)};
}

void memory_release(Memory *memory, Object *object)
{
    memory->n_bytes -= object->cells ? object->size : 0;
    g_clear_pointer(&object->cells, g_free);
    object->is_freed = true;
    if (object->id < G_MAXUINT32 - PLACE_MASK)
        g_ptr_array_add(memory->spare, object);
}

void memory_unwind_stack(Memory *memory, guint depth)
{
    while (memory->stack->len > depth) {
        Object *object = g_ptr_array_steal_index_fast(memory->stack, memory->stack->len - 1);
        memory->next_address[OBJECT_STACK] = object->base - GAP;
        memory_release(memory, object);
    }
}

void memory_set_asleep(Object *object, bool is_asleep)
{
    object->is_asleep = is_asleep;
    if (object->cells)
        memset(object->cells, 0, object->size * sizeof(Cell));
}

static void overwrite_if_shared(Memory *memory, Object *object)
{
    const Region *region = world_region(memory->world, object->id);
    const Row *row = region->node ? region->node->row : NULL;

    if (row ? row->op != OP_VARIABLE || row->flags & (FLAG_CONSTANT | FLAG_LOCAL)
            : region->is_exclusive)
        return;
    if (object->is_exclusive)
        memory->doubt = "noalias";
    object->former = g_memdup2(object, sizeof *object);
    object->initializer = NULL;
    object->cells = NULL;
    object->first_written = object->end_written = 0;
}

void memory_overwrite_shared(Memory *memory)
{
    memory->is_overwritten = true;
    for (guint i = 0; i < memory->regions->len; i++) {
        if (memory->regions->pdata[i])
            overwrite_if_shared(memory, memory->regions->pdata[i]);
    }
}

Object *memory_region(Memory *memory, guint32 id)
{
    guint place = id - FIRST_REGION;

    if (place < memory->regions->len && memory->regions->pdata[place])
        return memory->regions->pdata[place];

    const Region *region = world_region(memory->world, id);
    if (!region)
        return NULL;
    Object *object = g_new(Object, 1);
    *object = (Object){id, OBJECT_REGION, .base = region->base, .size = region->size};
    if (region->node) {
        const Row *row = region->node->row;
        object->is_constant = row->flags & FLAG_CONSTANT;
        if (row->op == OP_VARIABLE && row->n_operands &&
            (memory->world->starts_program || row->flags & (FLAG_CONSTANT | FLAG_LOCAL)))
            object->initializer = row->operands[0];
    }
    if (memory->is_overwritten)
        overwrite_if_shared(memory, object);
    if (place >= memory->regions->len)
        g_ptr_array_set_size(memory->regions, (int)place + 1);
    return memory->regions->pdata[place] = object;
}

static Object *find_by_address(Memory *memory, guint64 address)
{
    memory->work += (memory->locals->len + memory->world->regions->len) / BYTES_PER_WORK;
    for (guint i = 0; i < memory->world->regions->len; i++) {
        const Region *region = memory->world->regions->pdata[i];
        if (address - region->base <= region->size)
            return memory_region(memory, FIRST_REGION + i);
    }
    for (guint i = 0; i < memory->locals->len; i++) {
        Object *object = memory->locals->pdata[i];
        if (!object->is_freed && address - object->base <= object->size)
            return object;
    }
    return NULL;
}

Object *memory_find(Memory *memory, const Lane *pointer)
{
    static Object forgotten = {.kind = OBJECT_HEAP, .is_freed = true, .size = G_MAXUINT64};
    guint32 id = pointer->object.bits;

    if (id == ANY_OBJECT)
        return find_by_address(memory, pointer->bits.bits);
    if (!(id & LOCAL_OBJECT))
        return memory_region(memory, id);

    guint place = id & PLACE_MASK;
    Object *object = place < memory->locals->len ? memory->locals->pdata[place] : NULL;
    return object && object->id == id ? object : &forgotten;
}

static bool holds(const Object *object, guint64 address, guint64 size)
{
    return size <= object->size && address - object->base <= object->size - size;
}

/* What a pointer's place within its object depends on. */
static guint offset_taint(const Lane *pointer)
{
    return (pointer->bits.taint | pointer->object.taint) & ~(TAINT_ADDRESS | TAINT_WHOLLY_UNDEF);
}

Term memory_is_in_bounds(Memory *memory, const Lane *pointer, Term address)
{
    const Object *object = memory_find(memory, pointer);
    bool is_within =
        object ? holds(object, address.bits, 0) : !address.bits || memory->machine->null_is_valid;

    return (Term){1, offset_taint(&(Lane){address, .object = pointer->object}), .bits = is_within};
}

Term memory_is_dereferenceable(Memory *memory, const Lane *pointer, guint64 size)
{
    const Object *object = memory_find(memory, pointer);

    return (Term){1, offset_taint(pointer),
                  .bits = object && !object->is_freed && holds(object, pointer->bits.bits, size)};
}

/* A null pointer, or one that points into an object which has its addresses to itself. */
static bool is_distinct(const Memory *memory, const Object *object, const Lane *pointer)
{
    if (!object)
        return !pointer->bits.bits;
    return !object->is_freed && !object->is_asleep && holds(object, pointer->bits.bits, 1) &&
           !(object->is_constant && pointer->bits.taint);
}

guint memory_taint_of_comparison(Memory *memory, const Lane *a, const Lane *b, bool is_equality)
{
    guint taint = (a->bits.taint | b->bits.taint) & ~TAINT_WHOLLY_UNDEF;

    if (!(taint & TAINT_ADDRESS))
        return taint;

    const Object *first = memory_find(memory, a);
    const Object *second = memory_find(memory, b);
    bool is_certain =
        first == second
            ? first &&
                  (is_equality || (holds(first, a->bits.bits, 0) && holds(first, b->bits.bits, 0)))
            : is_equality && (!a->bits.bits || !b->bits.bits ||
                              (is_distinct(memory, first, a) && is_distinct(memory, second, b)));
    return is_certain ? taint & ~TAINT_ADDRESS : taint;
}

/* ---- Cells ---- */

static bool make_cells(Memory *memory, Object *object)
{
    if (object->cells)
        return true;
    if (object->size > MOST_BYTES - memory->n_bytes) {
        memory->is_full = true;
        return false;
    }
    memory->n_bytes += object->size;
    memory->work += object->kind == OBJECT_REGION ? 0 : object->size / BYTES_PER_WORK;
    object->cells = g_new0(Cell, object->size + 1);
    return true;
}

/* A vector whose elements are not whole bytes lies in memory as one integer. */
static const Type *packed_type(const Type *type)
{
    if (type->kind != TYPE_VECTOR || type->scalar->width % 8 == 0)
        return NULL;
    return type_integer(type->n_lanes * type->scalar->width);
}

static void write_value(Cell *cells, const Type *type, const Lane *value, guint state,
                        bool only_unknown)
{
    if (packed_type(type)) {
        Lane packed;
        meaning_reshape(value, type->n_lanes, &packed, 1);
        cells_write(cells, &packed, state, only_unknown);
    } else if (type->kind < TYPE_VECTOR) {
        cells_write(cells, value, state, only_unknown);
    } else {
        for (guint64 i = 0, offset = 0; i < type->n_members; i++) {
            const Type *member = type_member(type, i, &offset, NULL);
            write_value(cells + offset, member, value, state, only_unknown);
            value += member->n_lanes;
        }
    }
}

/* Fills in the smallest part of a constant that holds the byte. Padding is zero. */
static void fill_from_constant(Memory *memory, Cell *cells, const Node *constant, guint64 byte)
{
    const Row *row = constant->row;
    const Type *type = row->type;
    guint64 offset = 0;

    if (byte >= type->store_size || row->op == OP_ZERO)
        return;
    if (row->op == OP_UNDEF || row->op == OP_POISON) {
        cells[byte].state =
            CELL_KNOWN | (row->op == OP_UNDEF ? TAINT_UNDEF | TAINT_WHOLLY_UNDEF : CELL_POISON);
    } else if (row->op == OP_DATA) {
        const Type *element = type_member(type, 0, NULL, NULL);
        guint64 index = byte / element->store_size;
        Lane lane = lane_of(meaning_data_element(row, index, element->width));
        cells_write(cells + index * element->store_size, &lane, 0, true);
    } else if (row->op == OP_AGGREGATE && type->kind != TYPE_VECTOR) {
        guint64 index =
            type->kind == TYPE_ARRAY ? byte / (type->size / type->n_members) : type->n_members - 1;
        while (type_member(type, index, &offset, NULL) && offset > byte)
            index--;
        fill_from_constant(memory, cells + offset, row->operands[index], byte - offset);
    } else {
        g_autofree Lane *value = g_new(Lane, type->n_lanes);
        meaning_constant(memory->machine, constant, value);
        if (!type->unsupported)
            write_value(cells, type, value, 0, true);
    }
}

void memory_fill(Memory *memory, Object *object, guint64 offset, const Type *scalar)
{
    if (!make_cells(memory, object))
        return;
    for (guint64 i = offset; i < offset + scalar->store_size; i++) {
        Cell *cell = &object->cells[i];
        if (cell->state & CELL_KNOWN)
            continue;
        if (object->initializer) {
            if (object->initializer->row->type->size == object->size)
                fill_from_constant(memory, object->cells, object->initializer, i);
            else
                memory->machine->unsupported(memory->machine, N_("a variable that changes size"));
        } else if (object->kind == OBJECT_REGION) {
            *cell = world_read(memory->world, object->id, object->former, offset, scalar)[i];
        } else if (object->is_asleep) {
            cell->state = CELL_POISON;
        } else if (!object->is_zeroed) {
            cell->value = memory->machine->choose(memory->machine, CHOICE_UNDEF, 8).bits;
            cell->state = TAINT_UNDEF | TAINT_WHOLLY_UNDEF;
        }
        cell->state |= CELL_KNOWN;
    }
}

/* ---- Access ---- */

static const char *find_harm(const Object *object, guint64 address, guint64 size, Access access)
{
    if (!object)
        return address ? N_("The pointer points to no object.") : N_("The pointer is null.");
    if (object->is_freed)
        return N_("The object has been freed, or its function has returned.");
    if (!holds(object, address, size))
        return N_("The access is outside the object's bounds.");
    if (access & ACCESS_WRITE && object->is_asleep)
        return N_("The object is outside its lifetime.");
    return access & ACCESS_WRITE && object->is_constant ? N_("The object is constant.") : NULL;
}

/* These attributes and tags are not enforced, since that would take each pointer's whole history.
 */
static void check_claims(Memory *memory, const Object *object, Cell *cells, guint64 size,
                         Access access)
{
    const Fences *fences = &memory->fences;

    if (object->is_constant)
        return;
    if (object->forbidden & access ||
        object->born < (access & ACCESS_WRITE ? fences->writing : fences->reading) ||
        MAX(object->born, object->passed) < fences->unless_passed)
        memory->doubt = "memory";
    for (Cell *cell = cells; memory->alias_tag && cell < cells + size; cell++) {
        if (cell->alias_tag && cell->alias_tag != memory->alias_tag &&
            (access & ACCESS_WRITE || cell->state & CELL_WRITTEN))
            memory->doubt = "!tbaa";
        cell->alias_tag = memory->alias_tag;
    }
}

static Object *reach(Memory *memory, const Lane *pointer, guint64 size, Access access)
{
    Machine *machine = memory->machine;
    Object *object = memory_find(memory, pointer);
    const char *harm = find_harm(object, pointer->bits.bits, size, access);
    Term is_harmful = {1, offset_taint(pointer), .bits = harm != NULL};

    if (!object && (machine->null_is_valid || pointer->bits.width < 32))
        machine->unsupported(machine, N_("memory at a fixed address"));
    else if (!term_is_never(is_harmful))
        machine->undefined_if(machine, is_harmful, harm);
    if (harm || !make_cells(memory, object))
        return NULL;

    guint64 offset = pointer->bits.bits - object->base;
    if (access & ACCESS_WRITE) {
        object->first_written = object->end_written ? MIN(object->first_written, offset) : offset;
        object->end_written = MAX(object->end_written, offset + size);
    }
    memory->work += size / BYTES_PER_WORK;
    return object;
}

Cell *memory_access(Memory *memory, const Lane *pointer, guint64 size, Access access)
{
    Object *object = reach(memory, pointer, size, access);
    guint64 offset = object ? pointer->bits.bits - object->base : 0;

    if (!object)
        return NULL;
    for (guint64 i = offset; access & ACCESS_READ && i < offset + size; i++) {
        if (!(object->cells[i].state & CELL_KNOWN))
            memory_fill(memory, object, i, type_integer(8));
    }
    check_claims(memory, object, object->cells + offset, size, access);
    return object->cells + offset;
}

static void read_value(Memory *memory, Object *object, guint64 offset, const Type *type,
                       Lane *result)
{
    if (type->kind < TYPE_VECTOR) {
        memory_fill(memory, object, offset, type);
        *result = cells_read(object->cells + offset, type);
    } else if (packed_type(type)) {
        Lane packed;
        read_value(memory, object, offset, packed_type(type), &packed);
        meaning_reshape(&packed, 1, result, type->n_lanes);
    } else {
        for (guint64 i = 0, within = 0; i < type->n_members; i++) {
            const Type *member = type_member(type, i, &within, NULL);
            read_value(memory, object, offset + within, member, result);
            result += member->n_lanes;
        }
    }
}

void memory_load(Memory *memory, const Lane *pointer, const Type *type, Lane *result)
{
    Object *object = reach(memory, pointer, type->store_size, ACCESS_READ);

    if (!object) {
        meaning_fill(type, TERM_TRUE, result);
        return;
    }
    guint64 offset = pointer->bits.bits - object->base;
    read_value(memory, object, offset, type, result);
    check_claims(memory, object, object->cells + offset, type->store_size, ACCESS_READ);
}

void memory_store(Memory *memory, const Lane *pointer, const Type *type, const Lane *value)
{
    Cell *cells = memory_access(memory, pointer, type->store_size, ACCESS_WRITE);

    if (!cells)
        return;
    for (guint64 i = 0; type->kind > TYPE_VECTOR && i < type->store_size; i++) /* for padding */
        cells[i] = (Cell){0, CELL_KNOWN | CELL_WRITTEN | TAINT_UNDEF | TAINT_WHOLLY_UNDEF};
    write_value(cells, type, value, CELL_WRITTEN, false);
}

void memory_copy(Memory *memory, const Lane *to, const Lane *from, guint64 size, bool may_overlap)
{
    const Cell *source = size ? memory_access(memory, from, size, ACCESS_READ) : NULL;
    Cell *target = source ? memory_access(memory, to, size, ACCESS_WRITE) : NULL;
    guint64 distance = MAX(to->bits.bits, from->bits.bits) - MIN(to->bits.bits, from->bits.bits);

    if (!target)
        return;
    if (!may_overlap && distance && distance < size)
        memory->machine->undefined_if(memory->machine, TERM_TRUE,
                                      N_("The source and the destination overlap."));
    memmove(target, source, size * sizeof *source);
    for (guint64 i = 0; i < size; i++) {
        /* LLVM copies bytes as one integer, which spreads poison, and takes that for right. */
        if (target[i].state & CELL_POISON)
            memory->doubt = "memcpy";
        target[i].state |= CELL_WRITTEN;
        target[i].alias_tag = memory->alias_tag;
    }
}

void memory_set(Memory *memory, const Lane *to, const Lane *byte, guint64 size)
{
    Cell *cells = size ? memory_access(memory, to, size, ACCESS_WRITE) : NULL;

    if (cells)
        cells_write(cells, byte, CELL_WRITTEN, false);
    for (guint64 i = 1; cells && i < size; i++)
        cells[i] = *cells;
}
