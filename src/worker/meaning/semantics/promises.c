/* What attributes and metadata demand of a value. */
#include "worker/meaning/semantics/families.h"

Term pointer_is_misaligned(const Lane *pointer, guint64 alignment)
{
    Term address = as_if_fixed(pointer->bits);

    if (alignment <= 1)
        return TERM_FALSE;
    return term_not(term_is(term_resize(address, g_bit_storage(alignment - 1), false), 0));
}

void meaning_require_defined(Machine *machine, const Lane *value, guint n_lanes, const char *reason)
{
    for (guint i = 0; i < n_lanes; i++) {
        guint taint = value[i].bits.taint;
        undefined_if(machine, value[i].poison, reason);
        /* Whether a mix with undef is still undef is not known, so the condition is tainted. */
        if (taint & TAINT_UNDEF)
            undefined_if(machine,
                         taint & TAINT_WHOLLY_UNDEF ? TERM_TRUE
                                                    : term_tainted(TERM_FALSE, TAINT_UNDEF),
                         reason);
    }
}

static Term is_null(const Lane *pointer)
{
    return term_is(as_if_fixed(pointer->bits), 0);
}

static void keep_value_promises(Machine *machine, const Promises *promises, const Type *type,
                                Lane *lane)
{
    Term is_in_range = term_number(1, promises->n_ranges == 0);

    for (guint i = 0; i < promises->n_ranges; i++) {
        const Term *ends = &promises->ranges[(gsize)i * 2];
        if (ends->width == lane->bits.width)
            is_in_range = term_or(
                is_in_range, term_ult(term_sub(lane->bits, ends[0]), term_sub(ends[1], ends[0])));
    }
    poison_if(machine, lane, term_not(is_in_range), N_("The value is outside its range."));
    if (promises->nofpclass && type->kind == TYPE_FLOAT)
        poison_if(machine, lane, float_is_in_class(lane->bits, type->format, promises->nofpclass),
                  N_("The value is of a class that nofpclass rules out."));
    if (type->kind != TYPE_POINTER)
        return;
    if (promises->nonnull)
        poison_if(machine, lane, is_null(lane), N_("The pointer is null, and has nonnull."));
    poison_if(machine, lane, pointer_is_misaligned(lane, promises->alignment),
              N_("The pointer is less aligned than its align says."));
}

void meaning_apply_promises(Machine *machine, const Promises *promises, const Type *type,
                            Lane *value)
{
    if (!promises)
        return;
    for (guint i = 0; i < type->n_lanes; i++)
        keep_value_promises(machine, promises, type->lanes[i].type, &value[i]);
    if (promises->noundef || promises->dereferenceable || promises->dereferenceable_or_null)
        meaning_require_defined(machine, value, type->n_lanes,
                                N_("A value that must be defined is poison or undef."));
    for (guint may_be_null = 0; type->kind == TYPE_POINTER && may_be_null < 2; may_be_null++) {
        guint64 size = may_be_null ? promises->dereferenceable_or_null : promises->dereferenceable;
        if (size)
            undefined_if(machine,
                         term_not(term_or(may_be_null ? is_null(value) : TERM_FALSE,
                                          machine->is_dereferenceable(machine, value, size))),
                         N_("The pointer is not dereferenceable, as it is said to be."));
    }
}
