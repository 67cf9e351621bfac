#include "worker/steps/summary.h"

#include "worker/mirror/labels.h"
#include "worker/mirror/templates.h"
#include "worker/steps/steps.h"

enum { N_WORDS = 4, MOST_OPERANDS = 3, LONGEST_WORD = 64 };

void append_brief(GString *out, LLVMValueRef instruction)
{
    int n_operands = LLVMGetNumOperands(instruction);

    g_string_append(out, bridge_opcode_name(instruction));
    if (LLVMIsACmpInst(instruction)) {
        g_autofree char *predicate = bridge_predicate_name(instruction);
        g_string_append(g_string_append_c(out, ' '), predicate);
    }
    if (LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction)) {
        print_operand(LLVMGetOperand(instruction, n_operands - 1), g_string_append_c(out, ' '));
        return;
    }
    for (int i = 0; i < MIN(n_operands, MOST_OPERANDS); i++) {
        /* A branch keeps its targets in reverse. */
        int index = i > 0 && LLVMIsABranchInst(instruction) ? n_operands - i : i;
        print_operand(LLVMGetOperand(instruction, index), g_string_append(out, i ? ", " : " "));
    }
    if (n_operands > MOST_OPERANDS)
        g_string_append(out, ", ...");
}

/* ---- Words ---- */

static GString *words[N_WORDS];
static guint n_words;

static GString *next_word(void)
{
    words[n_words] = g_string_truncate(words[n_words] ?: g_string_new(NULL), 0);
    return words[n_words++];
}

static void say_text(const char *text)
{
    g_string_append(next_word(), text);
}

static void say_count(guint count)
{
    append_number(next_word(), count);
}

/* The value may be gone, or have lost its operands. */
static void say_last_text(const Entity *entity)
{
    static const char *const tails[] = {", align ", ", !", " #", " [\n", "\n"};
    GString *word = g_string_append(next_word(), entity->text ?: "");

    for (gsize i = 0; i < G_N_ELEMENTS(tails); i++) {
        if (strstr(word->str, tails[i]))
            g_string_truncate(word, strstr(word->str, tails[i]) - word->str);
    }
}

static void say_entity(Entity *entity)
{
    if (*entity_label(entity))
        say_text(entity->label);
    else if (entity->is_recorded)
        append_brief(next_word(), entity->value);
    else
        say_last_text(entity);
}

static void say_definition(Entity *entity)
{
    GString *word = next_word();

    if (*entity_label(entity))
        g_string_append(g_string_append(word, entity->label), " = ");
    append_brief(word, entity->value);
}

/* ---- Sentences. Each returns NULL if it does not fit the step. ---- */

static const Tally *tally(const Changes *changes, PhistepAction action, PhistepLevel level)
{
    return &changes->tallies[action][level];
}

static const char *word_action(const Changes *changes)
{
    const Bulk *bulk = open_step.first_stack ? open_step.first_stack->bulk : NULL;

    if (!open_step.action)
        return bulk && changes->n_edits > 1 ? bulk->summary : NULL;
    if (open_step.action->subject == SUBJECT_NO_SUBJECT)
        return open_step.action->summary;
    if (!open_step.subject)
        return NULL;
    say_entity(open_step.subject);
    return open_step.action->summary;
}

static const char *word_role(const Changes *changes)
{
    Entity *access = tally(changes, PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_INSTRUCTION)->last;

    if (changes->role == PHISTEP_ROLE_SPILL && LLVMIsAStoreInst(access->value)) {
        print_operand(LLVMGetOperand(access->value, 0), next_word());
        return N_("Spill {0} to the frame");
    }
    if (changes->role != PHISTEP_ROLE_RELOAD)
        return NULL;
    say_entity(access);
    say_entity(access->parent);
    return N_("Reload {0} from the frame in {1}");
}

static const char *word_replacement(const Changes *changes)
{
    Entity *made = open_step.new_replacement;

    gboolean had_effect =
        tally(changes, PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION)->count > 0 ||
        open_step.has_erased;

    if (open_step.replaced->len == 0 || (made && !made->value) || !had_effect)
        return NULL;
    say_text(open_step.replaced->str);
    if (!made)
        say_text(open_step.replacement->str);
    else if (made->level == PHISTEP_LEVEL_INSTRUCTION)
        append_brief(next_word(), made->value);
    else
        say_entity(made);
    return N_("Replace {0} with {1}");
}

static const char *word_blocks(const Changes *changes)
{
    const Tally *added = tally(changes, PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_BLOCK);
    const Tally *deleted = tally(changes, PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_BLOCK);
    const Tally *functions = tally(changes, PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_FUNCTION);
    const Tally *changed = tally(changes, PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_FUNCTION);

    if (added->count + deleted->count == 0)
        return NULL;
    if (functions->count > 0 && added->count > 0 && !LLVMIsDeclaration(functions->first->value)) {
        say_entity(functions->first);
        return N_("Add the function {0}");
    }
    if (changed->count > 0 && added->count > 0 && deleted->count == 0) {
        say_entity(changed->first);
        return N_("Rebuild {0}");
    }
    const Tally *most = added->count >= deleted->count ? added : deleted;
    say_entity(most->first);
    if (most->count == 1)
        return most == added ? N_("Add the block {0}") : N_("Delete the block {0}");
    say_count(most->count);
    return most == added ? N_("Add {1} blocks, starting with {0}")
                         : N_("Delete {1} blocks, starting with {0}");
}

static gboolean rule_mentions(const char *lower, const char *upper)
{
    const char *rule = open_step.stack ? open_step.stack->rule : NULL;
    return rule && (strstr(rule, lower) || strstr(rule, upper));
}

static const char *word_move(const Changes *changes)
{
    const Tally *moved = tally(changes, PHISTEP_ACTION_MOVE, PHISTEP_LEVEL_INSTRUCTION);

    if (moved->count == 0 || !moved->first->parent)
        return NULL;
    say_entity(moved->first);
    say_entity(moved->first->parent);
    if (moved->count > 1) {
        say_count(moved->count);
        return N_("Move {2} instructions into {1}, starting with {0}");
    }
    if (rule_mentions("hoist", "Hoist"))
        return N_("Hoist {0} into {1}");
    if (rule_mentions("sink", "Sink"))
        return N_("Sink {0} into {1}");
    return changes->moves_between_parents ? N_("Move {0} into {1}") : N_("Move {0} within {1}");
}

static const char *word_insertion(const Changes *changes)
{
    const Tally *inserted = tally(changes, PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_INSTRUCTION);
    const Tally *erased = tally(changes, PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_INSTRUCTION);
    const Tally *changed = tally(changes, PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION);

    if (inserted->count == 0)
        return NULL;
    if (erased->count > 0) {
        say_entity(erased->first);
        append_brief(next_word(), inserted->last->value);
        return N_("Replace {0} with {1}");
    }
    if (changed->count == 1 && *entity_label(inserted->last)) {
        say_entity(changed->first);
        append_brief(next_word(), inserted->last->value);
        return N_("Give {0} a new operand: {1}");
    }
    say_definition(inserted->last);
    say_entity(inserted->last->parent);
    if (inserted->count == 1)
        return N_("Insert {0} in {1}");
    say_count(inserted->count - 1);
    return N_("Insert {0} and {2} more in {1}");
}

static void say_stretch(const char *start, const char *end)
{
    GString *word = next_word();

    while (start < end && strchr(" ,\n", *start))
        start++;
    while (end > start && strchr(" ,\n", end[-1]))
        end--;
    for (; start < end; start++)
        g_string_append_c(word, *start == '\n' ? ' ' : *start);
}

static gboolean is_word_edge(const char *at)
{
    return strchr(" ,()\n", *at) != NULL;
}

static const char *skip_name(const char *instruction)
{
    return *instruction == '%' ? strstr(instruction, " = ") + 2 : instruction;
}

/* Names the stretch of whole words in which the old and the new text differ. */
static const char *word_change(const Changes *changes)
{
    const Tally *changed = tally(changes, PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION);

    if (changed->count == 0 ||
        tally(changes, PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_INSTRUCTION)->count > 0)
        return NULL;

    const char *old = skip_name(changes->former_text);
    const char *new = skip_name(changed->first->text);
    const char *old_end = strchr(old, '\0');
    const char *new_end = strchr(new, '\0');
    gsize same = 0;
    for (gsize i = 0; i == 0 || (old[i - 1] && old[i - 1] == new[i - 1]); i++)
        same = is_word_edge(old + i) && is_word_edge(new + i) ? i : same;
    for (const char *a = old_end - 1, *b = new_end - 1;
         a >= old + same && b >= new + same && *a == *b; a--, b--) {
        old_end = is_word_edge(a) ? a : old_end;
        new_end = is_word_edge(a) ? b : new_end;
    }
    say_entity(changed->first);
    say_stretch(old + same, old_end);
    say_stretch(new + same, new_end);
    say_count(changed->count - 1);

    gboolean is_alone = changed->count == 1;
    gsize name_length = old - changes->former_text;
    gboolean is_renamed = strncmp(changes->former_text, changed->first->text, name_length) != 0;
    if (is_renamed && (words[1]->len == 0 || words[1]->str[0] == '%')) {
        g_string_append_len(g_string_truncate(words[1], 0), changes->former_text, name_length - 2);
        return is_alone ? N_("Rename {1} to {0}") : N_("Rename {1} to {0}, and update {3} more");
    }
    if (words[1]->len + words[2]->len > LONGEST_WORD || words[1]->len + words[2]->len == 0)
        return NULL;
    if (words[1]->len == 0)
        return is_alone ? N_("Add {2} to {0}") : N_("Add {2} to {0}, and update {3} more");
    if (words[2]->len == 0)
        return is_alone ? N_("Drop {1} from {0}") : N_("Drop {1} from {0}, and update {3} more");
    return is_alone ? N_("In {0}, change {1} to {2}")
                    : N_("In {0}, change {1} to {2}, and update {3} more");
}

static const char *word_deletion(const Changes *changes)
{
    const Tally *erased = tally(changes, PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_INSTRUCTION);
    const Tally *changed = tally(changes, PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION);

    if (erased->count != 1 || changed->count == 0)
        return NULL;
    say_entity(erased->first);
    say_entity(changed->first);
    say_count(changed->count - 1);
    return changed->count == 1 ? N_("Delete {0}, and update {1}")
                               : N_("Delete {0}, and update {1} and {2} more");
}

static const char *word_rest(const Changes *changes)
{
    static const struct {
        PhistepAction action;
        PhistepLevel level;
        const char *one;
        const char *many;
    } sentences[] = {
        {PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_FUNCTION, N_("Delete {0}")},
        {PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_GLOBAL, N_("Delete {0}")},
        {PHISTEP_ACTION_ERASE, PHISTEP_LEVEL_INSTRUCTION, N_("Delete {0}")},
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_BLOCK, N_("Rename a block to {0}")},
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION, N_("Update {0}"),
         N_("Update {0} and {1} more")},
        {PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_FUNCTION, N_("Declare {0}"),
         N_("Declare {0} and {1} more")},
        {PHISTEP_ACTION_INSERT, PHISTEP_LEVEL_GLOBAL, N_("Add {0}"), N_("Add {0} and {1} more")},
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_FUNCTION, N_("Change the attributes of {0}"),
         N_("Change the attributes of {0} and {1} more")},
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_GLOBAL, N_("Update {0}"),
         N_("Update {0} and {1} more")},
        {PHISTEP_ACTION_MOVE, PHISTEP_LEVEL_BLOCK, N_("Move {0}"), N_("Move {0} and {1} more")},
        {PHISTEP_ACTION_MOVE, PHISTEP_LEVEL_FUNCTION, N_("Move {0}"), N_("Move {0} and {1} more")},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
        const Tally *found = tally(changes, sentences[i].action, sentences[i].level);
        if (found->count == 0)
            continue;
        if (sentences[i].action == PHISTEP_ACTION_CHANGE && found->count == 1 &&
            sentences[i].level == PHISTEP_LEVEL_INSTRUCTION)
            say_definition(found->first);
        else
            say_entity(found->first);
        if (found->count == 1)
            return sentences[i].one;
        say_count(found->count - 1);
        return sentences[i].many ?: N_("Delete {0} and {1} more");
    }
    return N_("Rearrange the module");
}

Phrase summarize(const Changes *changes)
{
    static const char *(*const attempts[])(const Changes *) = {
        word_action,    word_role,   word_blocks,   word_replacement, word_move,
        word_insertion, word_change, word_deletion, word_rest,
    };
    static const char *texts[N_WORDS];
    const char *sentence = NULL;

    for (gsize i = 0; !sentence; i++) {
        n_words = 0;
        sentence = attempts[i](changes);
    }
    for (guint i = 0; i < n_words; i++) {
        if (words[i]->len > LONGEST_WORD)
            g_string_append(g_string_truncate(words[i], LONGEST_WORD - 3), "...");
        texts[i] = words[i]->str;
    }
    return (Phrase){sentence, texts, n_words};
}
