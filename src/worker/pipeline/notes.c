#include "worker/pipeline/notes.h"

#include "pipeline/pattern.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/pipeline/options.h"

static void note_ignored_features(void)
{
    g_auto(GStrv) lists = options_get_all("mattr");
    g_autofree char *list = g_strjoinv(",", lists);
    g_auto(GStrv) features = g_strsplit(list, ",", -1);

    for (GStrv feature = features; *feature; feature++) {
        if (**feature && !bridge_has_feature(*feature + strspn(*feature, "+-")))
            encode_note(worker.out,
                        PHRASE(N_("LLVM ignores “-mattr={0}”: the module has no target triple, or "
                                  "its target has no such feature."),
                               *feature));
    }
}

void notes_send_before_passes(void)
{
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    const char *processor = options_get("mcpu") ?: "native";

    if (!g_str_equal(processor, "native") && !bridge_has_processor(processor))
        encode_note(worker.out, PHRASE(N_("LLVM ignores “-mcpu={0}”: the module has no target "
                                          "triple, or its target has no such processor."),
                                       processor));
    note_ignored_features();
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
        pattern_is_in("vector|unroll|loop-reduce", worker.request.pipeline))
        encode_note(worker.out,
                    (Phrase){N_("The module has no target triple, so passes know of no vector "
                                "registers or costs. Give one with --triple.")});
}
