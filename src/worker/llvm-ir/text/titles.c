#include "worker/llvm-ir/text/titles.h"

#include "worker/llvm-ir/text/labels.h"
#include "worker/llvm-ir/text/templates.h"
#include "worker/llvm-ir/text/word-change.h"
#include "worker/steps/open-step.h"

enum { N_WORDS = 4, MOST_OPERANDS = 3, LONGEST_WORD = 64, MOST_ROWS_COMPARED = 8 };

void append_brief(GString *out, LLVMValueRef instruction)
{
    int n_operands = LLVMGetNumOperands(instruction);

    g_string_append(out, bridge_opcode_name(instruction));
    if (LLVMIsACmpInst(instruction)) {
        g_autofree char *predicate = bridge_predicate_name(instruction);
        g_string_append(g_string_append_c(out, ' '), predicate);
    }
    if (LLVMIsAAllocaInst(instruction)) {
        print_type(LLVMGetAllocatedType(instruction), g_string_append_c(out, ' '));
        return;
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

static void say_row_text(const char *text)
{
    static const char *const tails[] = {", align ", ", !", " #", " [\n", "\n"};
    GString *word = g_string_append(next_word(), text);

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
        append_brief(next_word(), entity->object);
    else
        say_row_text(entity->text ?: "");
}

/* A row without a name is known by what it was. */
static void say_changed_row(const ChangedRow *row)
{
    if (*entity_label(row->entity))
        say_text(row->entity->label);
    else if (row->entity->is_terminator)
        g_string_printf(next_word(), "%s (%s)", bridge_opcode_name(row->entity->object),
                        row->entity->parent->label);
    else if (LLVMIsACallInst(row->entity->object) &&
             !LLVMIsAInstruction(LLVMGetCalledValue(row->entity->object)))
        append_brief(next_word(), row->entity->object);
    else
        say_row_text(row->old_text);
}

/* A cast of something new is told by what it casts: "zext (udiv %a, %b)". */
static void say_new_value(LLVMValueRef instruction)
{
    LLVMValueRef operand =
        LLVMIsACastInst(instruction) ? LLVMIsAInstruction(LLVMGetOperand(instruction, 0)) : NULL;
    GString *word = next_word();

    if (!operand || value_entity(operand)->acted_in != open_step.serial) {
        append_brief(word, instruction);
        return;
    }
    append_brief(g_string_append(g_string_append(word, bridge_opcode_name(instruction)), " ("),
                 operand);
    g_string_append_c(word, ')');
}

static void say_definition(Entity *entity)
{
    GString *word = next_word();

    if (*entity_label(entity))
        g_string_append(g_string_append(word, entity->label), " = ");
    append_brief(word, entity->object);
}

/* ---- Sentences. Each returns NULL if it does not fit the step. ---- */

static const Changes *changes;

#define EDITS(action, level) (&changes->groups[PHISTEP_ACTION_##action][PHISTEP_LEVEL_##level])

static const ChangedRow *changed_row(guint index)
{
    return &g_array_index(changes->changed_rows, ChangedRow, index);
}

static gboolean only_changes_rows(void)
{
    return changes->changed_rows->len == changes->n_edits;
}

static const char *word_action(void)
{
    const KnownFunction *bulk = open_step.first_stack ? open_step.first_stack->bulk : NULL;

    if (open_step.rebuilt) {
        say_entity(open_step.rebuilt);
        return N_("Rebuild {0} with another signature");
    }
    if (!open_step.action || !open_step.action->title)
        return bulk && changes->n_edits > 1 ? bulk->title : NULL;
    if (!strchr(open_step.action->title, '{'))
        return open_step.action->title;
    if (!open_step.subject)
        return NULL;
    say_entity(open_step.subject);
    return open_step.subject->is_condemned && open_step.action->kind == ACTION_DROPS_BODY
               ? N_("Delete {0}")
               : open_step.action->title;
}

static const char *word_role(void)
{
    Entity *access = EDITS(INSERT, INSTRUCTION)->last;

    if (changes->role == PHISTEP_ROLE_SPILL && LLVMIsAStoreInst(access->object)) {
        print_operand(LLVMGetOperand(access->object, 0), next_word());
        return N_("Spill {0} to the frame");
    }
    if (changes->role != PHISTEP_ROLE_RELOAD)
        return NULL;
    say_entity(access);
    say_entity(access->parent);
    return N_("Reload {0} from the frame in {1}");
}

/* From "i32 1, label %a i32 2, label %b" it says "1, 2". */
static void say_case_values(const char *cases)
{
    GString *word = next_word();

    for (const char *end = NULL; (end = strstr(cases, ", label ")); cases = end + 1) {
        const char *value = end;
        while (value > cases && value[-1] != ' ')
            value--;
        g_string_append_len(g_string_append(word, word->len ? ", " : ""), value, end - value);
    }
}

/* What else such a step does follows from the lost edge. */
static const char *word_removed_cases(void)
{
    for (guint i = 0; i < changes->changed_rows->len; i++) {
        const ChangedRow *row = changed_row(i);
        if (!LLVMIsASwitchInst(row->entity->object))
            continue;
        const WordChange *change = compare_words(row->old_text, row->entity->text);
        if (change->n_dropped <= change->n_added || strstr(change->added->str, ", label "))
            continue;
        say_case_values(change->dropped->str);
        say_entity(row->entity->parent);
        if (words[0]->len == 0)
            return NULL;
        return strchr(words[0]->str, ',') ? N_("Remove the cases {0} from the switch in {1}")
                                          : N_("Remove the case {0} from the switch in {1}");
    }
    return NULL;
}

/* A select does what a branch and a PHI did. */
static const char *word_speculation(void)
{
    Entity *select = EDITS(INSERT, INSTRUCTION)->first;
    const Entity *changed = EDITS(CHANGE, INSTRUCTION)->last;

    if (!select || !LLVMIsASelectInst(select->object) || EDITS(INSERT, BLOCK)->count > 0)
        return NULL;
    say_entity(select->parent);
    say_entity(select);
    if (changes->erases_terminator)
        return N_("Replace a branch in {0} with the select {1}");
    if (EDITS(MOVE, INSTRUCTION)->count > 0)
        return N_("Speculate in {0}, and choose with the select {1}");
    return changed && LLVMIsAPHINode(changed->object) && !open_step.replaced
               ? N_("Choose a PHI's input in {0}, with the select {1}")
               : NULL;
}

static const char *word_blocks(void)
{
    const EditGroup *added = EDITS(INSERT, BLOCK);
    const EditGroup *deleted = EDITS(ERASE, BLOCK);
    const EditGroup *functions = EDITS(INSERT, FUNCTION);

    if (added->count + deleted->count == 0)
        return NULL;
    if (functions->count > 0 && added->count > 0 && !LLVMIsDeclaration(functions->first->object)) {
        say_entity(functions->first);
        return N_("Add the function {0}");
    }
    if (EDITS(ERASE, FUNCTION)->count == 1 && added->count == 0) {
        say_entity(EDITS(ERASE, FUNCTION)->first);
        return N_("Delete {0}");
    }
    const EditGroup *most = added->count >= deleted->count ? added : deleted;
    say_entity(most->first);
    if (most->count == 1)
        return most == added ? N_("Add the block {0}") : N_("Delete the block {0}");
    say_count(most->count);
    return most == added ? N_("Add {1} blocks, starting with {0}")
                         : N_("Delete {1} blocks, starting with {0}");
}

/* The PHIs that it changes or folds only follow the edges. */
static const char *word_new_terminator(void)
{
    Entity *terminator = EDITS(INSERT, INSTRUCTION)->last;

    if (!terminator || !LLVMIsATerminatorInst(terminator->object) || !changes->erases_terminator)
        return NULL;
    say_entity(terminator->parent);
    append_brief(next_word(), terminator->object);
    return N_("End {0} with {1}");
}

static const char *word_replacement(void)
{
    Entity *made = open_step.new_replacement;
    Entity *replaced = open_step.replaced;
    const EditGroup *changed = EDITS(CHANGE, INSTRUCTION);

    if (!replaced || (made && !made->is_recorded) || (changed->count == 0 && replaced->is_recorded))
        return NULL;
    if (changed->count == 0 && !made && g_str_equal(open_step.replacement_name->str, "poison"))
        return NULL;
    say_text(open_step.replaced_name->str);
    if (!made)
        say_text(open_step.replacement_name->str);
    else if (made->level == PHISTEP_LEVEL_INSTRUCTION)
        say_new_value(made->object);
    else
        say_entity(made);
    if (changes->new_phi && made && !LLVMIsAPHINode(made->object)) {
        say_entity(changes->new_phi);
        return N_("Replace {0} with {1}, and place the PHI {2}");
    }
    if (!replaced->object || !LLVMGetFirstUse(replaced->object) || changed->count == 0)
        return N_("Replace {0} with {1}");
    if (changed->count > 1) {
        say_count(changed->count);
        return N_("Replace {0} with {1} in {2} of its users");
    }
    say_entity(changed->first);
    return N_("Replace {0} with {1} in {2}");
}

static gboolean rule_mentions(const char *lower, const char *upper)
{
    const char *rule = open_step.stack ? open_step.stack->rule : NULL;
    return rule && (strstr(rule, lower) || strstr(rule, upper));
}

static const char *word_move(void)
{
    const EditGroup *moved = EDITS(MOVE, INSTRUCTION);

    if (moved->count == 0 || !moved->first->parent)
        return NULL;
    say_entity(moved->first);
    say_entity(moved->first->parent);
    if (EDITS(ERASE, INSTRUCTION)->count >= moved->count) {
        say_count(moved->count);
        say_count(EDITS(ERASE, INSTRUCTION)->count);
        return moved->count == 1 ? N_("Move {0} into {1}, and delete {3} more")
                                 : N_("Move {2} instructions into {1}, and delete {3} more");
    }
    if (moved->count > 1) {
        say_count(moved->count);
        return N_("Move {2} instructions into {1}, starting with {0}");
    }
    if (!changes->moves_between_parents)
        return N_("Move {0} within {1}");
    if (rule_mentions("hoist", "Hoist"))
        return N_("Hoist {0} into {1}");
    return rule_mentions("sink", "Sink") ? N_("Sink {0} into {1}") : N_("Move {0} into {1}");
}

static const char *word_new_phis(void)
{
    const EditGroup *inserted = EDITS(INSERT, INSTRUCTION);

    if (inserted->count == 0 || !LLVMIsAPHINode(inserted->first->object) ||
        !LLVMIsAPHINode(inserted->last->object) || EDITS(ERASE, INSTRUCTION)->count > 0)
        return NULL;
    say_entity(inserted->first);
    say_entity(inserted->first->parent);
    say_count(inserted->count - 1);
    return inserted->count == 1 ? N_("Place the PHI {0} in {1}")
                                : N_("Place the PHI {0} in {1}, and {2} more");
}

static const char *word_insertion(void)
{
    const EditGroup *inserted = EDITS(INSERT, INSTRUCTION);
    const EditGroup *erased = EDITS(ERASE, INSTRUCTION);
    const EditGroup *changed = EDITS(CHANGE, INSTRUCTION);

    if (inserted->count == 0)
        return NULL;
    if (erased->count > 0) {
        say_entity(erased->first);
        append_brief(next_word(), inserted->last->object);
        return N_("Replace {0} with {1}");
    }
    if (changed->count == 1 && LLVMGetFirstUse(inserted->last->object) &&
        LLVMGetUser(LLVMGetFirstUse(inserted->last->object)) == changed->first->object) {
        say_entity(changed->first);
        append_brief(next_word(), inserted->last->object);
        return N_("Give {0} a new operand: {1}");
    }
    Entity *main_row = inserted->last == changes->new_phi ? inserted->first : inserted->last;
    say_definition(main_row);
    say_entity(main_row->parent);
    if (open_step.is_built && !(open_step.stack->traits & SPILLS))
        return N_("Rewrite an access as {0}; the old one is deleted later");
    if (changes->new_phi) {
        say_entity(changes->new_phi);
        return N_("Insert {0} in {1}, and place the PHI {2}");
    }
    if (inserted->count == 1)
        return N_("Insert {0} in {1}");
    say_count(inserted->count - 1);
    return N_("Insert {0} and {2} more in {1}");
}

static LLVMBasicBlockRef last_incoming_block(LLVMValueRef phi)
{
    return LLVMGetIncomingBlock(phi, LLVMCountIncoming(phi) - 1);
}

/* All changed rows are PHIs of one block that gained an input from one predecessor. */
static const char *word_phi_inputs(void)
{
    const ChangedRow *first = only_changes_rows() ? changed_row(0) : NULL;

    for (guint i = 0; first && i < changes->changed_rows->len; i++) {
        const ChangedRow *row = changed_row(i);
        LLVMValueRef phi = LLVMIsAPHINode(row->entity->object);
        const char *attachments = strstr(row->old_text, ", !") ?: strchr(row->old_text, '\0');
        gsize length = attachments - row->old_text;
        if (!phi || LLVMCountIncoming(phi) == 0 || row->entity->parent != first->entity->parent ||
            strncmp(row->old_text, row->entity->text, length) != 0 ||
            !strchr(row->entity->text + length, '[') ||
            last_incoming_block(phi) != last_incoming_block(first->entity->object))
            return NULL;
    }
    if (!first)
        return NULL;

    LLVMValueRef phi = first->entity->object;
    print_operand(LLVMBasicBlockAsValue(last_incoming_block(phi)), next_word());
    if (changes->n_edits > 1) {
        say_count(changes->n_edits);
        say_entity(first->entity->parent);
        return N_("Give {1} PHIs in {2} their inputs from {0}");
    }
    say_entity(first->entity);
    print_operand(LLVMGetIncomingValue(phi, LLVMCountIncoming(phi) - 1), next_word());
    return N_("Give the PHI {1} the input {2} from {0}");
}

/* A compare gets the opposite predicate, and its users swap their two choices. */
static const char *word_inversion(void)
{
    Entity *compare = NULL;
    guint n_swapped = 0;

    for (guint i = 0; only_changes_rows() && i < changes->changed_rows->len; i++) {
        const ChangedRow *row = changed_row(i);
        LLVMValueRef value = row->entity->object;
        if (LLVMIsACmpInst(value) && !compare)
            compare = row->entity;
        else if (LLVMIsABranchInst(value) || LLVMIsASelectInst(value))
            n_swapped += compare_words(row->old_text, row->entity->text)->is_reordered;
    }
    if (!compare || n_swapped == 0 || n_swapped != changes->n_edits - 1)
        return NULL;
    say_entity(compare);
    return N_("Invert {0}, and swap the choices that depend on it");
}

static const char *word_renaming(void)
{
    const ChangedRow *row = only_changes_rows() ? changed_row(0) : NULL;

    if (!row || row->entity->level != PHISTEP_LEVEL_INSTRUCTION || *row->old_text != '%' ||
        (g_str_has_prefix(row->old_text, row->entity->label) &&
         row->old_text[strlen(row->entity->label)] == ' '))
        return NULL;
    const WordChange *change = compare_words(row->old_text, row->entity->text);
    if (change->n_added + change->n_dropped > 0 || change->is_reordered || change->is_too_wide)
        return NULL;
    say_entity(row->entity);
    g_string_append_len(next_word(), row->old_text, strstr(row->old_text, " = ") - row->old_text);
    say_count(changes->n_edits - 1);
    return changes->n_edits == 1 ? N_("Rename {1} to {0}")
                                 : N_("Rename {1} to {0}, and update {2} more");
}

/* Whether every changed row gained and lost the words that the first did. */
static gboolean all_change_alike(const GString *dropped, const GString *added)
{
    for (guint i = 1; i < changes->changed_rows->len; i++) {
        const WordChange *change =
            compare_words(changed_row(i)->old_text, changed_row(i)->entity->text);
        if (!g_string_equal(change->dropped, dropped) || !g_string_equal(change->added, added) ||
            change->is_reordered)
            return FALSE;
    }
    return TRUE;
}

static const char *word_change_in_place(void)
{
    if (!only_changes_rows() || changed_row(0)->entity->level == PHISTEP_LEVEL_BLOCK)
        return NULL;

    const ChangedRow *row = changed_row(0);
    WordChange change = *compare_words(row->old_text, row->entity->text);
    say_changed_row(row);
    say_text(change.dropped->str);
    say_text(change.added->str);
    say_count(changes->n_edits - 1);
    if (change.is_too_wide || words[1]->len > LONGEST_WORD ||
        (words[2]->len > LONGEST_WORD && change.n_dropped > 0) ||
        !all_change_alike(words[1], words[2]))
        return NULL;

    gboolean is_alone = changes->n_edits == 1;
    if (change.n_dropped + change.n_added == 0)
        return is_alone && !g_str_equal(row->old_text, row->entity->text)
                   ? N_("Reorder the operands of {0}")
                   : NULL;
    if (change.is_reordered && !LLVMIsAPHINode(row->entity->object)) {
        if (!is_alone || row->entity->level != PHISTEP_LEVEL_INSTRUCTION)
            return NULL;
        append_brief(g_string_truncate(words[1], 0), row->entity->object);
        return N_("Rewrite {0} as {1}");
    }
    if (change.n_dropped == 0 && change.is_in_arguments && is_alone)
        return row->entity->level == PHISTEP_LEVEL_FUNCTION ? N_("Add {2} to the parameters of {0}")
                                                            : N_("Add {2} to the arguments of {0}");
    if (change.n_dropped == 0)
        return is_alone ? N_("Add {2} to {0}") : N_("Add {2} to {0} and {3} more");
    if (change.n_added == 0)
        return is_alone ? N_("Drop {1} from {0}") : N_("Drop {1} from {0} and {3} more");
    return is_alone ? N_("In {0}, change {1} to {2}")
                    : N_("In {0} and {3} more, change {1} to {2}");
}

static const char *word_deletion(void)
{
    const EditGroup *erased = EDITS(ERASE, INSTRUCTION);
    const EditGroup *changed = EDITS(CHANGE, INSTRUCTION);

    if (erased->count != 1 || changed->count == 0)
        return NULL;
    say_entity(erased->first);

    /* The pass may have replaced its uses one by one. */
    for (guint i = 0; i < MIN(changes->changed_rows->len, MOST_ROWS_COMPARED); i++) {
        const WordChange *change =
            compare_words(changed_row(i)->old_text, changed_row(i)->entity->text);
        if (g_string_equal(change->dropped, words[0]) && change->n_added == change->n_dropped &&
            !strchr(change->added->str, ' ') && !change->is_reordered) {
            say_text(change->added->str);
            return N_("Replace {0} with {1}");
        }
    }
    say_entity(changed->first);
    say_count(changed->count - 1);
    return changed->count == 1 ? N_("Delete {0}, and update {1}")
                               : N_("Delete {0}, and update {1} and {2} more");
}

static const char *word_rest(void)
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
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_BLOCK, N_("Rename a block to {0}"),
         N_("Rename a block to {0}")},
        {PHISTEP_ACTION_CHANGE, PHISTEP_LEVEL_INSTRUCTION, N_("Change in place: {0}"),
         N_("Change {0} and {1} more in place")},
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
        const EditGroup *found = &changes->groups[sentences[i].action][sentences[i].level];
        /* Where rows only change, the title is about those that most are. */
        if (found->count == 0 ||
            (only_changes_rows() && found->count < EDITS(CHANGE, FUNCTION)->count))
            continue;
        if (sentences[i].action == PHISTEP_ACTION_CHANGE && changes->n_edits == 1 &&
            sentences[i].level == PHISTEP_LEVEL_INSTRUCTION)
            say_definition(found->first);
        else
            say_entity(found->first);
        if (found->count == 1 && (!only_changes_rows() || changes->n_edits == 1))
            return sentences[i].one;
        say_count((only_changes_rows() ? changes->n_edits : found->count) - 1);
        return sentences[i].many ?: N_("Delete {0} and {1} more");
    }
    return N_("Rearrange the module");
}

/* A mangled name stays whole, since the reader puts the source name in its place. */
static void shorten(GString *word)
{
    enum { LONGEST_MANGLED = 4096 };
    gsize kept = LONGEST_WORD - strlen("...");

    for (const char *at = word->str; (at = strpbrk(at, "@%")) && at < word->str + kept; at++) {
        gboolean is_quoted = at[1] == '"';
        const char *name = at + 1 + is_quoted;
        gsize end = name - word->str + strcspn(name, is_quoted ? "\"" : " ,()") + is_quoted;
        if ((*name == '_' || *name == '?') && end <= LONGEST_MANGLED)
            kept = MAX(kept, end + 1);
    }
    if (word->len > kept + strlen("..."))
        g_string_append(g_string_truncate(word, kept), "...");
}

Phrase title_step(const Changes *collected)
{
    static const char *(*const attempts[])(void) = {
        word_action,        word_role,
        word_removed_cases, word_speculation,
        word_blocks,        word_new_terminator,
        word_replacement,   word_move,
        word_new_phis,      word_insertion,
        word_phi_inputs,    word_inversion,
        word_renaming,      word_change_in_place,
        word_deletion,      word_rest,
    };
    static const char *texts[N_WORDS];
    const char *sentence = NULL;

    changes = collected;
    for (gsize i = 0; !sentence; i++) {
        n_words = 0;
        sentence = attempts[i]();
    }
    for (guint i = 0; i < n_words; i++) {
        shorten(words[i]);
        texts[i] = words[i]->str;
    }
    return (Phrase){sentence, texts, n_words};
}
