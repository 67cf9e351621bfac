#include "trace/words.h"

#include "config.h"

const char *translate(const char *text)
{
    return *text ? g_dgettext(GETTEXT_PACKAGE, text) : text;
}

char *phrase_fill(const PhistepPhrase *phrase, const char *sentence)
{
    g_autoptr(GString) out = g_string_new(NULL);
    guint n_words = g_strv_length((char **)phrase->words);
    for (const char *at = sentence; *at; at++) {
        guint index = at[0] == '{' ? (guint)g_ascii_digit_value(at[1]) : G_MAXUINT;
        if (index < n_words && at[2] == '}') {
            g_string_append(out, phrase->words[index]);
            at += 2;
        } else {
            g_string_append_c(out, *at);
        }
    }
    return g_utf8_make_valid(out->str, out->len);
}

char *phistep_phrase_dup_text(const PhistepPhrase *phrase)
{
    return phrase ? phrase_fill(phrase, translate(phrase->text)) : NULL;
}

const PhistepRow *phistep_edit_get_row(const PhistepEdit *edit)
{
    return edit->new_row ?: edit->old_row;
}

const char *phistep_edit_get_kind(const PhistepEdit *edit)
{
    static const char *const kinds[][4] = {
        {"insert", "insert-block", "insert-function", "insert-global"},
        {"erase", "erase-block", "erase-function", "erase-global"},
        {"change", "change-block", "change-function", "change-global"},
        {"move", "move-block", "move-function", "move-global"},
    };
    return kinds[edit->action][phistep_edit_get_row(edit)->level];
}

/* A rule is a frame's name, with or without its class. */
const char *phistep_step_get_rule_place(const PhistepStep *step)
{
    for (guint i = 0; step->places && step->stack[i]; i++) {
        const char *scope_end = strrchr(step->stack[i], ':');
        if (g_str_equal(step->stack[i], step->rule) ||
            (scope_end && g_str_equal(scope_end + 1, step->rule)))
            return *step->places[i] ? step->places[i] : NULL;
    }
    return NULL;
}

const char *phistep_fault_kind_to_string(PhistepFaultKind kind)
{
    static const char *const names[] = {"malformed", "cycle", "crash", "timeout"};
    return names[kind];
}

GQuark phistep_error_quark(void)
{
    return g_quark_from_static_string("phistep-error-quark");
}
