#include "cli/commands/command.h"
#include "cli/report/json.h"
#include "cli/report/judgement.h"

static gboolean as_json;

typedef struct {
    Selection selection;
    Tally tally;
} Report;

static void print_json(const Selection *selection, const PhistepJudgement *judgement, guint first,
                       guint last)
{
    g_autoptr(GString) out = g_string_new("{");

    judgement_add_place_json(selection, judgement, out);
    json_string(out, "verdict", phistep_verdict_to_string(judgement->verdict));
    if (first != last) {
        json_number(out, "first_step", first);
        json_number(out, "last_step", last);
    }
    if (judgement->verdict == PHISTEP_VERDICT_TESTED)
        json_number(out, "inputs", judgement->n_inputs);
    if (judgement->reason)
        json_string(out, judgement->witness ? "message" : "reason", judgement->reason);
    if (judgement->witness)
        judgement_add_witness_json(judgement->witness, out);
    printf("%s}\n", out->str);
}

static void print_judgement(PhistepTrace *trace, const PhistepJudgement *judgement, gpointer data)
{
    Report *report = data;
    const Selection *selection = &report->selection;
    guint first = cli_number_step(selection, selection->function, judgement->first_step);
    guint last = cli_number_step(selection, selection->function, judgement->last_step);

    tally_add(&report->tally, judgement);
    if (progress_suits_output() && selection->n_steps > 0) /* pairs have none */
        progress_show(_("Judged %u of %u steps"), report->tally.n_judged, selection->n_steps);
    else
        progress_clear();
    if (as_json) {
        print_json(selection, judgement, first, last);
        return;
    }
    if (judgement->step)
        printf(_("step %u: "), cli_number_step(selection, selection->function, judgement->step));
    fputs(phistep_verdict_to_string(judgement->verdict), stdout);
    if (judgement->verdict == PHISTEP_VERDICT_TESTED)
        printf(ngettext(" on %u input", " on %u inputs", judgement->n_inputs), judgement->n_inputs);
    if (first != last)
        printf(_(" (steps %u to %u together)"), first, last);
    judgement_print_details(selection, judgement);
}

/* A pair is @src and @tgt, with the same suffix. */
static PhistepId find_replacement(PhistepTrace *trace, PhistepId function)
{
    const char *name = phistep_trace_get_function_name(trace, function) ?: "";
    g_autofree char *wanted =
        g_str_has_prefix(name, "src") ? g_strconcat("tgt", name + strlen("src"), NULL) : NULL;

    return wanted ? phistep_trace_find_function(trace, wanted, NULL) : 0;
}

/* The pair that -f names, else the plain one, else all. */
static gboolean prove_pairs(Report *report, GError **error)
{
    PhistepTrace *trace = report->selection.trace;
    PhistepId chosen =
        report->selection.function ?: phistep_trace_find_function(trace, "src", NULL);
    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);

    for (guint i = 0; i < functions->len; i++) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        PhistepProof proof = {function, find_replacement(trace, function)};
        const char *name = phistep_trace_get_function_name(trace, function);

        if (!proof.replacement)
            continue;
        if (!chosen || function == chosen) {
            if (!phistep_trace_prove(trace, &proof, print_judgement, report, NULL, error))
                return FALSE;
        } else if (!report->selection.function) {
            cli_note(_("note: For the pair of @%s, give -f %s."), name, name);
        }
    }
    return TRUE;
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;

    cli_request.keeps_copies = TRUE;
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;
    if (verdict_get_status(&selection) != STATUS_DONE && selection.n_steps == 0)
        return cli_finish(&selection);

    Report report = {selection};
    gboolean has_pipeline = *phistep_trace_get_pipeline(selection.trace) != '\0';
    progress_show(_("Examining for wrong code…"));
    if (has_pipeline ? !phistep_trace_prove(selection.trace, &(PhistepProof){selection.function},
                                            print_judgement, &report, NULL, &error)
                     : !prove_pairs(&report, &error)) {
        cli_note("%s", error->message);
        return cli_finish(&selection) ?: STATUS_BAD_INPUT;
    }
    progress_clear();
    if (!has_pipeline && report.tally.n_judged == 0)
        return cli_fail(_("There is nothing to prove. Give a pipeline, such as -p instcombine, or "
                          "a file with the functions @src and @tgt."));
    if (has_pipeline && !as_json) {
        g_autofree char *counts = tally_describe(&report.tally);
        printf("%s.\n", counts);
    }

    Status status = cli_finish(&selection);
    return report.tally.counts[PHISTEP_VERDICT_REFUTED] ? STATUS_PASS_AT_FAULT : status;
}

const Command prove_command = {
    .name = "prove",
    .summary = N_("Prove each rewrite right, or find an input that shows it wrong"),
    .example = "phistep-cli prove loop.ll -p instcombine",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a JSON object for each step")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
