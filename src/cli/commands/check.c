#include "cli/cli.h"
#include "cli/report/json.h"

static gboolean as_json;

static void print_json(const Selection *selection, const PhistepFault *fault)
{
    PhistepTrace *trace = selection->trace;
    g_autoptr(GString) out = g_string_new(NULL);

    json_open(out, NULL, '{');
    json_string(out, "fault", fault ? phistep_fault_kind_to_string(fault->kind) : NULL);
    if (fault) {
        json_number(out, "step", cli_number_step(selection, fault->function, fault->step));
        if (fault->kind == PHISTEP_FAULT_CYCLE)
            json_number(out, "last_step",
                        cli_number_step(selection, fault->function, fault->last_step));
        json_string(out, "pass", fault->pass ? fault->pass->name : NULL);
        json_string(out, "function", phistep_trace_get_function_name(trace, fault->function));
        json_string(out, "rule", fault->rule);
        json_string(out, "message", fault->message);
        if (fault->row)
            json_number(out, "id", fault->row);
        if (fault->details)
            json_string(out, "details", fault->details);
        json_strings(out, "stack", fault->stack);
        if (fault->places)
            json_strings(out, "places", fault->places);
    }
    printf("%s}\n", out->str);
}

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    const PhistepFault *fault = phistep_trace_get_fault(selection.trace);
    if (as_json)
        print_json(&selection, fault);
    else if (!fault)
        printf(ngettext("No fault in %u step.\n", "No fault in %u steps.\n", selection.n_steps),
               selection.n_steps);
    else if (cli_status_of(fault) == STATUS_PASS_AT_FAULT)
        cli_print_fault(&selection, fault, stdout);
    return cli_status_of(fault) == STATUS_BAD_INPUT ? cli_finish(&selection) : cli_status_of(fault);
}

const Command check_command = {
    .name = "check",
    .summary = N_("Name the step that broke the IR, or the crash or endless loop"),
    .example = "phistep-cli check loop.ll -p 'explain-scalarizer<before-fix>'",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
