/* A reproducer is tried before it is handed over. The simplest that fails the same way wins: first
 * the pass alone on the module that it met, and last the whole pipeline on the input. */
#include "engine/emit.h"
#include "engine/opt-command.h"
#include "pipeline/syntax.h"
#include "trace/words.h"

enum { MOST_SPELLINGS = 12 };

typedef enum { PASS_ALONE, WHOLE_PIPELINE, CLANGS_PIPELINE } Scope;

typedef struct {
    PhistepTrace *trace;
    const PhistepFault *fault;
    GCancellable *cancellable;
} Search;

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
static GPtrArray *list_spellings(const Search *search, const Decoder *rerun)
{
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    gsize length = 0;

    add_spellings(spellings, search->trace->opt_pipeline, search->fault->pass->name);
    add_spellings(spellings, decoder_get_reply(rerun, REPLY_PIPELINE, &length) ?: "",
                  search->fault->pass->name);
    add_spellings(spellings, search->trace->opt_pipeline, NULL);
    return spellings;
}

/* ---- Trying ---- */

static gboolean fails_alike(const PhistepFault *fault, const PhistepFault *again)
{
    return again && again->pass && again->kind == fault->kind &&
           g_str_equal(again->pass->name, fault->pass->name) &&
           (fault->kind != PHISTEP_FAULT_CRASH || g_strcmp0(again->rule, fault->rule) == 0);
}

/* The file is for LLVM's test suite, so its comments are in English. */
static GBytes *write_test(PhistepTrace *again, gboolean is_alone, const char *module)
{
    static const char *const symptoms[] = {"leaves invalid IR", "never ends", "crashes",
                                           "runs out of time or memory"};
    const PhistepFault *fault = phistep_trace_get_fault(again);
    g_autofree char *command = opt_command_for_test(again, !is_alone);
    g_autofree char *story = g_strdup_printf(
        "In LLVM %s, %s %s%s.", phistep_trace_get_llvm_version(again), fault->pass->name,
        symptoms[fault->kind], is_alone ? "" : ", but only after the passes before it");
    GString *test = g_string_new(NULL);

    g_string_append_printf(test, "; RUN: %s\n; %s\n\n", g_strdelimit(command, "\r\n", ' '),
                           g_strdelimit(story, "\r\n", ' '));
    if (g_str_has_prefix(module, "; ModuleID") && strchr(module, '\n'))
        module = strchr(module, '\n') + 1;
    return g_string_free_to_bytes(g_string_append(test, module));
}

/* Unless all are wanted, only those that opt has. */
static GStrv list_options(PhistepTrace *trace, gboolean wants_all)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();

    for (const char *const *option = trace->asked.request.llvm_options; *option; option++) {
        if (wants_all || !g_str_has_prefix(*option, CLANG_OPTION_PREFIX))
            g_strv_builder_add(options, *option);
    }
    return g_strv_builder_end(options);
}

/* The order of a value's uses can decide what a pass does, but spelling it out is clutter. */
static GBytes *try_pipeline(const Search *search, const Decoder *rerun, const char *pipeline,
                            Scope scope)
{
    static const ReplyKind forms[] = {REPLY_MODULE, REPLY_ORDERED_MODULE};
    PhistepRequest request = emit_get_request(search->trace);
    gboolean is_alone = scope == PASS_ALONE;
    g_auto(GStrv) options = list_options(search->trace, scope == CLANGS_PIPELINE);

    request.llvm_options = (const char *const *)options;
    if (emit_is_confined(search->trace))
        request.file_options = g_steal_pointer(&request.llvm_options);
    request.path = "reproducer.ll";
    request.pipeline = pipeline;
    request.triple = NULL; /* the module has it */
    request.ignore_optnone &= !is_alone;
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        gsize length = 0;
        const char *module = decoder_get_reply(rerun, forms[i], &length);
        g_autoptr(GBytes) contents = request.contents = g_bytes_new_static(module, length);
        g_autoptr(PhistepTrace) again =
            module ? phistep_run(&request, NULL, NULL, search->cancellable, NULL) : NULL;
        if (again && fails_alike(search->fault, phistep_trace_get_fault(again)))
            return write_test(again, is_alone, module);
    }
    return NULL;
}

static GBytes *try_pass_alone(const Search *search)
{
    g_autoptr(Decoder) rerun =
        emit_rerun(search->trace, JOB_REPRODUCE, search->fault->pass->first_step - 1,
                   search->cancellable, NULL);
    g_autoptr(GPtrArray) spellings = rerun ? list_spellings(search, rerun) : NULL;
    GBytes *test = NULL;

    for (guint i = 0; spellings && !test && i < spellings->len; i++) {
        /* Passes use these analyses only if something before them has asked for them. */
        g_autofree char *informed =
            g_strconcat("require<globals-aa>,require<profile-summary>,", spellings->pdata[i], NULL);
        test = try_pipeline(search, rerun, spellings->pdata[i], PASS_ALONE)
                   ?: try_pipeline(search, rerun, informed, PASS_ALONE);
    }
    return test;
}

static GBytes *try_whole_pipeline(const Search *search, GError **error)
{
    g_autoptr(Decoder) rerun =
        emit_rerun(search->trace, JOB_REPRODUCE, 0, search->cancellable, error);
    const char *pipeline = search->trace->opt_pipeline;
    GBytes *test = rerun ? try_pipeline(search, rerun, pipeline, WHOLE_PIPELINE) : NULL;

    if (rerun && !test && !request_suits_opt(search->trace->asked.request.llvm_options))
        test = try_pipeline(search, rerun, pipeline, CLANGS_PIPELINE);
    if (rerun && !test && !g_cancellable_set_error_if_cancelled(search->cancellable, error))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            _("The fault did not come again when the passes were run again."));
    return test;
}

GBytes *phistep_trace_reproduce(PhistepTrace *trace, GCancellable *cancellable, GError **error)
{
    Search search = {trace, phistep_trace_get_fault(trace), cancellable};

    if (!search.fault || !search.fault->pass) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            _("No pass is at fault, so there is nothing to reproduce."));
        return NULL;
    }
    return try_pass_alone(&search) ?: try_whole_pipeline(&search, error);
}
