#include "cli/commands/command.h"

static Status run(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) passes = phistep_list_passes(&cli_request, NULL, &error);

    if (!passes)
        return cli_fail("%s", error->message);
    for (guint i = 0; i < passes->len; i++) {
        const PhistepPassInfo *pass = &g_array_index(passes, PhistepPassInfo, i);
        printf("%-36s %s", pass->name, pass->unit);
        if (*pass->parameters)
            printf("  <%s>", pass->parameters);
        if (*pass->description)
            printf("  %s", pass->description);
        putchar('\n');
    }
    return STATUS_DONE;
}

const Command passes_command = {
    .name = "passes",
    .summary = N_("List the passes that a pipeline can name"),
    .example = "phistep-cli passes",
    .run = run,
};
