#include "cli/commands/command.h"

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *invalid = NULL;
    guint step = 0;

    cli_request.keeps_result = cli_numbers.step == STEP_UNSET;
    if (!cli_run(&selection, NULL) ||
        !cli_choose_step(&selection, cli_numbers.step, selection.n_steps, &step))
        return STATUS_BAD_INPUT;

    g_autoptr(GBytes) module = phistep_trace_emit(selection.trace, cli_find_step(&selection, step),
                                                  &invalid, NULL, &error);
    if (!module || !cli_write(module, &error)) {
        cli_note("%s", error->message);
        return cli_finish(&selection) ?: STATUS_BAD_INPUT;
    }
    if (invalid && phistep_trace_is_complete(selection.trace))
        cli_note(_("note: Step %u is mid-rewrite, so this module is not valid IR: %.*s"), step,
                 (int)strcspn(invalid, "\n"), invalid);
    else if (invalid)
        cli_note(_("note: This module is not valid IR: %.*s"), (int)strcspn(invalid, "\n"),
                 invalid);
    return cli_finish(&selection);
}

const Command emit_command = {
    .name = "emit",
    .summary = N_("Print the whole module after a step, for opt or lli"),
    .example = "phistep-cli emit loop.ll -p O2 --step 12 -o at-12.ll",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("After step N (default: the last)"), "N"},
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output, N_("Write to FILE"), N_("FILE")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
