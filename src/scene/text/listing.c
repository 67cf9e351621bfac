#include "config.h"

#include "scene/text/listing.h"

#include "analysis/word-diff.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_COLUMNS = 88, /* a line that is wider is shortened */
    MAX_CHANGED_COLUMNS = 112,
    MIN_HEAD_COLUMNS = 32,
    MAX_STRUCK_LENGTH = 40,
    MAX_ITEMS = 10,
    LEADING_ITEMS = 6, /* those kept when there are too many */
    INDENT = 4,
    CLOSING_COLUMNS = 3,
};

/* A token as it is spelt. */
typedef struct {
    IrToken token;
    char *spelt; /* owns token.text, if that is not the row's */
    guint n_columns;
} Word;

typedef struct {
    gboolean shorten;
    GArray *lines;
    guint wrap_columns;
    guint n_words; /* of the line, before it is wrapped */
    GString *text;
    Span *spans;
    guint n_spans;
    guint column;
    guint n_columns;
} Writer;

static guint measure(const Word *words, guint n_words)
{
    guint columns = 0;

    for (guint i = 0; i < n_words; i++)
        columns += words[i].n_columns + words[i].token.spaced;
    return columns;
}

static void begin_line(Writer *writer, guint indent, guint n_words)
{
    writer->text = g_string_sized_new(MAX_COLUMNS);
    writer->spans = g_new(Span, n_words + 1); /* a "…" takes the place of a word */
    writer->n_spans = 0;
    writer->n_words = n_words;
    for (writer->column = 0; writer->column < indent; writer->column++)
        g_string_append_c(writer->text, ' ');
}

static void end_line(Writer *writer)
{
    Line line = {g_string_free(writer->text, FALSE), writer->spans, writer->n_spans};

    g_array_append_val(writer->lines, line);
    writer->n_columns = MAX(writer->n_columns, writer->column);
}

static TextFlags choose_flags(const IrToken *token)
{
    if (token->change == WORD_STRUCK)
        return TEXT_STRUCK;
    return (token->change ? TEXT_CHANGED : 0) | (token->role == IR_ROLE_OPCODE ? TEXT_BOLD : 0) |
           (token->role == IR_ROLE_INCOMING ? TEXT_INCOMING : 0) |
           (token->role == IR_ROLE_DEFINITION ? TEXT_DEFINED : 0);
}

static void write_span(Writer *writer, const IrToken *token, guint n_columns)
{
    if (token->spaced && writer->n_spans > 0) {
        g_string_append_c(writer->text, ' ');
        writer->column++;
    }

    Span span = {
        writer->text->len,   token->length,
        writer->column,      n_columns,
        token->id,           token->change == WORD_STRUCK ? INK_DELETED : ink_of_token(token),
        choose_flags(token), token->input};
    writer->spans[writer->n_spans++] = span;
    g_string_append_len(writer->text, token->text, token->length);
    writer->column += span.n_columns;
}

/* What closes or parts a list stays with the word before it, which is why a line ends a little
 * early. A word that no line can hold is cut. */
static void write_token(Writer *writer, const IrToken *token, guint n_columns)
{
    IrToken piece = *token;
    const char *end = token->text + token->length;
    gboolean closes = *token->text == ',' || ir_token_get_nesting(token) < 0;
    guint limit = writer->wrap_columns - (closes ? 0 : CLOSING_COLUMNS);

    while (writer->wrap_columns && writer->column + piece.spaced + n_columns > limit) {
        if (INDENT + 1 + n_columns > limit) {
            const char *cut = piece.text;
            guint n_taken = 0;
            for (; cut < end && writer->column + n_taken + 2 < limit; cut = g_utf8_next_char(cut))
                n_taken += text_count_columns(cut, g_utf8_next_char(cut) - cut);
            piece.length = cut - piece.text;
            if (n_taken > 0)
                write_span(writer, &piece, n_taken);
            piece.text = cut;
            piece.length = end - cut;
            n_columns -= n_taken;
        }
        end_line(writer);
        begin_line(writer, INDENT, writer->n_words);
    }
    write_span(writer, &piece, n_columns);
}

static void write_remark(Writer *writer, const char *text)
{
    write_token(writer, &(IrToken){text, strlen(text), .role = IR_ROLE_KEYWORD, .spaced = TRUE},
                text_count_columns(text, -1));
}

static gboolean has_change(const Word *words, guint n_words)
{
    for (guint i = 0; i < n_words; i++) {
        if (words[i].token.change)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_near_change(const Word *words, guint n_words, guint at)
{
    guint start = at - (at > 0);
    return has_change(words + start, MIN(at + 2, n_words) - start);
}

/* A line that is too long keeps its changes, and as much of its start as then fits. */
static void write_line(Writer *writer, const Word *words, guint n_words, guint indent)
{
    guint limit = has_change(words, n_words) ? MAX_CHANGED_COLUMNS : MAX_COLUMNS;
    int room = G_MAXINT;
    gboolean skipping = FALSE;

    if (writer->shorten && indent + measure(words, n_words) > limit) {
        room = (int)limit - (int)indent - 2;
        for (guint i = 0; i < n_words; i++)
            room -= is_near_change(words, n_words, i) ? (int)measure(&words[i], 1) : 0;
        room = MAX(room, MIN_HEAD_COLUMNS);
    }
    begin_line(writer, indent, n_words);
    for (guint i = 0; i < n_words; i++) {
        IrToken token = words[i].token;
        gboolean needed = is_near_change(words, n_words, i);
        room -= needed ? 0 : (int)measure(&words[i], 1);
        token.spaced |= skipping && *token.text != ',';
        if (needed || room >= 0)
            write_token(writer, &token, words[i].n_columns);
        else if (!skipping)
            write_remark(writer, "…");
        skipping = !needed && room < 0;
    }
    end_line(writer);
}

static void write_gap(Writer *writer, guint n_items, guint indent)
{
    g_autofree char *remark =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "… %u more", "… %u more", n_items), n_items);

    begin_line(writer, indent, 1);
    write_remark(writer, remark);
    end_line(writer);
}

static guint find_item(const Word *words, guint n_words, guint from)
{
    while (from < n_words && !words[from].token.new_item)
        from++;
    return from;
}

/* A PHI's inputs line up under its first; other items go below the head. */
static void write_items(Writer *writer, const Word *words, guint n_words, gboolean phi)
{
    guint start = find_item(words, n_words, 0);
    guint indent = INDENT;
    guint n_items = 0;
    guint n_skipped = 0;

    for (guint i = start; i < n_words; i++)
        n_items += words[i].token.new_item;
    if (phi && start < n_words && measure(words, start) < LISTING_WRAP_COLUMNS / 2) {
        indent = measure(words, start) + 1;
        start = find_item(words, n_words, start + 1);
    }
    write_line(writer, words, start, 0);

    for (guint item = 1, end; start < n_words; item++, start = end) {
        end = find_item(words, n_words, start + 1);
        if (writer->shorten && n_items > MAX_ITEMS && item > LEADING_ITEMS && end < n_words &&
            !has_change(words + start, end - start)) {
            n_skipped++;
            continue;
        }
        if (n_skipped > 0)
            write_gap(writer, n_skipped, indent);
        n_skipped = 0;
        write_line(writer, words + start, end - start, indent);
    }
}

static guint measure_changes(const GArray *tokens)
{
    guint length = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        length += token->change ? token->length : 0;
    }
    return length;
}

static GArray *choose_tokens(const PhistepRow *old_row, const PhistepRow *row, DiffSide side)
{
    g_autoptr(GArray) tokens = ir_tokenize(row);
    if (!old_row)
        return g_steal_pointer(&tokens);

    g_autoptr(GArray) old_tokens = ir_tokenize(old_row);
    if (old_row->dialect == row->dialect) /* otherwise no word is comparable */
        word_diff_compare(old_tokens, tokens);
    if (side == DIFF_SIDE_BEFORE)
        return g_steal_pointer(&old_tokens);
    if (side == DIFF_SIDE_BOTH && old_row->dialect == row->dialect &&
        (measure_changes(old_tokens) <= MAX_STRUCK_LENGTH || measure_changes(tokens) == 0))
        return word_diff_merge(old_tokens, tokens);
    return g_steal_pointer(&tokens);
}

static gboolean changes_more_than_details(const GArray *tokens)
{
    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        if (token->change == WORD_CHANGED && token->detail == 0)
            return TRUE;
    }
    return FALSE;
}

/* Keeps those with a change in them. But a machine operand's flags change whenever it does. */
static void hide_details(GArray *array, gboolean is_machine)
{
    IrToken *tokens = (IrToken *)array->data;
    gboolean shows_changed = !is_machine || !changes_more_than_details(array);
    guint kept = 0;

    for (guint start = 0, end = 0; start < array->len; start = end) {
        guint detail = tokens[start].detail;
        gboolean shown = detail == 0;
        for (; end < array->len && tokens[end].detail == detail; end++)
            shown |= shows_changed && tokens[end].change != WORD_SAME;
        for (guint i = start; shown && i < end; i++)
            tokens[kept++] = tokens[i];
    }
    g_array_set_size(array, kept);
}

static Word spell(const Spelling *spelling, const IrToken *token)
{
    Word word = {*token};

    if (!spelling_is_literal(token->text, token->length)) {
        word.token.text = word.spelt = spelling_dup_name(spelling, token->text, token->length);
        word.token.length = strlen(word.spelt);
    }
    word.n_columns = text_count_columns(word.token.text, word.token.length);
    return word;
}

gboolean listing_may_wrap(const PhistepRow *row)
{
    if (row->flags & PHISTEP_ROW_PHI)
        return strlen(row->text) > LISTING_WRAP_COLUMNS;
    return (row->flags & (PHISTEP_ROW_TERMINATOR | PHISTEP_ROW_EH_PAD) || row->dialect != 0) &&
           strchr(row->text, '\n');
}

Listing *listing_new(const Spelling *spelling, const PhistepRow *old_row, const PhistepRow *row,
                     DiffSide side)
{
    g_autoptr(GArray) tokens = choose_tokens(old_row, row, side);
    if (!spelling->details)
        hide_details(tokens, row->dialect != 0);

    g_autofree Word *words = g_new(Word, tokens->len + 1);
    for (guint i = 0; i < tokens->len; i++)
        words[i] = spell(spelling, &g_array_index(tokens, IrToken, i));

    Writer writer = {!spelling->details, g_array_new(FALSE, FALSE, sizeof(Line)),
                     spelling->wrap_columns};
    /* Two lines of assembly are two instructions, however short. */
    gboolean has_lines = row->dialect != 0 && strchr(row->text, '\n');
    if (has_lines ||
        ((old_row || listing_may_wrap(row)) && measure(words, tokens->len) > LISTING_WRAP_COLUMNS))
        write_items(&writer, words, tokens->len, row->flags & PHISTEP_ROW_PHI);
    else
        write_line(&writer, words, tokens->len, 0);
    for (guint i = 0; i < tokens->len; i++)
        g_free(words[i].spelt);

    Listing *listing = g_new(Listing, 1);
    listing->n_lines = writer.lines->len;
    listing->n_columns = writer.n_columns;
    listing->lines = (Line *)g_array_free(writer.lines, FALSE);
    return listing;
}

void listing_free(Listing *listing)
{
    for (guint i = 0; i < listing->n_lines; i++) {
        g_free(listing->lines[i].text);
        g_free(listing->lines[i].spans);
    }
    g_free(listing->lines);
    g_free(listing);
}

char *scene_abridge_row(PhistepTrace *trace, const PhistepRow *row, const PhistepRow *other)
{
    g_autoptr(Listing) listing = listing_new(&(Spelling){trace}, other, row, DIFF_SIDE_AFTER);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < listing->n_lines; i++)
        g_string_append(g_string_append(text, i > 0 ? "\n" : ""), listing->lines[i].text);
    return g_string_free(text, FALSE);
}
