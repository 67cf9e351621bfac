#include "reasons/properties.h"

#include "ir/names.h"
#include "reasons/algebra.h"
#include "reasons/definitions.h"
#include "trace/trace.h"
#include "trace/words.h"

/* Finding the distinct ones among values takes quadratic time. */
enum { MOST_DISTINCT = 256 };

typedef struct {
    Rewrite *rewrite;
    GHashTable *meanings;
    const Thing *thing;
    const IrParts *parts; /* of a row */
    gint64 number;        /* of an integer */
    int variant;
} Question;

typedef enum { OF_ANYTHING, OF_ROW, OF_INTEGER, OF_LIST } Domain;

struct Property {
    const char *name;
    const Thing *(*get)(const Question *question);
    Domain domain;
    int variant; /* tells apart those that share a function */
};

static const Thing *say(const Question *question, const char *text)
{
    return thing_of_text(question->rewrite, g_strdup(text));
}

static const Thing *say_number(const Question *question, gint64 number)
{
    return thing_of_text(question->rewrite, g_strdup_printf("%" G_GINT64_FORMAT, number));
}

static void add_once(GPtrArray *things, const Thing *thing)
{
    if (thing && !g_ptr_array_find_with_equal_func(things, thing, (GEqualFunc)thing_equals, NULL))
        g_ptr_array_add(things, (gpointer)thing);
}

/* ---- Values and rows ---- */

static const char *type_of(const Question *question)
{
    const Thing *row =
        question->thing->type ? NULL : rewrite_resolve(question->rewrite, question->thing);

    return row ? rewrite_get_parts(question->rewrite, row->row)->type : question->thing->type;
}

static const Thing *get_type(const Question *question)
{
    return say(question, type_of(question));
}

static const Thing *get_bits(const Question *question)
{
    guint bits = ir_type_get_bits(type_of(question));
    return bits ? say_number(question, bits) : NULL;
}

static const Thing *get_kind(const Question *question)
{
    const Thing *thing = question->thing;
    gint64 number = 0;

    if (*thing->text == '@')
        return say(question, "global");
    if (!thing->id)
        return say(question, ir_read_integer(thing->text, &number) ? "integer" : "constant");
    if (rewrite_find_edit(question->rewrite, thing->id, PHISTEP_ACTION_INSERT))
        return say(question, "new");
    return say(question, rewrite_resolve(question->rewrite, thing) ? "row" : "argument");
}

/* As a remark has it. */
static const Thing *get_name(const Question *question)
{
    const char *text = question->thing->text;
    g_autofree char *name = ir_is_sigil(*text) ? ir_dup_bare_name(text, strlen(text)) : NULL;

    return thing_of_text(question->rewrite,
                         phistep_trace_dup_readable(question->rewrite->step->trace, name));
}

static const Thing *get_opcode(const Question *question)
{
    return say(question, question->parts->opcode);
}

static const Thing *get_predicate(const Question *question)
{
    return say(question, question->parts->predicate);
}

static const Thing *get_brief(const Question *question)
{
    const PhistepRow *row = question->thing->row;

    return thing_of_text(question->rewrite, algebra_dup_formula(question->rewrite, row)
                                                ?: rewrite_dup_brief(question->rewrite, row));
}

static const Thing *get_text(const Question *question)
{
    return say(question, question->thing->row->text);
}

static const Thing *get_block(const Question *question)
{
    const PhistepRow *block = question->thing->block;
    return block ? thing_of_row(question->rewrite, block, NULL) : NULL;
}

static const Thing *get_before(const Question *question)
{
    return rewrite_find_before(question->rewrite, question->thing->id);
}

static const Thing *get_after(const Question *question)
{
    return rewrite_find_after(question->rewrite, question->thing->id);
}

static const Thing *get_terminator(const Question *question)
{
    const PhistepNode *block = rewrite_find_node(question->rewrite, question->thing->id);
    const PhistepNode *last = block ? block->first_child : NULL;

    while (last && last->next)
        last = last->next;
    return last && (last->row->flags & PHISTEP_ROW_TERMINATOR)
               ? thing_of_row(question->rewrite, last->row, block->row)
               : NULL;
}

static const Thing *get_operands(const Question *question)
{
    GPtrArray *operands = g_ptr_array_new();
    guint stride = question->thing->row->flags & PHISTEP_ROW_PHI ? 2 : 1;

    for (guint i = 0;
         question->parts->values->len <= MOST_DISTINCT && i < question->parts->values->len;
         i += stride)
        add_once(operands,
                 thing_of_value(question->rewrite, ir_parts_get_value(question->parts, i)));
    return thing_of_list(question->rewrite, operands);
}

static const Thing *get_inputs(const Question *question)
{
    GPtrArray *inputs = g_ptr_array_new();

    for (guint i = 0;
         (question->thing->row->flags & PHISTEP_ROW_PHI) && i + 1 < question->parts->values->len;
         i += 2) {
        const IrValue *value = ir_parts_get_value(question->parts, i);
        /* Translators: a PHI's input, and the block that it comes from. */
        char *text = g_strdup_printf(_("%s from %s"), value[0].text, value[1].text);
        g_ptr_array_add(inputs, (gpointer)thing_of_text(question->rewrite, text));
    }
    return thing_of_list(question->rewrite, inputs);
}

static const Thing *get_variable(const Question *question)
{
    return definitions_find_variable(question->rewrite, question->thing);
}

static const Thing *get_stores(const Question *question)
{
    return definitions_list_stores(question->rewrite, question->thing);
}

/* ---- Rows that changed ---- */

enum { LOST, GAINED, MARKED };

static const IrParts *get_side(const Question *question, gboolean is_new)
{
    const PhistepEdit *edit =
        rewrite_find_edit(question->rewrite, question->thing->id, PHISTEP_ACTION_CHANGE);
    return edit ? rewrite_get_parts(question->rewrite, is_new ? edit->new_row : edit->old_row)
                : NULL;
}

static gboolean has_word(const IrParts *parts, const IrWord *word)
{
    for (guint i = 0; i < parts->words->len; i++) {
        const IrWord *other = &g_array_index(parts->words, IrWord, i);
        if (other->position == word->position && g_str_equal(other->text, word->text))
            return TRUE;
    }
    return FALSE;
}

/* A trace lacks what a group such as #4 holds. Only the summary says what a lone row's has gained.
 */
static void add_group_words(const Question *question, GPtrArray *words)
{
    const PhistepStep *step = question->rewrite->step;

    if (!g_str_has_prefix(step->summary->text, "Add {2} to ") ||
        g_strv_length((char **)step->summary->words) < 3)
        return;

    g_autoptr(GString) word = g_string_new(NULL);
    int depth = 0;
    for (const char *at = step->summary->words[2];; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at && (*at != ' ' || depth > 0 || g_ascii_isdigit(at[1]))) {
            g_string_append_c(word, *at);
            continue;
        }
        add_once(words, say(question, word->str));
        g_string_truncate(word, 0);
        if (!*at)
            return;
    }
}

static const Thing *get_words(const Question *question)
{
    const IrParts *side = get_side(question, question->variant != LOST);
    const IrParts *other = get_side(question, question->variant == LOST);
    GPtrArray *found = g_ptr_array_new();

    for (guint i = 0; side && i < side->words->len; i++) {
        const IrWord *word = &g_array_index(side->words, IrWord, i);
        if (has_word(other, word))
            continue;
        if (question->variant == MARKED && word->position > 0 && word->position < side->values->len)
            add_once(found,
                     thing_of_value(question->rewrite, ir_parts_get_value(side, word->position)));
        else if (question->variant == MARKED)
            add_once(found, question->thing);
        else if (*word->text != '#')
            add_once(found, say(question, word->text));
        else if (question->variant == GAINED)
            add_group_words(question, found);
    }
    return thing_of_list(question->rewrite, found);
}

/* The values that one side has where the other has something else. */
static const Thing *get_swapped(const Question *question)
{
    const IrParts *side = get_side(question, question->variant == GAINED);
    const IrParts *other = get_side(question, question->variant != GAINED);
    GPtrArray *found = g_ptr_array_new();

    for (guint i = 0; side && i < side->values->len && found->len < MOST_DISTINCT; i++) {
        const IrValue *value = ir_parts_get_value(side, i);
        const IrValue *rival = i < other->values->len ? ir_parts_get_value(other, i) : NULL;
        if (!rival || value->id != rival->id ||
            (!value->id && !g_str_equal(value->text, rival->text)))
            add_once(found, thing_of_value(question->rewrite, value));
    }
    return thing_of_list(question->rewrite, found);
}

/* ---- Integers ---- */

static guint64 as_unsigned(const Question *question)
{
    guint bits = ir_type_get_bits(question->thing->type);
    return bits > 0 && bits < 64 ? question->number & ((1ULL << bits) - 1)
                                 : (guint64)question->number;
}

/* With the variant 1, of the number after it. */
static const Thing *get_log2(const Question *question)
{
    guint64 number = as_unsigned(question) + question->variant;
    return number && !(number & (number - 1)) ? say_number(question, __builtin_ctzll(number))
                                              : NULL;
}

static const Thing *get_sum(const Question *question)
{
    gint64 sum = 0;
    return __builtin_add_overflow(question->number, question->variant, &sum)
               ? NULL
               : say_number(question, sum);
}

static const Thing *get_negated(const Question *question)
{
    return question->number == G_MININT64 ? NULL : say_number(question, -question->number);
}

/* ---- Lists ---- */

static const Thing *get_count(const Question *question)
{
    return say_number(question, question->thing->items ? question->thing->items->len : 1);
}

static const Thing *get_first(const Question *question)
{
    return question->thing->items->pdata[0];
}

static const Thing *get_only(const Question *question)
{
    return question->thing->items->len == 1 ? get_first(question) : NULL;
}

/* A word is looked up whole, and then without its arguments. */
static const Thing *get_meaning(const Question *question)
{
    const GPtrArray *words = question->thing->items;
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = 0; i < words->len; i++) {
        const char *word = ((const Thing *)words->pdata[i])->text;
        g_autofree char *stem = g_strndup(word, strcspn(word, "( "));
        const char *meaning = g_hash_table_lookup(question->meanings, word)
                                  ?: g_hash_table_lookup(question->meanings, stem);
        if (!meaning)
            return NULL;
        g_string_append_printf(out, "%s%s: %s", i ? "; " : "", word, translate(meaning));
    }
    return say(question, out->str);
}

/* ---- The step ---- */

#define EDITS(action, level) (PHISTEP_ACTION_##action * 4 + PHISTEP_LEVEL_##level)

static const Thing *get_edited(const Question *question)
{
    const PhistepStep *step = question->rewrite->step;
    GPtrArray *rows = g_ptr_array_new();

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        const PhistepRow *row = edit->old_row ?: edit->new_row;
        if (edit->action * 4 + row->level == question->variant)
            g_ptr_array_add(rows,
                            (gpointer)thing_of_row(question->rewrite, row, edit->from.parent));
    }
    return thing_of_list(question->rewrite, rows);
}

/* "align 8" revises "align 4", and "dereferenceable(8)" revises "dereferenceable_or_null(8)". */
static gboolean revises(const Thing *word, const Thing *old)
{
    gsize length = strcspn(word->text, "( ");
    return word->text[length] && strncmp(word->text, old->text, length) == 0;
}

/* The words that rows gain, or lose, in a step that changes nothing else about them. */
static const Thing *get_all_words(const Question *question)
{
    const PhistepStep *step = question->rewrite->step;
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        Question of_row = {question->rewrite,
                           .thing = &(Thing){.id = phistep_edit_get_row(edit)->id}};
        of_row.variant = question->variant == GAINED ? LOST : GAINED;
        if (edit->action != PHISTEP_ACTION_CHANGE || get_swapped(&of_row))
            return NULL;
        const Thing *others = get_words(&of_row);
        of_row.variant = question->variant;
        const Thing *words = get_words(&of_row);
        if (!words || get_swapped(&of_row))
            return NULL;
        for (guint i = 0; others && i < others->items->len; i++) {
            if (!g_ptr_array_find_with_equal_func(
                    (GPtrArray *)words->items, others->items->pdata[i], (GEqualFunc)revises, NULL))
                return NULL;
        }
        for (guint i = 0; i < words->items->len; i++)
            add_once(found, words->items->pdata[i]);
    }
    return thing_of_list(question->rewrite, g_steal_pointer(&found));
}

static const Thing *get_function(const Question *question)
{
    return rewrite_resolve(question->rewrite, &(Thing){.id = question->rewrite->step->function});
}

/* The variant is how many of the pass's earlier steps may stand in. A remark that announces a
 * rewrite goes to the step that prepares it. */
static const Thing *get_remark(const Question *question)
{
    const PhistepStep *step = question->rewrite->step;
    const char *const *remarks = step->remarks;

    for (int back = 1; !*remarks && back <= question->variant; back++) {
        guint index = trace_locate_any_step(step->trace, step->function, step->number) - back;
        const PhistepStep *earlier = trace_get_any_step(step->trace, step->function, index);
        if (earlier && earlier->pass == step->pass)
            remarks = earlier->remarks;
    }
    return thing_of_text(question->rewrite, *remarks ? g_strjoinv("\n", (char **)remarks) : NULL);
}

static const Thing *get_summary(const Question *question)
{
    const PhistepPhrase *summary = question->rewrite->step->summary;
    return thing_of_text(question->rewrite, phrase_fill(summary, summary->text));
}

static const Thing *get_annotations(const Question *question)
{
    const PhistepStep *step = question->rewrite->step;
    g_autoptr(GPtrArray) annotations = phistep_trace_list_annotations(step->trace, step->number);
    GString *lines = g_string_new(NULL);

    for (guint i = 0; i < annotations->len; i++) {
        const PhistepAnnotation *annotation = annotations->pdata[i];
        g_autofree char *values = g_strjoinv(" ", (char **)annotation->values);
        g_string_append_printf(lines, "%s %s\n", annotation->key, values);
    }
    return thing_of_text(question->rewrite, g_string_free(lines, FALSE));
}

static const Thing *get_pattern(const Question *question)
{
    return thing_of_text(question->rewrite, algebra_dup_pattern(question->rewrite));
}

static const Property properties[] = {
    {"type", get_type},
    {"bits", get_bits},
    {"kind", get_kind},
    {"name", get_name},
    {"before", get_before},
    {"after", get_after},
    {"opcode", get_opcode, OF_ROW},
    {"predicate", get_predicate, OF_ROW},
    {"brief", get_brief, OF_ROW},
    {"text", get_text, OF_ROW},
    {"block", get_block, OF_ROW},
    {"terminator", get_terminator, OF_ROW},
    {"operands", get_operands, OF_ROW},
    {"inputs", get_inputs, OF_ROW},
    {"variable", get_variable, OF_ROW},
    {"stores", get_stores, OF_ROW},
    {"lost", get_words, OF_ANYTHING, LOST},
    {"gained", get_words, OF_ANYTHING, GAINED},
    {"marked", get_words, OF_ANYTHING, MARKED},
    {"dropped", get_swapped, OF_ANYTHING, LOST},
    {"taken", get_swapped, OF_ANYTHING, GAINED},
    {"log2", get_log2, OF_INTEGER},
    {"ones", get_log2, OF_INTEGER, 1},
    {"next", get_sum, OF_INTEGER, 1},
    {"previous", get_sum, OF_INTEGER, -1},
    {"negated", get_negated, OF_INTEGER},
    {"count", get_count},
    {"first", get_first, OF_LIST},
    {"only", get_only, OF_LIST},
    {"meaning", get_meaning, OF_LIST},
    {"inserted", get_edited, OF_ANYTHING, EDITS(INSERT, INSTRUCTION)},
    {"erased", get_edited, OF_ANYTHING, EDITS(ERASE, INSTRUCTION)},
    {"changed", get_edited, OF_ANYTHING, EDITS(CHANGE, INSTRUCTION)},
    {"moved", get_edited, OF_ANYTHING, EDITS(MOVE, INSTRUCTION)},
    {"inserted_blocks", get_edited, OF_ANYTHING, EDITS(INSERT, BLOCK)},
    {"erased_blocks", get_edited, OF_ANYTHING, EDITS(ERASE, BLOCK)},
    {"changed_functions", get_edited, OF_ANYTHING, EDITS(CHANGE, FUNCTION)},
    {"erased_functions", get_edited, OF_ANYTHING, EDITS(ERASE, FUNCTION)},
    {"promised", get_all_words, OF_ANYTHING, GAINED},
    {"withdrawn", get_all_words, OF_ANYTHING, LOST},
    {"function", get_function},
    {"remark", get_remark},
    {"recent_remark", get_remark, OF_ANYTHING, 4},
    {"summary", get_summary},
    {"annotations", get_annotations},
    {"pattern", get_pattern},
};

const Property *property_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(properties); i++) {
        if (g_str_equal(properties[i].name, name))
            return &properties[i];
    }
    return NULL;
}

const Thing *property_get(const Property *property, Rewrite *rewrite, GHashTable *meanings,
                          const Thing *thing)
{
    Question question = {rewrite, meanings, thing, .variant = property->variant};

    if (property->domain == OF_ROW) {
        question.thing = rewrite_resolve(rewrite, thing);
        if (!question.thing)
            return NULL;
        question.parts = rewrite_get_parts(rewrite, question.thing->row);
    }
    if ((property->domain == OF_INTEGER && !ir_read_integer(thing->text, &question.number)) ||
        (property->domain == OF_LIST && !thing->items))
        return NULL;
    if (thing != &rewrite->whole)
        return property->get(&question);

    gpointer answer = NULL;
    if (!g_hash_table_lookup_extended(rewrite->memo, property, NULL, &answer)) {
        answer = (gpointer)property->get(&question);
        g_hash_table_insert(rewrite->memo, (gpointer)property, answer);
    }
    return answer;
}
