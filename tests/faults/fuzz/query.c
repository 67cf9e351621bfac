/* Searches the steps of a trace for any text. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    PhistepTrace *trace = get_sample_trace();
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autofree char *narrower_text = g_strconcat("edit:erase ", text, NULL);
    g_autoptr(PhistepQuery) query = phistep_query_new(text);
    g_autoptr(PhistepQuery) narrower = phistep_query_new(narrower_text);

    for (guint number = phistep_trace_count_steps(trace, 0); number > 0; number--) {
        const PhistepStep *step = phistep_trace_get_step(trace, 0, number);
        g_assert_true(phistep_query_matches(query, step) || !phistep_query_matches(narrower, step));
    }
    return 0;
}
