#include "cli/commands/command.h"
#include "pipeline/syntax.h"
#include "trace/request.h"

static gboolean writes(const char *suffix)
{
    return cli_output && g_str_has_suffix(cli_output, suffix);
}

static gboolean is_end_of_llc(PhistepTrace *trace, guint number)
{
    return phistep_trace_is_complete(trace) &&
           number == phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
}

/* Printing the assembly leaves the machine IR as it was. */
static guint find_llc_step(PhistepTrace *trace, guint number)
{
    const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, number);

    return number - (writes(".mir") && is_end_of_llc(trace, number) && step &&
                     g_str_equal(step->pass->name, "asm-printer"));
}

/* What llc has at a step may not be what the file's name promises. */
static const char *find_mismatch(PhistepTrace *trace, guint number, GBytes *text)
{
    if (request_is_mir(text))
        return writes(".s") || writes(".ll")
                   ? _("At this step llc has machine IR. Write it to a .mir file.")
                   : NULL;
    if (is_end_of_llc(trace, number))
        return writes(".mir") || writes(".ll")
                   ? _("llc ends with assembly. Write it to a .s file, or choose a step.")
                   : NULL;
    return writes(".s") || writes(".mir")
               ? _("At this step llc still has LLVM IR. Write it to a .ll file, or choose a later "
                   "step.")
               : NULL;
}

/* Plain llc does not verify, and writes its assembly all the same. NULL if that does not apply. */
static GBytes *emit_unverified(PhistepTrace *trace)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    PhistepRequest request = cli_request;
    g_autofree char *invalid = NULL;

    if (!fault || fault->kind != PHISTEP_FAULT_MALFORMED || !request.pipeline ||
        cli_numbers.step != STEP_UNSET || writes(".mir") || writes(".ll"))
        return NULL;
    for (const char *const *option = request.llvm_options; option && *option; option++) {
        if (strstr(*option, "-verify-machineinstrs"))
            return NULL;
        g_strv_builder_add(builder, *option);
    }
    g_strv_builder_add(builder, "-verify-machineinstrs=0");

    g_auto(GStrv) options = g_strv_builder_end(builder);
    request.llvm_options = (const char *const *)options;

    g_autoptr(PhistepTrace) rerun = phistep_run(&request, NULL, NULL, NULL, NULL);
    return rerun && phistep_trace_is_complete(rerun)
               ? phistep_trace_emit(rerun, phistep_trace_count_steps(rerun, PHISTEP_WHOLE_MODULE),
                                    &invalid, NULL, NULL)
               : NULL;
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *invalid = NULL;
    guint step = 0;

    cli_request.keeps_result = cli_numbers.step == STEP_UNSET;
    cli_request.keeps_copies = !cli_request.keeps_result;
    cli_stop_at(cli_numbers.step, FALSE);
    if (!cli_run(&selection, NULL) ||
        !cli_choose_step(&selection, cli_numbers.step, selection.n_steps, &step))
        return STATUS_BAD_INPUT;

    g_autofree char *pipeline = pipeline_tidy(phistep_trace_get_pipeline(selection.trace));
    gboolean has_llc = pipeline_has_pass(pipeline, "llc");
    guint number = cli_find_step(&selection, step);
    number = has_llc ? find_llc_step(selection.trace, number) : number;

    progress_show(_("Making the module at step %u…"), step);

    g_autoptr(GBytes) unverified = has_llc ? emit_unverified(selection.trace) : NULL;
    g_autoptr(GBytes) module =
        unverified ? g_bytes_ref(unverified)
                   : phistep_trace_emit(selection.trace, number, &invalid, NULL, &error);
    progress_clear();

    const char *mismatch =
        module && has_llc && !unverified ? find_mismatch(selection.trace, number, module) : NULL;
    if (!module || mismatch || !cli_write(module, &error)) {
        cli_note("%s", mismatch ?: error->message);
        return cli_finish(&selection) ?: STATUS_BAD_INPUT;
    }
    if (invalid && verdict_get_status(&selection) == STATUS_DONE)
        cli_note(_("note: Step %u is mid-rewrite, so this module is not valid IR: %.*s"), step,
                 (int)strcspn(invalid, "\n"), invalid);
    else if (invalid)
        cli_note(_("note: This module is not valid IR: %.*s"), (int)strcspn(invalid, "\n"),
                 invalid);
    return cli_finish(&selection);
}

const Command emit_command = {
    .name = "emit",
    .summary = N_("Print the whole module after a step, for opt, lli or llc"),
    .example = "phistep-cli emit loop.ll -p O2 --step 12 -o at-12.ll",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("After step N (default: the last)"), "N"},
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output, N_("Write to FILE"), N_("FILE")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
