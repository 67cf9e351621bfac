#include "fuzz.h"

PhistepTrace *get_sample_trace(void)
{
    static PhistepTrace *trace;

    trace = trace ?: phistep_run(&(PhistepRequest){.path = SAMPLE_TRACE}, NULL, NULL, NULL, NULL);
    g_assert_nonnull(trace);
    return trace;
}

void assert_text(const char *text)
{
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
}

void take_text(char *text)
{
    assert_text(text);
    g_free(text);
}
