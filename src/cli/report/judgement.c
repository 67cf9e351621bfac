#include "cli/report/judgement.h"

#include "cli/report/json.h"
#include "cli/report/step-format.h"

enum { MOST_LINES_OF_MEMORY = 12 };

void tally_add(Tally *tally, const PhistepJudgement *judgement)
{
    tally->n_judged++;
    tally->counts[judgement->verdict]++;
}

char *tally_describe(const Tally *tally)
{
    return g_strdup_printf(
        _("%u proved, %u tested, %u refuted, %u unknown"), tally->counts[PHISTEP_VERDICT_PROVED],
        tally->counts[PHISTEP_VERDICT_TESTED], tally->counts[PHISTEP_VERDICT_REFUTED],
        tally->counts[PHISTEP_VERDICT_UNKNOWN]);
}

void judgement_add_place_json(const Selection *selection, const PhistepJudgement *judgement,
                              GString *out)
{
    const PhistepStep *step = phistep_trace_get_step(selection->trace, 0, judgement->step);

    json_number(out, "step", cli_number_step(selection, selection->function, judgement->step));
    json_string(out, "pass", step ? step->pass->name : NULL);
    json_string(out, "function",
                phistep_trace_get_function_name(selection->trace, judgement->function));
    if (step)
        format_rule_json(step, out);
    else
        json_string(out, "rule", NULL);
}

void judgement_add_witness_json(const PhistepWitness *witness, GString *out)
{
    json_open(out, "witness", '{');
    json_strings(out, "arguments", (const char *const *)witness->arguments);
    if (*witness->memory)
        json_strings(out, "memory", (const char *const *)witness->memory);
    json_string(out, "before", witness->before);
    json_string(out, "after", witness->after);
    g_string_append_c(out, '}');
}

void judgement_print_details(const Selection *selection, const PhistepJudgement *judgement)
{
    const PhistepStep *step = phistep_trace_get_step(selection->trace, 0, judgement->step);
    const char *function = phistep_trace_get_function_name(selection->trace, judgement->function);

    if (step)
        printf(", %s", step->pass->name);
    if (function)
        printf(", @%s", function);
    if (step && step->rule)
        printf(_(", rule %s"), step->rule);
    if (step && step->rule_is_inferred)
        fputs(_(", inferred"), stdout);
    putchar('\n');
    if (judgement->reason)
        printf("  %s\n", judgement->reason);
    for (guint i = 0; judgement->witness && judgement->witness->memory[i]; i++) {
        if (i == MOST_LINES_OF_MEMORY) {
            puts("  …");
            break;
        }
        printf(_("  with %s\n"), judgement->witness->memory[i]);
    }
}
