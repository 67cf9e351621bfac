/* Records once, and prints the seconds that each question about the trace then takes.
 * Usage: ask-library FILE FUNCTION [ARGUMENT...] */
#include "phistep.h"

static GTimer *timer;

static void report(const char *question, gboolean has_answer, const GError *error)
{
    if (!has_answer)
        g_error("%s: %s", question, error->message);
    g_print("%s %f\n", question, g_timer_elapsed(timer, NULL));
    g_timer_start(timer);
}

static void ignore(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer unused)
{
}

static PhistepTrace *record(const char *path, const char *pipeline)
{
    g_autoptr(GError) error = NULL;
    PhistepRequest request = {.path = path, .pipeline = pipeline, .keeps_copies = TRUE};
    PhistepTrace *trace = phistep_run(&request, NULL, NULL, NULL, &error);

    report(pipeline, trace != NULL, error);
    return trace;
}

static void ask_about_function(PhistepTrace *trace, const char *name, char **arguments)
{
    g_autoptr(GError) error = NULL;
    PhistepId function = phistep_trace_find_function(trace, name, NULL);
    const PhistepStep *last =
        phistep_trace_get_step(trace, function, phistep_trace_count_steps(trace, function));
    PhistepCall call = {function, last->number, (const char *const *)arguments};
    g_autoptr(PhistepOutcome) outcome = phistep_trace_call(trace, &call, NULL, &error);

    report("run", outcome != NULL, error);

    gboolean ok = phistep_trace_prove(trace, &(PhistepProof){function}, ignore, NULL, NULL, &error);
    report("prove", ok, error);
}

static void ask_about_module(PhistepTrace *trace, const char *path)
{
    g_autoptr(GError) error = NULL;
    PhistepProof check = {.budget = PHISTEP_CHECK_BUDGET};
    gboolean ok = phistep_trace_prove(trace, &check, ignore, NULL, NULL, &error);

    report("check", ok, error);
    for (guint number = phistep_trace_count_steps(trace, 0); number > 0; number--)
        phistep_explanation_free(phistep_step_explain(phistep_trace_get_step(trace, 0, number)));
    report("reasons", TRUE, NULL);

    g_autoptr(GArray) missed = phistep_trace_list_missed(trace, 0, NULL, &error);
    report("missed", missed != NULL, error);

    g_autoptr(PhistepTrace) other = record(path, "O3");
    g_autoptr(PhistepAlignment) alignment = phistep_alignment_new(trace, other);
    g_autoptr(GPtrArray) differences =
        phistep_alignment_list_differences(alignment, PHISTEP_LEFT, 0, NULL, &error);
    report("diff", differences != NULL, error);
}

int main(int argc, char **argv)
{
    g_return_val_if_fail(argc >= 3, 2);
    timer = g_timer_new();

    g_autoptr(PhistepTrace) trace = record(argv[1], "O2");
    ask_about_function(trace, argv[2], argv + 3);
    ask_about_module(trace, argv[1]);
    return 0;
}
