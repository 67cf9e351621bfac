/* The parts of C's library that are modelled. */
#include "worker/meaning/run/calls/calls.h"

enum { HEAP_ALIGNMENT = 16 };

static guint64 number(const Call *call, guint index)
{
    return call->arguments[index]->bits.bits;
}

static void give(const Call *call, guint64 bits)
{
    if (call->row->type->kind == TYPE_INTEGER)
        *call->result = lane_of(term_number(call->row->type->width, bits));
}

/* ---- The heap ---- */

static void allocate(const Call *call, guint64 size)
{
    *call->result =
        memory_allocate(call->runner->memory, OBJECT_HEAP, call->row->type, size, HEAP_ALIGNMENT);
}

static void do_malloc(const Call *call)
{
    allocate(call, number(call, 0));
}

static void do_calloc(const Call *call)
{
    guint64 size = 0;

    allocate(call,
             g_uint64_checked_mul(&size, number(call, 0), number(call, 1)) ? size : G_MAXUINT64);
    if (!call->runner->memory->is_full)
        memory_find(call->runner->memory, call->result)->is_zeroed = true;
}

/* NULL for null, or if it may not be freed. */
static Object *find_allocation(const Call *call)
{
    Object *object = memory_find(call->runner->memory, call->arguments[0]);
    const Region *region = object ? world_region(call->runner->world, object->id) : NULL;
    bool is_allocation =
        region ? !region->node && number(call, 0) == region->base + region->origin
               : object && object->kind == OBJECT_HEAP && number(call, 0) == object->base;

    if (is_allocation && !object->is_freed)
        return object;
    if (number(call, 0))
        runner_stop(call->runner, OUTCOME_UNDEFINED,
                    N_("What is freed is not the start of a living allocation."));
    return NULL;
}

static void do_free(const Call *call)
{
    Object *object = find_allocation(call);

    if (object && object->kind == OBJECT_REGION)
        object->is_freed = true;
    else if (object)
        memory_release(call->runner->memory, object);
}

static void do_realloc(const Call *call)
{
    const Object *object = find_allocation(call);

    allocate(call, number(call, 1));
    if (!object || call->runner->memory->is_full)
        return;
    memory_copy(call->runner->memory, call->result, call->arguments[0],
                MIN(object->base + object->size - number(call, 0), number(call, 1)), false);
    do_free(call);
}

/* ---- Bytes and strings ---- */

static void do_memcpy(const Call *call)
{
    memory_copy(call->runner->memory, call->arguments[0], call->arguments[1], number(call, 2),
                g_str_equal(call->name, "memmove"));
    *call->result = *call->arguments[0];
}

static void do_memset(const Call *call)
{
    Lane byte = lane_of(term_number(8, number(call, 1)));

    memory_set(call->runner->memory, call->arguments[0], &byte, number(call, 2));
    *call->result = *call->arguments[0];
}

static int read_byte(const Call *call, guint index, guint64 offset)
{
    Lane at = pointer_plus(*call->arguments[index], offset);
    g_autoptr(GString) text = read_string(call->runner, &at, 1);

    return text ? (guchar)text->str[0] : 0;
}

static bool goes_on(const Call *call)
{
    return !call->runner->is_over && !call->runner->memory->is_full;
}

/* Only the sign of the result is fixed. */
static void do_compare(const Call *call)
{
    guint64 limit = call->n_arguments > 2 ? number(call, 2) : G_MAXUINT64;
    int difference = 0;

    if (call->name[0] != 's' && limit) {
        memory_access(call->runner->memory, call->arguments[0], limit, ACCESS_READ);
        memory_access(call->runner->memory, call->arguments[1], limit, ACCESS_READ);
    }
    for (guint64 i = 0; i < limit && !difference && goes_on(call); i++) {
        int first = read_byte(call, 0, i);
        difference = first - read_byte(call, 1, i);
        if (!first && call->name[0] == 's')
            break;
    }
    give(call, difference);
    call->result->bits.taint = difference ? TAINT_CHOICE : 0;
}

static void do_search(const Call *call)
{
    guint64 limit = call->n_arguments > 2 ? number(call, 2) : G_MAXUINT64;

    for (guint64 i = 0; i < limit && goes_on(call); i++) {
        int byte = read_byte(call, 0, i);
        if (byte == (guchar)number(call, 1))
            *call->result = pointer_plus(*call->arguments[0], i);
        if (byte == (guchar)number(call, 1) || (!byte && call->name[0] == 's'))
            break;
    }
}

static guint64 measure(const Call *call, guint index)
{
    g_autoptr(GString) text = read_string(call->runner, call->arguments[index], G_MAXUINT64);

    return text ? text->len : 0;
}

static void do_strlen(const Call *call)
{
    give(call, measure(call, 0));
}

static void do_strcpy(const Call *call)
{
    guint64 length = measure(call, 1);
    Lane to = pointer_plus(*call->arguments[0], strstr(call->name, "cat") ? measure(call, 0) : 0);

    memory_copy(call->runner->memory, &to, call->arguments[1], length + 1, false);
    *call->result = pointer_plus(*call->arguments[0], call->name[2] == 'p' ? length : 0);
}

/* ---- Printing and ending ---- */

/* These also serve for the functions that take a stream. What any stream gets is output. */

static void do_printf(const Call *call)
{
    GString *output = call->runner->run.output;
    gsize start = output->len;

    format_text(call, call->name[0] == 'f', output);
    give(call, output->len - start);
}

static void do_fwrite(const Call *call)
{
    for (guint64 i = 0; i < number(call, 1) * number(call, 2) && goes_on(call); i++)
        g_string_append_c(call->runner->run.output, (char)read_byte(call, 0, i));
    give(call, number(call, 1) ? number(call, 2) : 0);
}

static void do_sprintf(const Call *call)
{
    bool is_limited = call->name[1] == 'n';
    g_autoptr(GString) text = g_string_new(NULL);

    format_text(call, 1 + is_limited, text);
    give(call, text->len);

    guint64 size = is_limited ? MIN(text->len + 1, number(call, 1)) : text->len + 1;
    Cell *cells =
        size ? memory_access(call->runner->memory, call->arguments[0], size, ACCESS_WRITE) : NULL;
    for (guint64 i = 0; cells && i < size; i++)
        cells[i] = (Cell){i + 1 < size ? text->str[i] : 0, CELL_KNOWN | CELL_WRITTEN};
}

static void do_puts(const Call *call)
{
    g_autoptr(GString) text = read_string(call->runner, call->arguments[0], G_MAXUINT64);

    if (text) {
        g_string_append_printf(call->runner->run.output, "%s%s", text->str,
                               call->name[0] == 'f' ? "" : "\n");
        give(call, 1);
        call->result->bits.taint = TAINT_CHOICE; /* it is only said not to be negative */
    }
}

static void do_putchar(const Call *call)
{
    g_string_append_c(call->runner->run.output, (char)number(call, 0));
    give(call, (guchar)number(call, 0));
}

static void do_exit(const Call *call)
{
    Runner *runner = call->runner;

    runner->run.type = call->row->operands[0]->row->type;
    runner->run.value = world_copy(runner->world, call->arguments[0], 1);
    runner_stop(runner, OUTCOME_EXITED, "exit");
}

/* A signature has a letter for the result and one for each parameter: void, integer or pointer. */
static const struct {
    const char *name;
    const char *signature;
    void (*function)(const Call *call);
} functions[] = {
    {"malloc", "pi", do_malloc},     {"_Znwm", "pi", do_malloc},
    {"_Znam", "pi", do_malloc},      {"calloc", "pii", do_calloc},
    {"realloc", "ppi", do_realloc},  {"free", "vp", do_free},
    {"_ZdlPv", "vp", do_free},       {"_ZdaPv", "vp", do_free},
    {"_ZdlPvm", "vpi", do_free},     {"_ZdaPvm", "vpi", do_free},
    {"memcpy", "pppi", do_memcpy},   {"memmove", "pppi", do_memcpy},
    {"memset", "ppii", do_memset},   {"memcmp", "ippi", do_compare},
    {"bcmp", "ippi", do_compare},    {"strcmp", "ipp", do_compare},
    {"strncmp", "ippi", do_compare}, {"memchr", "ppii", do_search},
    {"strchr", "ppi", do_search},    {"strlen", "ip", do_strlen},
    {"strcpy", "ppp", do_strcpy},    {"stpcpy", "ppp", do_strcpy},
    {"strcat", "ppp", do_strcpy},    {"printf", "ip.", do_printf},
    {"puts", "ip", do_puts},         {"putchar", "ii", do_putchar},
    {"exit", "vi", do_exit},         {"fprintf", "ipp.", do_printf},
    {"fputs", "ipp", do_puts},       {"fputc", "iip", do_putchar},
    {"putc", "iip", do_putchar},     {"fwrite", "ipiip", do_fwrite},
    {"sprintf", "ipp.", do_sprintf}, {"snprintf", "ipip.", do_sprintf},
};

static bool has_signature(const Call *call, const char *signature)
{
    for (guint i = 0; i <= call->n_arguments; i++) {
        const Type *type = i ? call->row->operands[i - 1]->row->type : call->row->type;
        if (signature[i] == '.')
            return true;
        if (type->kind > TYPE_POINTER || type->width > 64 || signature[i] != "vifp"[type->kind])
            return false;
    }
    return !signature[call->n_arguments + 1] || signature[call->n_arguments + 1] == '.';
}

static bool call_intrinsic(const Call *call)
{
    if (g_str_has_prefix(call->name,
                         "llvm.objectsize")) { /* it may always say that it does not know */
        give(call, number(call, 1) ? 0 : G_MAXUINT64);
        call->result->bits.taint = TAINT_CHOICE;
        return true;
    }
    return g_str_has_prefix(call->name, "llvm.prefetch") ||
           g_str_has_prefix(call->name, "llvm.sideeffect") ||
           g_str_has_prefix(call->name, "llvm.pseudoprobe") || call_variadic_intrinsic(call);
}

bool call_library(const Call *call)
{
    Runner *runner = call->runner;

    meaning_fill(call->row->type, TERM_FALSE, call->result);
    if (call_mathematics(call))
        return true;
    if (g_str_has_prefix(call->name, "llvm."))
        return call_intrinsic(call);
    for (guint i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (!g_str_equal(call->name, functions[i].name) ||
            !has_signature(call, functions[i].signature))
            continue;
        for (guint j = 0; j < call->n_arguments; j++) {
            Lane argument = *call->arguments[j];
            argument.bits.taint &= argument.object.width ? ~TAINT_ADDRESS : G_MAXUINT8;
            runner_decide(runner, &argument, N_("A library function is given poison or undef."));
        }
        gsize n_printed = runner->run.output->len;
        if (!runner->is_over)
            functions[i].function(call);
        if (runner->memory->fences.writing && runner->run.output->len != n_printed)
            runner->run.doubt = "memory";
        if (runner->run.output->len > MOST_OUTPUT)
            runner_stop(runner, OUTCOME_LIMIT, N_("It prints too much."));
        return true;
    }
    return false;
}
