#include "reasons/clause.h"

enum { MOST_CLAUSES = 32, MOST_TERMS = 16 };

static const char signs[] = "+-~>"; /* by PhistepAction */

static gboolean choice_matches(const char *glob, const char *text, const char *end)
{
    const char *star = NULL;
    const char *resume = NULL;

    while (text < end) {
        if (*glob == '*') {
            star = ++glob;
            resume = text;
        } else if (*glob == *text && *glob != '|') {
            glob++;
            text++;
        } else if (star) {
            glob = star;
            text = ++resume;
        } else {
            return FALSE;
        }
    }
    glob += strspn(glob, "*");
    return !*glob || *glob == '|';
}

gboolean glob_matches(const char *glob, const char *text, gsize length)
{
    while (!choice_matches(glob, text, text + length)) {
        glob = strchr(glob, '|');
        if (!glob)
            return FALSE;
        glob++;
    }
    return TRUE;
}

/* ---- Terms ---- */

static int find_variable(const Condition *condition, const char *name)
{
    guint index = 0;
    return g_ptr_array_find_with_equal_func(condition->variables, name, g_str_equal, &index)
               ? (int)index
               : NO_VARIABLE;
}

static gboolean is_bound(const Condition *condition, int variable)
{
    return variable != NO_VARIABLE && (condition->bound & 1U << variable);
}

static gboolean bind(Condition *condition, const char *name, int *variable, GError **error)
{
    if (find_variable(condition, name) == NO_VARIABLE) {
        if (condition->variables->len == MOST_VARIABLES)
            return REFUSE(error, "there are more than %d variables", MOST_VARIABLES);
        g_ptr_array_add(condition->variables, g_string_chunk_insert(condition->texts, name));
    }
    *variable = find_variable(condition, name);
    condition->bound |= 1U << *variable;
    return TRUE;
}

gboolean condition_parse_placeholder(const Condition *condition, const char *text, gsize length,
                                     Term *term, GError **error)
{
    g_autofree char *path = g_strndup(text, length);
    char *rest = path;

    *term = (Term){find_variable(condition, strsep(&rest, "."))};
    if (!is_bound(condition, term->variable))
        return REFUSE(error, "nothing has given “$%s” a value", path);
    for (guint i = 0; rest; i++) {
        const char *name = strsep(&rest, i + 1 < MOST_PROPERTIES ? "." : "");
        term->properties[i] = property_find(name);
        if (!term->properties[i])
            return REFUSE(error, "there is no property “%s”", name);
    }
    return TRUE;
}

static gboolean parse_term(Condition *condition, const char *word, Term *term, GError **error)
{
    *term = (Term){NO_VARIABLE, .is_rest = g_str_equal(word, "...")};
    if (term->is_rest || g_str_equal(word, "_"))
        return TRUE;
    if (*word != '$') {
        term->glob = g_string_chunk_insert(condition->texts, word);
        return TRUE;
    }

    gsize length = strcspn(++word, ":");
    g_autofree char *path = g_strndup(word, length);
    if (strchr(path, '.') ? !condition_parse_placeholder(condition, path, length, term, error)
                          : !bind(condition, path, &term->variable, error))
        return FALSE;
    term->glob = word[length] ? g_string_chunk_insert(condition->texts, word + length + 1) : NULL;
    return TRUE;
}

static gboolean is_value(const char *word)
{
    static const char constants[] = "true*|false*|null*|poison*|undef*|zeroinitializer*";
    return strchr("$_.@%-0123456789", *word) || glob_matches(constants, word, strlen(word));
}

/* ---- Clauses ---- */

static gboolean parse_row(Condition *condition, char **words, RowPattern *row, GError **error)
{
    row->result.variable = NO_VARIABLE;
    if (words[0] && g_strcmp0(words[1], "=") == 0) {
        if (!parse_term(condition, words[0], &row->result, error))
            return FALSE;
        words += 2;
    }
    if (!*words || is_value(*words))
        return REFUSE(error, "a row needs an opcode, or “*”");
    row->opcode = g_string_chunk_insert(condition->texts, *words++);
    row->words = g_ptr_array_new();
    for (; *words && !g_str_equal(*words, "=>"); words++) {
        Term term;
        if (!is_value(*words)) {
            g_ptr_array_add(row->words, g_string_chunk_insert(condition->texts, *words));
            continue;
        }
        if (!parse_term(condition, *words, &term, error))
            return FALSE;
        row->values = row->values ?: g_array_new(FALSE, FALSE, sizeof(Term));
        if (g_array_append_val(row->values, term)->len > MOST_TERMS)
            return REFUSE(error, "a row has more than %d values", MOST_TERMS);
    }
    return TRUE;
}

static gboolean parse_edit(Condition *condition, char **words, Clause *clause, GError **error)
{
    char **arrow = words;

    clause->action = strchr(signs, **words) - signs;
    while (*arrow && !g_str_equal(*arrow, "=>"))
        arrow++;
    if (*arrow && clause->action != PHISTEP_ACTION_CHANGE)
        return REFUSE(error, "only “~” takes “=>”");
    return parse_row(condition, words + 1, &clause->row, error) &&
           (!*arrow || parse_row(condition, arrow + 1, &clause->new_row, error));
}

static gboolean parse_only(char **words, Clause *clause, GError **error)
{
    static const char *const levels[] = {"", "block", "function", "global"};

    for (; *words; words++) {
        const char *sign = strchr(signs, **words);
        guint level = 0;
        while (level < G_N_ELEMENTS(levels) && !g_str_equal(*words + 1, levels[level]))
            level++;
        if (!sign || level == G_N_ELEMENTS(levels))
            return REFUSE(error, "“%s” is no kind of edit, as “+” or “-block” is", *words);
        clause->allowed_edits |= clause_edit_bit(sign - signs, level);
    }
    return TRUE;
}

static gboolean parse_regex(Condition *condition, const char *text, Clause *clause, GError **error)
{
    g_autoptr(GError) problem = NULL;

    clause->regex = g_regex_new(text, G_REGEX_RAW, 0, &problem);
    if (!clause->regex)
        return REFUSE(error, "%s", problem->message);
    for (const char *group = text; (group = strstr(group, "(?<")); group++) {
        g_autofree char *name = g_strndup(group + 3, strcspn(group + 3, ">"));
        int variable = 0;
        if (g_ascii_isalpha(*name) && !bind(condition, name, &variable, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean parse_relation(Condition *condition, char **words, Clause *clause, GError **error)
{
    g_autofree char *rest = g_strjoinv(" ", words + 2);

    if (clause->kind == CLAUSE_REPLACED)
        return parse_term(condition, words[0], &clause->left, error) &&
               parse_term(condition, rest, &clause->right, error);
    if (*words[0] != '$')
        return REFUSE(error, "“%s” must follow a variable", words[1]);
    if (!condition_parse_placeholder(condition, words[0] + 1, strlen(words[0] + 1), &clause->left,
                                     error))
        return FALSE;
    return clause->kind == CLAUSE_IS ? parse_term(condition, rest, &clause->right, error)
                                     : parse_regex(condition, rest, clause, error);
}

static gboolean parse_statement(Condition *condition, char **words, Clause *clause, GError **error)
{
    const char *first = words[0] ?: "";
    const char *verb = words[0] && words[1] && words[2] ? words[1] : "";

    if (*first && !first[1] && strchr(signs, *first))
        return parse_edit(condition, words, clause, error);
    if (clause->is_for_every)
        return REFUSE(error, "“every” must be followed by an edit");
    if (g_str_equal(first, "was") || g_str_equal(first, "now")) {
        clause->kind = *first == 'w' ? CLAUSE_WAS : CLAUSE_NOW;
        guint32 bound = condition->bound;
        if (!parse_row(condition, words + 1, &clause->row, error))
            return FALSE;
        int subject = clause->row.result.variable;
        return clause->kind == CLAUSE_WAS || (subject != NO_VARIABLE && (bound & 1U << subject)) ||
               REFUSE(error, "“now” needs a row that is already known");
    }
    if (g_str_equal(first, "only")) {
        clause->kind = CLAUSE_ONLY;
        return parse_only(words + 1, clause, error);
    }
    if (!glob_matches("->|is|matches", verb, strlen(verb)))
        return REFUSE(error, "this is no clause");
    clause->kind = *verb == '-' ? CLAUSE_REPLACED : *verb == 'i' ? CLAUSE_IS : CLAUSE_MATCHES;
    return parse_relation(condition, words, clause, error);
}

/* Cuts the text up. A comma after a value is only for the eye. */
static char **split_words(char *text)
{
    char **words = g_new0(char *, strlen(text) / 2 + 2);
    gboolean is_free_text = FALSE;

    for (char **next = words; text;) {
        char *word = strsep(&text, " ");
        if (!is_free_text && *word && word[strlen(word) - 1] == ',')
            word[strlen(word) - 1] = '\0';
        is_free_text |= g_str_equal(word, "matches") || g_str_equal(word, "is");
        if (*word)
            *next++ = word;
    }
    return words;
}

static gboolean parse_clause(Condition *condition, const char *text, GError **error)
{
    g_autofree char *copy = g_strdup(text);
    g_autofree char **words = split_words(copy);
    guint32 bound = condition->bound;

    g_array_set_size(condition->clauses, condition->clauses->len + 1);
    Clause *clause = &g_array_index(condition->clauses, Clause, condition->clauses->len - 1);
    clause->is_negated = g_strcmp0(words[0], "no") == 0;
    clause->is_for_every = g_strcmp0(words[0], "every") == 0;
    gboolean is_local = clause->is_negated || clause->is_for_every;
    if (!parse_statement(condition, words + is_local, clause, error)) {
        g_prefix_error(error, "in “%s”: ", text);
        return FALSE;
    }
    condition->bound = is_local ? bound : condition->bound;
    return condition->clauses->len <= MOST_CLAUSES ||
           REFUSE(error, "there are more than %d clauses", MOST_CLAUSES);
}

static void clear_row(RowPattern *row)
{
    g_clear_pointer(&row->words, g_ptr_array_unref);
    g_clear_pointer(&row->values, g_array_unref);
}

static void clear_clause(gpointer data)
{
    Clause *clause = data;

    clear_row(&clause->row);
    clear_row(&clause->new_row);
    g_clear_pointer(&clause->regex, g_regex_unref);
}

Condition *condition_parse(const char *text, GError **error)
{
    Condition *condition = g_new0(Condition, 1);
    g_autofree char *copy = g_strdup(text);

    condition->clauses = g_array_new(FALSE, TRUE, sizeof(Clause));
    g_array_set_clear_func(condition->clauses, clear_clause);
    condition->variables = g_ptr_array_new();
    condition->texts = g_string_chunk_new(128);
    g_ptr_array_add(condition->variables, "step");
    condition->bound = 1U << STEP_VARIABLE;
    for (char *rest = *copy ? copy : NULL; rest;) {
        if (!parse_clause(condition, g_strchomp(g_strchug(strsep(&rest, ";"))), error)) {
            condition_free(condition);
            return NULL;
        }
    }
    return condition;
}

void condition_free(Condition *condition)
{
    g_array_unref(condition->clauses);
    g_ptr_array_unref(condition->variables);
    g_string_chunk_free(condition->texts);
    g_free(condition);
}
