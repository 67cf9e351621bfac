#include "cli/bisect/back-end.h"

#include "cli/cli.h"
#include "pipeline/own-options.h"
#include "pipeline/syntax.h"

#define PIC_OPTION "-relocation-model=pic"

gboolean back_end_find_start(PhistepTrace *trace, guint *last_step_before)
{
    for (guint number = 1; number <= phistep_trace_count_passes(trace); number++) {
        const PhistepPass *pass = phistep_trace_get_pass(trace, number);
        if (g_str_equal(pass->name, "llc")) {
            *last_step_before = pass->first_step - 1;
            return TRUE;
        }
    }
    return FALSE;
}

/* `extra_option` may be NULL. */
static PhistepTrace *run_llc(PhistepTrace *whole, GBytes *module, const char *llc,
                             guint llvm_version, const char *extra_option, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *command = phistep_trace_dup_opt_command(whole);

    /* For C and C++, clang has chosen that. */
    if (phistep_trace_get_source_text(whole) && command && strstr(command, " " PIC_OPTION))
        g_strv_builder_add(builder, PIC_OPTION);
    for (const char *const *option = cli_request.llvm_options; option && *option; option++) {
        if (own_option_find_owner(*option) != OPTION_OF_OPT)
            g_strv_builder_add(builder, *option);
    }
    g_strv_builder_add_many(builder, extra_option, NULL);

    g_auto(GStrv) options = g_strv_builder_end(builder);
    return phistep_run(
        &(PhistepRequest){"module.ll", module, llc, .llvm_options = (const char *const *)options,
                          .llvm_version = llvm_version ?: cli_request.llvm_version,
                          .timeout = cli_request.timeout, .memory_limit = cli_request.memory_limit,
                          .keeps_result = TRUE},
        &(PhistepCallbacks){.progress = progress_show_run}, NULL, NULL, error);
}

static GBytes *get_assembly(PhistepTrace *trace, GError **error)
{
    g_autofree char *invalid = NULL;

    if (trace && phistep_trace_get_fault(trace))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            phistep_trace_get_fault(trace)->message);
    if (!trace || phistep_trace_get_fault(trace))
        return NULL;
    return phistep_trace_emit(trace, phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE),
                              &invalid, NULL, error);
}

GBytes *back_end_compile(PhistepTrace *trace, GBytes *module, guint llvm_version, GError **error)
{
    g_autoptr(PhistepTrace) compiled = run_llc(trace, module, "llc<O0>", llvm_version, NULL, error);
    return get_assembly(compiled, error);
}

/* ---- Finding the pass ---- */

typedef struct {
    PhistepTrace *whole;
    GBytes *module;
    const char *llc;
    AssemblyTest test;
    gpointer data;
    PhistepTrace *traces[2]; /* the latest that failed, and that passed */
} Search;

/* `limit` is the number of optional passes to run, or -1 for all. */
static gboolean try_limit(Search *search, int limit, gboolean *passes, GError **error)
{
    g_autofree char *option = g_strdup_printf("-opt-bisect-limit=%d", limit);
    g_autoptr(PhistepTrace) trace =
        run_llc(search->whole, search->module, search->llc, 0, option, error);
    g_autoptr(GBytes) assembly = get_assembly(trace, error);

    if (!assembly || !search->test(assembly, passes, search->data, error))
        return FALSE;
    g_clear_pointer(&search->traces[*passes], phistep_trace_unref);
    search->traces[*passes] = g_steal_pointer(&trace);
    return TRUE;
}

static gboolean narrow_limit(Search *search, GError **error)
{
    gboolean passes = FALSE;
    int passing = 0;
    int failing = 0;

    if (!try_limit(search, -1, &passes, error) || passes || !try_limit(search, 0, &passes, error) ||
        !passes)
        return FALSE;
    while (passing + 1 != failing && passing < G_MAXINT / 4) {
        int limit = failing ? passing + (failing - passing) / 2 : 2 * passing + 64;
        if (!try_limit(search, limit, &passes, error))
            return FALSE;
        *(passes ? &passing : &failing) = limit;
    }
    return failing > 0;
}

static gboolean are_alike(const PhistepStep *first, const PhistepStep *second)
{
    gboolean alike = first && second && first->n_edits == second->n_edits &&
                     g_str_equal(first->pass->name, second->pass->name);

    for (guint i = 0; alike && i < first->n_edits; i++)
        alike = g_str_equal(phistep_edit_get_row(&first->edits[i])->text,
                            phistep_edit_get_row(&second->edits[i])->text);
    return alike;
}

/* The steps of `trace` may name values otherwise, and be cut otherwise. */
static const PhistepStep *find_counterpart(PhistepTrace *trace, guint start, PhistepTrace *other,
                                           const PhistepPass *pass)
{
    const PhistepPass *llc = phistep_trace_get_step(trace, 0, start + 1)->pass;
    guint n_earlier = 0;

    while (!g_str_equal(llc->name, "llc") || llc->first_step != start + 1)
        llc = phistep_trace_get_pass(trace, llc->number - 1);
    for (guint number = 1; number < pass->number; number++)
        n_earlier += g_str_equal(phistep_trace_get_pass(other, number)->name, pass->name);
    for (guint number = llc->number; number <= phistep_trace_count_passes(trace); number++) {
        const PhistepPass *candidate = phistep_trace_get_pass(trace, number);
        const PhistepStep *step = phistep_trace_get_step(trace, 0, candidate->first_step);
        if (g_str_equal(candidate->name, pass->name) && n_earlier-- == 0)
            return step && step->pass == candidate ? step : NULL;
    }
    return NULL;
}

const PhistepStep *back_end_find_pass(PhistepTrace *trace, guint start, GBytes *module,
                                      AssemblyTest test, gpointer data, GError **error)
{
    g_autofree char *pipeline = pipeline_tidy(phistep_trace_get_pipeline(trace));
    g_autofree char *llc = NULL;
    g_autofree char *others = pipeline_take_llc(pipeline, &llc);
    Search search = {trace, module, llc, test, data};
    gboolean is_found = narrow_limit(&search, error);
    g_autoptr(PhistepTrace) failed = search.traces[FALSE];
    g_autoptr(PhistepTrace) passed = search.traces[TRUE];
    guint number = 1;

    while (is_found && are_alike(phistep_trace_get_step(failed, 0, number),
                                 phistep_trace_get_step(passed, 0, number)))
        number++;

    const PhistepStep *step = is_found ? phistep_trace_get_step(failed, 0, number) : NULL;
    return step ? find_counterpart(trace, start, failed, step->pass) : NULL;
}
