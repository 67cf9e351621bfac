#include "cli/bisect/search.h"
#include "cli/bisect/user-test.h"
#include "cli/commands/command.h"
#include "cli/report/json.h"
#include "cli/report/judgement.h"
#include "cli/report/step-format.h"

#include <unistd.h>

enum { MOST_STEPS_TO_PROVE = 100 };

static gboolean as_json;
static char *command;

typedef struct {
    PhistepTrace *trace;
    guint n_runs;
    TestResult failure; /* of the latest run that failed */
    GError *error;
} Trials;

static void trials_clear(Trials *trials)
{
    test_result_clear(&trials->failure);
    g_clear_error(&trials->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trials, trials_clear)

static Verdict judge_step(guint number, gpointer data)
{
    Trials *trials = data;
    g_autofree char *invalid = NULL;
    g_auto(TestResult) result = {0};

    g_clear_error(&trials->error);

    g_autoptr(GBytes) module =
        phistep_trace_emit(trials->trace, number, &invalid, NULL, &trials->error);
    if (invalid ||
        (number > 0 && g_error_matches(trials->error, PHISTEP_ERROR, PHISTEP_ERROR_STEP)))
        return VERDICT_UNTESTABLE;
    if (!module || !user_test_run(command, module, cli_request.timeout, &result, &trials->error))
        return VERDICT_GIVE_UP;
    trials->n_runs++;
    if (isatty(STDERR_FILENO))
        cli_note(result.passed ? _("The test passes after step %u of the module.")
                               : _("The test fails after step %u of the module."),
                 number);
    if (result.passed)
        return VERDICT_PASSES;
    test_result_clear(&trials->failure);
    trials->failure = result;
    result = (TestResult){0};
    return VERDICT_FAILS;
}

static void count_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer tally)
{
    tally_add(tally, judgement);
}

/* Whether all the steps that may share the blame are proved right. */
static gboolean is_proved_right(const Bisection *bisection)
{
    PhistepProof proof = {.first_step = bisection->passing + 1, .last_step = bisection->failing};
    Tally tally = {0};

    return bisection->failing - bisection->passing <= MOST_STEPS_TO_PROVE &&
           phistep_trace_prove(bisection->trace, &proof, count_judgement, &tally, NULL, NULL) &&
           tally.counts[PHISTEP_VERDICT_PROVED] == bisection->failing - bisection->passing;
}

static void print_json(const Selection *selection, const NumberedStep *found,
                       const Bisection *bisection, guint n_runs)
{
    const PhistepStep *step = found->step;
    g_autoptr(GString) out = g_string_new(NULL);

    json_open(out, NULL, '{');
    if (step) {
        g_autofree char *summary = phistep_phrase_dup_text(step->summary);
        json_number(out, "step", found->number);
        json_string(out, "pass", step->pass->name);
        json_string(out, "function", phistep_trace_get_function_name(found->trace, step->function));
        format_rule_json(step, out);
        json_string(out, "summary", summary);
        json_number(out, "last_passing_step",
                    cli_number_step(selection, step->function, bisection->passing));
        if (is_proved_right(bisection))
            json_boolean(out, "proved", TRUE);
    } else {
        json_string(out, "step", NULL);
        if (bisection->passing < phistep_trace_count_steps(found->trace, PHISTEP_WHOLE_MODULE))
            json_number(out, "untested_after_step", bisection->passing);
    }
    json_number(out, "runs", n_runs);
    printf("%s}\n", out->str);
}

static void print_text(const Selection *selection, const NumberedStep *found,
                       const Bisection *bisection, const Trials *trials)
{
    g_autoptr(GString) out = g_string_new(NULL);

    if (!found->step) {
        if (bisection->passing == phistep_trace_count_steps(found->trace, PHISTEP_WHOLE_MODULE))
            puts(_("The test passes on the input and after the last step."));
        else
            printf(_("The test still passes after step %u of the module. Later steps could not be "
                     "tested.\n"),
                   bisection->passing);
        return;
    }
    format_step_text(found, out);
    printf(_("The test first fails after step %u (%s).\n"), found->number, trials->failure.ending);
    fputs(out->str, stdout);

    guint passing = cli_number_step(selection, found->step->function, bisection->passing);
    if (passing + 1 < found->number)
        printf(_("It last passes after step %u. The steps between could not be tested, and may "
                 "share the blame.\n"),
               passing);
    if (is_proved_right(bisection))
        puts(_("This step is proved right. So the fault lies earlier, as in undefined behaviour of "
               "the program or a flag that an earlier step left behind, or in code generation."));
    printf(ngettext("The test ran %u time.\n", "The test ran %u times.\n", trials->n_runs),
           trials->n_runs);
}

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (!command || !*g_strstrip(command))
        return cli_fail(_("bisect needs a test, such as --test lli."));
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;
    if (verdict_get_status(&selection) == STATUS_BAD_INPUT)
        return cli_finish(&selection);
    if (!*phistep_trace_get_pipeline(selection.trace))
        return cli_fail(_("There are no steps without a pipeline. Give one, such as -p O2."));

    g_auto(Trials) trials = {selection.trace};
    Bisection bisection = {selection.trace, judge_step, &trials};
    Verdict on_input = judge_step(0, &trials);
    if (on_input == VERDICT_FAILS)
        return cli_fail(_("The test fails on the input already (%s), so no step is to blame.\n%s"),
                        trials.failure.ending, trials.failure.output);
    if (on_input == VERDICT_GIVE_UP || !bisect(&bisection))
        return cli_fail("%s", trials.error->message);

    const PhistepStep *step = phistep_trace_get_step(selection.trace, 0, bisection.failing);
    NumberedStep found = {selection.trace, step};
    found.number = step ? cli_number_step(&selection, step->function, step->number) : 0;
    if (as_json)
        print_json(&selection, &found, &bisection, trials.n_runs);
    else
        print_text(&selection, &found, &bisection, &trials);
    return cli_finish(&selection);
}

const Command bisect_command = {
    .name = "bisect",
    .summary = N_("Find the first step after which a test fails"),
    .example = "phistep-cli bisect program.ll -p O2 --test lli",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"test", 0, 0, G_OPTION_ARG_FILENAME, &command,
             N_("A shell command; the module's path is added to it"), N_("COMMAND")},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
