#include "worker/pipeline/notes.h"

#include "worker/llvm-ir/text/labels.h"
#include "worker/pipeline/options.h"

void notes_send_before_passes(void)
{
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    const char *processor = options_get("mcpu") ?: "native";

    if (!g_str_equal(processor, "native") && !bridge_has_processor(processor))
        encode_note(worker.out, PHRASE(N_("LLVM ignores “-mcpu={0}”: the module has no target "
                                          "triple, or its target has no such processor."),
                                       processor));
    if (worker.request.ignore_optnone)
        return;
    for (Entity *function = function_root.first_child; function; function = function->next) {
        if (LLVMGetEnumAttributeAtIndex(function->object, LLVMAttributeFunctionIndex, optnone)) {
            encode_note(worker.out,
                        PHRASE(N_("Most passes skip functions that are marked optnone, such as "
                                  "{0}. Use --ignore-optnone to run on them too, or compile with "
                                  "clang -Xclang -disable-O0-optnone."),
                               entity_label(function)));
            return;
        }
    }
}

void notes_send_why_nothing_changed(void)
{
    if (!*LLVMGetTarget(worker.module) &&
        g_regex_match_simple("vector|unroll|loop-reduce", worker.request.pipeline, 0, 0))
        encode_note(worker.out,
                    (Phrase){N_("The module has no target triple, so passes know of no vector "
                                "registers or costs. Give one with --triple.")});
}
