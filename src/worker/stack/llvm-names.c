#include "worker/stack/llvm-names.h"

#include <glib/gi18n.h>

typedef struct {
    enum { ABOUT_FUNCTION, ABOUT_INLINED_RULE, ABOUT_PASS } about;
    const char *pattern;
    KnownFunction function;
    EventKind events;
    PassTraits pass_traits;
} Line;

static const Line lines[] = {
#define BULK(name, traits, title) {ABOUT_FUNCTION, name, {name, FRAME_RULE, traits, title}},
#define FUNCTION(name, kind, traits) {ABOUT_FUNCTION, name, {name, FRAME_##kind, traits}},
#define INFERRED(caller, events, rule, title)                                                      \
    {ABOUT_INLINED_RULE, caller, {rule, FRAME_RULE, 0, title}, events},
#define PASS(name, traits) {ABOUT_PASS, name, .pass_traits = (traits)},
#include "worker/stack/llvm-names.def"
};

const KnownFunction llvm_names_plain_rule = {"*", FRAME_RULE};

const KnownFunction *llvm_names_find_function(const char *name)
{
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->about == ABOUT_FUNCTION && g_pattern_match_simple(line->pattern, name))
            return &line->function;
    }
    return &llvm_names_plain_rule;
}

const KnownFunction *llvm_names_infer_rule(const char *caller, EventKind event)
{
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->events & event && g_pattern_match_simple(line->pattern, caller))
            return &line->function;
    }
    return NULL;
}

PassTraits llvm_names_get_pass_traits(const char *pass)
{
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        if (line->about == ABOUT_PASS && g_str_equal(line->pattern, pass))
            return line->pass_traits;
    }
    return 0;
}
