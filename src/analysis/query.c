#include "ir/names.h"
#include "ir/row.h"
#include "trace/words.h"

typedef struct {
    const char *key;
    gboolean (*of_step)(const PhistepStep *step, const char *word);
    gboolean (*of_edit)(const PhistepEdit *edit, const char *word);
} Field;

typedef struct {
    const Field *field;
    const char *word;
} Term;

struct PhistepQuery {
    GStrv words;
    GArray *step_terms;
    GArray *edit_terms; /* one edit must match them all */
};

static gboolean starts_with(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0;
}

/* ---- Plain words ---- */

static gboolean text_has(const char *text, const char *word)
{
    gboolean is_name = ir_is_sigil(word[0]) && word[1];

    for (; (text = strcasestr(text, word)); text++) {
        if (!is_name || !ir_is_name_char(text[strlen(word)]))
            return TRUE;
    }
    return FALSE;
}

static gboolean row_has(const PhistepRow *row, const char *word)
{
    return row && text_has(row->text, word);
}

static gboolean summary_has(const PhistepStep *step, const char *sentence, const char *word)
{
    g_autofree char *summary = phrase_fill(step->summary, sentence);
    return text_has(summary, word);
}

static gboolean step_has(const PhistepStep *step, const char *word)
{
    if (text_has(step->pass->name, word) || text_has(step->rule, word))
        return TRUE;
    for (guint i = 0; i < step->n_edits; i++) {
        if (row_has(step->edits[i].old_row, word) || row_has(step->edits[i].new_row, word))
            return TRUE;
    }
    /* Scripts and lessons must find the same steps in every language. */
    const char *english = step->summary->text;
    const char *translated = translate(english);
    if (summary_has(step, english, word) ||
        (translated != english && summary_has(step, translated, word)))
        return TRUE;
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    return text_has(explanation->title, word);
}

/* ---- Words with a key ---- */

static gboolean has_rule(const PhistepStep *step, const char *word)
{
    return strcasestr(step->rule, word) != NULL;
}

static gboolean has_pass(const PhistepStep *step, const char *word)
{
    return starts_with(step->pass->name, word);
}

static gboolean has_function(const PhistepStep *step, const char *word)
{
    return step->trace && g_strcmp0(phistep_trace_get_function_name(step->trace, step->function),
                                    word + (*word == '@')) == 0;
}

static gboolean is_line(const char *file, guint line, const char *word)
{
    g_autofree char *place = line ? g_strdup_printf("/%s:%u", file ?: "", line) : NULL;

    return place && strlen(place) > strlen(word) && g_str_has_suffix(place, word) &&
           strchr("/:", place[strlen(place) - strlen(word) - 1]);
}

static gboolean row_is_on_line(const PhistepRow *row, const char *word)
{
    return row && is_line(row->source_file, row->source_line, word);
}

static gboolean has_line(const PhistepStep *step, const char *word)
{
    for (guint i = 0; i < step->n_edits; i++) {
        if (row_is_on_line(step->edits[i].old_row, word) ||
            row_is_on_line(step->edits[i].new_row, word))
            return TRUE;
    }
    return is_line(step->source_file, step->source_line, word);
}

/* A function's header stands for the function, not for its arguments. */
static gboolean is_named(const PhistepRow *row, const char *word)
{
    for (IrOperand operand = {row}; row && ir_next_operand(&operand);) {
        if (operand.role == IR_ROLE_DEFINITION &&
            ir_name_equals(operand.text, operand.length, word))
            return row->level != PHISTEP_LEVEL_FUNCTION || operand.id == row->id;
    }
    return FALSE;
}

static gboolean edits_value(const PhistepEdit *edit, const char *word)
{
    return is_named(edit->old_row, word) || is_named(edit->new_row, word);
}

static gboolean edits_block(const PhistepEdit *edit, const char *word)
{
    if (phistep_edit_get_row(edit)->level == PHISTEP_LEVEL_BLOCK)
        return edits_value(edit, word);
    return is_named(edit->from.parent, word) || is_named(edit->to.parent, word);
}

static gboolean edits_opcode(const PhistepEdit *edit, const char *word)
{
    const PhistepRow *row = phistep_edit_get_row(edit);
    guint length;

    return row->level == PHISTEP_LEVEL_INSTRUCTION &&
           starts_with(ir_get_opcode(row, &length), word) && length == strlen(word);
}

static gboolean is_of_kind(const PhistepEdit *edit, const char *word)
{
    static const char *const roles[] = {"", "spill", "reload"};

    return starts_with(phistep_edit_get_kind(edit), word) || starts_with(roles[edit->role], word) ||
           (edit->action == PHISTEP_ACTION_ERASE && starts_with("delete", word));
}

/* ---- Queries ---- */

static const Field fields[] = {
    {"rule:", has_rule},
    {"pass:", has_pass},
    {"function:", has_function},
    {"line:", has_line},
    {"value:", .of_edit = edits_value},
    {"block:", .of_edit = edits_block},
    {"op:", .of_edit = edits_opcode},
    {"edit:", .of_edit = is_of_kind},
    {"", step_has},
};

PhistepQuery *phistep_query_new(const char *text)
{
    PhistepQuery *query = g_new(PhistepQuery, 1);

    query->words = g_strsplit_set(text, " \t\r\n", -1);
    query->step_terms = g_array_new(FALSE, FALSE, sizeof(Term));
    query->edit_terms = g_array_new(FALSE, FALSE, sizeof(Term));
    for (GStrv word = query->words; *word; word++) {
        const Field *field = fields;
        while (!starts_with(*word, field->key))
            field++;

        Term term = {field, *word + strlen(field->key)};
        if (*term.word)
            g_array_append_val(field->of_step ? query->step_terms : query->edit_terms, term);
    }
    return query;
}

void phistep_query_free(PhistepQuery *query)
{
    g_strfreev(query->words);
    g_array_unref(query->step_terms);
    g_array_unref(query->edit_terms);
    g_free(query);
}

static gboolean edit_matches(const GArray *terms, const PhistepEdit *edit)
{
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        if (!term->field->of_edit(edit, term->word))
            return FALSE;
    }
    return TRUE;
}

gboolean phistep_query_matches(const PhistepQuery *query, const PhistepStep *step)
{
    gboolean matches = query->edit_terms->len == 0;

    for (guint i = 0; !matches && i < step->n_edits; i++)
        matches = edit_matches(query->edit_terms, &step->edits[i]);
    for (guint i = 0; matches && i < query->step_terms->len; i++) {
        const Term *term = &g_array_index(query->step_terms, Term, i);
        matches = term->field->of_step(step, term->word);
    }
    return matches;
}
