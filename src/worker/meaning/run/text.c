#include "worker/meaning/run/text.h"

#include "pipeline/pattern.h"
#include "worker/meaning/run/runner.h"
#include "worker/worker.h"

enum { MOST_READINGS_DESCRIBED = 32 };

/* ---- Reading ---- */

/* LLVM 19 reads few kinds of constant by themselves, but any as a member. */
static LLVMValueRef parse_typed(const char *text, char **error)
{
    g_autofree char *ignored = NULL;
    const char *last_space = strrchr(text, ' ');
    g_autofree char *type = g_strndup(text, last_space ? last_space - text : 0);
    g_autofree char *wrapped = g_strdup_printf("{ %s } { %s }", type, text);
    LLVMValueRef whole = bridge_parse_constant(worker.module, wrapped, &ignored);

    return whole ? LLVMGetAggregateElement(whole, 0)
                 : bridge_parse_constant(worker.module, text, error);
}

/* IR has no 1, 0.1 or inf of type float, but people write them. */
static LLVMValueRef parse_decimal(const char *text, const char *type_name, const Type *type)
{
    g_autofree char *digits =
        g_strstrip(g_strdup(text + (g_str_has_prefix(text, type_name) ? strlen(type_name) : 0)));

    return type->kind == TYPE_FLOAT &&
                   pattern_is("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|-?(inf|nan)", digits)
               ? LLVMConstRealOfString(type->llvm, digits)
               : NULL;
}

static LLVMValueRef parse_constant(const char *text, const Type *type, char **error)
{
    g_autofree char *name = type_print(type);
    g_autofree char *typed = g_strconcat(name, " ", text, NULL);
    g_autofree char *untyped_error = NULL;
    g_autofree char *typed_error = NULL;
    LLVMValueRef constant = parse_typed(typed, &untyped_error) ?: parse_typed(text, &typed_error);

    constant = constant ?: parse_decimal(text, name, type);
    if (!constant)
        *error = g_strdup(g_str_has_prefix(text, name) ? typed_error : untyped_error);
    else if (LLVMTypeOf(constant) != type->llvm)
        *error = g_strdup(_("it has another type"));
    else
        return constant;
    return NULL;
}

Lane *world_parse(World *world, const char *text, const Type *type, char **error)
{
    Lane *value = world_copy(world, NULL, type->n_lanes);

    if (type->kind == TYPE_POINTER) {
        const char *last_word = strrchr(text, ' ') ? strrchr(text, ' ') + 1 : text;
        /* The module may have lost a global since the present step. */
        const Node *global = last_word[0] == '@' ? program_find_global(last_word + 1) : NULL;
        if (global || g_str_equal(last_word, "fresh")) {
            *value = global ? world_address_of(world, global) : world_fresh_pointer(world, type);
            return value;
        }
    }

    LLVMValueRef constant = parse_constant(text, type, error);
    if (!constant)
        return NULL;
    Runner *runner = runner_new(world, &(RunRequest){0});
    meaning_constant(&runner->machine, program_constant(constant), value);
    if (runner->is_over)
        *error = g_strdup(runner->run.reason);
    return runner->is_over ? NULL : value;
}

/* ---- Writing ---- */

void print_place(const World *world, guint32 id, guint64 offset, GString *out)
{
    const Region *region = world_region(world, id);

    if (!region->node)
        g_string_append_printf(out, "fresh%u", region->number);
    else if (!region->node->row->name)
        g_string_append(out, "blockaddress");
    else
        bridge_print_name(region->node->row->name, strlen(region->node->row->name),
                          g_string_append_c(out, '@'));
    if (offset != region->origin)
        g_string_append_printf(out, "%+" G_GINT64_FORMAT, (gint64)(offset - region->origin));
}

static void print_pointer(const World *world, const Lane *lane, GString *out)
{
    const Region *region = world_region(world, lane->object.bits);

    if (region)
        print_place(world, lane->object.bits, lane->bits.bits - region->base, out);
    else if (!lane->bits.bits)
        g_string_append(out, "null");
    else
        g_string_append_printf(out, "0x%" G_GINT64_MODIFIER "x", lane->bits.bits);
}

static void print_scalar(const World *world, const Type *type, const Lane *lane, GString *out)
{
    Number number = {type->width, term_words(&lane->bits)};

    if (lane->poison.bits)
        g_string_append(out, "poison");
    else if (lane->bits.taint & TAINT_WHOLLY_UNDEF)
        g_string_append(out, "undef");
    else if (type->kind == TYPE_POINTER)
        print_pointer(world, lane, out);
    else if (type->kind == TYPE_FLOAT)
        bridge_print_float(number, type->llvm, out);
    else if (type->width == 1)
        g_string_append(out, lane->bits.bits ? "true" : "false");
    else
        bridge_print_integer(number, out);
}

static void print_value(const World *world, const Type *type, const Lane *value, GString *out)
{
    static const char *const brackets[][2] = {{"<", ">"}, {"[", "]"}, {"{ ", " }"}};
    g_autofree char *name = type_print(type);

    g_string_append(out, name);
    if (!type->n_lanes)
        return;
    g_string_append_c(out, ' ');
    if (type->kind < TYPE_VECTOR) {
        print_scalar(world, type, value, out);
        return;
    }
    for (guint i = 0; i < type->n_members; i++) {
        const Type *member = type_member(type, i, NULL, NULL);
        g_string_append(out, i ? ", " : brackets[type->kind - TYPE_VECTOR][0]);
        print_value(world, member, value, out);
        value += member->n_lanes;
    }
    g_string_append(out, brackets[type->kind - TYPE_VECTOR][1]);
}

char *world_print(World *world, const Type *type, const Lane *value)
{
    GString *out = g_string_new(NULL);

    print_value(world, type, value, out);
    return g_string_free(out, FALSE);
}

char *print_event(World *world, const RunEvent *event)
{
    GString *out = g_string_append_c(g_string_new(event->name), '(');

    for (guint i = 0; i < event->n_arguments; i++)
        print_value(world, event->types[i], event->arguments[i],
                    g_string_append(out, i ? ", " : ""));
    return g_string_free(g_string_append_c(out, ')'), FALSE);
}

GStrv world_describe_memory(World *world)
{
    guint count = MIN(world->readings->len, MOST_READINGS_DESCRIBED);
    GStrv lines = g_new0(char *, count + 2);
    const Upset *upset = &world->upset;

    for (guint i = 0; i < count; i++) {
        const Reading *reading = &g_array_index(world->readings, Reading, i);
        GString *out = g_string_new(NULL);
        print_value(world, reading->type, reading->value, out);
        print_place(world, reading->region, reading->offset, g_string_append(out, " at "));
        if (reading->is_overwritten)
            g_string_append_printf(out, " after %s", upset->callee);
        lines[i] = g_string_free(out, FALSE);
    }
    if (upset->n_events)
        lines[count] =
            g_strdup_printf("a call of %s that %s", upset->callee,
                            upset->kind == UPSET_OVERWRITES ? "overwrites what it can reach"
                            : upset->kind == UPSET_THROWS   ? "throws"
                                                            : "never returns");
    return lines;
}

static char *with_reason(const char *outcome, const char *sentence)
{
    return g_strdup_printf("%s (%c%.*s)", outcome, g_ascii_tolower(sentence[0]),
                           (int)strlen(sentence) - 2, sentence + 1);
}

char *run_describe(World *world, const Run *run)
{
    g_autofree char *value = run->value ? world_print(world, run->type, run->value) : NULL;

    switch (run->outcome) {
    case OUTCOME_RETURNED:
        return g_steal_pointer(&value);
    case OUTCOME_EXITED:
        return g_strdup_printf("%s(%s)", run->reason, value ?: "");
    case OUTCOME_THROWN:
        return g_strdup("an uncaught exception");
    case OUTCOME_UNDEFINED:
        return with_reason("undefined behaviour", run->reason);
    case OUTCOME_LIMIT:
        return with_reason("a limit", run->reason);
    default:
        return g_strdup_printf("unsupported: %s", run->reason);
    }
}
