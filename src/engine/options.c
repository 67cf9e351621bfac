#include "engine/options.h"

#include "analysis/judge.h"
#include "engine/worker-process.h"
#include "input/advice.h"
#include "input/clang/clang-options.h"
#include "input/refusal.h"
#include "pipeline/syntax.h"
#include "trace/words.h"

/* Returns the worker's one reply, or NULL. */
static char *ask(Job job, ReplyKind reply, PhistepRequest request, GCancellable *cancellable,
                 GError **error)
{
    g_autoptr(GBytes) no_module = request.contents = g_bytes_new_static("\n", 1);
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    WorkerJob work = {job, 0, &request, decoder, .is_confined = job == JOB_SCREEN_OPTIONS};

    if (!worker_run(&work, cancellable, error))
        return NULL;
    return g_strdup(decoder_get_reply(decoder, reply, &(gsize){0}) ?: "");
}

gboolean options_screen(const PhistepRequest *request, const char *const *options, GPtrArray *taken,
                        GPtrArray *left_out, GCancellable *cancellable, GError **error)
{
    PhistepRequest question = {request->path, .llvm_options = options, .plugins = request->plugins,
                               .llvm_version = request->llvm_version, .timeout = request->timeout};

    if (!options || !*options)
        return TRUE;

    /* If the worker fails, none is known to be harmless. */
    g_autofree char *verdicts = ask(JOB_SCREEN_OPTIONS, REPLY_VERDICT, question, cancellable, NULL);
    for (const char *verdict = verdicts ?: ""; *options; options++, verdict += *verdict != '\0')
        g_ptr_array_add(*verdict == 'y' ? taken : left_out, (gpointer)*options);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

gboolean options_check_against_clang(const PhistepRequest *request, const Compilation *compilation,
                                     GCancellable *cancellable, GError **error)
{
    PhistepRequest question = {request->path,
                               .pipeline = compilation->level,
                               .triple = compilation->triple,
                               .llvm_options = (const char *const *)compilation->options,
                               .llvm_version = request->llvm_version,
                               .timeout = request->timeout};

    if (!compilation->passes)
        return TRUE;

    g_autofree char *passes = ask(JOB_PRINT_PIPELINE, REPLY_PIPELINE, question, cancellable, error);
    g_autofree char *odd =
        passes ? clang_options_find_difference(compilation->passes, passes) : NULL;
    if (!odd)
        return passes != NULL;

    g_autofree char *flags = request->compiler_flags && *request->compiler_flags
                                 ? g_strjoinv(" ", (GStrv)request->compiler_flags)
                                 : g_strconcat("--target=", request->triple, NULL);
    return input_refuse(error, request->path,
                        _("Phistep cannot run the passes as clang does with %s: the two would "
                          "differ in the pass %s"),
                        flags, odd);
}

const char *const *options_skip_clangs(const char *const *options)
{
    for (const char *const *option = options; *option; option++) {
        if (g_str_has_prefix(*option, CLANG_LEVEL_OPTION))
            return option + 1;
    }
    return options;
}

const char *options_get_clang_level(const char *const *options)
{
    const char *const *others = options_skip_clangs(options);

    return others > options ? others[-1] + strlen(CLANG_LEVEL_OPTION) : NULL;
}

gboolean options_allow_confinement(const PhistepRequest *request, guint n_screened)
{
    gboolean has_flags = request->compiler_flags && *request->compiler_flags;
    const char *const *options =
        has_flags ? request->llvm_options : options_skip_clangs(request->llvm_options);

    return n_screened >= g_strv_length((GStrv)options) &&
           !(request->plugins && *request->plugins) &&
           !pipeline_reaches_outside(request->pipeline ?: "");
}

void options_note_unused(PhistepTrace *trace, const PhistepRequest *request,
                         const Compilation *compilation, const GPtrArray *left_out)
{
    const char *const *flags = request->compiler_flags;
    const char *compiled_at = options_get_clang_level(trace->asked.request.llvm_options);
    g_autofree char *pipeline = pipeline_tidy(trace->asked.request.pipeline);
    g_autofree char *level = compiled_at ? pipeline_find_level(pipeline) : NULL;
    g_autofree char *names = left_out->len ? g_strjoinv(" ", (GStrv)left_out->pdata) : NULL;
    g_autofree char *unused =
        flags && *flags && !compilation->options ? g_strjoinv(" ", (GStrv)flags) : NULL;

    if (names)
        advice_add_note(trace,
                        N_("These options from the file were left out, because this LLVM does not "
                           "take them or they are not known to be harmless: {0}"),
                        names, NULL);
    if (unused)
        advice_add_note(trace, N_("Nothing was compiled, so these flags have no effect: {0}"),
                        unused, NULL);
    if (level && compilation->other_clang)
        advice_add_note(trace,
                        N_("{0} is of another LLVM or did not tell its passes, so the result can "
                           "differ from its own, and flags that add passes have no effect."),
                        compilation->other_clang, NULL);
    else if (level && !g_str_equal(level, compiled_at))
        advice_add_note(trace,
                        N_("clang prepared this input for {0}, so the result is not that of clang "
                           "-{1}. For that, open the source with {1} and no other level."),
                        compiled_at, level);
}
