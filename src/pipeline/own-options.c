#include "pipeline/own-options.h"

#include "pipeline/pattern.h"

#define SWITCH "(=([Tt]rue|TRUE|[Ff]alse|FALSE|0|1))?"
#define LLC_SWITCHES                                                                               \
    "asm-verbose|show-mc-encoding|preserve-as-comments|dwarf-directory|disable-verify"
#define LLC_WORDS "run-pass|M|split-dwarf-file"

/* Patterns for their names, and for what may follow. */
static const char *const own_options[][2] = {
    {"disable-loop-unrolling|disable-simplify-libcalls|strip-debug|unified-lto|enable-loopfusion|"
     "disable-debug-info-type-map|debug-info-for-profiling|pseudo-probe-for-profiling",
     SWITCH},
    {"aa-pipeline|data-layout|(dis|en)able-builtin|passes-ep-[a-z-]+|profile-file|"
     "cs-profilegen-file|profile-remapping-file|memory-profile-file|clang-target-(cpu|features)",
     "=.*"},
    {"clang-(vectorize-loops|(no-)?vectorize-slp|no-cg-profile|discard-value-names|"
     "declare-to-assign|hidden-lines)",
     ""},
    {"clang-level", "=O[0-3sz]"},
    {"clang-pipeline", "=(thin)?lto-pre-link"},
    {LLC_SWITCHES, SWITCH},
    {LLC_WORDS, "=.+"},
    {"output-asm-variant", "=\\d{1,4}"},
    {"binutils-version", "=(none|[1-9]\\d*(\\.\\d+)?)"},
    /* Choices, in the order of LLVM's enums. */
    {"codegen-opt-level", "=(0|1|2|3)"},
    {"pgo-kind", "=(nopgo|pgo-instr-gen-pipeline|pgo-instr-use-pipeline|pgo-sample-use-pipeline)"},
    {"cspgo-kind", "=(nocspgo|cspgo-instr-gen-pipeline|cspgo-instr-use-pipeline)"},
    {"pgo-cold-func-opt", "=(default|optsize|minsize|optnone)"},
};

char *option_split(const char *option, const char **value)
{
    const char *name = option + MIN(strspn(option, "-"), 2);
    gsize length = strcspn(name, "=");

    *value = name[length] ? name + length + 1 : NULL;
    return g_strndup(name, length);
}

const char *own_option_find_values(const char *option)
{
    g_autofree char *name = option_split(option, &(const char *){NULL});

    for (gsize i = 0; i < G_N_ELEMENTS(own_options); i++) {
        if (pattern_is(own_options[i][0], name))
            return own_options[i][1];
    }
    return NULL;
}

OptionOwner own_option_find_owner(const char *option)
{
    g_autofree char *name = option_split(option, &(const char *){NULL});

    if (g_str_has_prefix(name, "clang-") || g_str_equal(name, "disable-simplify-libcalls"))
        return OPTION_OF_BOTH;
    if (pattern_is(LLC_SWITCHES "|" LLC_WORDS "|output-asm-variant|binutils-version|"
                                "st(art|op)-(before|after)",
                   name))
        return OPTION_OF_LLC;
    return own_option_find_values(option) ? OPTION_OF_OPT : OPTION_OF_BOTH;
}
