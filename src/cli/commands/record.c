#include "cli/commands/command.h"

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (!cli_output)
        return cli_fail(_("Say where to write the trace: -o FILE.phitrace"));
    cli_request.save_path = g_str_equal(cli_output, "-") ? "/dev/stdout" : cli_output;
    cli_request.keep = PHISTEP_KEEP_NONE;
    return cli_run(&selection, NULL) ? cli_finish(&selection) : STATUS_BAD_INPUT;
}

const Command record_command = {
    .name = "record",
    .summary = N_("Save the steps as a trace, which opens without LLVM"),
    .example = "phistep-cli record loop.ll -p O2 -o loop.phitrace",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output, N_("Write to FILE"), N_("FILE")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
