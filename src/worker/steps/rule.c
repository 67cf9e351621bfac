#include "worker/steps/rule.h"

#include "worker/steps/running-pass.h"

/* Whether the new text is the old with words put in at one place, none of them a name. */
static gboolean only_gains_words(const char *old, const char *new)
{
    gsize start = 0;

    while (old[start] && old[start] == new[start])
        start++;
    while (start > 0 && old[start - 1] != ' ')
        start--;
    return strlen(new) > strlen(old) && g_str_has_suffix(new, old + start) &&
           strcspn(new + start, "%@") >= strlen(new) - strlen(old);
}

static const char *find_changed_terminator(const Changes *changes)
{
    for (guint i = 0; i < changes->changed_rows->len; i++) {
        const ChangedRow *row = &g_array_index(changes->changed_rows, ChangedRow, i);
        if (row->entity->is_terminator)
            return row->old_text;
    }
    return NULL;
}

/* The row that the rule was working on, if the edits leave no doubt. */
static const char *find_rewritten_row(const RuleEvidence *seen, const Changes *changes)
{
    const EditGroup *erased = &changes->groups[PHISTEP_ACTION_ERASE][PHISTEP_LEVEL_INSTRUCTION];
    const EditGroup *moved = &changes->groups[PHISTEP_ACTION_MOVE][PHISTEP_LEVEL_INSTRUCTION];
    const ChangedRow *changed = (const ChangedRow *)changes->changed_rows->data;

    /* Taking an edge away can replace a PHI at its end. */
    if (seen->replaced && seen->events & EVENT_REWIRE)
        return find_changed_terminator(changes);
    if (seen->replaced)
        return seen->replaced->text;
    if (erased->count == 1 || moved->count == 1)
        return (erased->count == 1 ? erased : moved)->first->text;
    if (changes->changed_rows->len == 1 &&
        (seen->stack || only_gains_words(changed->old_text, changed->entity->text)))
        return changed->old_text;
    return NULL;
}

static const char *infer_inlined_rule(const RuleEvidence *seen, const Changes *changes,
                                      const Stack *stack)
{
    const Entity *made =
        seen->replaced ? seen->new_replacement
                       : changes->groups[PHISTEP_ACTION_INSERT][PHISTEP_LEVEL_INSTRUCTION].last;

    return llvm_names_infer_inlined(&(Clues){
        running_pass()->name, stack ? stack->rule : NULL, stack ? stack->frames : NULL,
        stack ? stack->depth : 0, find_rewritten_row(seen, changes), made ? made->text : NULL});
}

void rule_name(const RuleEvidence *seen, const Changes *changes, EncodedStep *step)
{
    gboolean only_erases =
        (seen->events & (EVENT_ERASE | EVENT_REPLACE | EVENT_CREATE)) == EVENT_ERASE;
    Stack *stack = seen->stack;

    if (seen->hint && !(stack && stack->is_exact))
        stack = seen->hint;
    step->stack = stack_number(stack);
    if (seen->action && seen->action->title) {
        const char *scope_end = strrchr(seen->action->name, ':');
        step->rule = scope_end ? scope_end + 1 : seen->action->name;
    } else if (seen->visitor && !(stack && stack->is_exact) && !only_erases) {
        step->rule = seen->visitor;
        step->rule_is_inferred = TRUE;
    } else if (stack && stack->rule && !stack->may_hide_rule) {
        step->rule = stack->rule;
        step->rule_is_inferred = stack->is_inferred;
    } else {
        const char *inlined = infer_inlined_rule(seen, changes, stack);
        step->rule = inlined ?: stack && stack->rule ? stack->rule : running_pass()->name;
        step->rule_is_inferred = inlined != NULL;
        step->rule_may_be_inlined = !inlined && stack && stack->rule;
    }
}
