#include "cli/bisect/back-end.h"
#include "cli/bisect/recording.h"
#include "cli/bisect/search.h"
#include "cli/bisect/user-test.h"
#include "cli/commands/command.h"
#include "cli/report/json.h"
#include "cli/report/judgement.h"
#include "cli/report/step-format.h"
#include "pipeline/syntax.h"
#include "trace/request.h"

#include <unistd.h>

enum { MOST_STEPS_TO_PROVE = 100, MOST_STEPS_LISTED = 30 };

static gboolean as_json;
static char *command;

typedef struct {
    PhistepTrace *trace;
    gboolean tests_assembly;
    guint other_llvm; /* whose llc compiles the modules; or 0 */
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

static gboolean run_test(GBytes *input, gboolean *passes, gpointer data, GError **error)
{
    Trials *trials = data;
    TestResult result = {0};

    progress_show(_("Test run %u…"), trials->n_runs + 1);
    if (!user_test_run(command, input, trials->tests_assembly ? ".s" : ".ll", cli_request.timeout,
                       &result, error))
        return FALSE;
    trials->n_runs++;
    *passes = result.passed;
    test_result_clear(result.passed ? &result : &trials->failure);
    if (!*passes)
        trials->failure = result;
    return TRUE;
}

static Verdict judge_step(guint number, gpointer data)
{
    Trials *trials = data;
    g_autofree char *invalid = NULL;
    gboolean passes = FALSE;

    g_clear_error(&trials->error);
    progress_show(_("Making the module at step %u…"), number);

    g_autoptr(GBytes) module =
        phistep_trace_emit(trials->trace, number, &invalid, NULL, &trials->error);
    if (module && !invalid && trials->tests_assembly) {
        g_autoptr(GBytes) ir = module;
        module = back_end_compile(trials->trace, ir, trials->other_llvm, &trials->error);
    }
    if (invalid ||
        (number > 0 && g_error_matches(trials->error, PHISTEP_ERROR, PHISTEP_ERROR_STEP)))
        return VERDICT_UNTESTABLE;
    if (!module || !run_test(module, &passes, trials, &trials->error))
        return VERDICT_GIVE_UP;
    if (isatty(STDERR_FILENO))
        cli_note(passes ? _("The test passes after step %u of the module.")
                        : _("The test fails after step %u of the module."),
                 number);
    return passes ? VERDICT_PASSES : VERDICT_FAILS;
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
    guint n_suspects = bisection->failing - bisection->passing;

    progress_show(_("Examining for wrong code…"));

    gboolean is_judged =
        n_suspects <= MOST_STEPS_TO_PROVE &&
        phistep_trace_prove(bisection->trace, &proof, count_judgement, &tally, NULL, NULL);
    progress_clear();
    return is_judged && tally.counts[PHISTEP_VERDICT_PROVED] == n_suspects;
}

static void print_json(const Selection *selection, const NumberedStep *found,
                       const Bisection *bisection, const Trials *trials)
{
    const PhistepStep *step = found->step;
    g_autoptr(GString) out = g_string_new(NULL);

    json_open(out, NULL, '{');
    if (step) {
        g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
        json_number(out, "step", found->number);
        json_string(out, "pass", step->pass->name);
        json_string(out, "function", phistep_trace_get_function_name(found->trace, step->function));
        format_rule_json(step, out);
        json_string(out, "summary", explanation->title);
        json_number(out, "last_passing_step",
                    cli_number_step(selection, step->function, bisection->passing));
        if (is_proved_right(bisection))
            json_boolean(out, "proved", TRUE);
        if (trials->tests_assembly)
            json_string(out, "stage", "optimizer");
    } else {
        json_string(out, "step", NULL);
        if (bisection->passing < phistep_trace_count_steps(found->trace, PHISTEP_WHOLE_MODULE))
            json_number(out, "untested_after_step", bisection->passing);
    }
    json_number(out, "runs", trials->n_runs);
    printf("%s}\n", out->str);
}

static void print_text(const Selection *selection, const NumberedStep *found,
                       const Bisection *bisection, const Trials *trials)
{
    g_autoptr(GString) out = g_string_new(NULL);

    if (!found->step) {
        if (bisection->passing == phistep_trace_count_steps(found->trace, PHISTEP_WHOLE_MODULE))
            puts(trials->tests_assembly
                     ? _("The test passes on llc's output.")
                     : _("The test passes on the input and after the last step."));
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
    if (trials->tests_assembly)
        puts(_("Each module was compiled with llc<O0>, so the fault lies before code generation."));
    if (is_proved_right(bisection))
        puts(_("This step is proved right. So the fault lies earlier, as in undefined behaviour of "
               "the program or a flag that an earlier step left behind, or in code generation."));
    printf(ngettext("The test ran %u time.\n", "The test ran %u times.\n", trials->n_runs),
           trials->n_runs);
}

/* ---- Pipelines that end with llc ---- */

/* A machine pass runs on one function. */
static guint find_last_step_of_pass(PhistepTrace *trace, const PhistepStep *first)
{
    guint number = first->number;
    const PhistepStep *next = NULL;

    while ((next = phistep_trace_get_step(trace, 0, number + 1)) && next->pass == first->pass)
        number++;
    return number;
}

static void print_steps_of_pass(const Selection *selection, const PhistepStep *first)
{
    guint last = find_last_step_of_pass(selection->trace, first);
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = first->number; i <= MIN(last, first->number + MOST_STEPS_LISTED - 1); i++)
        format_step_text(&(NumberedStep){selection->trace,
                                         phistep_trace_get_step(selection->trace, 0, i),
                                         .number = cli_number_step(selection, first->function, i)},
                         out);
    fputs(out->str, stdout);
    if (last - first->number >= MOST_STEPS_LISTED)
        printf(_("The pass goes on to step %u; “phistep-cli steps” lists them all.\n"),
               cli_number_step(selection, first->function, last));
    if (last > first->number)
        puts(_("Any of these steps may be to blame: halfway through a pass, machine code cannot "
               "be finished and tested."));
}

static void print_back_end_fault(const Selection *selection, const PhistepStep *step,
                                 const char *ending, const Trials *trials)
{
    guint n_runs = trials->n_runs;
    const char *function =
        step ? phistep_trace_get_function_name(selection->trace, step->function) : NULL;
    guint number = step ? cli_number_step(selection, step->function, step->number) : 0;
    g_autoptr(GString) out = g_string_new(NULL);

    if (as_json) {
        json_open(out, NULL, '{');
        step ? json_number(out, "step", number) : json_string(out, "step", NULL);
        if (step)
            json_number(out, "last_step",
                        cli_number_step(selection, step->function,
                                        find_last_step_of_pass(selection->trace, step)));
        json_string(out, "pass", step ? step->pass->name : NULL);
        json_string(out, "function", function);
        json_string(out, "stage", "code-generation");
        json_number(out, "runs", n_runs);
        printf("%s}\n", out->str);
        return;
    }
    printf(_("The test fails on llc's output (%s), and passes when llc<O0> of LLVM %u compiles the "
             "same module. So the fault is one of code generation, unless the program has "
             "undefined behaviour.\n"),
           ending,
           trials->other_llvm
               ?: (guint)g_ascii_strtoull(phistep_trace_get_llvm_version(trials->trace), NULL, 10));
    if (step) {
        printf(_("It first fails when %s runs on @%s, from step %u on.\n"), step->pass->name,
               function ?: "", number);
        print_steps_of_pass(selection, step);
    } else {
        puts(_("No pass that llc can leave out is to blame."));
    }
    printf(ngettext("The test ran %u time.\n", "The test ran %u times.\n", n_runs), n_runs);
}

/* Much of llc runs at every level, so another release may have to be trusted in its place. */
static gboolean passes_with_other_llvm(Trials *trials, guint number)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    guint own = g_ascii_strtoull(phistep_trace_get_llvm_version(trials->trace), NULL, 10);

    for (guint i = 0; i < versions->len; i++) {
        trials->other_llvm = g_array_index(versions, guint, i);
        if (trials->other_llvm != own && judge_step(number, trials) == VERDICT_PASSES)
            return TRUE;
    }
    trials->other_llvm = 0;
    g_clear_error(&trials->error);
    return FALSE;
}

/* Returns whether that settles it, with `status`. Otherwise the steps before llc are narrowed. */
static gboolean try_back_end(const Selection *selection, Bisection *bisection, guint start,
                             Status *status)
{
    Trials *trials = bisection->data;
    guint n_steps = phistep_trace_count_steps(selection->trace, PHISTEP_WHOLE_MODULE);
    g_autofree char *invalid = NULL;
    gboolean passes = FALSE;

    if (!phistep_trace_is_complete(selection->trace)) {
        *status = cli_finish(selection);
        return TRUE;
    }

    g_autoptr(GBytes) output =
        phistep_trace_emit(selection->trace, n_steps, &invalid, NULL, &trials->error);
    if (!cli_request.pipeline || (output && request_is_mir(output)) || start == n_steps) {
        *status = cli_fail(_("To bisect llc, give the input itself and a pipeline that goes all "
                             "the way from LLVM IR to assembly."));
        return TRUE;
    }
    if (output && run_test(output, &passes, trials, &trials->error) && passes) {
        bisection->passing = n_steps;
        return FALSE;
    }

    g_autofree char *ending = g_strdup(trials->failure.ending);
    Verdict before = trials->error ? VERDICT_GIVE_UP : judge_step(start, trials);
    if (before == VERDICT_FAILS && passes_with_other_llvm(trials, start))
        before = VERDICT_PASSES;
    if (before == VERDICT_FAILS) {
        bisection->failing = start;
        return FALSE;
    }

    g_autoptr(GBytes) module =
        before == VERDICT_PASSES
            ? phistep_trace_emit(selection->trace, start, &invalid, NULL, &trials->error)
            : NULL;
    const PhistepStep *step =
        module ? back_end_find_pass(selection->trace, start, module, run_test, trials, NULL) : NULL;
    progress_clear();
    if (module)
        print_back_end_fault(selection, step, ending, trials);
    *status = module ? cli_finish(selection)
                     : cli_fail("%s", trials->error ? trials->error->message : "");
    return TRUE;
}

/* ---- The search ---- */

/* Otherwise it has said why not. */
static gboolean passes_on_input(Trials *trials)
{
    Verdict verdict = judge_step(0, trials);

    if (verdict == VERDICT_FAILS && trials->tests_assembly)
        cli_note(_("The test fails on the input already, compiled with llc<O0> (%s). So the "
                   "program is at fault, or a part of llc that runs at every level.\n%s"),
                 trials->failure.ending, trials->failure.output);
    else if (verdict == VERDICT_FAILS)
        cli_note(_("The test fails on the input already (%s), so no step is to blame.\n%s"),
                 trials->failure.ending, trials->failure.output);
    else if (verdict != VERDICT_PASSES)
        cli_note("%s", trials->error ? trials->error->message : "");
    return verdict == VERDICT_PASSES;
}

/* With llc, the search starts from its output. A misspelt function should cost no test. */
static gboolean can_test_early(PhistepTrace *trace)
{
    g_autofree char *pipeline = pipeline_tidy(phistep_trace_get_pipeline(trace));

    return !pipeline_has_pass(pipeline, "llc") &&
           (!cli_function_name || phistep_trace_find_function(trace, cli_function_name, NULL));
}

/* A long run is tested as it goes, and is stopped once the test has failed. */
static gboolean record(Selection *selection, Bisection *bisection)
{
    Trials *trials = bisection->data;
    gboolean ok = TRUE;

    cli_request.keeps_result = cli_request.keeps_copies = TRUE;
    recording_start();

    const PhistepStep *step = recording_await_step(PHISTEP_FIRST_COPY);
    if (step && can_test_early(step->trace)) {
        bisection->trace = trials->trace = step->trace;
        ok = passes_on_input(trials);
        if (ok && !(ok = bisect_gallop(bisection)))
            cli_note("%s", trials->error->message);
    }
    ok &= recording_finish(!ok || bisection->failing, selection);
    bisection->trace = trials->trace = selection->trace;
    return ok;
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_auto(Trials) trials = {0};
    Bisection bisection = {.judge = judge_step, .data = &trials};
    guint start = 0;
    Status status = STATUS_DONE;

    if (!command || !*g_strstrip(command))
        return cli_fail(_("bisect needs a test, such as --test lli."));
    if (!record(&selection, &bisection))
        return STATUS_BAD_INPUT;
    if (verdict_get_status(&selection) == STATUS_BAD_INPUT)
        return cli_finish(&selection);
    if (!*phistep_trace_get_pipeline(selection.trace))
        return cli_fail(_("There are no steps without a pipeline. Give one, such as -p O2."));

    gboolean knows_input = trials.n_runs > 0;
    trials.tests_assembly = back_end_find_start(selection.trace, &start);
    if (trials.tests_assembly && try_back_end(&selection, &bisection, start, &status))
        return status;
    if (!knows_input && !bisection.passing && !passes_on_input(&trials))
        return STATUS_BAD_INPUT;
    if (!bisect(&bisection))
        return cli_fail("%s", trials.error->message);
    progress_clear();

    const PhistepStep *step = phistep_trace_get_step(selection.trace, 0, bisection.failing);
    NumberedStep found = {selection.trace, step};
    found.number = step ? cli_number_step(&selection, step->function, step->number) : 0;
    if (as_json)
        print_json(&selection, &found, &bisection, &trials);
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
             N_("A shell command; the path of the module, or with llc the assembly, is added"),
             N_("COMMAND")},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
