/* Strings in memory, and printf's formats. */
#include "worker/meaning/run/calls/calls.h"

enum { WIDEST_FIELD = 4096 };

GString *read_string(Runner *runner, const Lane *pointer, guint64 limit)
{
    g_autoptr(GString) text = g_string_new(NULL);

    while (text->len < limit) {
        Lane at = pointer_plus(*pointer, text->len);
        const Cell *cell = memory_access(runner->memory, &at, 1, ACCESS_READ);
        if (!cell)
            return NULL;
        if (cell->state & (CELL_TAINT | CELL_POISON | CELL_POISON_IS_CHOSEN)) {
            Lane byte = cells_read(cell, type_integer(8));
            runner_decide(runner, &byte, N_("The string holds poison or undef."));
        }
        if (!cell->value)
            break;
        g_string_append_c(text, (char)cell->value);
    }
    runner->memory->work += text->len;
    return g_steal_pointer(&text);
}

typedef struct {
    const Call *call;
    guint next;
} Arguments;

static const Lane *take(Arguments *arguments, TypeKind kind)
{
    static const Lane none = {{64}, {1}, {OBJECT_WIDTH}};
    const Call *call = arguments->call;
    guint index = arguments->next++;
    const Type *type = index < call->n_arguments ? call->row->operands[index]->row->type : NULL;

    if (type && type->kind == kind && type->width <= 64 &&
        (kind != TYPE_FLOAT || type->width == 64))
        return call->arguments[index];
    runner_stop(call->runner, OUTCOME_UNSUPPORTED, N_("a format that does not fit its arguments"));
    return &none;
}

/* A width or a precision. */
static int read_count(Arguments *arguments, const char **at)
{
    gint64 count = 0;

    if (**at == '*') {
        count = (gint32)take(arguments, TYPE_INTEGER)->bits.bits;
        ++*at;
    }
    for (; g_ascii_isdigit(**at) && count <= WIDEST_FIELD; ++*at)
        count = count * 10 + **at - '0';
    if (ABS(count) <= WIDEST_FIELD)
        return (int)count;
    runner_stop(arguments->call->runner, OUTCOME_UNSUPPORTED, N_("a very wide field in a format"));
    return 0;
}

/* The specifications are put together here, from characters that were checked. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Returns the end of the conversion that starts after a per cent sign. */
static const char *convert(Arguments *arguments, const char *at, GString *out)
{
    Runner *runner = arguments->call->runner;
    gsize n_flags = strspn(at, "-+ #0");
    g_autoptr(GString) spec = g_string_append_len(g_string_new("%"), at, (gssize)n_flags);

    at += n_flags;
    int width = read_count(arguments, &at);
    int precision = -1;
    if (*at == '.') {
        at++;
        precision = read_count(arguments, &at);
    }
    gsize n_halvings = strspn(at, "h");
    gsize n_lengthenings = strspn(at + n_halvings, "ljzt");
    at += n_halvings + n_lengthenings;
    g_string_append(spec, "*.*");

    if (*at == '%') {
        g_string_append_c(out, '%');
    } else if (*at && strchr("diuxXo", *at)) {
        Term bits = take(arguments, TYPE_INTEGER)->bits;
        bits = n_lengthenings ? bits : term_resize(bits, 32 >> MIN(n_halvings, 2), false);
        g_string_append_printf(spec, "ll%c", *at);
        g_string_append_printf(out, spec->str, width, precision,
                               term_resize(bits, 64, strchr("di", *at)).bits);
    } else if (*at && strchr("feEgGFaA", *at)) {
        double number = 0;
        memcpy(&number, &take(arguments, TYPE_FLOAT)->bits.bits, sizeof number);
        g_string_append_printf(out, g_string_append_c(spec, *at)->str, width, precision, number);
    } else if (*at == 'c' && !n_lengthenings) {
        g_string_append_printf(out, g_string_append_c(spec, 'c')->str, width, -1,
                               (int)take(arguments, TYPE_INTEGER)->bits.bits);
    } else if (*at == 's' && !n_lengthenings) {
        g_autoptr(GString) text = read_string(runner, take(arguments, TYPE_POINTER), precision);
        g_string_append_printf(out, g_string_append_c(spec, 's')->str, width, -1,
                               text ? text->str : "");
    } else if (*at == 'p') {
        g_string_append_printf(out, "%#*" G_GINT64_MODIFIER "x", width,
                               runner_decide(runner, take(arguments, TYPE_POINTER),
                                             N_("The address is poison or undef.")));
    } else {
        runner_stop(runner, OUTCOME_UNSUPPORTED, N_("a rare conversion in a format"));
    }
    return at + (*at != '\0');
}

void format_text(const Call *call, guint format_index, GString *out)
{
    g_autoptr(GString) format =
        read_string(call->runner, call->arguments[format_index], G_MAXUINT64);
    Arguments arguments = {call, format_index + 1};

    for (const char *at = format ? format->str : "";
         *at && !call->runner->is_over && out->len <= MOST_OUTPUT;) {
        if (*at == '%')
            at = convert(&arguments, at + 1, out);
        else
            g_string_append_c(out, *at++);
    }
}
