/* Reads any text as a file of the catalogue, and tries what it accepts on the steps of a trace. */
#include "fuzz.h"
#include "reasons/catalogue.h"
#include "reasons/match.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(Catalogue) catalogue = catalogue_new();
    g_autoptr(GError) error = NULL;

    if (!catalogue_read(catalogue, size ? (const char *)data : "", size, &error)) {
        assert_text(error->message);
        return 0;
    }

    PhistepTrace *trace = get_sample_trace();
    Replays *replays = replays_new(trace);
    for (guint number = phistep_trace_count_steps(trace, 0); number > 0; number--) {
        Rewrite rewrite;
        rewrite_init(&rewrite, phistep_trace_get_step(trace, 0, number), replays);
        g_ptr_array_unref(catalogue_list_candidates(catalogue, rewrite.step));
        for (guint i = 0; i < catalogue->entries->len; i++) {
            const Entry *entry = catalogue->entries->pdata[i];
            Match match = {&rewrite, entry->when, catalogue->meanings};
            if (match_holds(&match))
                take_text(match_fill(&match, entry->reason));
        }
        rewrite_clear(&rewrite);
    }
    replays_free(replays);
    return 0;
}
