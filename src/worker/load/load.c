#include "worker/load/load.h"

#include "worker/llvm-ir/bridge/verify.h"
#include "worker/load/upgrade.h"
#include "worker/machine/bridge/llc.h"
#include "worker/machine/llc/setup.h"
#include "worker/pipeline/options.h"
#include "worker/worker.h"

#include <errno.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/TargetMachine.h>
#include <sys/mman.h>

static void check_triple(const char *triple)
{
    LLVMTargetRef target = NULL;
    char *complaint = NULL;

    if (LLVMGetTargetFromTriple(LLVMNormalizeTargetTriple(triple), &target, &complaint))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("LLVM has no target for the triple “{0}”."), triple));
}

/* As in opt: the option's, else the module's own, else that of the target. */
static char *choose_layout(const char *triple, const char *layout)
{
    triple = *worker.request.triple ? LLVMNormalizeTargetTriple(worker.request.triple) : triple;

    char *for_llc = llc_choose_layout(triple);
    if (for_llc)
        return for_llc;
    if (*(options_get("data-layout") ?: ""))
        return g_strdup(options_get("data-layout"));
    return *layout ? NULL : bridge_get_layout(triple);
}

/* LLVM would blame the input. */
static void check_layout(void)
{
    char *complaint = NULL;

    if (!bridge_read_module(LLVMContextCreate(), "-data-layout", "", 0, choose_layout, &complaint))
        worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
}

/* The end of the white space and comments that start here, if any do. */
static const char *skip_blanks(const char *at, const char *end)
{
    for (const char *close = NULL; at < end; at++) {
        if (*at == ';') {
            while (at + 1 < end && at[1] != '\n' && at[1] != '\r')
                at++;
        } else if (*at == '/' && end - at > 2 && at[1] == '*' &&
                   (close = memmem(at + 2, end - at - 2, "*/", 2))) {
            at = close + 1;
        } else if (*at != ' ' && *at != '\n' && *at != '\t' && *at != '\r') {
            break;
        }
    }
    return at;
}

/* Leaves out comments, and makes one character of each gap. Returns the size. */
static gsize copy_words(char *copy, const char *at, const char *end)
{
    char *out = copy;

    for (at = skip_blanks(at, end); at < end;) {
        const char *next = at + 1;
        if (*at == '"') {
            next = (const char *)(memchr(next, '"', end - next) ?: end - 1) + 1;
            out = mempcpy(out, at, next - at);
        } else if (((guchar)*at > ' ' && *at != ';' && *at != '/') || skip_blanks(at, end) == at) {
            *out++ = *at;
        } else if ((next = skip_blanks(at, end)) < end) {
            *out++ = memchr(at, '\n', next - at) ? '\n' : ' ';
        }
        at = next;
    }
    return out - copy;
}

/* The text stays out of malloc()'s heap, where its size would shift what follows. */
static LLVMModuleRef parse(gboolean only_words, char **complaint)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(worker.request.contents, &size);
    gsize capacity = size + UPGRADE_ROOM + 1;
    char *text = mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

    if (text == MAP_FAILED)
        worker_refuse(PHISTEP_ERROR_INPUT,
                      PHRASE("{0}: {1}", worker.request.path, g_strerror(errno)));
    if (only_words)
        size = copy_words(text, bytes, bytes + size);
    else
        memcpy(text, bytes, size);
    if (!request_is_bitcode(worker.request.contents))
        size = upgrade_text(text, size);

    LLVMContextRef context = LLVMContextCreate();
    if (!options_is_on("disable-debug-info-type-map") && !llc_reads_input())
        bridge_merge_debug_types(context);

    LLVMModuleRef module =
        bridge_read_module(context, worker.request.path, text, size, choose_layout, complaint);
    munmap(text, capacity);
    return module;
}

/* The functions follow when llc has been prepared. */
static LLVMModuleRef parse_mir(void)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(worker.request.contents, &size);
    char *complaint = NULL;
    LLVMModuleRef module =
        llc_read_mir_module(LLVMContextCreate(), worker.request.path, g_strndup(bytes, size),
                            strnlen(bytes, size), choose_layout, &complaint);

    if (!module)
        llc_refuse_mir(complaint);
    return module;
}

/* LLVM walks sets in the order of their addresses, and its reader keeps a table of lines on the
 * heap. So that comments and layout cannot change the steps, it gets only the words; the text as
 * written is for the position of an error. */
static LLVMModuleRef parse_input(void)
{
    char *complaint = NULL;
    LLVMModuleRef module =
        request_is_bitcode(worker.request.contents) ? NULL : parse(TRUE, &complaint);

    module = module ?: parse(FALSE, &complaint);
    if (!module)
        worker_refuse(PHISTEP_ERROR_INPUT, PHRASE("{0}", complaint));
    return module;
}

char *load_module(void)
{
    bool has_broken_debug_info = false;

    if (*worker.request.triple)
        check_triple(worker.request.triple);
    if (options_get("data-layout"))
        check_layout();
    worker.module = llc_plan.reads_mir ? parse_mir() : parse_input();
    if (*worker.request.triple)
        LLVMSetTarget(worker.module, LLVMNormalizeTargetTriple(worker.request.triple));
    upgrade_module(worker.module);
    if (options_is_on("strip-debug") ||
        LLVMGetModuleDebugMetadataVersion(worker.module) != LLVMDebugMetadataVersion())
        LLVMStripModuleDebugInfo(worker.module);

    char *complaint = bridge_verify_module(worker.module, &has_broken_debug_info);
    if (!complaint && has_broken_debug_info)
        LLVMStripModuleDebugInfo(worker.module);
    return complaint;
}
