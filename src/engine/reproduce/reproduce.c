/* A reproducer is tried before it is handed over. The simplest that shows the symptom wins: first
 * the pass alone on the module that it met, and last the whole pipeline on the input. */
#include "engine/emit.h"
#include "engine/reproduce/reduce.h"
#include "engine/reproduce/test-file.h"
#include "pipeline/own-options.h"
#include "pipeline/syntax.h"
#include "trace/words.h"

enum { MOST_SPELLINGS = 12 };

typedef enum { PASS_ALONE, WHOLE_PIPELINE, CLANGS_PIPELINE } Scope;

typedef struct {
    Symptom symptom;
    PhistepRequest request; /* the last that was tried, with the next three */
    GStrv options;
    char *pipeline;
    Scope scope;
    Sighting *sighting;
} Search;

static void search_clear(Search *search)
{
    g_strfreev(search->options);
    g_free(search->pipeline);
    g_clear_pointer(&search->sighting, sighting_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* ---- The pass as a pipeline of its own ---- */

/* Only the innermost unit matters to a pass, and for a loop the function around it. */
static char *nest_alone(const GPtrArray *holders, const char *pass)
{
    static const char *const nests[][3] = {
        {"loop-mssa", "function(loop-mssa(", "))"},
        {"loop", "function(loop(", "))"},
        {"function", "function(", ")"},
        {"cgscc", "cgscc(", ")"},
    };

    for (guint depth = holders->len; depth-- > 0;) {
        for (gsize i = 0; i < G_N_ELEMENTS(nests); i++) {
            if (g_str_equal(holders->pdata[depth], nests[i][0]))
                return g_strconcat(nests[i][1], pass, nests[i][2], NULL);
        }
    }
    return g_strdup(pass);
}

/* Adds each way in which the pipeline runs the pass; without a name, each of its passes. */
static void add_spellings(GPtrArray *spellings, const char *pipeline, const char *name)
{
    g_autoptr(GArray) elements = pipeline_read(pipeline);
    g_autoptr(GPtrArray) holders = g_ptr_array_new();

    for (guint i = 0; i < elements->len && spellings->len < MOST_SPELLINGS; i++) {
        const PipelineElement *element = &g_array_index(elements, PipelineElement, i);
        g_ptr_array_set_size(holders, MIN(holders->len, element->depth));
        if (element->is_nest) {
            g_ptr_array_add(holders, element->name);
        } else if (!name || g_str_equal(element->name, name) || g_str_equal(element->text, name)) {
            g_autofree char *alone = nest_alone(holders, element->text);
            if (!g_ptr_array_find_with_equal_func(spellings, alone, g_str_equal, NULL))
                g_ptr_array_add(spellings, g_steal_pointer(&alone));
        }
    }
}

/* A plugin's pass is known by its class, which need not be its name in a pipeline. */
static GPtrArray *list_spellings(const Symptom *symptom, const Decoder *rerun)
{
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    gsize length = 0;

    add_spellings(spellings, symptom->trace->opt_pipeline, symptom->pass->name);
    add_spellings(spellings, decoder_get_reply(rerun, REPLY_PIPELINE, &length) ?: "",
                  symptom->pass->name);
    if (spellings->len == 0) /* an adaptor runs it, as it does loop-simplify */
        g_ptr_array_add(spellings, g_strdup(symptom->pass->name));
    add_spellings(spellings, symptom->trace->opt_pipeline, NULL);
    return spellings;
}

/* ---- Trying ---- */

/* Unless all are wanted, only those that opt has. `extra` may be NULL. */
static GStrv list_options(PhistepTrace *trace, const char *pipeline, gboolean wants_all,
                          const char *extra)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();

    for (const char *const *option = trace->asked.request.llvm_options; *option; option++) {
        if (g_str_has_prefix(pipeline, "llc<") && own_option_find_owner(*option) == OPTION_OF_OPT)
            continue;
        if (wants_all || !g_str_has_prefix(*option, CLANG_OPTION_PREFIX))
            g_strv_builder_add(options, *option);
    }
    if (extra)
        g_strv_builder_add(options, extra);
    return g_strv_builder_end(options);
}

static void prepare_request(Search *search, const char *pipeline, Scope scope, const char *option)
{
    PhistepTrace *trace = search->symptom.trace;
    PhistepRequest *request = &search->request;

    g_strfreev(search->options);
    g_free(search->pipeline);
    search->scope = scope;
    search->options = list_options(trace, pipeline, scope == CLANGS_PIPELINE, option);
    *request = emit_get_request(trace);
    request->llvm_options = (const char *const *)search->options;
    if (trace->unscreened_options && *trace->unscreened_options && emit_is_confined(trace))
        request->file_options = g_steal_pointer(&request->llvm_options);
    request->path = "reproducer.ll";
    request->pipeline = search->pipeline = g_strdup(pipeline);
    request->triple = NULL; /* the module has it */
    request->ignore_optnone &= scope != PASS_ALONE;
}

/* The order of a value's uses can decide what a pass does, but spelling it out is clutter. */
static gboolean try_pipeline(Search *search, const Decoder *rerun, const char *pipeline,
                             Scope scope)
{
    static const ReplyKind forms[] = {REPLY_MODULE, REPLY_ORDERED_MODULE};

    prepare_request(search, pipeline, scope, NULL);
    for (gsize i = 0; !search->sighting && i < G_N_ELEMENTS(forms); i++) {
        gsize length = 0;
        const char *text = decoder_get_reply(rerun, forms[i], &length);
        g_autoptr(GBytes) module = text ? g_bytes_new(text, length) : NULL;
        if (module)
            search->sighting = symptom_seek(&search->symptom, &search->request, module);
    }
    return search->sighting != NULL;
}

/* llc runs one machine pass by an option. */
static gboolean try_machine_pass(Search *search, GBytes *module)
{
    g_autofree char *llc = NULL;
    g_autofree char *passes G_GNUC_UNUSED =
        pipeline_take_llc(search->symptom.trace->opt_pipeline, &llc);
    g_autofree char *option = g_strconcat("-run-pass=", search->symptom.pass->name, NULL);

    prepare_request(search, llc, PASS_ALONE, option);
    search->sighting = symptom_seek(&search->symptom, &search->request, module);
    return search->sighting != NULL;
}

/* llvm-reduce is given no machine IR, since it does not keep that valid. */
static gboolean try_pass_alone(Search *search, gboolean reduces)
{
    const Symptom *symptom = &search->symptom;
    g_autoptr(Decoder) rerun = emit_rerun(
        symptom->trace, JOB_REPRODUCE, symptom->pass->first_step - 1, symptom->cancellable, NULL);
    gsize length = 0;
    const char *text = rerun ? decoder_get_reply(rerun, REPLY_MODULE, &length) : NULL;
    g_autoptr(GBytes) module = g_bytes_new(text, length);

    if (!rerun || request_is_mir(module))
        return rerun && !reduces && try_machine_pass(search, module);

    g_autoptr(GPtrArray) spellings = list_spellings(symptom, rerun);
    for (guint i = 0; i < spellings->len; i++) {
        /* Passes use these analyses only if something before them has asked for them. */
        g_autofree char *informed =
            g_strconcat("require<globals-aa>,require<profile-summary>,", spellings->pdata[i], NULL);
        if (try_pipeline(search, rerun, spellings->pdata[i], PASS_ALONE) ||
            try_pipeline(search, rerun, informed, PASS_ALONE))
            return TRUE;
    }
    return FALSE;
}

static gboolean try_whole_pipeline(Search *search, GError **error)
{
    PhistepTrace *trace = search->symptom.trace;
    GCancellable *cancellable = search->symptom.cancellable;
    g_autoptr(Decoder) rerun = emit_rerun(trace, JOB_REPRODUCE, 0, cancellable, error);

    if (!rerun)
        return FALSE;
    if (try_pipeline(search, rerun, trace->opt_pipeline, WHOLE_PIPELINE) ||
        (!request_suits_opt(trace->asked.request.llvm_options) &&
         try_pipeline(search, rerun, trace->opt_pipeline, CLANGS_PIPELINE)))
        return TRUE;
    if (!g_cancellable_set_error_if_cancelled(cancellable, error))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            search->symptom.fault
                                ? _("The fault did not come again when the passes were run again.")
                                : _("The step did not come again when the passes were run again."));
    return FALSE;
}

GBytes *phistep_trace_make_reproducer(PhistepTrace *trace, const PhistepReproduction *reproduction,
                                      GCancellable *cancellable, GError **error)
{
    g_auto(Search) search = {0};

    if (!symptom_init(&search.symptom, trace, reproduction->step, cancellable, error) ||
        !(try_pass_alone(&search, reproduction->reduces) || try_whole_pipeline(&search, error)) ||
        (reproduction->reduces &&
         !reduce(&search.symptom, &search.request, reproduction, &search.sighting, error)))
        return NULL;

    g_autoptr(GBytes) test =
        test_file_write(&search.symptom, &search.request, search.sighting,
                        (TestKind){search.scope == PASS_ALONE, reproduction->reduces});
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&test);
}

GBytes *phistep_trace_reproduce(PhistepTrace *trace, GCancellable *cancellable, GError **error)
{
    return phistep_trace_make_reproducer(trace, &(PhistepReproduction){0}, cancellable, error);
}
