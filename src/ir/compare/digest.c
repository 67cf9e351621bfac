#include "ir/compare/digest.h"

#include "ir/compare/form.h"
#include "ir/names.h"

enum { MOST_DEPTH = 200 };

/* A line such as "%T = type { i32 }", "attributes #0 = { cold }", "!0 = !{}" or "@g = global …". */
typedef struct {
    const char *name; /* at the start of the line */
    const char *text; /* after the equals sign */
    gboolean is_data; /* a constant global that no other module can name */
    gboolean is_read;
    guint64 hash; /* 0 for debug info */
} Definition;

typedef struct Module Module;

struct Module {
    Module *other;
    gboolean across_versions;
    char *text;
    GPtrArray *lines;
    GHashTable *definitions; /* by name, as it is spelt */
    GHashTable *functions;   /* by bare name: the index of the first line, from 1 */
    GPtrArray *globals;      /* their Definitions, in order */
};

struct IrDigests {
    Module modules[2];
};

static gboolean is_one_of(const IrToken *token, const char *const *words)
{
    while (*words && (strncmp(*words, token->text, token->length) != 0 || (*words)[token->length]))
        words++;
    return *words != NULL;
}

static Definition *look_up(const Module *module, const IrToken *token)
{
    g_autofree char *name =
        strchr("%@#!", *token->text) ? g_strndup(token->text, token->length) : NULL;
    return name ? g_hash_table_lookup(module->definitions, name) : NULL;
}

/* ---- Hashing ---- */

/* A function or a global counts by its name, unless that has been changed. */
static guint64 hash_symbol(const Module *module, const IrToken *token)
{
    g_autofree char *name = ir_dup_bare_name(token->text, token->length);
    gboolean is_renamed = look_up(module, token)
                              ? !look_up(module->other, token)
                              : g_hash_table_contains(module->functions, name) &&
                                    !g_hash_table_contains(module->other->functions, name);

    return is_renamed || g_ascii_isdigit(*name) ? 1 : g_str_hash(name);
}

static gboolean is_ignored(const Module *module, const Definition *definition, const IrToken *token)
{
    /* The strings of a distinct node are the names of values. */
    if (*definition->name == '!')
        return token->role == IR_ROLE_PUNCTUATION ||
               (g_str_has_prefix(definition->text, "distinct ") &&
                (token->text == definition->text || *token->text == '!'));
    if (*definition->name != IR_GLOBAL_SIGIL)
        return FALSE;
    if (module->across_versions)
        return token->detail || (token->role == IR_ROLE_KEYWORD && *token->text != 'c');
    return token->detail && strchr("!,$()", *token->text); /* !dbg, and the name of a comdat */
}

/* Versions spell attributes, metadata and constant vectors differently. */
static gboolean counts(const Module *module, const Definition *definition)
{
    const char *text = definition->text;

    if (module->across_versions && (strchr("#!", *definition->name) ||
                                    (*definition->name == IR_GLOBAL_SIGIL &&
                                     g_regex_match_simple("<\\d+ x ", text, G_REGEX_RAW, 0))))
        return FALSE;
    return !g_str_has_prefix(text, "!DI") && !g_str_has_prefix(text, "distinct !DI");
}

static guint64 hash_definition(Module *module, Definition *definition, guint depth)
{
    if (definition->is_read || depth > MOST_DEPTH)
        return definition->hash;
    definition->is_read = TRUE; /* it may name itself */
    if (!counts(module, definition))
        return 0;

    g_autoptr(GArray) tokens = ir_tokenize(&(PhistepRow){definition->text});
    guint64 hash = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        Definition *named = look_up(module, token);
        guint64 part = 0;

        if (named && (named->is_data || *token->text != IR_GLOBAL_SIGIL))
            part = hash_definition(module, named, depth + 1);
        else if (*token->text == IR_GLOBAL_SIGIL)
            part = hash_symbol(module, token);
        else if (!is_ignored(module, definition, token))
            for (guint j = 0; j < token->length; j++)
                part = ir_hash_mix(part + (guchar)token->text[j]);
        hash = part ? ir_hash_mix(hash + part) : hash;
    }
    return definition->hash = hash;
}

/* A value may have the name of a type. */
static gboolean stands_for_definition(const IrToken *token, const Definition *definition)
{
    static const char *const before_types[] = {
        "(",    "{",     "x",        "getelementptr", "inbounds",    "nuw", "nusw", "alloca",
        "load", "store", "volatile", "extractvalue",  "insertvalue", "phi", NULL,
    };

    if (*token->text == IR_LOCAL_SIGIL)
        return is_one_of(token - 1, before_types);
    if (*token->text == IR_GLOBAL_SIGIL)
        return definition->is_data;
    return !g_str_has_prefix(token[-1].text, "!srcloc ");
}

/* The sum is blind to the order of rows. */
static guint64 hash_function(Module *module, guint first_line)
{
    guint64 sum = 0;

    for (guint i = first_line; i < module->lines->len; i++) {
        const char *line = module->lines->pdata[i];
        if (g_str_equal(line, IR_FUNCTION_END))
            break;

        g_autoptr(GArray) tokens = ir_tokenize(&(PhistepRow){line});
        guint64 hash = 0;
        for (guint j = 1; j < tokens->len && !g_str_has_prefix(line, "    #dbg_"); j++) {
            const IrToken *token = &g_array_index(tokens, IrToken, j);
            Definition *named = look_up(module, token);
            guint64 part = named && stands_for_definition(token, named)
                               ? hash_definition(module, named, 0)
                               : 0;
            hash = part ? ir_hash_mix(hash + part) : hash;
        }
        sum += hash;
    }
    return sum;
}

gboolean ir_digests_differ(IrDigests *digests, const char *left, const char *right)
{
    Module *modules = digests->modules;
    guint left_line = GPOINTER_TO_UINT(g_hash_table_lookup(modules[0].functions, left));
    guint right_line = GPOINTER_TO_UINT(g_hash_table_lookup(modules[1].functions, right));

    /* A module numbers its unnamed functions otherwise than a trace does. */
    return left_line && right_line && !g_ascii_isdigit(*left) && !g_ascii_isdigit(*right) &&
           hash_function(&modules[0], left_line - 1) != hash_function(&modules[1], right_line - 1);
}

/* One without a namesake may only have been renamed. */
void ir_digests_list_globals(IrDigests *digests, GPtrArray *names)
{
    for (Module *module = digests->modules; module < digests->modules + 2; module++) {
        Module *other = module->other;
        g_autoptr(GHashTable) hashes = g_hash_table_new(NULL, NULL);

        for (guint i = 0; i < other->globals->len; i++)
            g_hash_table_add(hashes,
                             GSIZE_TO_POINTER(hash_definition(other, other->globals->pdata[i], 0)));
        for (guint i = 0; i < module->globals->len; i++) {
            Definition *global = module->globals->pdata[i];
            Definition *namesake = g_ascii_isdigit(global->name[1])
                                       ? NULL
                                       : g_hash_table_lookup(other->definitions, global->name);
            guint64 hash = hash_definition(module, global, 0);

            if (namesake ? module < other && hash != hash_definition(other, namesake, 0)
                         : !g_hash_table_contains(hashes, GSIZE_TO_POINTER(hash)))
                g_ptr_array_add(names, ir_dup_bare_name(global->name, strlen(global->name)));
        }
    }
}

/* ---- Reading ---- */

static void add_definition(Module *module, char *name)
{
    char *quote = name[1] == '"' ? strchr(name + 2, '"') : name;
    char *equals = quote ? strstr(quote, " = ") : NULL;
    if (!equals)
        return;
    *equals = '\0';
    if (g_hash_table_contains(module->definitions, name))
        return;

    Definition *definition = g_new(Definition, 1);
    const char *text = equals + strlen(" = ");
    gboolean is_global = *name == IR_GLOBAL_SIGIL;
    gboolean is_local = g_str_has_prefix(text, "private ") || g_str_has_prefix(text, "internal ");

    *definition = (Definition){name, text, is_global && is_local && strstr(text, " constant ")};
    g_hash_table_insert(module->definitions, name, definition);
    if (is_global && !definition->is_data && !g_str_has_prefix(text, "extern"))
        g_ptr_array_add(module->globals, definition);
}

static void module_init(Module *module, GBytes *bytes, Module *other, gboolean across_versions)
{
    *module = (Module){other,
                       across_versions,
                       g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes)),
                       g_ptr_array_new(),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_ptr_array_new()};
    for (char *rest = module->text; rest;) {
        char *line = strsep(&rest, "\n");
        char *function = ir_dup_defined_function(line);

        g_ptr_array_add(module->lines, line);
        if (function)
            g_hash_table_insert(module->functions, function, GUINT_TO_POINTER(module->lines->len));
        else if (g_str_has_prefix(line, "attributes #"))
            add_definition(module, strchr(line, '#'));
        else if (*line && strchr("%@!", *line))
            add_definition(module, line);
    }
}

static gboolean is_llvm_ir(GBytes *module)
{
    static const char start[] = "; ModuleID";
    gsize size = 0;
    const char *text = g_bytes_get_data(module, &size);

    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

IrDigests *ir_digests_new(GBytes *left, GBytes *right, gboolean across_versions)
{
    if (!is_llvm_ir(left) || !is_llvm_ir(right))
        return NULL;

    IrDigests *digests = g_new(IrDigests, 1);
    module_init(&digests->modules[0], left, &digests->modules[1], across_versions);
    module_init(&digests->modules[1], right, &digests->modules[0], across_versions);
    return digests;
}

void ir_digests_free(IrDigests *digests)
{
    for (Module *module = digests->modules; module < digests->modules + 2; module++) {
        g_ptr_array_unref(module->globals);
        g_hash_table_unref(module->functions);
        g_hash_table_unref(module->definitions);
        g_ptr_array_unref(module->lines);
        g_free(module->text);
    }
    g_free(digests);
}
