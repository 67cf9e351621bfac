#include "cli/commands/command.h"
#include "cli/interruption.h"

static gboolean reduces;

/* ---- What to reproduce ---- */

typedef struct {
    PhistepJudgement *refutation; /* the first */
    GCancellable *enough;
} Hunt;

static void take_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer data)
{
    Hunt *hunt = data;

    if (judgement->witness && !hunt->refutation) {
        hunt->refutation = phistep_judgement_copy(judgement);
        g_cancellable_cancel(hunt->enough);
    }
}

/* As `check` does. Returns the step's number, or 0. */
static guint report_wrong_code(const Selection *selection, PhistepProof proof)
{
    g_autoptr(GCancellable) enough = g_cancellable_new();
    Hunt hunt = {.enough = enough};

    progress_show(_("Examining for wrong code…"));
    phistep_trace_prove(selection->trace, &proof, take_judgement, &hunt, enough, NULL);
    progress_clear();

    g_autoptr(PhistepJudgement) refutation = hunt.refutation;
    if (!refutation)
        return 0;
    cli_note(_("miscompile: step %u changed what the function does. %s"),
             cli_number_step(selection, selection->function, refutation->step), refutation->reason);
    return refutation->step;
}

/* ---- Making it ---- */

typedef struct {
    PhistepTrace *trace;
    PhistepReproduction reproduction;
    GCancellable *cancellable;
    GBytes *test;
    GError *error;
    gint has_ended;
} Making;

static Making making;

static void show_progress(guint n_tries, guint n_lines, gpointer unused)
{
    progress_show(_("Reducing: %u lines after %u tries"), n_lines, n_tries);
}

static gpointer make(gpointer unused)
{
    making.test = phistep_trace_make_reproducer(making.trace, &making.reproduction,
                                                making.cancellable, &making.error);
    g_atomic_int_set(&making.has_ended, TRUE);
    g_main_context_wakeup(NULL);
    return NULL;
}

static void cancel(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

/* A signal first cancels, so that the reducer's files are removed. */
static GBytes *make_interruptibly(PhistepTrace *trace, guint number, GError **error)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();

    making = (Making){trace, {number, reduces, show_progress}, cancellable};
    interruption_defer(cancel, cancellable);
    progress_show(_("Trying the reproducer…"));

    GThread *thread = g_thread_new("reproduce", make, NULL);
    while (!g_atomic_int_get(&making.has_ended))
        g_main_context_iteration(NULL, TRUE);
    g_thread_join(thread);
    interruption_allow();
    progress_clear();
    *error = making.error;
    return making.test;
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;
    guint step = 0;

    if (cli_numbers.effort < 0)
        return cli_fail(_("--effort takes a number from 0 up."));
    if (cli_numbers.step == 0)
        return cli_fail(_("Step 0 is the input. “phistep-cli emit --step 0” writes that."));
    cli_stop_at(cli_numbers.step, TRUE);
    cli_request.keeps_copies = TRUE;
    if (!cli_run(&selection, NULL) || !cli_choose_step(&selection, cli_numbers.step, 0, &step))
        return STATUS_BAD_INPUT;

    Status status = cli_finish(&selection);
    if (status == STATUS_BAD_INPUT)
        return status;

    guint number = step ? cli_find_step(&selection, step) : 0;
    PhistepProof proof = {selection.function, .first_step = number, .last_step = number,
                          .budget = (guint64)cli_numbers.effort * PHISTEP_CHECK_BUDGET};
    guint refuted =
        status == STATUS_DONE && proof.budget ? report_wrong_code(&selection, proof) : 0;
    if (status == STATUS_DONE && !number && !refuted)
        return cli_fail(_("No pass was found at fault, so there is nothing to reproduce. Name a "
                          "rewrite with --step, or seek wrong code further with -f or --effort."));

    g_autoptr(GBytes) test = make_interruptibly(selection.trace, number ?: refuted, &error);
    if (!test || !cli_write(test, &error))
        return cli_fail("%s", error->message);
    return refuted ? STATUS_PASS_AT_FAULT : status;
}

const Command reproduce_command = {
    .name = "reproduce",
    .summary = N_("Save a test for a fault, for wrong code or for one rewrite, with its RUN line"),
    .example = "phistep-cli reproduce big.ll -p O2 --reduce -o bug.ll",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output, N_("Write to FILE"), N_("FILE")},
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("Reproduce step N (default: the fault, else the first wrong code)"), "N"},
            {"reduce", 0, 0, G_OPTION_ARG_NONE, &reduces,
             N_("Shrink it with llvm-reduce while the same fault or rule remains")},
            {"effort", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("Seek wrong code with N times the usual work; 0 skips that"), "N"},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
