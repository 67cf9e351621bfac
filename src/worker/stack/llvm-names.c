#include "worker/stack/llvm-names.h"

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <llvm-c/Core.h>

typedef struct {
    enum { ABOUT_FUNCTION, ABOUT_INLINED_RULE, ABOUT_PASS, ABOUT_DISPATCH } about;
    const char *pattern;
    KnownFunction function;
    EventKind events;
    PassTraits pass_traits;
    const char *caller;
    const char *clues;
    const char *results;
    guint last_version;
} Line;

static const Line lines[] = {
#define BULK(name, traits, title) {ABOUT_FUNCTION, name, {name, FRAME_RULE, traits, title}},
#define FUNCTION(name, kind, traits) {ABOUT_FUNCTION, name, {name, FRAME_##kind, traits}},
#define INFERRED(caller, events, rule, title)                                                      \
    {ABOUT_INLINED_RULE, caller, {rule, FRAME_RULE, 0, title}, events},
#define DISPATCH(pass, dispatcher, what, made, rule, version)                                      \
    {ABOUT_DISPATCH,                                                                               \
     pass,                                                                                         \
     {rule},                                                                                       \
     .caller = (dispatcher),                                                                       \
     .clues = (what),                                                                              \
     .results = (made),                                                                            \
     .last_version = (version)},
#define PASS(name, traits) {ABOUT_PASS, name, .pass_traits = (traits)},
#include "worker/stack/llvm-names.def"
};

const KnownFunction llvm_names_plain_rule = {"*", FRAME_RULE};

static const KnownFunction *first_functions;

static gboolean matches(const char *pattern, const char *name)
{
    return (*pattern == *name || *pattern == '*' || *pattern == '?') &&
           fnmatch(pattern, name, FNM_NOESCAPE) == 0;
}

void llvm_names_put_first(const KnownFunction *functions)
{
    first_functions = functions;
}

const KnownFunction *llvm_names_find_function(const char *name)
{
    for (const KnownFunction *known = first_functions; known && known->name; known++) {
        if (matches(known->name, name))
            return known;
    }
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->about == ABOUT_FUNCTION && matches(line->pattern, name))
            return &line->function;
    }
    return &llvm_names_plain_rule;
}

const KnownFunction *llvm_names_infer_rule(const char *caller, EventKind event)
{
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->events & event && matches(line->pattern, caller))
            return &line->function;
    }
    return NULL;
}

static gboolean matches_any(const char *patterns, const char *word)
{
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);

    for (GStrv pattern = each; word && *pattern; pattern++) {
        if (matches(*pattern, word))
            return TRUE;
    }
    return FALSE;
}

/* By its opcode or its name. */
static gboolean matches_row(const char *patterns, const char *row)
{
    if (!row)
        return matches_any(patterns, "none");

    const char *equals = *row == '%' ? strstr(row, " = ") : NULL;
    const char *start = equals ? equals + strlen(" = ") : row;
    g_autofree char *opcode = g_strndup(start, strcspn(start, " "));
    g_autofree char *name = equals ? g_strndup(row, equals - row) : NULL;
    return matches_any(patterns, opcode) || matches_any(patterns, name);
}

static gboolean fits_clues(const Line *line, const Clues *clues)
{
    gboolean fits = clues->rewritten_row && matches_row(line->clues, clues->rewritten_row);

    for (guint i = 0; i < clues->n_frames && !fits; i++)
        fits = matches_any(line->clues, clues->frames[i]);
    return fits && matches_any(line->caller, clues->caller ?: "none") &&
           matches_row(line->results, clues->new_row);
}

const char *llvm_names_infer_inlined(const Clues *clues)
{
    unsigned version = 0;

    LLVMGetVersion(&version, NULL, NULL);
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->about == ABOUT_DISPATCH && g_str_equal(line->pattern, clues->pass) &&
            version <= (line->last_version ?: version) && fits_clues(line, clues))
            return line->function.name;
    }
    return NULL;
}

static PassTraits find_pass_traits(const char *pass)
{
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->about == ABOUT_PASS && g_str_equal(line->pattern, pass))
            return line->pass_traits;
    }
    return 0;
}

PassTraits llvm_names_get_pass_traits(const char *pass)
{
    static GHashTable *known;
    gpointer traits = NULL;

    known = known ?: g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_lookup_extended(known, pass, NULL, &traits))
        g_hash_table_insert(known, g_strdup(pass),
                            traits = GUINT_TO_POINTER(find_pass_traits(pass)));
    return GPOINTER_TO_UINT(traits);
}
