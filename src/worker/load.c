#include "worker/load.h"

#include "worker/upgrade.h"
#include "worker/worker.h"

#include <dlfcn.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/Config/llvm-config.h>

static void check_triple(const char *triple)
{
    LLVMTargetRef target = NULL;
    char *complaint = NULL;

    if (LLVMGetTargetFromTriple(LLVMNormalizeTargetTriple(triple), &target, &complaint))
        worker_refuse(PHISTEP_ERROR_PIPELINE, _("LLVM has no target for the triple “%s”."), triple);
}

void load_options(void)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    /* Otherwise the reader aborts on invalid IR with debug info. load_module() does its work. */
    g_strv_builder_add_many(builder, "LLVM", "-disable-auto-upgrade-debug-info", NULL);
    if (worker.request.ignore_optnone)
        g_strv_builder_add(builder, "-force-remove-attribute=optnone");
    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        /* "@file" would have LLVM read more options from that file. */
        if (**option != '-')
            worker_refuse(PHISTEP_ERROR_PIPELINE, _("An LLVM option starts with “-”, unlike “%s”."),
                          *option);
        if (g_regex_match_simple("^--?(h|help.*|version)$", *option, G_REGEX_RAW, 0))
            worker_refuse(PHISTEP_ERROR_PIPELINE, _("For “%s”, ask opt itself."), *option);
        g_strv_builder_add(builder, *option);
    }

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *complaint = bridge_set_options(g_strv_length(argv), (const char **)argv);
    if (!complaint && *worker.request.triple)
        check_triple(worker.request.triple);
    if (complaint) {
        g_autoptr(GRegex) advice = g_regex_new(" +Try: '.*'", 0, 0, NULL);
        char *message = g_regex_replace_literal(advice, complaint, -1, 0, "", 0, NULL);
        worker_refuse(PHISTEP_ERROR_PIPELINE, "%s", g_strchomp(message ?: complaint));
    }
}

void load_llvm_stand_in(void)
{
    if (!dlopen("$ORIGIN/llvm-stand-in-" G_STRINGIFY(LLVM_VERSION_MAJOR) ".so",
                RTLD_NOW | RTLD_GLOBAL))
        worker_refuse(PHISTEP_ERROR_WORKER, _("The installation is incomplete: %s"), dlerror());
}

static gboolean is_bitcode(const GString *input)
{
    return g_str_has_prefix(input->str, "BC\xc0\xde") ||
           g_str_has_prefix(input->str, "\xde\xc0\x17\x0b");
}

static void refuse_other_files(const GString *input)
{
    static const struct {
        const char *pattern;
        const char *message;
    } kinds[] = {
        {"^(\\x7fELF|\\xcf\\xfa\\xed\\xfe|!<arch>)",
         N_("this is compiled machine code, not LLVM IR; make IR with clang -S -emit-llvm")},
        {"\\*\\*\\* IR Dump ",
         N_("this is a log of passes, not one module; open the module that was given to opt")},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_regex_match_simple(kinds[i].pattern, input->str, G_REGEX_RAW, 0))
            worker_refuse(PHISTEP_ERROR_INPUT, "%s: %s", worker.request.path, _(kinds[i].message));
    }
}

static GString *read_input(void)
{
    g_autoptr(GBytes) decoded = bridge_decode_utf16(worker.request.contents);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(decoded ?: worker.request.contents, &size);
    GString *input = g_string_new_len(bytes, size);

    if (g_str_has_prefix(input->str, "\xef\xbb\xbf"))
        g_string_erase(input, 0, 3);
    if (!is_bitcode(input))
        upgrade_text(input);
    return input;
}

char *load_module(void)
{
    g_autoptr(GString) input = read_input();
    char *error = NULL;
    bool has_broken_debug_info = false;

    worker.module = bridge_parse(LLVMContextCreate(), worker.request.path, input->str, input->len,
                                 worker.request.triple, &error);
    if (!worker.module) {
        refuse_other_files(input);
        worker_refuse(PHISTEP_ERROR_INPUT, "%s", error);
    }
    upgrade_module(worker.module);
    if (LLVMGetModuleDebugMetadataVersion(worker.module) != LLVMDebugMetadataVersion())
        LLVMStripModuleDebugInfo(worker.module);

    char *complaint = bridge_verify_module(worker.module, &has_broken_debug_info);
    if (!complaint && has_broken_debug_info)
        LLVMStripModuleDebugInfo(worker.module);
    return complaint;
}
