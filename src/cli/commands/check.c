#include "cli/commands/command.h"
#include "cli/report/json.h"
#include "cli/report/judgement.h"

static gboolean as_json;

typedef struct {
    Tally tally;
    PhistepJudgement *refutation; /* the first */
    GCancellable *enough;
    GError *obstacle;
} Examination;

static void examination_clear(Examination *examination)
{
    phistep_judgement_free(examination->refutation);
    g_clear_object(&examination->enough);
    g_clear_error(&examination->obstacle);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Examination, examination_clear)

static void take_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer data)
{
    Examination *examination = data;

    tally_add(&examination->tally, judgement);
    if (judgement->witness) {
        examination->refutation = phistep_judgement_copy(judgement);
        g_cancellable_cancel(examination->enough);
    }
}

static void add_miscompile_json(const Selection *selection, const PhistepJudgement *refutation,
                                GString *out)
{
    json_string(out, "fault", "miscompile");
    judgement_add_place_json(selection, refutation, out);
    json_string(out, "message", refutation->reason);
    judgement_add_witness_json(refutation->witness, out);
    json_strings(out, "stack",
                 phistep_trace_get_step(selection->trace, 0, refutation->step)->stack);
}

static void print_examined(const Selection *selection, const Examination *examination, FILE *out)
{
    g_autofree char *counts = tally_describe(&examination->tally);

    if (examination->obstacle) {
        fprintf(out, _("Not checked: whether the program still computes the same. %s\n"),
                examination->obstacle->message);
        return;
    }
    fprintf(out, _("Examined for wrong code: %u of %u steps (%s).\n"), examination->tally.n_judged,
            selection->n_steps, counts);
    if (examination->tally.n_judged < selection->n_steps)
        fprintf(out, "%s\n",
                _("For the rest, choose a function with -f, raise --effort, or use “phistep-cli "
                  "prove”."));
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_auto(Examination) examination = {.enough = g_cancellable_new()};
    g_autoptr(GString) json = g_string_new("{");

    if (cli_numbers.effort < 0)
        return cli_fail(_("--effort takes a number from 0 up."));
    cli_request.keeps_copies = cli_numbers.effort > 0;
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    Status status = verdict_get_status(&selection);
    gboolean examines = status == STATUS_DONE && selection.n_steps > 0;
    PhistepProof proof = {selection.function,
                          .budget = (guint64)cli_numbers.effort * PHISTEP_CHECK_BUDGET};
    if (examines && proof.budget) {
        progress_show(_("Examining for wrong code…"));
        phistep_trace_prove(selection.trace, &proof, take_judgement, &examination,
                            examination.enough, &examination.obstacle);
        progress_clear();
    }

    const PhistepJudgement *refutation = examination.refutation;
    if (refutation && as_json) {
        add_miscompile_json(&selection, refutation, json);
    } else if (refutation) {
        printf(_("miscompile: step %u changed what the function does"),
               cli_number_step(&selection, selection.function, refutation->step));
        judgement_print_details(&selection, refutation);
    } else if (as_json) {
        verdict_add_json(&selection, json);
        if (examines)
            print_examined(&selection, &examination, stderr);
    } else if (status != STATUS_BAD_INPUT) {
        verdict_print(&selection, stdout);
        if (examines)
            print_examined(&selection, &examination, stdout);
    }
    if (as_json)
        printf("%s}\n", json->str);
    if (refutation)
        return STATUS_PASS_AT_FAULT;
    return status == STATUS_BAD_INPUT ? cli_finish(&selection) : status;
}

const Command check_command = {
    .name = "check",
    .summary = N_("Name the step that broke the IR or its meaning, or the crash or endless loop"),
    .example = "phistep-cli check loop.ll -p 'explain-scalarizer<before-fix>'",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"effort", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("Seek wrong code with N times the usual work; 0 skips that"), "N"},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
