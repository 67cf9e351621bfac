#include "cli/against.h"
#include "cli/commands/command.h"
#include "cli/report/difference.h"
#include "ir/compare/digest.h"

/* Up to this many steps, running the passes again for their remarks or result is not felt. */
enum { MOST_STEPS_RUN_AGAIN = 5000 };

static gboolean as_json;
static gboolean shows_all;
static gboolean shows_missed;

typedef struct {
    PhistepRequest request;
    GCancellable *cancellable;
    PhistepTrace *trace;
    GError *error;
} RightRun;

static gpointer run_right(gpointer data)
{
    RightRun *right = data;

    right->trace = phistep_run(&right->request, NULL, NULL, right->cancellable, &right->error);
    return NULL;
}

/* Both at once. On failure it has printed why. */
static gboolean run_both(const PhistepRequest *other, Selection *left, Selection *right)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    RightRun run = {*other, cancellable};
    GThread *thread = g_thread_new("right run", run_right, &run);
    char *function_name = g_steal_pointer(&cli_function_name); /* either side may have it */
    gboolean ok = cli_run(left, NULL);

    cli_function_name = function_name;
    if (!ok)
        g_cancellable_cancel(cancellable);
    progress_show(_("Waiting for the right run…"));
    g_thread_join(thread);
    right->trace = run.trace;

    g_autoptr(GError) error = run.error;
    g_auto(GStrv) own_notes = ok ? phistep_trace_dup_notes(left->trace) : NULL;
    g_auto(GStrv) notes = ok && !error ? phistep_trace_dup_notes(right->trace) : NULL;
    if (ok && error)
        cli_note(_("In the right run: %s"), error->message);
    for (GStrv note = notes; note && *note; note++) {
        if (!g_strv_contains((const char *const *)own_notes, *note))
            cli_note(_("note: In the right run: %s"), *note);
    }
    return ok && !error;
}

/* A run that a pass ended has a result to compare; one that was cut short has none. */
static Status report_ending(const Selection *selection, PhistepSide side)
{
    if (verdict_get_status(selection) != STATUS_DONE)
        cli_note("%s", side == PHISTEP_LEFT ? _("In the left run:") : _("In the right run:"));
    return cli_finish(selection);
}

static GPtrArray *compare(PhistepAlignment *alignment, Selection *left, Selection *right,
                          GError **error)
{
    if (!cli_function_name)
        return phistep_alignment_list_differences(alignment, PHISTEP_LEFT, PHISTEP_WHOLE_MODULE,
                                                  NULL, error);
    left->function = phistep_trace_find_function(left->trace, cli_function_name, NULL);
    right->function =
        left->function ? phistep_alignment_find_counterpart(alignment, PHISTEP_LEFT, left->function)
                       : phistep_trace_find_function(right->trace, cli_function_name, NULL);
    if (!left->function && !right->function) {
        phistep_trace_find_function(left->trace, cli_function_name, error);
        return NULL;
    }

    PhistepSide side = left->function ? PHISTEP_LEFT : PHISTEP_RIGHT;
    return phistep_alignment_list_differences(alignment, side, left->function ?: right->function,
                                              NULL, error);
}

/* NULL where they are not to be had, or not at once. */
static GArray *list_missed(const Selection *selection, const GPtrArray *differences)
{
    g_autoptr(GError) error = NULL;

    if (differences->len == 0 || (!shows_missed && selection->n_steps > MOST_STEPS_RUN_AGAIN))
        return NULL;

    GArray *missed =
        phistep_trace_list_missed(selection->trace, PHISTEP_WHOLE_MODULE, NULL, &error);
    if (error && shows_missed)
        cli_note(_("note: %s"), error->message);
    return missed;
}

/* ---- What rows do not show ---- */

/* A run keeps its result, but a saved trace has to be run again for it. */
static GBytes *find_result(const Selection *selection, const PhistepRequest *request)
{
    PhistepTrace *trace = selection->trace;
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    gboolean is_saved = !g_str_equal(request->path, phistep_trace_get_input_name(trace));
    g_autofree char *invalid = NULL;

    if (phistep_trace_get_fault(trace) ||
        (is_saved && !shows_all && n_steps > MOST_STEPS_RUN_AGAIN))
        return NULL;
    return phistep_trace_emit(trace, n_steps, &invalid, NULL, NULL);
}

static guint64 get_llvm_major(const Selection *selection)
{
    return g_ascii_strtoull(phistep_trace_get_llvm_version(selection->trace), NULL, 10);
}

/* The functions that are not among `differences`, and then the globals. NULL if it is not known. */
static GPtrArray *compare_outside_rows(DifferenceReport *report, PhistepAlignment *alignment,
                                       const GPtrArray *differences, const PhistepRequest *other)
{
    const Selection *left = report->sides[PHISTEP_LEFT];
    const Selection *right = report->sides[PHISTEP_RIGHT];
    g_autoptr(GBytes) left_result = find_result(left, &cli_request);
    g_autoptr(GBytes) right_result = left_result ? find_result(right, other) : NULL;
    g_autoptr(IrDigests) digests =
        right_result ? ir_digests_new(left_result, right_result,
                                      get_llvm_major(left) != get_llvm_major(right))
                     : NULL;
    if (!digests)
        return NULL;

    g_autoptr(GArray) functions = phistep_trace_list_functions(left->trace);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL); /* of the right's */
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < differences->len; i++) {
        const PhistepDifference *difference = differences->pdata[i];
        g_hash_table_add(seen, GUINT_TO_POINTER(difference->functions[PHISTEP_RIGHT]));
    }
    for (guint i = functions->len; i-- > 0;) { /* the last to have a name is in the result */
        PhistepId function = g_array_index(functions, PhistepId, i);
        PhistepId rival = phistep_alignment_find_counterpart(alignment, PHISTEP_LEFT, function);
        const char *name = phistep_trace_get_function_name(left->trace, function);

        if (rival && (!cli_function_name || rival == right->function) &&
            g_hash_table_add(seen, GUINT_TO_POINTER(rival)) &&
            ir_digests_differ(digests, name, phistep_trace_get_function_name(right->trace, rival)))
            g_ptr_array_insert(names, 0, g_strdup(name));
    }
    report->n_functions_outside_rows = names->len;
    if (!cli_function_name)
        ir_digests_list_globals(digests, names);
    return names;
}

static Status run(void)
{
    g_auto(Selection) left = {0};
    g_auto(Selection) right = {0};
    g_autoptr(GError) error = NULL;
    PhistepRequest other;

    if (!cli_argument && !against_is_asked())
        return cli_fail(_("Say what to compare with: a second input, --against PIPELINE or "
                          "--against-llvm VERSION."));
    cli_request.keeps_result = TRUE;
    if (!against_make_request(cli_argument, &other) || !run_both(&other, &left, &right))
        return STATUS_BAD_INPUT;
    right.n_steps = phistep_trace_count_steps(right.trace, PHISTEP_WHOLE_MODULE);

    Status left_status = report_ending(&left, PHISTEP_LEFT);
    Status right_status = report_ending(&right, PHISTEP_RIGHT);
    if (left_status == STATUS_BAD_INPUT || right_status == STATUS_BAD_INPUT)
        return STATUS_BAD_INPUT;
    progress_show(_("Comparing the runs…"));

    g_autoptr(PhistepAlignment) alignment = phistep_alignment_new(left.trace, right.trace);
    g_autoptr(GPtrArray) differences = compare(alignment, &left, &right, &error);
    if (!differences)
        return cli_fail("%s", error->message);

    g_autoptr(GArray) left_missed = list_missed(&left, differences);
    g_autoptr(GArray) right_missed = list_missed(&right, differences);
    DifferenceReport report = {{&left, &right}, {left_missed, right_missed}, shows_all};
    g_autoptr(GPtrArray) outside = compare_outside_rows(&report, alignment, differences, &other);
    gboolean differs = differences->len > 0 || (outside && outside->len > 0);

    progress_clear();
    report.outside_rows = outside;
    if (!outside && !differs)
        cli_note(_("note: Only the rows of functions were compared, not globals, types, attribute "
                   "groups, metadata or data."));
    if (as_json) {
        differences_print_json(&report, differences);
    } else {
        g_auto(GStrv) names = g_new0(char *, 3);
        against_name_sides((PhistepTrace *[]){left.trace, right.trace}, &other, names);
        printf(_("left:  %s\nright: %s\n"), names[0], names[1]);
        differences_print(&report, differences);
    }
    return differs || left_status || right_status ? STATUS_PASS_AT_FAULT : STATUS_DONE;
}

const Command diff_command = {
    .name = "diff",
    .summary =
        N_("Name the rewrite at which two runs part, for each function that ends differently"),
    .example = "phistep-cli diff loop.ll -p O2 --llvm 19 --against-llvm 22",
    .takes_input = TRUE,
    .argument = N_("[INPUT]"),
    .argument_is_optional = TRUE,
    .options =
        (const GOptionEntry[]){
            {"all", 0, 0, G_OPTION_ARG_NONE, &shows_all,
             N_("Show every parting that lasts, and shorten nothing")},
            {"missed", 0, 0, G_OPTION_ARG_NONE, &shows_missed,
             N_("Say what the other side declined, also where that takes a long run again")},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json,
             N_("Print a JSON object for each function")},
            G_OPTION_ENTRY_NULL,
        },
    .more_options = against_options,
    .run = run,
};
