#include "cli/cli.h"
#include "cli/report/step-format.h"

static void print_fault_place(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    PhistepTrace *trace = selection->trace;
    const char *function = phistep_trace_get_function_name(trace, fault->function);
    guint step = cli_number_step(selection, fault->function, fault->step);

    if (!fault->pass) {
        fprintf(out, _("%s: the input is not valid IR"), phistep_trace_get_input_name(trace));
    } else {
        fprintf(out, "%s: ", phistep_fault_kind_to_string(fault->kind));
        if (fault->kind == PHISTEP_FAULT_CYCLE)
            fprintf(out, _("steps %u to %u repeat"), step,
                    cli_number_step(selection, fault->function, fault->last_step));
        else if (fault->kind == PHISTEP_FAULT_MALFORMED)
            fprintf(out, _("step %u broke the IR"), step);
        else
            fprintf(out, _("after step %u"), step);
        fprintf(out, ", %s", fault->pass->name);
    }
    if (function)
        fprintf(out, ", @%s", function);
    if (fault->rule)
        fprintf(out, _(", rule %s"), fault->rule);
    fputc('\n', out);
}

static void print_offending_row(PhistepTrace *trace, const PhistepFault *fault, FILE *out)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, fault->function);

    phistep_state_seek(state, phistep_trace_locate_step(trace, fault->function, fault->step));

    const PhistepNode *node = phistep_state_lookup(state, fault->row);
    if (node && node->parent && node->row->level == PHISTEP_LEVEL_INSTRUCTION)
        fprintf(out, _("  in %s: %s\n"), node->parent->row->text, node->row->text);
}

static void print_lap(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    enum { MOST_STEPS = 16 };
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint number = fault->step; number <= MIN(fault->last_step, fault->step + MOST_STEPS - 1);
         number++) {
        const PhistepStep *step = phistep_trace_get_step(selection->trace, 0, number);
        if (step)
            format_step_text(
                &(NumberedStep){selection->trace, step,
                                .number = cli_number_step(selection, fault->function, number)},
                text);
    }
    fprintf(out, "%s%s", text->str, fault->last_step - fault->step >= MOST_STEPS ? "…\n" : "");
}

static void print_stack(const PhistepFault *fault, FILE *out)
{
    for (guint i = 0; fault->stack[i]; i++) {
        const char *place = fault->places ? fault->places[i] : "";
        /* Recursion would fill the screen. */
        if (i > 0 && g_str_equal(fault->stack[i], fault->stack[i - 1]))
            continue;
        fprintf(out, _("  at %s"), fault->stack[i]);
        fprintf(out, "%s%s\n", *place ? "  " : "", place);
    }
}

void cli_print_fault(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    print_fault_place(selection, fault, out);
    fprintf(out, "%s\n", fault->message);
    if (fault->row)
        print_offending_row(selection->trace, fault, out);
    if (fault->kind == PHISTEP_FAULT_CYCLE)
        print_lap(selection, fault, out);
    else
        print_stack(fault, out);
    if (fault->details && !fault->row)
        fprintf(out, "%s\n", fault->details);
}

Status cli_status_of(const PhistepFault *fault)
{
    if (!fault)
        return STATUS_DONE;
    return fault->pass || fault->kind != PHISTEP_FAULT_MALFORMED ? STATUS_PASS_AT_FAULT
                                                                 : STATUS_BAD_INPUT;
}

Status cli_finish(const Selection *selection)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);

    fflush(stdout);
    if (fault)
        cli_print_fault(selection, fault, stderr);
    return cli_status_of(fault);
}
