/* What the worker, which writes rows of machine IR, and their reader must agree on.
 *
 *   function     "machine function @f"
 *   block        "%bb.2.loop"
 *   instruction  "%3:gr32 = nsw ADD32rr %1, killed %2, implicit-def dead $eflags"
 *
 * As in a .mir file, a block starts with a row for its successors and one for its live-in
 * registers, if it has any. No row has a name of its own: a register is a ref, also where it is
 * defined. */
#pragma once

#include <glib.h>

#define MACHINE_HEADER "machine function "
#define MACHINE_SUCCESSORS "successors: "
#define MACHINE_LIVE_INS "liveins: "
#define MACHINE_FALLS_THROUGH " ; falls through to "
#define MACHINE_ACCESSES " :: "

/* How the operand starts that says which registers a call preserves. */
#define MACHINE_NAMED_MASK "csr_"
#define MACHINE_MASK "<regmask"

static inline gboolean machine_is_register_sigil(char c)
{
    return c == '%' || c == '$';
}

/* Whether the word is a flag of an instruction or of a register operand. */
static inline gboolean machine_is_flag(const char *word, gsize length)
{
    static const char *const flags[] = {
        "killed",        "renamable",   "dead",          "undef",   "def",      "internal",
        "early-clobber", "frame-setup", "frame-destroy", "nnan",    "ninf",     "nsz",
        "arcp",          "contract",    "afn",           "reassoc", "nuw",      "nsw",
        "exact",         "nofpexcept",  "nomerge",       "nneg",    "disjoint", "nusw",
        "samesign",      "inbounds",
    };

    for (gsize i = 0; g_ascii_islower(*word) && i < G_N_ELEMENTS(flags); i++) {
        if (*flags[i] == *word && strncmp(flags[i], word, length) == 0 && !flags[i][length])
            return TRUE;
    }
    return FALSE;
}

static inline const char *machine_skip_flags(const char *at)
{
    for (gsize length = 0; at[length = strcspn(at, " ")] && machine_is_flag(at, length);)
        at += length + 1;
    return at;
}

static inline const char *machine_find_opcode(const char *text)
{
    const char *at = machine_skip_flags(text);
    const char *equals = machine_is_register_sigil(*at) ? strstr(at, " = ") : NULL;

    return equals ? machine_skip_flags(equals + strlen(" = ")) : at;
}

/* Whether the row is about its block, and is no instruction. */
static inline gboolean machine_is_block_list(const char *text)
{
    return g_str_has_prefix(text, MACHINE_SUCCESSORS) || g_str_has_prefix(text, MACHINE_LIVE_INS);
}
