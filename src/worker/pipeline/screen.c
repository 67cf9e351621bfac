/* A switch, a number or a choice cannot name a file or a program, and the option's own parser tells
 * whether it is one. Some switches write a file of a fixed name or start a viewer. Most say so in
 * their name or their help, and the kernel stops the rest. */
#include "worker/pipeline/screen.h"

#include "pipeline/pattern.h"
#include "pipeline/syntax.h"
#include "worker/pipeline/options.h"
#include "worker/worker.h"

/* Texts that only name a processor, a pass, a function or the like. */
#define HARMLESS_TEXT                                                                              \
    "^(mcpu|mattr|march|mtune|target-abi|force-(remove-)?attribute|internalize-public-api-list|"   \
    "st(art|op)-(before|after)|debug-counter|opt-disable|opt-bisect|sbvec-passes|"                 \
    "wholeprogramdevirt-skip|rename-exclude-"                                                      \
    "\\w+-prefixes)"                                                                               \
    "$"

#define OUTSIDE_NAME                                                                               \
    "^h$|\\b(view\\w*|dot\\w*|dump\\w*|print\\w*|export|write|save|log|stats|help|version|polly|"  \
    "load-pass|time-(passes|trace)|debug-(only|pass)|pass-remarks)\\b|^debug$"
#define OUTSIDE_HELP "(?i)\\b(files?|director(y|ies)|disk|viewer|pop up|graphviz|dot|plugins?)\\b"

static gboolean accepts(const char *name, const char *suffix)
{
    g_autofree char *whole = g_strconcat("-", name, suffix, NULL);

    return options_try(whole) == OPTION_TAKEN;
}

static gboolean is_own_harmless(const char *name, const char *value)
{
    if (g_str_has_prefix(name, "passes-ep-") || g_str_equal(name, "run-pass"))
        return !pipeline_reaches_outside(value);
    if (g_str_has_suffix(name, "pgo-kind"))
        return !strstr(value, "-use-");
    /* When a program is instrumented, these are only names to put in it. */
    if (g_str_equal(name, "profile-file"))
        return g_strcmp0(options_get("pgo-kind"), "pgo-instr-gen-pipeline") == 0;
    return !g_str_has_suffix(name, "-file") || g_str_equal(name, "cs-profilegen-file");
}

static gboolean is_harmless(const char *option)
{
    const char *value = NULL;
    g_autofree char *name = option_split(option, &value);
    g_autofree char *help = bridge_get_option_help(name);

    if (*option != '-')
        return FALSE;
    if (own_option_find_values(option))
        return is_own_harmless(name, value ?: "");
    /* Commas and signs are for lists of numbers, features or passes. A slash is in none. */
    if (!help || (value && !pattern_is_in("\\A[\\w.,:=+<>-]*\\z", value)))
        return FALSE;
    if (pattern_is_in(HARMLESS_TEXT, name))
        return g_strcmp0(value, "help") != 0;
    return !pattern_is_in(OUTSIDE_NAME, name) && !pattern_is_in(OUTSIDE_HELP, help) &&
           !accepts(name, "=/dev/null") && !accepts(name, "=no.such");
}

char *screen_options(void)
{
    GString *verdicts = g_string_new(NULL);

    g_free(bridge_set_options(1, (const char *[]){"LLVM"}));
    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        gboolean is_taken = is_harmless(*option) && options_try(*option) == OPTION_TAKEN;
        g_string_append_c(verdicts, is_taken ? 'y' : 'n');
    }
    return g_string_free(verdicts, FALSE);
}
