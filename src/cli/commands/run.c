#include "cli/commands/command.h"
#include "cli/report/json.h"

static gboolean as_json;
static char **arguments;

static void print_json(const PhistepOutcome *outcome)
{
    g_autoptr(GString) out = g_string_new("{");

    json_string(out, "outcome", phistep_outcome_kind_to_string(outcome->kind));
    json_string(out, "value", outcome->value);
    json_string(out, "output", outcome->output);
    if (outcome->has_exited)
        json_boolean(out, "exited", TRUE);
    if (outcome->reason)
        json_string(out, "reason", outcome->reason);
    if (outcome->reason && outcome->row)
        json_number(out, "id", outcome->row);
    printf("%s}\n", out->str);
}

static void print_last_row(PhistepTrace *trace, guint step, PhistepId row)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);

    phistep_state_seek(state, step);

    const PhistepNode *node = phistep_state_lookup(state, row);
    if (node && node->row->level == PHISTEP_LEVEL_INSTRUCTION)
        printf(_("  in %s: %s\n"), node->parent->row->text, node->row->text);
}

static void print_text(PhistepTrace *trace, guint step, const PhistepOutcome *outcome)
{
    fputs(outcome->output, stdout);
    if (*outcome->output && !g_str_has_suffix(outcome->output, "\n"))
        putchar('\n');
    if (outcome->kind != PHISTEP_OUTCOME_RETURNED) {
        printf("%s: %s\n", phistep_outcome_kind_to_string(outcome->kind), outcome->reason);
        print_last_row(trace, step, outcome->row);
    } else if (outcome->has_exited) {
        printf(_("exited: %s\n"), outcome->value ?: outcome->reason);
    } else {
        printf(_("returned %s\n"), outcome->value);
    }
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;
    guint step = 0;

    if (!cli_function_name)
        return cli_fail(_("run needs a function, such as -f main."));
    cli_stop_at(cli_numbers.step, TRUE);
    cli_request.keeps_copies = TRUE;
    if (!cli_run(&selection, NULL) ||
        !cli_choose_step(&selection, cli_numbers.step, selection.n_steps, &step))
        return STATUS_BAD_INPUT;
    if (verdict_get_status(&selection) != STATUS_DONE &&
        (cli_numbers.step == STEP_UNSET || !phistep_trace_count_passes(selection.trace)))
        return cli_finish(&selection);

    PhistepCall call = {selection.function, cli_find_step(&selection, step),
                        (const char *const *)arguments};
    progress_show(_("Running the function…"));

    g_autoptr(PhistepOutcome) outcome = phistep_trace_call(selection.trace, &call, NULL, &error);
    progress_clear();
    if (!outcome)
        return cli_fail("%s", error->message);
    if (as_json)
        print_json(outcome);
    else
        print_text(selection.trace, call.step, outcome);
    return STATUS_DONE;
}

const Command run_command = {
    .name = "run",
    .summary = N_("Interpret a function as it is after a step"),
    .example = "phistep-cli run loop.ll -f sum -p O2 --step 12 --arg 3 --arg 'i1 true'",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("After step N (default: the last)"), "N"},
            {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments,
             N_("The next argument, written as in IR; repeatable"), N_("VALUE")},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
