#include "cli/commands/command.h"

static Status run(void)
{
    g_auto(Selection) selection = {0};
    guint step = 0;

    cli_request.only_function = cli_function_name;
    cli_request.skims_others = TRUE;
    cli_stop_at(cli_numbers.step, FALSE);
    if (!cli_run(&selection, NULL) ||
        !cli_choose_step(&selection, cli_numbers.step, selection.n_steps, &step))
        return STATUS_BAD_INPUT;

    g_autoptr(PhistepState) state = phistep_state_new(selection.trace, selection.function);
    g_autoptr(GString) text = g_string_new(NULL);
    phistep_state_seek(state, step);
    for (const PhistepNode *node = phistep_state_get_functions(state); node; node = node->next) {
        if (!node->first_child)
            continue;
        g_string_assign(text, text->len > 0 ? "\n" : "");
        phistep_function_print(node, text);
        cli_print(text->str, text->len);
    }
    if (text->len == 0 && selection.function)
        cli_note(_("note: %s has no body at step %u."), cli_function_name, step);
    else if (text->len == 0 && selection.n_steps > 0) /* otherwise the trace has said why */
        cli_note(_("note: No function has a body at step %u."), step);
    return cli_finish(&selection);
}

const Command show_command = {
    .name = "show",
    .summary = N_("Print the function bodies after a step"),
    .example = "phistep-cli show loop.ll -p O2 -f main --step 12",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("After step N (default: the last)"), "N"},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
