#include "worker/facts/facts.h"

#include "ir/names.h"
#include "worker/facts/bridge/evolution.h"
#include "worker/facts/sentences.h"
#include "worker/llvm-ir/text/templates.h"
#include "worker/llvm-ir/values.h"
#include "worker/steps/event-order.h"

enum {
    MOST_KEPT = 64,
    MOST_FACTS = 4,
    MOST_USERS_SEARCHED = 4,
    /* In a larger step, what is known of one value says little. */
    MOST_EDITS = 48,
    MOST_EDITS_IN_SMALL_BULK = 6,
};

/* An answer's values may be gone by the step's end, so only their entities are read. */
typedef struct {
    Answer answer;
    bool is_constant[ANSWER_VALUES];
    Entity *entities[ANSWER_VALUES];
    Entity *context;
    guint claimed_in; /* the serial of the step; the entities last no longer */
    char expressions[ANSWER_EXPRESSIONS][LONGEST_EXPRESSION];
} Note;

static Note notes[MOST_KEPT]; /* a ring */
static guint64 n_notes;
static guint64 first_unclaimed;
static guint64 first_unsent;

/* A pass can ask for a loop's count long before it rewrites the loop. */
static Note latest_count;

static struct {
    const Note *notes[MOST_FACTS]; /* the latest first */
    guint count;
} chosen;

static gboolean is_about_loop(const Note *note)
{
    return note->answer.kind >= ANSWER_TRIP_COUNT;
}

/* ---- Taking notes ---- */

static const char *find_label(LLVMValueRef value)
{
    const Entity *entity = value_find_entity(value);

    return entity ? entity->label : NULL;
}

void facts_note_answer(const Answer *answer)
{
    Note *note = &notes[n_notes % MOST_KEPT];

    note->claimed_in = 0;
    first_unclaimed = MAX(first_unclaimed, MAX(n_notes + 1, MOST_KEPT) - MOST_KEPT);
    for (guint i = 0; i < ANSWER_EXPRESSIONS && answer->expressions[i]; i++) {
        if (!bridge_print_evolution(answer->expressions[i], answer->kind >= ANSWER_TRIP_COUNT,
                                    find_label, note->expressions[i], LONGEST_EXPRESSION))
            return;
    }
    for (guint i = 0; i < ANSWER_VALUES; i++) {
        LLVMValueRef value = answer->values[i];
        note->is_constant[i] =
            value && (LLVMIsAConstantInt(value) || LLVMIsAConstantPointerNull(value));
    }
    note->answer = *answer;
    n_notes++;
    if (answer->kind == ANSWER_TRIP_COUNT || answer->kind == ANSWER_BACK_EDGES)
        latest_count = *note;
}

static void find_entities(Note *note)
{
    const Answer *answer = &note->answer;

    for (guint i = 0; i < ANSWER_VALUES; i++)
        note->entities[i] = answer->values[i] ? value_find_entity(answer->values[i]) : NULL;
    note->context = answer->context ? value_find_entity(answer->context) : NULL;
    note->claimed_in = open_step.serial;
}

void facts_claim(void)
{
    for (; first_unclaimed < n_notes; first_unclaimed++) {
        Note *note = &notes[first_unclaimed % MOST_KEPT];
        /* It names no value, but a pass that has a use for it acts at once. */
        if (note->answer.kind != ANSWER_ORDER || first_unclaimed == n_notes - 1)
            find_entities(note);
    }
}

void facts_forget(void)
{
    first_unclaimed = first_unsent = n_notes;
}

void facts_start_pass(void)
{
    facts_forget();
    latest_count.answer.values[0] = NULL;
}

/* ---- What bears on the step ---- */

static gboolean is_bulk(void)
{
    return open_step.stack && open_step.stack->bulk;
}

static gboolean text_names(const char *text, const char *label)
{
    for (const char *at = text; at && (at = strstr(at, label)); at++) {
        if (!ir_is_name_char(at[strlen(label)]))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_edited(const Entity *entity, const Changes *changes)
{
    for (guint i = 0; i < changes->changed_rows->len; i++) {
        if (g_array_index(changes->changed_rows, ChangedRow, i).entity == entity)
            return TRUE;
    }
    return took_part(entity) || entity->is_leaving;
}

/* Rows that only come to use a replacement say nothing of why it was made. */
static gboolean is_named_by_edits(const Entity *entity, const Changes *changes)
{
    if (!entity || !entity->label || !*entity->label)
        return FALSE;
    for (guint i = 0; i < changes->changed_rows->len && !open_step.replaced; i++) {
        const ChangedRow *row = &g_array_index(changes->changed_rows, ChangedRow, i);
        if (text_names(row->old_text, entity->label) ||
            text_names(row->entity->text, entity->label))
            return TRUE;
    }
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *row = stale_entities->pdata[i];
        if ((took_part(row) || row->is_leaving) && text_names(row->text, entity->label))
            return TRUE;
    }
    return open_step.replaced && text_names(open_step.replaced->text, entity->label);
}

/* A visitor looks through the operands of what it visits. */
static gboolean feeds_edits(const Entity *entity, const Changes *changes)
{
    LLVMUseRef use = entity && entity->object ? LLVMGetFirstUse(entity->object) : NULL;

    for (guint i = 0; use && i < MOST_USERS_SEARCHED; i++, use = LLVMGetNextUse(use)) {
        if (is_named_by_edits(value_find_recorded(LLVMGetUser(use)), changes))
            return TRUE;
    }
    return FALSE;
}

static gboolean edits_loop(const Entity *header, const Changes *changes)
{
    if (!header ||
        changes->n_edits == changes->groups[PHISTEP_ACTION_ERASE][PHISTEP_LEVEL_INSTRUCTION].count)
        return FALSE;
    return header == open_step.subject || header == changes->block ||
           is_named_by_edits(header, changes);
}

static gboolean edits_access(void)
{
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *row = stale_entities->pdata[i];
        if ((took_part(row) || row->is_leaving) && row->text &&
            (strstr(row->text, "= load ") || g_str_has_prefix(row->text, "store ") ||
             strstr(row->text, "call ")))
            return TRUE;
    }
    return FALSE;
}

/* Passes ask these of much that they then rewrite for other reasons. */
static gboolean can_explain(const Answer *answer)
{
    switch (answer->kind) {
    case ANSWER_NO_ALIAS:
    case ANSWER_MUST_ALIAS:
    case ANSWER_NO_WRITE:
        return edits_access();
    case ANSWER_RANGE:
    case ANSWER_GAP:
        return !open_step.visitor || (open_step.replaced && !open_step.new_replacement);
    case ANSWER_EVOLUTION:
        return !is_bulk();
    default:
        return TRUE;
    }
}

static guint sum_bytes(const char *text)
{
    guint sum = 0;

    for (; *text; text++)
        sum += (guchar)*text;
    return sum;
}

/* A visitor sinks a row, or swaps its operands, whatever their values. */
static gboolean only_reorders(const Changes *changes)
{
    const ChangedRow *row = (const ChangedRow *)changes->changed_rows->data;

    if (changes->n_edits != 1 || !open_step.visitor)
        return FALSE;
    if (changes->changed_rows->len == 0)
        return changes->moves_between_parents;
    return sum_bytes(row->old_text) == sum_bytes(row->entity->text);
}

static gboolean bears_on_step(const Note *note, const Changes *changes)
{
    const Answer *answer = &note->answer;
    gboolean is_small = changes->n_edits <= (is_bulk() ? MOST_EDITS_IN_SMALL_BULK : MOST_EDITS);

    if (is_about_loop(note))
        return edits_loop(note->entities[0], changes) || edits_loop(note->entities[1], changes);
    if (!is_small || (answer->context && !(note->context && is_edited(note->context, changes))))
        return FALSE;
    if (!can_explain(answer) || only_reorders(changes))
        return FALSE;
    if (answer->kind == ANSWER_ORDER)
        return open_step.n_events > 0;
    if (answer->values[2]) /* it holds on an edge, so the step must be about that */
        return note->entities[2] == changes->block || is_named_by_edits(note->entities[2], changes);
    return answer->context || is_named_by_edits(note->entities[0], changes) ||
           (answer->kind != ANSWER_NO_WRITE && is_named_by_edits(note->entities[1], changes)) ||
           (open_step.visitor && answer->kind == ANSWER_KNOWN_BITS && chosen.count == 0 &&
            feeds_edits(note->entities[0], changes));
}

/* ---- Wording ---- */

static gboolean is_about_same(const Note *note, const Note *other)
{
    const Answer *answer = &note->answer;

    if (answer->expressions[0] && other->answer.expressions[0] && is_about_loop(note) &&
        is_about_loop(other) && answer->values[0] == other->answer.values[0] &&
        g_str_equal(note->expressions[0], other->expressions[0]))
        return TRUE;
    if (answer->kind != other->answer.kind)
        return FALSE;
    if (answer->kind == ANSWER_NO_ALIAS || answer->kind == ANSWER_MUST_ALIAS) {
        if (answer->values[0] == other->answer.values[1] &&
            answer->values[1] == other->answer.values[0])
            return TRUE;
    }
    return memcmp(answer->values, other->answer.values, sizeof answer->values) == 0 &&
           (answer->kind != ANSWER_NO_WRAP || answer->is_signed == other->answer.is_signed);
}

static gboolean has_names(const Note *note)
{
    for (guint i = 0; i < ANSWER_VALUES; i++) {
        const Entity *entity = note->entities[i];
        if (note->answer.values[i] && !note->is_constant[i] &&
            !(entity && entity->label && *entity->label))
            return FALSE;
    }
    return TRUE;
}

static void consider(const Note *note, const Changes *changes)
{
    if (chosen.count == MOST_FACTS || note->claimed_in != open_step.serial || !has_names(note))
        return;
    for (guint i = 0; i < chosen.count; i++) {
        if (!is_about_same(note, chosen.notes[i]))
            continue;
        if (note->answer.kind == ANSWER_BACK_EDGES &&
            chosen.notes[i]->answer.kind != ANSWER_BACK_EDGES)
            chosen.notes[i] = note; /* it says the same more plainly */
        return;
    }
    if (bears_on_step(note, changes))
        chosen.notes[chosen.count++] = note;
}

static void choose_notes(const Changes *changes)
{
    guint64 oldest = MAX(first_unsent, MAX(n_notes, MOST_KEPT) - MOST_KEPT);
    /* Otherwise the step ended with its last event, and later answers are the next one's. */
    gboolean takes_unclaimed = open_step.n_events == 0 || open_step.visitor;

    chosen.count = 0;
    for (guint64 i = takes_unclaimed ? n_notes : first_unclaimed; i-- > oldest;) {
        if (i >= first_unclaimed)
            find_entities(&notes[i % MOST_KEPT]);
        consider(&notes[i % MOST_KEPT], changes);
    }
    first_unsent = first_unclaimed;
    if (latest_count.answer.values[0] && is_bulk()) {
        find_entities(&latest_count);
        consider(&latest_count, changes);
    }
}

static Phrase word_note(const Note *note, char **words)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    GString *constants[ANSWER_VALUES] = {first, second};
    const char *names[ANSWER_VALUES] = {NULL};

    for (guint i = 0; i < ANSWER_VALUES; i++) {
        if (note->is_constant[i])
            print_operand(note->answer.values[i], constants[i]);
        if (note->answer.values[i])
            names[i] = note->is_constant[i] ? constants[i]->str : note->entities[i]->label;
    }
    return sentence_of_answer(&note->answer, names,
                              (const char *[]){note->expressions[0], note->expressions[1]}, words);
}

static gboolean is_same_sentence(Phrase first, Phrase second)
{
    gboolean is_same = g_str_equal(first.text, second.text);

    for (guint i = 0; is_same && i < first.n_words; i++)
        is_same = g_strcmp0(first.words[i], second.words[i]) == 0;
    return is_same;
}

void facts_add_to_step(const Changes *changes, EncodedStep *step)
{
    static Phrase facts[MOST_FACTS];
    static char *words[MOST_FACTS][MOST_WORDS_IN_FACT];
    guint count = 0;

    /* A step with a reason of the recorder's was found late, so the answers are not its own. */
    if (step->why.text || (first_unsent == n_notes && !is_bulk()))
        return;
    choose_notes(changes);
    for (guint i = chosen.count; i-- > 0;) {
        gboolean is_new = TRUE;
        for (guint word = 0; word < MOST_WORDS_IN_FACT; word++)
            g_clear_pointer(&words[i][word], g_free);
        facts[count] = word_note(chosen.notes[i], words[i]);
        for (guint earlier = 0; earlier < count; earlier++)
            is_new &= !is_same_sentence(facts[earlier], facts[count]);
        count += is_new;
    }
    step->facts = facts;
    step->n_facts = count;
}
