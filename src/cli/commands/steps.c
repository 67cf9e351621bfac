#include "cli/commands/command.h"
#include "cli/report/missed-format.h"
#include "cli/report/step-format.h"
#include "pipeline/syntax.h"

static gboolean as_json;
static gboolean only_opt_command;
static gboolean only_missed;
static char *wanted;
static PhistepQuery *query;
static guint n_matches;

static void print_step(const NumberedStep *numbered)
{
    if (!phistep_query_matches(query, numbered->step))
        return;
    n_matches++;

    g_autoptr(GString) text = g_string_sized_new(1024);

    (as_json ? format_step_json : format_step_text)(numbered, text);
    cli_print(text->str, text->len);
}

static void print_as_recorded(PhistepTrace *trace, const PhistepStep *step, gpointer unused)
{
    print_step(&(NumberedStep){trace, step, PHISTEP_WHOLE_MODULE, step->number});
}

static void print_closing_words(const Selection *selection)
{
    g_autofree char *command = phistep_trace_dup_opt_command(selection->trace);

    if (verdict_get_status(selection) == STATUS_BAD_INPUT)
        return;
    if (!*phistep_trace_get_pipeline(selection->trace)) {
        cli_note(_("There are no steps without a pipeline. Give one, such as -p O2."));
        return;
    }
    if (selection->n_steps == 0 && phistep_trace_is_complete(selection->trace))
        cli_note(_("Nothing changed."));
    else if (wanted && n_matches == 0)
        cli_note(_("No step matches."));
    if (command)
        cli_note(_("The same as: %s"), command);
}

static Status print_opt_command(void)
{
    g_auto(Selection) selection = {0};

    cli_request.keep = PHISTEP_KEEP_NONE;
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    g_autofree char *command = phistep_trace_dup_opt_command(selection.trace);
    if (!command)
        return cli_fail(pipeline_has_explained_pass(phistep_trace_get_pipeline(selection.trace))
                            ? _("The pipeline has an explained pass, which opt lacks.")
                            : _("No opt command does the same as this run."));
    puts(command);
    return cli_finish(&selection);
}

static Status print_missed(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;

    if (wanted)
        return cli_fail(_("--match picks steps, and does not go with --missed."));
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    progress_show(_("Running the passes again for what they declined…"));

    g_autoptr(GArray) list =
        phistep_trace_list_missed(selection.trace, selection.function, NULL, &error);
    progress_clear();
    if (!list)
        return cli_fail("%s", error->message);

    g_autoptr(GString) text = g_string_new(NULL);
    format_missed(selection.trace, selection.function, list, as_json, text);
    cli_print(text->str, text->len);
    if (!as_json && !*phistep_trace_get_pipeline(selection.trace))
        cli_note(_("There are no steps without a pipeline. Give one, such as -p O2."));
    else if (!as_json && list->len == 0)
        cli_note(_("No pass says that it declined anything. Not every pass says so."));
    return cli_finish(&selection);
}

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (only_opt_command && only_missed)
        return cli_fail(_("Give either --missed or --opt-command."));
    if (only_opt_command)
        return print_opt_command();
    if (only_missed)
        return print_missed();

    cli_request.only_function = wanted ? NULL : cli_function_name; /* a word may match any edit */
    cli_request.skims_others = !as_json; /* whose ids must be those of every other command */
    cli_request.keep = cli_function_name ? PHISTEP_KEEP_ALL : PHISTEP_KEEP_LATEST;
    query = phistep_query_new(wanted ?: "");
    /* A pass may make the function that -f names, so that is looked up at the end. */
    if (!cli_run(&selection, cli_function_name ? NULL : print_as_recorded))
        return STATUS_BAD_INPUT;
    for (guint number = 1; selection.function && number <= selection.n_steps; number++) {
        const PhistepStep *step =
            phistep_trace_get_step(selection.trace, selection.function, number);
        print_step(&(NumberedStep){selection.trace, step, selection.function, number});
    }
    if (!as_json)
        print_closing_words(&selection);
    return cli_finish(&selection);
}

const Command steps_command = {
    .name = "steps",
    .summary = N_("List each rewrite that the pipeline makes"),
    .example = "phistep-cli steps loop.ll -p sroa,instcombine -f main",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object a line")},
            {"match", 'm', 0, G_OPTION_ARG_FILENAME, &wanted,
             N_("Only steps that match, as in “op:load edit:erase”"), N_("WORDS")},
            {"missed", 0, 0, G_OPTION_ARG_NONE, &only_missed,
             N_("List what the passes declined to do, and why")},
            {"opt-command", 0, 0, G_OPTION_ARG_NONE, &only_opt_command,
             N_("Print only the opt command that does the same")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
