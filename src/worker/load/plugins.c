#include "worker/load/plugins.h"

#include "worker/guard.h"
#include "worker/worker.h"

#include <dlfcn.h>
#include <llvm-c/Object.h>
#include <llvm/Config/llvm-config.h>

/* `names` is a table of strings that each end with a NUL. */
static guint find_library_version(const char *names, gsize size)
{
    g_autoptr(GRegex) library =
        g_regex_new("\\x00libLLVM\\w*(?:\\.so\\.|-)(\\d+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match_full(library, names, size, 0, 0, &match, NULL))
        return 0;

    g_autofree char *digits = g_match_info_fetch(match, 1);
    return g_ascii_strtoull(digits, NULL, 10);
}

/* The major version of the libLLVM that a file is linked to, or 0. */
static guint find_linked_version(const char *path)
{
    LLVMMemoryBufferRef buffer = NULL;
    char *complaint = NULL;
    guint version = 0;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &complaint) ||
        !g_str_has_prefix(LLVMGetBufferStart(buffer), "\177ELF"))
        return 0;

    LLVMBinaryRef file = LLVMCreateBinary(buffer, NULL, &complaint);
    LLVMSectionIteratorRef section = file ? LLVMObjectFileCopySectionIterator(file) : NULL;
    for (; section && !LLVMObjectFileIsSectionIteratorAtEnd(file, section);
         LLVMMoveToNextSection(section)) {
        if (g_strcmp0(LLVMGetSectionName(section), ".dynstr") == 0)
            version =
                find_library_version(LLVMGetSectionContents(section), LLVMGetSectionSize(section));
    }
    return version;
}

/* Loading it would bring in a second LLVM, which aborts. */
static void check_library(const char *path)
{
    guint version = find_linked_version(path);

    if (version && version != LLVM_VERSION_MAJOR)
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("The plugin {0} was built for LLVM {1}, not for LLVM {2}. Run it with --llvm "
                      "{1}, or build it again."),
                   path, g_strdup_printf("%u", version), G_STRINGIFY(LLVM_VERSION_MAJOR)));
}

/* LLVM binds symbols at their first call, so a missing one would look like a crash of the pass.
 * Other trouble is left for LLVM to report. */
static void open_plugin(const char *path)
{
    if (dlopen(path, RTLD_NOW | RTLD_GLOBAL))
        return;

    const char *missing = strstr(dlerror(), "undefined symbol: _Z");
    g_autofree char *symbol = missing ? g_strdup(strchr(missing, '_')) : NULL;
    g_autofree char *name = symbol ? bridge_demangle(g_strdelimit(symbol, ",", '\0')) : NULL;
    if (name && strstr(name, "llvm::"))
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("The plugin {0} seems to be built for another LLVM than this one, {1}, which "
                      "lacks {2}. Choose another with --llvm, or build the plugin again."),
                   path, LLVM_VERSION_STRING, name));
    dlopen(path, RTLD_LAZY | RTLD_GLOBAL); /* one that is also for clang lacks clang's symbols */
}

static void load_stand_in(void)
{
    if (!dlopen("$ORIGIN/llvm-stand-in-" G_STRINGIFY(LLVM_VERSION_MAJOR) ".so",
                RTLD_NOW | RTLD_GLOBAL))
        worker_refuse(PHISTEP_ERROR_WORKER,
                      PHRASE(N_("The installation is incomplete: {0}"), dlerror()));
}

void plugins_load(void)
{
    if (worker.request.plugins[0] && bridge_is_hooked)
        load_stand_in();
    for (const char *const *path = worker.request.plugins; *path; path++) {
        check_library(*path);
        guard_note_suspect((Suspect){*path, N_("The plugin {1} failed as it was loaded: {0}"),
                                     PHISTEP_ERROR_PIPELINE});
        open_plugin(*path);
    }
    guard_note_suspect((Suspect){0});
}

void plugins_register(const char *path)
{
    const char *complaint = bridge_register_plugin(path);

    if (!complaint)
        return;
    if (g_str_has_prefix(complaint, "Wrong API version"))
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("A plugin was built for another LLVM than this one, {0}. Choose another "
                      "with --llvm, or build the plugin again. {1}"),
                   LLVM_VERSION_STRING, complaint));
    worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
}
