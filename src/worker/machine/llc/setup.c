#include "worker/machine/llc/setup.h"

#include "pipeline/pattern.h"
#include "pipeline/syntax.h"
#include "worker/guard.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/machine/bridge/llc.h"
#include "worker/pipeline/notes.h"
#include "worker/pipeline/options.h"

#include <llvm-c/ErrorHandling.h>
#include <llvm-c/TargetMachine.h>
#include <unistd.h>

LlcPlan llc_plan;

static LlcSettings settings;

static G_NORETURN void refuse(Phrase reason)
{
    worker_refuse(PHISTEP_ERROR_PIPELINE, reason);
}

static void check(const char *complaint)
{
    if (complaint)
        refuse(PHRASE(N_("llc cannot run: {0}"), complaint));
}

/* ---- The request ---- */

static void check_options(void)
{
    gboolean is_clangs = options_get("clang-level") != NULL; /* up to that one */

    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        OptionOwner owner = is_clangs ? OPTION_OF_BOTH : own_option_find_owner(*option);
        is_clangs &= !g_str_has_prefix(*option, CLANG_LEVEL_OPTION);
        if (owner == OPTION_OF_LLC && !llc_plan.element)
            refuse(PHRASE(N_("“{0}” is an option of llc, and the pipeline does not end with llc."),
                          *option));
        if (owner == OPTION_OF_OPT && llc_plan.element && !*llc_plan.ir_passes)
            refuse(
                PHRASE(N_("“{0}” is an option of opt, and the pipeline has only llc."), *option));
    }
    if (llc_plan.element && !g_str_equal(options_get("filetype") ?: "asm", "asm"))
        refuse((Phrase){N_("Phistep runs llc only with -filetype=asm.")});
    if (options_get("run-pass") && !llc_plan.reads_mir)
        refuse((Phrase){N_("-run-pass needs machine IR as the input. On LLVM IR, use -start-before "
                           "and -stop-after.")});
}

static int get_number(const char *name)
{
    return options_get(name) ? (int)strtol(options_get(name), NULL, 10) : -1;
}

static void choose_settings(void)
{
    g_auto(GStrv) lists = options_get_all("run-pass");
    g_autofree char *only_passes = g_strjoinv(",", lists);

    settings = (LlcSettings){
        .level = llc_plan.element ? llc_plan.element[strlen("llc<O")] - '0' : 2,
        .is_verbose = !options_get("asm-verbose") || options_is_on("asm-verbose"),
        .shows_encoding = options_is_on("show-mc-encoding"),
        .keeps_comments =
            !options_get("preserve-as-comments") || options_is_on("preserve-as-comments"),
        .has_no_builtins = options_is_on("disable-simplify-libcalls"),
        .skips_ir_verifier = options_is_on("disable-verify"),
        .syntax_variant = get_number("output-asm-variant"),
        .dwarf_directory = options_get("dwarf-directory") ? options_is_on("dwarf-directory") : -1,
        .binutils_version = options_get("binutils-version") ?: "",
        .split_dwarf_file = options_get("split-dwarf-file") ?: "",
        .printer_options = (const char *const *)options_get_all("M"),
        .only_passes = (const char *const *)pipeline_split(only_passes),
    };
}

void llc_make_plan(void)
{
    llc_plan.reads_mir = request_is_mir(worker.request.contents);
    llc_plan.ir_passes = (char *)worker.request.pipeline;
    if (strstr(worker.request.pipeline, "llc")) {
        g_autofree char *tidy = pipeline_tidy(worker.request.pipeline);
        llc_plan.ir_passes = pipeline_take_llc(tidy, &llc_plan.element);
        if (pipeline_has_pass(llc_plan.ir_passes, "llc"))
            refuse((Phrase){N_("llc must be the last element of the pipeline, written as llc or as "
                               "llc<O0> to llc<O3>.")});
    }
    if (llc_plan.reads_mir && *llc_plan.ir_passes)
        refuse(
            (Phrase){N_("Only llc runs on machine IR. Choose its passes with an LLVM option such "
                        "as -run-pass=machine-sink or -start-after=greedy.")});
    if (llc_plan.element && !llc_plan.reads_mir && !*llc_plan.ir_passes &&
        worker.request.ignore_optnone)
        llc_plan.ir_passes = "forceattrs";
    check_options();
    if (!llc_plan.element && !llc_plan.reads_mir)
        return;
    if (!bridge_is_hooked)
        refuse((Phrase){N_("This Phistep was built with a shared LLVM, and cannot step the back "
                           "end. Build it with LLVM's static libraries and lld.")});
    choose_settings();
}

/* ---- The target and the passes ---- */

gboolean llc_reads_input(void)
{
    return llc_plan.reads_mir || (llc_plan.element && !*llc_plan.ir_passes);
}

char *llc_choose_layout(const char *triple)
{
    if (!llc_reads_input())
        return NULL;
    check(llc_choose_target(triple, &settings));
    return llc_get_layout();
}

void llc_refuse_mir(const char *complaint)
{
    const char *path = worker.request.path;

    if (!*complaint)
        worker_refuse(PHISTEP_ERROR_INPUT,
                      PHRASE(N_("{0}: this starts as machine IR, but is not valid YAML"), path));
    if (g_str_has_prefix(complaint, "YAML:"))
        worker_refuse(PHISTEP_ERROR_INPUT, PHRASE("{0}{1}", path, complaint + strlen("YAML")));
    worker_refuse(PHISTEP_ERROR_INPUT, PHRASE("{0}", complaint));
}

/* The reader verifies each function, prints what is wrong, and gives up. */
static void refuse_invalid_mir(const char *reason)
{
    WorkerOutput output;
    const char *printed = worker_output_read_tail(&output, STDERR_FILENO) ?: "";

    worker_refuse(PHISTEP_ERROR_INPUT,
                  PHRASE(N_("{0}: LLVM refuses this machine IR: {1}\n{2}"), worker.request.path,
                         reason, strstr(printed, "*** Bad machine code") ?: ""));
}

static void read_mir_functions(void)
{
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(refuse_invalid_mir);

    char *complaint = llc_read_mir_functions(worker.module);
    if (complaint)
        llc_refuse_mir(complaint);
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(guard_fail);
}

void llc_prepare(void)
{
    if (!llc_plan.element && !llc_plan.reads_mir)
        return;
    if (!llc_reads_input())
        check(llc_choose_target(LLVMGetTarget(worker.module), &settings));
    check(llc_build_passes(worker.module, &settings));

    if (llc_plan.reads_mir)
        read_mir_functions();
    /* As opt does, pipeline/builder.c leaves a module without a target alone. */
    if (!*LLVMGetTarget(worker.module) && llc_reads_input())
        llc_apply_processor(worker.module);
}

void llc_take_over(void)
{
    if (!llc_reads_input()) {
        g_autofree char *layout = llc_get_layout();
        LLVMSetDataLayout(worker.module, layout);
        if (!*LLVMGetTarget(worker.module))
            llc_apply_processor(worker.module);
    }
    if (llc_reads_input()) {
        if (!*LLVMGetTarget(worker.module))
            bridge_set_target(LLVMGetDefaultTargetTriple(), settings.level);
        notes_send_before_passes();
    }
    if (!llc_prints_assembly())
        source_lines_strip();
}
