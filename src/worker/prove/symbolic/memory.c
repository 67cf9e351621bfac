#include "worker/prove/symbolic/memory.h"

#include "worker/prove/symbolic/solver.h"

static Term object_number(guint number)
{
    return term_number(OBJECT_WIDTH, number);
}

Extent object_extent(const Lane *pointer, bool null_is_valid)
{
    guint width = pointer->bits.width;
    Term zero = term_number(width, 0);
    Term is_none = term_is(pointer->object, NO_OBJECT);
    Term base = solver_function(NAME_BASE, width, pointer->object);
    Term size = term_resize(solver_function(NAME_SIZE, width - 1, pointer->object), width, false);
    Term does_not_wrap = term_not(term_ult(term_add(base, size), base));

    if (null_is_valid)
        return (Extent){base, size, does_not_wrap};
    return (Extent){term_ite(is_none, zero, base), term_ite(is_none, zero, size),
                    term_and(does_not_wrap, term_ne(base, zero))};
}

Term extent_holds(const Extent *extent, Term address, guint64 size)
{
    Term offset = term_sub(address, extent->base);
    Term starts_inside = term_not(term_ult(extent->size, offset));

    if (size > low_bits(address.width))
        return TERM_FALSE;
    return size == 0
               ? starts_inside
               : term_and(starts_inside, term_not(term_ult(term_sub(extent->size, offset),
                                                           term_number(address.width, size))));
}

Term object_is_lasting(Term object)
{
    return solver_function(NAME_IS_LASTING, 1, object);
}

void pointer_resolve(Lane *pointer)
{
    Term found = term_ite(term_is(pointer->bits, 0), object_number(NO_OBJECT),
                          solver_function(NAME_OBJECT_AT, OBJECT_WIDTH, pointer->bits));

    pointer->object = term_ite(term_is(pointer->object, ANY_OBJECT), found, pointer->object);
}

Lane memory_initial_byte(guint state, Term address)
{
    return (Lane){solver_function(state, 8, address), solver_function(state + 1, 1, address),
                  solver_function(state + 2, OBJECT_WIDTH, address)};
}

bool type_fills_bytes(const Type *type)
{
    guint64 n_bits = 0;

    for (guint i = 0; i < type->n_lanes; i++) {
        if (type->lanes[i].type->width % 8 != 0)
            return false;
        n_bits += type->lanes[i].type->width;
    }
    return type->is_sized && n_bits == 8 * type->store_size;
}

Lane lane_ite(Term condition, Lane a, Lane b)
{
    return (Lane){term_ite(condition, a.bits, b.bits), term_ite(condition, a.poison, b.poison),
                  a.object.width ? term_ite(condition, a.object, b.object) : a.object};
}

Lane memory_overwrite(Lane byte, Term address, Term start, const Type *type, const Lane *value)
{
    Term offset = term_sub(address, start);

    for (guint i = 0; i < type->n_lanes; i++) {
        const LaneLayout *layout = &type->lanes[i];
        Term object =
            layout->type->kind == TYPE_POINTER ? value[i].object : object_number(ANY_OBJECT);
        for (guint bit = 0; bit < layout->type->width; bit += 8)
            byte = lane_ite(term_is(offset, (layout->bit_offset + bit) / 8),
                            (Lane){term_extract(value[i].bits, bit, 8), value[i].poison, object},
                            byte);
    }
    return byte;
}

void memory_assemble(const Type *type, const Lane *bytes, Lane *value)
{
    for (guint i = 0; i < type->n_lanes; i++) {
        const Lane *own = &bytes[type->lanes[i].bit_offset / 8];
        Term has_one_object = TERM_TRUE;

        value[i] = (Lane){own->bits, own->poison};
        for (guint j = 1; j < type->lanes[i].type->width / 8; j++) {
            value[i].bits = term_concat(own[j].bits, value[i].bits);
            value[i].poison = term_or(value[i].poison, own[j].poison);
            has_one_object = term_and(has_one_object, term_eq(own[j].object, own->object));
        }
        if (type->lanes[i].type->kind == TYPE_POINTER) {
            value[i].object = term_ite(has_one_object, own->object, object_number(ANY_OBJECT));
            pointer_resolve(&value[i]);
        }
    }
}

Term lanes_refine(const Lane *old, const Lane *new, guint n_lanes)
{
    Term all = TERM_TRUE;

    for (guint i = 0; i < n_lanes; i++) {
        Term is_same = term_and(term_not(new[i].poison), term_eq(old[i].bits, new[i].bits));
        if (old[i].object.width)
            is_same = term_and(is_same, term_eq(old[i].object, new[i].object));
        all = term_and(all, term_or(old[i].poison, is_same));
    }
    return all;
}
