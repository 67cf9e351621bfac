#include "reasons/match.h"

#include "ir/cfg.h"

enum { MOST_TRIES = 40000, TRIES_PER_EDIT = 32, LONGEST_CONSTANT = 60 };

/* What remains to be matched, so that a choice can be taken back when a later clause fails. */
typedef struct {
    const RowPattern *pattern; /* or NULL */
    const PhistepRow *row;
    guint clause;
    guint end;
} Rest;

typedef struct {
    const Thing *bound[MOST_VARIABLES];
} Saved;

static gboolean match_clauses(Match *match, guint index, guint end);

static Saved save(const Match *match)
{
    Saved saved;

    memcpy((void *)saved.bound, (const void *)match->bound, sizeof saved.bound);
    return saved;
}

static void restore(Match *match, const Saved *saved)
{
    memcpy((void *)match->bound, (const void *)saved->bound, sizeof saved->bound);
}

const Thing *match_evaluate(const Match *match, const Term *term)
{
    const Thing *thing = term->variable == NO_VARIABLE ? NULL : match->bound[term->variable];

    for (const Property *const *property = term->properties; thing && *property; property++)
        thing = property_get(*property, match->rewrite, match->meanings, thing);
    return thing;
}

static gboolean match_term(Match *match, const Term *term, const Thing *thing)
{
    if (!thing || (term->glob && !glob_matches(term->glob, thing->text, strlen(thing->text))))
        return FALSE;
    if (term->variable == NO_VARIABLE)
        return TRUE;
    if (!match->bound[term->variable] && !term->properties[0]) {
        match->bound[term->variable] = thing;
        return TRUE;
    }

    const Thing *known = match_evaluate(match, term);
    return known && thing_equals(known, thing);
}

/* ---- Rows ---- */

static gboolean match_row(Match *match, const RowPattern *pattern, const PhistepRow *row,
                          const PhistepRow *block, Rest rest);

static gboolean match_rest(Match *match, Rest rest)
{
    return rest.pattern ? match_row(match, rest.pattern, rest.row, NULL,
                                    (Rest){.clause = rest.clause, .end = rest.end})
                        : match_clauses(match, rest.clause, rest.end);
}

static gboolean match_values(Match *match, const GArray *terms, guint index, const IrParts *parts,
                             guint position, Rest rest)
{
    for (; index < terms->len; index++, position++) {
        const Term *term = &g_array_index(terms, Term, index);
        if (term->is_rest) {
            Saved saved = save(match);
            for (; position <= parts->values->len && match->budget-- > 0; position++) {
                if (match_values(match, terms, index + 1, parts, position, rest))
                    return TRUE;
                restore(match, &saved);
            }
            return FALSE;
        }
        if (position == parts->values->len ||
            !match_term(match, term,
                        thing_of_value(match->rewrite, ir_parts_get_value(parts, position))))
            return FALSE;
    }
    return position == parts->values->len && match_rest(match, rest);
}

static gboolean has_word(const IrParts *parts, const char *glob)
{
    for (guint i = 0; i < parts->words->len; i++) {
        const char *word = g_array_index(parts->words, IrWord, i).text;
        if (glob_matches(glob, word, strlen(word)))
            return TRUE;
    }
    return FALSE;
}

static gboolean match_words(const RowPattern *pattern, const IrParts *parts)
{
    for (guint i = 0; i < pattern->words->len; i++) {
        const char *glob = pattern->words->pdata[i];
        if (has_word(parts, glob + (*glob == '!')) == (*glob == '!'))
            return FALSE;
    }
    return TRUE;
}

static gboolean match_row(Match *match, const RowPattern *pattern, const PhistepRow *row,
                          const PhistepRow *block, Rest rest)
{
    guint length = 0;
    const char *opcode = ir_get_kind(row, &length);

    if (g_str_equal(pattern->opcode, "*") ? row->level != PHISTEP_LEVEL_INSTRUCTION
                                          : !glob_matches(pattern->opcode, opcode, length))
        return FALSE;
    if (match->budget-- <= 0)
        return FALSE;

    const IrParts *parts =
        pattern->values || pattern->words->len ? rewrite_get_parts(match->rewrite, row) : NULL;
    Saved saved = save(match);
    if (match_words(pattern, parts) &&
        ((pattern->result.variable == NO_VARIABLE && !pattern->result.glob) ||
         match_term(match, &pattern->result, thing_of_row(match->rewrite, row, block))) &&
        (pattern->values ? match_values(match, pattern->values, 0, parts, 0, rest)
                         : match_rest(match, rest)))
        return TRUE;
    restore(match, &saved);
    return FALSE;
}

/* ---- Clauses ---- */

static gboolean match_edit(Match *match, const Clause *clause, const PhistepEdit *edit, Rest rest)
{
    if (clause->new_row.opcode) {
        rest.pattern = &clause->new_row;
        rest.row = edit->new_row;
    }
    return match_row(match, &clause->row, edit->old_row ?: edit->new_row, edit->from.parent, rest);
}

static gboolean match_edits(Match *match, const Clause *clause, Rest rest)
{
    const PhistepStep *step = match->rewrite->step;
    Saved saved = save(match);

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (match->budget-- <= 0)
            return FALSE;
        if (edit->action != clause->action)
            continue;
        if (!clause->is_for_every) {
            if (match_edit(match, clause, edit, rest))
                return TRUE;
        } else if (phistep_edit_get_row(edit)->level == PHISTEP_LEVEL_INSTRUCTION) {
            if (!match_edit(match, clause, edit, (Rest){0}))
                return FALSE;
            restore(match, &saved);
        }
    }
    return clause->is_for_every && match_rest(match, rest);
}

/* Only a row that names this value can match; 0 if the pattern says of none. */
static PhistepId find_needed_value(const Match *match, const RowPattern *pattern)
{
    for (guint i = 0; pattern->values && i < pattern->values->len; i++) {
        const Term *term = &g_array_index(pattern->values, Term, i);
        const Thing *known = match_evaluate(match, term);
        if (known && known->id)
            return known->id;
    }
    return 0;
}

static gboolean names(const PhistepRow *row, PhistepId id)
{
    for (guint i = 0; i < row->n_refs; i++) {
        if (row->refs[i].id == id)
            return TRUE;
    }
    return FALSE;
}

static gboolean search_function(Match *match, const RowPattern *pattern, Rest rest)
{
    PhistepId needed = find_needed_value(match, pattern);

    for (const PhistepNode *node =
             rewrite_find_node(match->rewrite, match->rewrite->step->function);
         node && match->budget-- > 0; node = ir_next_node(node)) {
        if ((!needed || names(node->row, needed)) &&
            match_row(match, pattern, node->row, node->parent ? node->parent->row : NULL, rest))
            return TRUE;
    }
    return FALSE;
}

static gboolean match_state(Match *match, const Clause *clause, Rest rest)
{
    const Term *subject = &clause->row.result;

    if (subject->variable == NO_VARIABLE || !match->bound[subject->variable])
        return search_function(match, &clause->row, rest);

    const Thing *thing = match_evaluate(match, subject);
    if (thing)
        thing = clause->kind == CLAUSE_WAS ? rewrite_find_before(match->rewrite, thing->id)
                                           : rewrite_find_after(match->rewrite, thing->id);
    return thing && match_row(match, &clause->row, thing->row, thing->block, rest);
}

static gboolean match_only(const Match *match, const Clause *clause)
{
    const PhistepStep *step = match->rewrite->step;

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (!(clause->allowed_edits &
              clause_edit_bit(edit->action, phistep_edit_get_row(edit)->level)))
            return FALSE;
    }
    return TRUE;
}

static gboolean match_links(Match *match, const Clause *clause, Rest rest)
{
    const PhistepStep *step = match->rewrite->step;
    Saved saved = save(match);

    for (guint i = 0; i < step->n_links && match->budget-- > 0; i++) {
        const PhistepLink *link = &step->links[i];
        if (link->kind == PHISTEP_LINK_REPLACED &&
            match_term(match, &clause->left, rewrite_get_replaced(match->rewrite, link)) &&
            match_term(match, &clause->right, rewrite_get_replacement(match->rewrite, link)) &&
            match_rest(match, rest))
            return TRUE;
        restore(match, &saved);
    }
    return FALSE;
}

static gboolean match_regex(Match *match, const Clause *clause)
{
    const Thing *thing = match_evaluate(match, &clause->left);
    g_autoptr(GMatchInfo) found = NULL;

    if (!thing || !g_regex_match(clause->regex, thing->text, 0, &found))
        return FALSE;
    for (guint i = 0; i < match->condition->variables->len; i++) {
        const char *name = match->condition->variables->pdata[i];
        if (g_regex_get_string_number(clause->regex, name) > 0)
            match->bound[i] = thing_of_text(match->rewrite, g_match_info_fetch_named(found, name));
    }
    return TRUE;
}

static gboolean match_clause(Match *match, const Clause *clause, Rest rest)
{
    switch (clause->kind) {
    case CLAUSE_EDIT:
        return match_edits(match, clause, rest);
    case CLAUSE_WAS:
    case CLAUSE_NOW:
        return match_state(match, clause, rest);
    case CLAUSE_ONLY:
        return match_only(match, clause) && match_rest(match, rest);
    case CLAUSE_REPLACED:
        return match_links(match, clause, rest);
    case CLAUSE_IS:
        return match_term(match, &clause->right, match_evaluate(match, &clause->left)) &&
               match_rest(match, rest);
    default:
        return match_regex(match, clause) && match_rest(match, rest);
    }
}

static gboolean match_clauses(Match *match, guint index, guint end)
{
    if (index == end)
        return TRUE;

    const Clause *clause = &g_array_index(match->condition->clauses, Clause, index);
    Rest rest = {.clause = index + 1, .end = end};
    if (!clause->is_negated)
        return match_clause(match, clause, rest);

    Saved saved = save(match);
    gboolean holds = match_clause(match, clause, (Rest){0});
    restore(match, &saved);
    return !holds && match_rest(match, rest);
}

gboolean match_holds(Match *match)
{
    match->bound[STEP_VARIABLE] = &match->rewrite->whole;
    match->budget = MOST_TRIES + (gint64)TRIES_PER_EDIT * match->rewrite->step->n_edits;
    return match_clauses(match, 0, match->condition->clauses->len) && match->budget > 0;
}

/* ---- Sentences ---- */

char *match_fill(const Match *match, const char *sentence)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (const char *open = NULL; (open = strchr(sentence, '{'));) {
        gsize length = strcspn(open + 1, "}");
        Term term;
        const Thing *thing =
            open[length + 1] &&
                    condition_parse_placeholder(match->condition, open + 1, length, &term, NULL)
                ? match_evaluate(match, &term)
                : NULL;
        if (!thing)
            return NULL;
        g_string_append_len(out, sentence, open - sentence);
        if (strchr("<[{", *thing->text) && strlen(thing->text) > LONGEST_CONSTANT)
            g_string_append(g_string_append_len(out, thing->text, LONGEST_CONSTANT), "…");
        else
            g_string_append(out, thing->text);
        sentence = open + length + 2;
    }
    return g_utf8_make_valid(g_string_append(out, sentence)->str, -1);
}
