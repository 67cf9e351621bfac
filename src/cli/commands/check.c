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

static void add_examined_json(const Selection *selection, const Examination *examination,
                              GString *out)
{
    json_open(out, "examined", '{');
    json_number(out, "steps", examination->tally.n_judged);
    json_number(out, "of", selection->n_steps);
    for (PhistepVerdict verdict = 0; verdict < PHISTEP_VERDICT_REFUTED; verdict++)
        json_number(out, phistep_verdict_to_string(verdict), examination->tally.counts[verdict]);
    if (examination->obstacle)
        json_string(out, "reason", examination->obstacle->message);
    g_string_append_c(out, '}');
}

static void print_examined(const Selection *selection, const Examination *examination)
{
    g_autofree char *counts = tally_describe(&examination->tally);

    if (examination->obstacle) {
        printf(_("Not checked: whether the program still computes the same. %s\n"),
               examination->obstacle->message);
        return;
    }
    printf(_("Examined for wrong code: %u of %u steps (%s).\n"), examination->tally.n_judged,
           selection->n_steps, counts);
    if (examination->tally.n_judged < selection->n_steps)
        puts(_("For the rest, choose a function with -f, raise --effort, or use “phistep-cli "
               "prove”."));
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_auto(Examination) examination = {.enough = g_cancellable_new()};
    g_autoptr(GString) json = g_string_new("{");

    if (cli_numbers.effort < 0)
        return cli_fail(_("--effort takes a number from 0 up."));
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    Status status = verdict_get_status(&selection);
    gboolean examines = status == STATUS_DONE && selection.n_steps > 0;
    PhistepProof proof = {selection.function,
                          .budget = (guint64)cli_numbers.effort * PHISTEP_CHECK_BUDGET};
    if (examines && proof.budget)
        phistep_trace_prove(selection.trace, &proof, take_judgement, &examination,
                            examination.enough, &examination.obstacle);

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
            add_examined_json(&selection, &examination, json);
    } else if (status != STATUS_BAD_INPUT) {
        verdict_print(&selection, stdout);
        if (examines)
            print_examined(&selection, &examination);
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
