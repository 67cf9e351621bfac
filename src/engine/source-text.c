#include "input/clang/source-text.h"

#include "engine/options.h"
#include "trace/trace.h"

const char *phistep_trace_get_source_text(PhistepTrace *trace)
{
    const PhistepRequest *request = &trace->asked.request;

    if (!g_atomic_pointer_get(&trace->source_text) &&
        options_get_clang_level(request->llvm_options)) {
        char *text = source_text_dup(request->contents);
        if (!g_atomic_pointer_compare_and_exchange(&trace->source_text, NULL, text))
            g_free(text);
    }
    return g_atomic_pointer_get(&trace->source_text);
}
