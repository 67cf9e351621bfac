#include "worker/stack/frames.h"

#include "worker/stack/symbols.h"
#include "worker/worker.h"

/* "llvm::A<int>::f(int)::{lambda()#1}::operator()" gives the parts "llvm", "A", "f". */
static GStrv split_scope(const char *scope)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    int depth = 0;

    for (const char *at = scope; *at; at++) {
        depth += *at == '<' || *at == '(' || *at == '{' || *at == '[';
        if (depth == 0 && *at == ' ')
            g_string_truncate(plain, 0); /* a return type */
        else if (depth == 0)
            g_string_append_c(plain, *at);
        depth -= *at == '>' || *at == ')' || *at == '}' || *at == ']';
    }
    return g_strsplit(plain->str, "::", -1);
}

/* Sets the function's name, and its class if it has one. A lambda counts as its owner. */
static void name_symbol(const char *symbol, const char **class, const char **function)
{
    g_autofree char *scope = NULL;
    g_autofree char *base = NULL;

    *class = NULL;
    if (!bridge_split_symbol(symbol, &scope, &base)) {
        *function = g_intern_string(base = g_strndup(symbol, strcspn(symbol, ".")));
        return;
    }
    if (scope && strstr(scope, " const::"))
        *strstr(scope, " const::") = '\0';

    g_auto(GStrv) parts = split_scope(scope ?: "");
    gboolean in_lambda = g_str_has_prefix(symbol, "_ZZ");
    *function = in_lambda ? NULL : g_intern_string(base);
    for (guint i = g_strv_length(parts); i-- > 0 && !*class;) {
        const char *part = parts[i];
        if (!g_ascii_isalpha(part[0]) && part[0] != '_')
            continue;
        if (!*function && !g_str_has_prefix(part, "operator"))
            *function = g_intern_string(part);
        else if (*function && !g_ascii_islower(part[0]))
            *class = g_intern_string(part);
    }
    *function = *function ?: g_intern_string(base);
}

/* A name such as "run" says nothing without its class. */
static gboolean is_vague(const char *function)
{
    static const char *const words[] = {"execute", "visit", "create", "process", NULL};

    return g_str_has_prefix(function, "run") || g_str_has_prefix(function, "operator") ||
           g_strv_contains(words, function);
}

static gboolean is_of_standard_library(const char *symbol)
{
    return g_str_has_prefix(symbol, "_ZSt") || g_str_has_prefix(symbol, "_ZNSt") ||
           g_str_has_prefix(symbol, "_ZNKSt");
}

static Frame *describe_frame(const char *symbol)
{
    Frame *frame = g_new0(Frame, 1);
    const char *class = NULL;
    const char *function = NULL;

    name_symbol(symbol, &class, &function);
    frame->name =
        class ? g_intern_static_string(g_strconcat(class, "::", function, NULL)) : function;
    frame->rule = is_vague(function) ? frame->name : function;
    frame->known = llvm_names_find_function(frame->name);
    frame->traits = frame->known->traits;
    frame->kind = frame->known->kind;
    if (g_str_has_prefix(symbol, "__wrap_"))
        frame->kind = FRAME_HIDDEN;
    else if (frame->kind == FRAME_RULE && is_of_standard_library(symbol))
        frame->kind = FRAME_HELPER;
    return frame;
}

/* What was inlined from a header is an accessor or a container, and a lambda counts as its owner.
 */
static void add_line(const char *function, const char *file, guint line, gpointer data)
{
    const Frame **innermost = data;
    const Frame *outer = *innermost;
    Frame *frame = NULL;

    if (!outer->place)
        frame = g_memdup2(outer, sizeof(Frame));
    else if (g_regex_match_simple("\\.(c|cc|cpp|cxx)$", file, G_REGEX_RAW, 0) &&
             !g_str_has_prefix(function, "operator()"))
        frame = describe_frame(function);
    else
        return;
    frame->inlined_into = outer->place ? outer : NULL;
    frame->traits |= outer->traits;
    g_autofree char *path =
        g_path_is_absolute(file) ? g_canonicalize_filename(file, NULL) : g_strdup(file);
    frame->place = line ? g_strdup_printf("%s:%u", path, line) : "";
    *innermost = frame;
}

const Frame *frame_at(gconstpointer return_address)
{
    static const Frame unnamed = {"?", "?", &llvm_names_plain_rule, FRAME_HELPER};
    static GHashTable *frames; /* by return address, and by symbol */

    frames = frames ?: g_hash_table_new(NULL, NULL);

    const Frame *frame = g_hash_table_lookup(frames, return_address);
    if (frame)
        return frame;
    const char *call = (const char *)return_address - 1;
    const char *symbol = symbol_at(call);
    frame = symbol ? g_hash_table_lookup(frames, symbol) ?: describe_frame(symbol) : &unnamed;
    g_hash_table_insert(frames, (gpointer)symbol, (gpointer)frame);
    if (frame->kind != FRAME_HIDDEN)
        symbol_visit_lines(call, add_line, (gpointer)&frame);
    g_hash_table_insert(frames, (gpointer)return_address, (gpointer)frame);
    return frame;
}
