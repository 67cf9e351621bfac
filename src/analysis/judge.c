#include "analysis/judge.h"

#include "analysis/blame.h"
#include "trace/words.h"

enum { FIRST_LOOK_FOR_CYCLE = 64 };

static PhistepFault *judge_new_fault(Judge *judge, PhistepFaultKind kind)
{
    PhistepFault *fault = arena_new(&judge->trace->arena, PhistepFault, 1);

    *fault = (PhistepFault){.kind = kind, .step = judge->n_steps, .pass = judge->pass};
    static const char *const no_stack[] = {NULL};
    fault->stack = no_stack;
    return fault;
}

static void end_with_fault(Judge *judge, PhistepFault *fault, char *message)
{
    const PhistepStep *step = trace_get_any_step(judge->trace, 0, fault->step);

    if (step && step->pass == fault->pass && !fault->stack[0]) {
        fault->stack = step->stack;
        fault->places = step->places;
        fault->rule_is_inferred = !fault->rule && step->rule_is_inferred;
        fault->rule_may_be_inlined = !fault->rule && step->rule_may_be_inlined;
        fault->rule = fault->rule ?: step->rule;
    }
    if (!fault->function && fault->pass)
        fault->function = fault->pass->function;
    fault->last_step = MAX(fault->step, fault->last_step);
    fault->message = arena_adopt(&judge->trace->arena, message);
    trace_set_fault(judge->trace, fault);
    judge->has_fault = TRUE;
}

/* What lies outside the functions is verified only after the last pass. */
static void blame_last_editor(Judge *judge, PhistepFault *fault)
{
    for (guint number = fault->step; number > 0; number--) {
        const PhistepStep *step = trace_get_any_step(judge->trace, 0, number);
        for (guint i = 0; i < step->n_edits; i++) {
            if (phistep_edit_get_row(&step->edits[i])->id == fault->row) {
                fault->step = number;
                fault->pass = step->pass;
                return;
            }
        }
    }
}

static void judge_accept_fault(Judge *judge, PhistepFault *fault, const PhistepPhrase *message)
{
    char *broken_rule = NULL;

    fault->step = judge->n_steps;
    fault->pass = judge->pass;
    if (fault->kind == PHISTEP_FAULT_MALFORMED && fault->function)
        broken_rule = blame_malformed(judge->trace, judge->states, fault);
    if (fault->kind == PHISTEP_FAULT_MALFORMED && fault->function && fault->step > 0)
        fault->pass = trace_get_any_step(judge->trace, 0, fault->step)->pass;
    if (fault->kind == PHISTEP_FAULT_MALFORMED && !fault->function && fault->row)
        blame_last_editor(judge, fault);
    end_with_fault(judge, fault, broken_rule ?: phistep_phrase_dup_text(message));
}

static char *describe_lap(Judge *judge, const PhistepFault *fault)
{
    enum { MOST_RULES = 8 };
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint number = fault->step; number <= fault->last_step; number++) {
        const PhistepStep *step = trace_get_any_step(judge->trace, 0, number);
        if (step->n_edits == 0 || step->function != fault->function || rules->len == MOST_RULES ||
            g_ptr_array_find(rules, step->rule, NULL))
            continue;
        g_string_append(names, rules->len > 0 ? ", " : "");
        g_string_append_printf(names, step->rule_is_inferred ? _("probably %s") : "%s", step->rule);
        g_ptr_array_add(rules, (gpointer)step->rule);
    }
    return g_strdup_printf(_("The pass never ends: these steps bring the function back to where it "
                             "was, again and again (%s)."),
                           names->str);
}

static void judge_end_pass(Judge *judge)
{
    if (judge->is_holding_back)
        trace_hold_back(judge->trace, 0);
    judge->is_holding_back = FALSE;
}

/* A pass may repeat itself for a while and then end, so laps are only held back at first. It looks
 * each time that the pass's steps have doubled, which keeps the cost linear. */
static void judge_latest_step(Judge *judge)
{
    guint n_steps = judge->n_steps - judge->pass->first_step + 1;

    /* Traces of version 1 were recorded without the second limit. */
    if (n_steps >= MOST_STEPS_IN_PASS ||
        (judge->trace->version > 1 && judge->n_steps >= MOST_STEPS)) {
        judge_end_pass(judge);
        end_with_fault(
            judge, judge_new_fault(judge, PHISTEP_FAULT_TIMEOUT),
            g_strdup_printf(_("The pass was stopped at the limit of %d steps."),
                            n_steps >= MOST_STEPS_IN_PASS ? MOST_STEPS_IN_PASS : MOST_STEPS));
    }
    if (n_steps < FIRST_LOOK_FOR_CYCLE || (n_steps & (n_steps - 1)) != 0)
        return;

    PhistepFault *fault = judge_new_fault(judge, PHISTEP_FAULT_CYCLE);
    guint n_laps = blame_cycle(judge->trace, judge->states, fault);
    guint length = fault->last_step - fault->step + 1;
    if (n_laps == 0) {
        judge_end_pass(judge);
    } else if (!judge->is_holding_back) {
        judge->is_holding_back = TRUE;
        trace_hold_back(judge->trace, fault->last_step + n_laps * length);
    } else if (n_laps >= LAPS_OF_A_CYCLE && n_laps * length >= STEPS_OF_A_CYCLE) {
        end_with_fault(judge, fault, describe_lap(judge, fault));
    }
}

static void judge_free(Judge *judge)
{
    g_hash_table_unref(judge->states);
    g_free(judge);
}

Judge *judge_new(void)
{
    Judge judge = {judge_latest_step, judge_end_pass, judge_accept_fault, judge_free};

    judge.states = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)phistep_state_free);
    return g_memdup2(&judge, sizeof judge);
}
