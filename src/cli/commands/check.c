#include "cli/commands/command.h"

static gboolean as_json;

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    Status status = verdict_get_status(&selection);
    if (as_json)
        verdict_print_json(&selection);
    else if (status != STATUS_BAD_INPUT)
        verdict_print(&selection, stdout);
    return status == STATUS_BAD_INPUT ? cli_finish(&selection) : status;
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
