#include "worker/llvm-ir/text/demangle.h"

#include "worker/worker.h"

enum { RUST_HASH_LENGTH = 16, LONGEST_BRIEF_NAME = 48 };

/* ---- Rust's legacy mangling: C++'s, with escapes in each part and a hash for the last ---- */

static char *find_rust_hash(char *name)
{
    char *hash = g_strrstr(name, "::h");

    return hash && strspn(hash + 3, "0123456789abcdef") == RUST_HASH_LENGTH &&
                   strchr(" ", hash[3 + RUST_HASH_LENGTH])
               ? hash
               : NULL;
}

/* Appends what the text between two dollars stands for. Returns FALSE if it is no escape. */
static gboolean append_rust_escape(GString *out, const char *code, const char *end)
{
    static const char *const escapes[] = {"SP$@", "BP$*", "RF$&", "LT$<",
                                          "GT$>", "LP$(", "RP$)", "C$,"};
    char *number_end = NULL;
    gunichar character = *code == 'u' ? g_ascii_strtoull(code + 1, &number_end, 16) : 0;

    for (gsize i = 0; i < G_N_ELEMENTS(escapes); i++) {
        if (strncmp(escapes[i], code, end - code + 1) == 0)
            return g_string_append_c(out, escapes[i][end - code + 1]) != NULL;
    }
    return number_end == end && g_unichar_isprint(character) &&
           g_string_append_unichar(out, character);
}

static char *unescape_rust(const char *name, const char *hash)
{
    GString *out = g_string_new(NULL);

    for (const char *at = name; at < hash; at++) {
        const char *end = *at == '$' ? strchr(at + 1, '$') : NULL;
        if (end && append_rust_escape(out, at + 1, end))
            at = end;
        else if (at[0] == '.' && at[1] == '.')
            at += g_string_append(out, "::") != NULL;
        else if (!(at[0] == '_' && at[1] == '$' && (at == name || at[-1] == ':')))
            g_string_append_c(out, *at);
    }
    return g_string_free(g_string_append(out, hash + 3 + RUST_HASH_LENGTH), FALSE);
}

/* ---- Brief names ---- */

static gboolean follows_operator(const char *name, const char *at)
{
    while (at > name && strchr("<>=-", at[-1]) && at[-1] == *at)
        at--;
    return (gsize)(at - name) >= strlen("operator") &&
           memcmp(at - strlen("operator"), "operator", strlen("operator")) == 0;
}

/* Leaves out what stands within more than `deepest` angle brackets. Rust's "<T as Trait>" has a
 * level for free. */
static char *fold_arguments(const char *name, int deepest)
{
    GString *out = g_string_new(NULL);
    int depth = *name == '<' ? -1 : 0;

    for (const char *at = name; *at; at++) {
        gboolean opens = *at == '<' && !follows_operator(name, at);
        if (*at == '>' && depth > 0 && !strchr("-=", at[-1]) && !follows_operator(name, at))
            depth--;
        if (depth <= deepest)
            g_string_append_c(out, *at);
        if (opens && depth++ == deepest)
            g_string_append(out, "…");
    }
    return g_string_free(out, FALSE);
}

/* Without types, and with what LLVM added to the name, such as ".resume". */
static char *make_brief(const char *mangled, const char *full, gboolean is_rust)
{
    const char *added = g_strrstr(full, " (.");
    g_autofree char *suffix = added ? g_strndup(added + 2, strcspn(added + 2, ")")) : NULL;
    g_autofree char *name = is_rust ? NULL : bridge_demangle_function_name(mangled);

    name = name ?: g_strndup(full, added ? (gsize)(added - full) : strlen(full));
    for (int deepest = 1; deepest >= 0 && strlen(name) > LONGEST_BRIEF_NAME; deepest--) {
        g_autofree char *longer = name;
        name = fold_arguments(longer, deepest);
    }
    return g_strconcat(name, suffix && !g_str_has_prefix(suffix, ".llvm.") ? suffix : "", NULL);
}

char *demangle_announce(LLVMValueRef global)
{
    gsize length = 0;
    const char *name = LLVMGetValueName2(global, &length);
    g_autofree char *full = length > 2 && strchr("_?", *name) ? bridge_demangle(name) : NULL;

    if (!full)
        return NULL;

    const char *hash = find_rust_hash(full);
    g_autofree char *unescaped = hash ? unescape_rust(full, hash) : NULL;
    g_autofree char *brief = make_brief(name, unescaped ?: full, hash != NULL);
    encode_demangled(worker.out, name, unescaped ?: full, brief);
    return unescaped ? g_steal_pointer(&unescaped) : g_steal_pointer(&full);
}
