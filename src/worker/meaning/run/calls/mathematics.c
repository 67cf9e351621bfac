/* Floating point that only running knows: libm, and arithmetic under a rounding mode. */
#include "worker/meaning/run/calls/calls.h"

#include <math.h>

static bool takes_own_type(const Call *call, guint n_arguments)
{
    for (guint i = 0; i < call->n_arguments; i++) {
        if (call->row->operands[i]->row->type != call->row->type)
            return false;
    }
    return call->n_arguments == n_arguments && call->row->type->width <= 64;
}

static bool is_named(const char *name, const char *stem)
{
    const char *rest = g_str_has_prefix(name, "llvm.") ? name + strlen("llvm.") : name;

    if (!g_str_has_prefix(rest, stem))
        return false;
    rest += strlen(stem);
    return !*rest || *rest == '.' || g_str_equal(rest, "f");
}

/* The host's library gives one of the results that are allowed. */
static bool call_libm(const Call *call)
{
    static const struct {
        const char *name;
        double (*of_one)(double);
        double (*of_two)(double, double);
    } table[] = {{"sin", sin},         {"cos", cos},          {"tan", tan},     {"asin", asin},
                 {"acos", acos},       {"atan", atan},        {"exp", exp},     {"exp2", exp2},
                 {"log", log},         {"log2", log2},        {"log10", log10}, {"sqrt", sqrt},
                 {"floor", floor},     {"ceil", ceil},        {"tanh", tanh},   {"pow", NULL, pow},
                 {"fmod", NULL, fmod}, {"atan2", NULL, atan2}};
    const Type *type = call->row->type;
    double numbers[2] = {0};
    bool is_special = false;
    bool is_free = call->row->flags & (FLAG_APPROXIMATE | FLAG_NSZ);

    for (guint i = 0; type->kind == TYPE_FLOAT && i < G_N_ELEMENTS(table); i++) {
        if (!is_named(call->name, table[i].name) || !takes_own_type(call, table[i].of_one ? 1 : 2))
            continue;
        for (guint j = 0; j < call->n_arguments; j++) {
            Term wide = term_apply(TERM_FCONVERT, 64, type->format | FLOAT_DOUBLE << 8,
                                   &call->arguments[j]->bits, 1);
            memcpy(&numbers[j], &wide.bits, sizeof(double));
            call->result->poison = term_or(call->result->poison, call->arguments[j]->poison);
            is_special |= numbers[j] == 0 || isinf(numbers[j]);
            is_free |= wide.taint || !term_is_never(call->arguments[j]->poison);
        }
        double exact =
            table[i].of_one ? table[i].of_one(numbers[0]) : table[i].of_two(numbers[0], numbers[1]);
        /* C says exactly where a zero or an infinity gives one. */
        Term bits = {64, !is_free && is_special && (exact == 0 || isinf(exact)) ? 0 : TAINT_CHOICE};
        memcpy(&bits.bits, &exact, sizeof exact);
        call->result->bits =
            term_apply(TERM_FCONVERT, type->width, FLOAT_DOUBLE | type->format << 8, &bits, 1);
        call->result->poison.taint |= bits.taint;
        return true;
    }
    return false;
}

/* The mode is part of the world. An argument other than "round.dynamic" asserts what it is. */
static Rounding find_rounding(const Call *call)
{
    static const char *const names[] = {"round.towardzero", "round.tonearest", "round.upward",
                                        "round.downward", "round.tonearestaway"};
    const World *world = call->runner->world;
    Rounding mode = world->starts_program ? ROUND_TO_EVEN : world->seed % ROUND_AWAY;
    guint length = 0;
    const char *asserted =
        LLVMGetMDString(GSIZE_TO_POINTER(call->row->operands[2]->row->number.bits), &length);

    for (Rounding other = 0; other < G_N_ELEMENTS(names); other++) {
        if (other == mode || length != strlen(names[other]) ||
            !g_str_has_prefix(asserted, names[other]))
            continue;
        if (world->starts_program) { /* it may have called fesetround() */
            call->runner->run.doubt = names[other];
            return other;
        }
        runner_stop(call->runner, OUTCOME_UNDEFINED, N_("The rounding mode is not the one named."));
    }
    return mode;
}

static bool call_constrained(const Call *call)
{
    static const char prefix[] = "llvm.experimental.constrained.";
    const Type *type = call->row->type->scalar;
    Op op = OP_FADD;

    if (!g_str_has_prefix(call->name, prefix))
        return false;
    while (op <= OP_FDIV && !is_named(call->name + strlen(prefix), op_name(op)))
        op++;
    if (op > OP_FDIV || call->n_arguments != 4)
        return false;

    guint detail = type->format | (find_rounding(call) + 1) << 8;
    for (guint i = 0; i < call->row->type->n_lanes; i++) {
        const Lane *a = &call->arguments[0][i];
        const Lane *b = &call->arguments[1][i];
        Term bits = term_apply(TERM_FADD + (op - OP_FADD), type->width, detail,
                               (Term[]){a->bits, b->bits}, 2);
        if (float_is_nan(bits, type->format).bits ||
            call->row->flags & (FLAG_APPROXIMATE | FLAG_NSZ))
            bits.taint |= TAINT_CHOICE;
        call->result[i] = (Lane){bits, term_or(a->poison, b->poison)};
    }
    return true;
}

bool call_mathematics(const Call *call)
{
    return call_libm(call) || call_constrained(call);
}
