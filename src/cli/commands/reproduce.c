#include "cli/commands/command.h"

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;

    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    Status status = cli_finish(&selection);
    if (status == STATUS_BAD_INPUT)
        return status;

    g_autoptr(GBytes) test = phistep_trace_reproduce(selection.trace, NULL, &error);
    if (!test || !cli_write(test, &error))
        return cli_fail("%s", error->message);
    return status;
}

const Command reproduce_command = {
    .name = "reproduce",
    .summary = N_("Save the module from just before the faulty pass, with its RUN line"),
    .example = "phistep-cli reproduce big.ll -p O2 -o bug.ll",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output, N_("Write to FILE"), N_("FILE")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
