#include "cli/report/verdict.h"

#include "cli/report/json.h"
#include "cli/report/step-format.h"

static gboolean is_invalid_input(const PhistepFault *fault)
{
    return !fault->pass && fault->kind == PHISTEP_FAULT_MALFORMED;
}

static void print_fault_place(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    PhistepTrace *trace = selection->trace;
    g_autofree char *function =
        phistep_trace_dup_readable(trace, phistep_trace_get_function_name(trace, fault->function));
    guint step = cli_number_step(selection, fault->function, fault->step);

    if (is_invalid_input(fault)) {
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
    }
    if (fault->pass)
        fprintf(out, ", %s", fault->pass->name);
    if (function)
        fprintf(out, ", @%s", function);
    if (fault->rule)
        fprintf(out, _(", rule %s"), fault->rule);
    if (fault->rule_is_inferred)
        fputs(_(", inferred"), out);
    if (fault->rule_may_be_inlined)
        fputs(_(" or a rule inlined into it"), out);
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

static void print_fault(const Selection *selection, const PhistepFault *fault, FILE *out)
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

static char *describe_cut(PhistepTrace *trace)
{
    return g_strdup_printf(_("No verdict: the run was cut short after step %u of the module, and a "
                             "pass may be at fault after that."),
                           phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE));
}

static void print_no_fault(const Selection *selection, FILE *out)
{
    fprintf(out, ngettext("No fault in %u step.\n", "No fault in %u steps.\n", selection->n_steps),
            selection->n_steps);
    fputs(
        phistep_trace_count_passes(selection->trace) == 0
            ? _("Checked: LLVM's verifier accepts the input. No pass ran.\n")
            : _("Checked: LLVM's verifier accepts the IR, and no pass crashed or failed to end.\n"),
        out);
}

void verdict_print(const Selection *selection, FILE *out)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);

    if (fault) {
        print_fault(selection, fault, out);
    } else if (phistep_trace_is_complete(selection->trace)) {
        print_no_fault(selection, out);
    } else {
        g_autofree char *message = describe_cut(selection->trace);
        fprintf(out, "%s\n", message);
    }
}

static void json_fault(GString *out, const Selection *selection, const PhistepFault *fault)
{
    json_string(out, "fault", phistep_fault_kind_to_string(fault->kind));
    json_number(out, "step", cli_number_step(selection, fault->function, fault->step));
    if (fault->kind == PHISTEP_FAULT_CYCLE)
        json_number(out, "last_step",
                    cli_number_step(selection, fault->function, fault->last_step));
    json_string(out, "pass", fault->pass ? fault->pass->name : NULL);
    json_string(out, "function",
                phistep_trace_get_function_name(selection->trace, fault->function));
    json_string(out, "rule", fault->rule);
    if (fault->rule_is_inferred)
        json_boolean(out, "rule_inferred", TRUE);
    if (fault->rule_may_be_inlined)
        json_boolean(out, "rule_may_be_inlined", TRUE);
    json_string(out, "message", fault->message);
    if (fault->row)
        json_number(out, "id", fault->row);
    if (fault->details)
        json_string(out, "details", fault->details);
    json_strings(out, "stack", fault->stack);
    if (fault->places)
        json_strings(out, "places", fault->places);
}

void verdict_add_json(const Selection *selection, GString *out)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);

    if (fault) {
        json_fault(out, selection, fault);
    } else if (phistep_trace_is_complete(selection->trace)) {
        json_string(out, "fault", NULL);
    } else {
        g_autofree char *message = describe_cut(selection->trace);
        json_string(out, "fault", "unknown");
        json_number(out, "step", selection->n_steps);
        json_string(out, "message", message);
    }
}

Status verdict_get_status(const Selection *selection)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);

    if (selection->is_stopped)
        return STATUS_DONE;
    if (fault)
        return is_invalid_input(fault) ? STATUS_BAD_INPUT : STATUS_PASS_AT_FAULT;
    return phistep_trace_is_complete(selection->trace) ? STATUS_DONE : STATUS_BAD_INPUT;
}

Status cli_finish(const Selection *selection)
{
    Status status = verdict_get_status(selection);

    cli_flush();
    if (status != STATUS_DONE)
        verdict_print(selection, stderr);
    return status;
}
