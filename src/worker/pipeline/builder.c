#include "worker/pipeline/builder.h"

#include "worker/load/plugins.h"
#include "worker/pipeline/options.h"
#include "worker/worker.h"

#include <errno.h>
#include <unistd.h>

static void check(const char *name, const char *complaint)
{
    if (complaint)
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("LLVM refuses the option “-{0}”: {1}"), name, complaint));
}

/* A pass would stop the run, and get the blame. */
static void check_is_readable(const char *name)
{
    const char *path = options_get(name) ?: "";

    check(name, *path && access(path, R_OK) != 0 ? g_strerror(errno) : NULL);
}

static void check_profile(const ProfileSettings *profile)
{
    gboolean is_used = profile->action >= PROFILE_USE;

    if (is_used && !*profile->file)
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            (Phrase){N_("To use a profile, name it with the LLVM option -profile-file.")});
    if (profile->context_action && profile->action != PROFILE_USE &&
        (profile->action || profile->context_action == PROFILE_USE))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      (Phrase){N_("This -cspgo-kind needs -pgo-kind=pgo-instr-use-pipeline.")});
    if (is_used) {
        check_is_readable("profile-file");
        check_is_readable("profile-remapping-file");
    }
    check_is_readable("memory-profile-file");
}

static ProfileSettings choose_profile(void)
{
    ProfileSettings profile = {
        .action = options_get_choice("pgo-kind"),
        .context_action = options_get_choice("cspgo-kind"),
        .cold_attribute = options_get_choice("pgo-cold-func-opt"),
        .file = options_get("profile-file") ?: "",
        .context_file = options_get("cs-profilegen-file") ?: "",
        .remapping_file = options_get("profile-remapping-file") ?: "",
        .memory_file = options_get("memory-profile-file") ?: "",
        .has_debug_info = options_is_on("debug-info-for-profiling"),
    };

    /* Instrumenting and using an instrumented profile go without probes. */
    profile.has_probes = options_is_on("pseudo-probe-for-profiling") &&
                         profile.action != PROFILE_INSTRUMENT && profile.action != PROFILE_USE;
    profile.is_wanted = profile.action || profile.context_action || *profile.memory_file ||
                        profile.has_debug_info || profile.has_probes;
    check_profile(&profile);
    return profile;
}

static void prepare_module(void)
{
    /* Like opt, it goes on without a target that LLVM lacks. */
    bridge_set_target(LLVMGetTarget(worker.module), options_get_choice("codegen-opt-level"));
    bridge_apply_options_to_module(worker.module);
    if (options_get("clang-target-cpu"))
        bridge_set_default_processor(worker.module, options_get("clang-target-cpu"),
                                     options_get("clang-target-features") ?: "");
    LLVMContextSetDiscardValueNames(LLVMGetModuleContext(worker.module),
                                    options_is_on("clang-discard-value-names"));
}

static void choose_builtins(void)
{
    static const char *const names[] = {"disable-builtin", "enable-builtin"};

    if (options_is_on("disable-simplify-libcalls")) {
        bridge_disable_builtins();
        return;
    }
    for (guint is_on = 0; is_on < G_N_ELEMENTS(names); is_on++) {
        g_auto(GStrv) functions = options_get_all(names[is_on]);
        for (GStrv function = functions; *function; function++) {
            if (!bridge_set_builtin(*function, is_on))
                worker_refuse(PHISTEP_ERROR_PIPELINE,
                              PHRASE(N_("LLVM knows no built-in function “{0}”."), *function));
        }
    }
}

static void extend_pipelines(void)
{
    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        const char *passes = NULL;
        g_autofree char *name = option_split(*option, &passes);
        if (g_str_has_prefix(name, "passes-ep-") && *passes &&
            g_str_equal(passes, options_get(name)))
            check(name, bridge_extend_pipelines(name + strlen("passes-ep-"), passes));
    }
}

void builder_prepare(const PassObserver *observer)
{
    PassSettings settings = {
        .unrolls_loops = !options_is_on("disable-loop-unrolling"),
        .fuses_loops = options_is_on("enable-loopfusion"),
        .has_unified_lto = options_is_on("unified-lto"),
        .profiles_call_graph = !options_is_on("clang-no-cg-profile"),
        .always_vectorizes_loops = options_is_on("clang-vectorize-loops"),
        .always_vectorizes_slp = options_is_on("clang-vectorize-slp"),
        .never_vectorizes_slp = options_is_on("clang-no-vectorize-slp"),
        .tracks_assignments = options_is_on("clang-declare-to-assign"),
        .profile = choose_profile(),
    };

    if (settings.fuses_loops && !bridge_can_fuse_loops)
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("This LLVM has no option “{0}”."), "-enable-loopfusion"));
    if (worker.module)
        prepare_module();
    bridge_prepare_passes(worker.module, &settings, observer);
    if (worker.module)
        choose_builtins();
    for (const char *const *path = worker.request.plugins; *path; path++)
        plugins_register(*path);
    extend_pipelines();
    check("aa-pipeline", bridge_register_analyses(options_get("aa-pipeline") ?: "default"));
}
