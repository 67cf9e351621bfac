#include "worker/llvm-ir/text/word-change.h"

#include "worker/llvm-ir/text/labels.h"

enum { MOST_WORDS_COMPARED = 64 };

typedef struct {
    const char *start;
    guint length;
    bool is_argument;
    bool is_matched;
} Word;

typedef struct {
    GString *text;
    GArray *words;
} Side;

static void expand_attribute_groups(GString *out, const char *text)
{
    for (const char *group = NULL; (group = strstr(text, " #")) && g_ascii_isdigit(group[2]);) {
        g_string_append_len(out, text, group + 1 - text);
        g_string_append(out, attribute_group_text(g_ascii_strtoull(group + 2, (char **)&text, 10)));
    }
    g_string_append(out, text);
}

/* A line of a switch holds one case. */
static const char *find_end_of_word(const char *start, gboolean is_case)
{
    const char *at = start;
    gboolean is_name = *start == '@' || *start == '%';

    if (is_case)
        return strchrnul(start, '\n');
    for (int depth = 0; *at; at++) {
        if (g_ascii_isalnum(*at))
            continue;
        if (depth == 0 && strchr(is_name ? " ,\n()" : " ,\n)", *at))
            break;
        if (*at == '"')
            at = strchr(at + 1, '"') ?: at;
        depth += (strchr("([{<", *at) && at[1] != '\n') - (strchr(")]}>", *at) && depth > 0);
    }
    /* These mean nothing without the word after them. */
    if (*at == ' ' && (*start == '!' || (at - start == 5 && g_str_has_prefix(start, "align"))) &&
        (*start != '!' || !g_ascii_isdigit(start[1])))
        return find_end_of_word(at + 1, FALSE);
    return at;
}

static void split_words(Side *side, const char *text)
{
    gboolean is_argument = FALSE;
    gboolean has_cases = g_str_has_prefix(text, "switch ");
    gboolean is_case = FALSE;

    side->text = g_string_truncate(side->text ?: g_string_new(NULL), 0);
    side->words = g_array_set_size(side->words ?: g_array_new(FALSE, FALSE, sizeof(Word)), 0);
    expand_attribute_groups(side->text, *text == '%' ? strstr(text, " = ") ?: "" : text);
    for (const char *at = side->text->str; *at;) {
        if (strchr(" ,\n)", *at) || (*at == '(' && at > side->text->str && at[-1] != ' ')) {
            is_argument = *at == '(' || (is_argument && *at != ')');
            is_case |= has_cases && *at == '\n';
            at++;
            continue;
        }
        Word word = {at, find_end_of_word(at, is_case) - at, is_argument};
        g_array_append_val(side->words, word);
        at += MAX(word.length, 1);
    }
}

static gboolean is_same_word(const Word *first, const Word *second)
{
    return first->length == second->length &&
           memcmp(first->start, second->start, first->length) == 0;
}

static guint list_unmatched(const Word *word, const Word *end, GString *out, gboolean *in_arguments)
{
    const Word *last = NULL;
    guint count = 0;

    for (; word < end; word++) {
        if (word->is_matched)
            continue;
        *in_arguments &= word->is_argument;
        if (!last || !is_same_word(word, last))
            g_string_append_len(g_string_append(out, last ? " " : ""), word->start, word->length);
        last = word;
        count++;
    }
    return count;
}

const WordChange *compare_words(const char *old_text, const char *new_text)
{
    static WordChange change;
    static Side before;
    static Side after;

    change = (WordChange){g_string_truncate(change.dropped ?: g_string_new(NULL), 0),
                          g_string_truncate(change.added ?: g_string_new(NULL), 0),
                          .is_in_arguments = TRUE};
    split_words(&before, old_text);
    split_words(&after, new_text);

    Word *old = (Word *)before.words->data;
    Word *new = (Word *)after.words->data;
    Word *old_end = old + before.words->len;
    Word *new_end = new + after.words->len;
    for (; old < old_end && new < new_end && is_same_word(old, new); old++)
        new++;
    for (; old < old_end && new < new_end && is_same_word(old_end - 1, new_end - 1); old_end--)
        new_end--;
    change.is_too_wide =
        (old_end - old) * (new_end - new) > MOST_WORDS_COMPARED * MOST_WORDS_COMPARED;
    if (change.is_too_wide)
        return &change;

    const Word *last_match = new;
    for (Word *word = old; word < old_end; word++) {
        Word *other = new;
        while (other < new_end && (other->is_matched || !is_same_word(word, other)))
            other++;
        if (other == new_end)
            continue;
        word->is_matched = other->is_matched = true;
        if (strchr("%@-0123456789", *word->start)) { /* an operand */
            change.is_reordered |= other < last_match;
            last_match = other;
        }
    }
    change.n_dropped = list_unmatched(old, old_end, change.dropped, &change.is_in_arguments);
    change.n_added = list_unmatched(new, new_end, change.added, &change.is_in_arguments);
    return &change;
}
