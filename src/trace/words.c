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

char *phistep_row_dup_name(const PhistepRow *row)
{
    if (row->name_length == 0)
        return NULL;

    const char *at = row->text + row->name_start + 1;
    const char *end = row->text + row->name_start + row->name_length;
    g_autoptr(GString) name = g_string_new(NULL);
    for (; at < end; at++) {
        if (*at == '\\' && end - at > 2 && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            g_string_append_c(name, g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2]));
            at += 2;
        } else if (*at == '\\') {
            g_string_append_c(name, *at++);
        } else if (*at != '"') {
            g_string_append_c(name, *at);
        }
    }
    return g_utf8_make_valid(name->str, name->len);
}

gboolean name_equals(const char *spelling, gsize length, const char *name)
{
    if (length < 2)
        return FALSE;
    name += name[0] == spelling[0];
    if (strncmp(spelling + 1, name, length - 1) == 0 && name[length - 1] == '\0')
        return TRUE;

    g_autofree char *unquoted =
        spelling[1] == '"' ? phistep_row_dup_name(&(PhistepRow){spelling, .name_length = length})
                           : NULL;
    return g_strcmp0(unquoted, name) == 0;
}

const char *row_get_opcode(const PhistepRow *row)
{
    const char *at = row->text + row->name_start + row->name_length;

    at += strspn(at, " =");
    if (g_str_has_prefix(at, "tail ") || g_str_has_prefix(at, "musttail ") ||
        g_str_has_prefix(at, "notail "))
        return strchr(at, ' ') + 1;
    return at;
}

char *row_dup_mention(const PhistepRow *row, const PhistepRow *block)
{
    if (row->name_length > 0 || !block)
        return g_strndup(row->text + row->name_start, row->name_length);

    const char *opcode = row_get_opcode(row);
    return g_strdup_printf(_("the %.*s in %s"), (int)strcspn(opcode, " ,"), opcode, block->text);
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
