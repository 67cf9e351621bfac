#include "worker/machine/text/titles.h"

#include "ir/machine-syntax.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/machine/rewrite.h"
#include "worker/machine/text/registers.h"
#include "worker/steps/running-pass.h"

enum { N_WORDS = 4, MOST_PARTS_NAMED = 4 };

/* The instructions that a step inserts, erases or changes. */
typedef struct {
    guint count;
    const Entity *first;
    const Entity *last;
} Instrs;

static struct {
    const Changes *changes;
    MachineBody *body;
    Instrs inserted;
    Instrs erased;
    Instrs changed;       /* in more than their flags */
    const char *old_text; /* of the first of those */
    Instrs reflagged;
    gboolean erases_more_than_branches;
    const Entity *spill;
    const Entity *reload;
    Name old_register; /* the first that the changed rows have another in place of */
    Name new_register;
    guint n_renamings; /* of those, up to 2 */
} step;

static GString *words[N_WORDS];
static guint n_words;

/* ---- The shape of the step ---- */

static void count_in(Instrs *instrs, const Entity *row)
{
    instrs->count++;
    instrs->first = instrs->first ?: row;
    instrs->last = row;
}

static gboolean next_register(Name *name)
{
    while (name_next(name)) {
        if (name_is_register(*name))
            return TRUE;
    }
    return FALSE;
}

static gboolean names_equal(Name first, Name second)
{
    return first.length == second.length && strncmp(first.text, second.text, first.length) == 0;
}

static void find_renamings(const char *old_text, const char *new_text)
{
    for (Name old = {old_text}, new = {new_text}; next_register(&old) && next_register(&new);) {
        if (names_equal(old, new))
            continue;
        if (step.n_renamings == 0) {
            step.old_register = old;
            step.new_register = new;
        }
        step.n_renamings =
            names_equal(old, step.old_register) && names_equal(new, step.new_register)
                ? MAX(step.n_renamings, 1)
                : 2;
    }
}

/* Moves past flags, and a register's class or bank. */
static const char *skip_decoration(const char *at)
{
    if (*at == ':' && (g_ascii_isalnum(at[1]) || at[1] == '_'))
        return at + strcspn(at, " ,(");
    return *at == ' ' && at[1] ? machine_skip_flags(at + 1) - 1 : at;
}

static gboolean differ_in_flags_only(const char *first, const char *second)
{
    first = machine_skip_flags(first);
    second = machine_skip_flags(second);
    while (*(first = skip_decoration(first)) == *(second = skip_decoration(second)) && *first) {
        first++;
        second++;
    }
    return *first == *second;
}

static gboolean is_instr(const Entity *entity)
{
    return entity->level == PHISTEP_LEVEL_INSTRUCTION && entity->text &&
           entity->dialect != function_root.dialect && !machine_is_block_list(entity->text);
}

static void measure_step(const Changes *changes)
{
    memset(&step, 0, sizeof step);
    step.changes = changes;
    step.body = machine_body_of_function(changes->function);
    /* Such a step is large, and its title says nothing of its rows. */
    if (rewrite_get_pass_title() || (step.body && step.body->assembly))
        return;
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *row = stale_entities->pdata[i];
        if (!is_instr(row))
            continue;
        if (row->is_leaving)
            count_in(&step.erased, row);
        step.erases_more_than_branches |= row->is_leaving && !row->is_terminator;
        if (!row->is_recorded || row->inserted_in != open_step.serial)
            continue;
        PhistepRole role = row->dialect->role_of(row->object);
        step.spill = role == PHISTEP_ROLE_SPILL ? row : step.spill;
        step.reload = role == PHISTEP_ROLE_RELOAD ? row : step.reload;
        count_in(&step.inserted, row);
    }
    for (guint i = 0; i < changes->changed_rows->len; i++) {
        const ChangedRow *row = &g_array_index(changes->changed_rows, ChangedRow, i);
        if (!is_instr(row->entity))
            continue;
        if (differ_in_flags_only(row->old_text, row->entity->text)) {
            count_in(&step.reflagged, row->entity);
            continue;
        }
        count_in(&step.changed, row->entity);
        step.old_text = step.old_text ?: row->old_text;
        find_renamings(row->old_text, row->entity->text);
    }
}

static const EditGroup *group(PhistepAction action, PhistepLevel level)
{
    return &step.changes->groups[action][level];
}

static gboolean is_pass(const char *name)
{
    return g_str_equal(running_pass()->name, name);
}

static Name opcode_of(const char *text)
{
    const char *opcode = machine_find_opcode(text);
    return (Name){opcode, strcspn(opcode, " ")};
}

static gboolean has_opcode(const Entity *row, const char *opcode)
{
    return row && names_equal(opcode_of(row->text), (Name){opcode, strlen(opcode)});
}

/* Without a length if it has no such operand. */
static Name find_register(const char *from)
{
    Name name = {from};
    return next_register(&name) ? name : (Name){from};
}

static Name find_slot(const char *text)
{
    for (Name name = {text}; name_next(&name);) {
        if (name_is_stack_slot(name))
            return name;
    }
    return (Name){text};
}

static Name result_of(const Entity *row)
{
    Name name = find_register(row->text);
    return name.text < machine_find_opcode(row->text) ? name : (Name){row->text};
}

/* ---- Words ---- */

static GString *next_word(void)
{
    words[n_words] = g_string_truncate(words[n_words] ?: g_string_new(NULL), 0);
    return words[n_words++];
}

static void say_text(const char *text)
{
    g_string_append(next_word(), text);
}

static void say_name(Name name)
{
    g_string_append_len(next_word(), name.text, (gssize)name.length);
}

static void say_count(guint count)
{
    append_number(next_word(), count);
}

/* "%5 = ADD32rr", or only the opcode. */
static void say_instr(const Entity *row)
{
    Name opcode = opcode_of(row->text);

    say_name(result_of(row));
    g_string_append(words[n_words - 1], words[n_words - 1]->len ? " = " : "");
    g_string_append_len(words[n_words - 1], opcode.text, (gssize)opcode.length);
}

/* Once the frame is laid out, only the memory access names the slot. */
static void say_slot(const Entity *row)
{
    const char *slot = strstr(row->text, "%stack.") ?: strstr(row->text, "%fixed-stack.") ?: "?";
    say_name((Name){slot, strcspn(slot, " ,)")});
}

/* "%1 → $eax, %2 → $ecx" */
static void say_renamings(const char *old_text, const char *new_text)
{
    GString *word = next_word();

    for (Name old = {old_text}, new = {new_text}; next_register(&old) && next_register(&new);) {
        g_autofree char *pair =
            g_strdup_printf("%.*s → %.*s", (int)old.length, old.text, (int)new.length, new.text);
        if (!names_equal(old, new) && !strstr(word->str, pair))
            g_string_append_printf(word, "%s%s", word->len ? ", " : "", pair);
    }
}

/* ---- Titles. Each gives NULL if it does not apply. ---- */

static const char *word_whole(void)
{
    const ChangedRow *rows = (ChangedRow *)step.changes->changed_rows->data;

    for (guint i = 0; i < step.changes->changed_rows->len; i++) {
        if (rows[i].entity->level != PHISTEP_LEVEL_FUNCTION)
            continue;
        say_text(entity_label(rows[i].entity));
        return is_pass("irtranslator") ? N_("Translate {0} to generic machine IR")
                                       : N_("Select instructions for {0}");
    }
    if (step.body && step.body->assembly)
        return N_("Print the assembly");
    if (!step.changes->function->first_child)
        return N_("Discard the machine code, to select it again");
    if (open_step.action) {
        say_text(rewrite_get()->edge[0] ?: "");
        say_text(rewrite_get()->edge[1] ?: "");
        return open_step.action->title;
    }
    if (open_step.first_stack && open_step.first_stack->bulk && !rewrite_get_pass_title())
        return open_step.first_stack->bulk->title;
    return rewrite_get_pass_title();
}

static gboolean lowers_phi(void)
{
    return is_pass("phi-node-elimination") && has_opcode(step.erased.first, "PHI") &&
           has_opcode(step.inserted.first, "COPY");
}

static gboolean coalesces(void)
{
    return is_pass("register-coalescer") && step.n_renamings > 0 && step.erased.count > 0 &&
           step.inserted.count == 0 && *step.old_register.text == '%';
}

static const char *word_leaving_ssa(void)
{
    if (lowers_phi()) {
        say_name(result_of(step.erased.first));
        return N_("Lower the PHI of {0} to copies");
    }
    if (coalesces()) {
        say_name(step.old_register);
        say_name(step.new_register);
        return N_("Coalesce {0} into {1}");
    }
    if (is_pass("twoaddressinstruction") && step.inserted.count == 1 && step.erased.count == 0 &&
        step.changed.count == 1 && has_opcode(step.inserted.first, "COPY") &&
        names_equal(result_of(step.inserted.first), result_of(step.changed.first))) {
        say_name(find_register(machine_find_opcode(step.inserted.first->text)));
        say_name(result_of(step.inserted.first));
        say_name(opcode_of(step.changed.first->text));
        return N_("Copy {0} to {1}, for {2} to overwrite");
    }
    return NULL;
}

static const char *word_split(void)
{
    const MachineRewrite *rewrite = rewrite_get();
    guint n_parts = 0;

    if (!rewrite->parts)
        return NULL;
    say_text(register_get_name(step.body, rewrite->subject));

    GString *parts = next_word();
    for (MirRegister part = 0; (part = mir_edit_get_part(rewrite->parts, n_parts)); n_parts++) {
        if (n_parts <= MOST_PARTS_NAMED)
            g_string_append_printf(parts, "%s%s", n_parts ? ", " : "",
                                   n_parts < MOST_PARTS_NAMED ? register_get_name(step.body, part)
                                                              : "…");
    }
    return N_("Split the live range of {0} into {1}");
}

static const char *word_spilling(void)
{
    const Entity *access = step.spill ?: step.reload;
    MirRegister subject = rewrite_get()->subject;

    if (!access || step.inserted.count > 2 || !(subject || step.erased.count == 0))
        return NULL;
    if (subject)
        say_text(register_get_name(step.body, subject));
    else
        say_name(step.spill ? find_register(access->text) : result_of(access));
    say_slot(access);
    say_name(opcode_of(access->text));
    if (step.erased.count > 0 && !has_opcode(step.erased.first, "COPY"))
        return step.spill ? N_("Fold the spill of {0} to {1} into {2}")
                          : N_("Fold the reload of {0} from {1} into {2}");
    if (step.spill && step.reload)
        return N_("Reload {0} from {1}, and spill it again");
    return step.spill ? N_("Spill {0} to {1}") : N_("Reload {0} from {1}");
}

static const char *word_allocation(void)
{
    if (step.inserted.count == 1 && (stack_has_frame(open_step.stack, "*e?aterialize*") ||
                                     stack_has_frame(open_step.first_stack, "*e?aterialize*"))) {
        say_instr(step.inserted.first);
        return N_("Rematerialize {0} where it is needed");
    }
    if (!is_pass("regallocfast") || step.changed.count != 1 || step.n_renamings == 0 ||
        step.inserted.count + step.erased.count > 0)
        return word_spilling();
    say_name(step.new_register);
    say_name(step.old_register);
    say_name(opcode_of(step.changed.first->text));
    if (step.n_renamings == 1)
        return N_("Assign {0} to {1} in {2}");
    say_renamings(step.old_text, step.changed.first->text);
    return N_("Assign registers in {2}: {3}");
}

static const char *word_branch_folding(void)
{
    if (!stack_has_frame(open_step.first_stack, "BranchFolder::TailMergeBlocks"))
        return NULL;
    return step.erases_more_than_branches
               ? N_("Let blocks share the instructions that they end with")
               : N_("Tidy the branches that end blocks");
}

static const char *word_blocks(void)
{
    static const char *const titles[][2] = {
        [PHISTEP_ACTION_INSERT] = {N_("Insert the block {0}"), N_("Insert {0} blocks")},
        [PHISTEP_ACTION_ERASE] = {N_("Delete the block {0}"), N_("Delete {0} blocks")},
        [PHISTEP_ACTION_CHANGE] = {N_("Renumber {0}"), N_("Renumber {0} blocks")},
        [PHISTEP_ACTION_MOVE] = {N_("Move the block {0}"), N_("Reorder {0} blocks")},
    };

    for (PhistepAction action = 0; action < G_N_ELEMENTS(titles); action++) {
        const EditGroup *blocks = group(action, PHISTEP_LEVEL_BLOCK);
        if (blocks->count == 1)
            say_text(blocks->first->text);
        else if (blocks->count > 1)
            say_count(blocks->count);
        if (blocks->count > 0)
            return titles[action][blocks->count > 1];
    }
    return NULL;
}

static const char *word_instrs(const Instrs *instrs, const char *one, const char *many)
{
    if (instrs->count > 1)
        say_count(instrs->count);
    else
        say_instr(instrs->first);
    return instrs->count > 1 ? many : one;
}

static const char *word_coming_and_going(void)
{
    if (step.inserted.count > 0 && step.erased.count > 0) {
        word_instrs(&step.erased, NULL, NULL);
        if (step.erased.count == 1)
            return word_instrs(&step.inserted, N_("Replace {0} with {1}"),
                               N_("Replace {0} with {1} instructions"));
        return word_instrs(&step.inserted, N_("Replace {0} instructions with {1}"),
                           N_("Replace {0} instructions with {1} others"));
    }
    if (step.inserted.count > 0 && step.changed.count == 1) {
        say_instr(step.changed.first);
        return word_instrs(&step.inserted, N_("Insert {1}, and change {0}"),
                           N_("Insert {1} instructions, and change {0}"));
    }
    if (step.inserted.count > 0)
        return word_instrs(&step.inserted, N_("Insert {0}"), N_("Insert {0} instructions"));
    if (step.erased.count == 1 && step.n_renamings == 1 &&
        names_equal(result_of(step.erased.first), step.old_register)) {
        say_instr(step.erased.first);
        say_name(step.new_register);
        return N_("Replace {0} with {1}");
    }
    if (step.erased.count == 1 && has_opcode(step.erased.first, "COPY") &&
        !strchr(step.erased.first->text, '.') &&
        names_equal(result_of(step.erased.first),
                    find_register(machine_find_opcode(step.erased.first->text)))) {
        say_name(result_of(step.erased.first));
        return N_("Delete the copy of {0} to itself");
    }
    return step.erased.count > 0
               ? word_instrs(&step.erased, N_("Delete {0}"), N_("Delete {0} instructions"))
               : NULL;
}

static const char *word_moves(void)
{
    const EditGroup *moved = group(PHISTEP_ACTION_MOVE, PHISTEP_LEVEL_INSTRUCTION);
    const Instrs instrs = {moved->count, moved->first};

    if (moved->count == 0)
        return NULL;

    const char *title =
        step.changes->moves_between_parents
            ? word_instrs(&instrs, N_("Move {0} to {1}"), N_("Move {0} instructions to {1}"))
            : word_instrs(&instrs, N_("Move {0} within {1}"), N_("Reorder {0} instructions"));
    say_text(moved->first->parent->text);
    return title;
}

static const char *word_changes(void)
{
    if (step.changed.count == 1 && !is_pass("instruction-select") &&
        find_slot(step.old_text).length > 0 && find_slot(step.changed.first->text).length == 0) {
        say_name(find_slot(step.old_text));
        say_name(opcode_of(step.old_text));
        return N_("Give {1} the address of {0} in the frame");
    }
    if (step.changed.count == 1 &&
        !names_equal(opcode_of(step.old_text), opcode_of(step.changed.first->text))) {
        say_name(opcode_of(step.old_text));
        say_name(opcode_of(step.changed.first->text));
        return N_("Turn {0} into {1}");
    }
    if (step.changed.count == 1 && stack_has_frame(open_step.stack, "*::commuteInstruction*")) {
        say_instr(step.changed.first);
        return N_("Swap the operands of {0}");
    }
    if (step.n_renamings == 1) {
        say_name(step.new_register);
        say_name(step.old_register);
        return N_("Use {0} in place of {1}");
    }
    if (step.changed.count > 0)
        return word_instrs(&step.changed, N_("Change the operands of {0}"),
                           N_("Change the operands of {0} instructions"));
    if (step.reflagged.count > 0)
        return word_instrs(&step.reflagged, N_("Update the flags or register classes of {0}"),
                           N_("Update the flags or register classes of {0} instructions"));
    for (guint i = 0; i < stale_entities->len; i++) {
        const Entity *row = stale_entities->pdata[i];
        if (row->text && g_str_has_prefix(row->text, MACHINE_LIVE_INS))
            return N_("Update the registers that are live into blocks");
    }
    return N_("Update the edges");
}

Phrase machine_title_step(const Changes *changes)
{
    static const char *(*const wordings[])(void) = {
        word_whole,          word_split,  word_leaving_ssa,      word_allocation,
        word_branch_folding, word_blocks, word_coming_and_going, word_moves,
        word_changes,
    };
    static const char *texts[N_WORDS];
    const char *title = NULL;

    measure_step(changes);
    for (gsize i = 0; !title; i++) {
        n_words = 0;
        title = wordings[i]();
    }
    for (guint i = 0; i < n_words; i++)
        texts[i] = words[i]->str;
    return (Phrase){title, texts, n_words};
}

/* ---- Links ---- */

static void link_registers(PhistepLinkKind kind, Entity *value, Entity *other)
{
    encode_link(worker.out,
                &(PhistepLink){.kind = kind, .value = entity_id(value), .other = entity_id(other)});
}

void machine_explain_step(const Changes *changes, EncodedStep *explained)
{
    const MachineRewrite *rewrite = rewrite_get();
    MachineBody *body = step.body;

    if (rewrite->parts) {
        for (guint i = 0; mir_edit_get_part(rewrite->parts, i); i++)
            link_registers(PHISTEP_LINK_COPIED,
                           register_entity(body, mir_edit_get_part(rewrite->parts, i)),
                           register_entity(body, rewrite->subject));
    } else if (rewrite->subject && step.n_renamings == 1) {
        link_registers(PHISTEP_LINK_COPIED, name_entity(body, step.new_register),
                       name_entity(body, step.old_register));
    } else if (coalesces() ||
               (step.n_renamings == 1 && step.erased.count == 1 && *step.old_register.text == '%' &&
                names_equal(result_of(step.erased.first), step.old_register))) {
        link_registers(PHISTEP_LINK_REPLACED, name_entity(body, step.old_register),
                       name_entity(body, step.new_register));
    }
}
