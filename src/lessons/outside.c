#include "lessons/outside.h"

/* The words by which LLVM names such options. A test holds them against `opt --help-hidden`. */
#define OUTSIDE_WORD                                                                               \
    "files?|filename|path|dir|directory|output|log|stats|trace|export|dump|print|view\\w*|"        \
    "dot(cfg)?|plugin|exec|assembler|replay|channel|(?<!code-)model|abilist|workload|mapping|"     \
    "profile|"                                                                                     \
    "summary|gcov|polly|chr|passes|help|version|sections"

gboolean option_reaches_outside(const char *option)
{
    /* No folder, response file or substitution, whatever the option. */
    return !g_regex_match_simple("^--?\\w[\\w.-]*(=[\\w.,:=+-]*)?\\z", option, 0, 0) ||
           g_regex_match_simple("^--?(o|load)(=|$)|^[^=]*-(" OUTSIDE_WORD ")\\b", option, 0, 0);
}
