/* Reads the RUN lines of any file. The pipelines must be safe to run unasked. */
#include "lessons/run-lines.h"

#include "fuzz.h"
#include "pipeline/syntax.h"

static void check_run(const OptRun *run)
{
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);

    assert_text(run->pipeline);
    assert_text(run->triple);
    take_text(pipeline_keep_inside(run->pipeline, left_out));
    g_assert_cmpuint(left_out->len, ==, 0);
    for (guint i = 0; i < run->options->len; i++)
        assert_text(run->options->pdata[i]);
    for (guint i = 0; i < run->left_out->len; i++)
        assert_text(run->left_out->pdata[i]);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(GPtrArray) runs = run_lines_read(file);

    for (guint i = 0; i < runs->len; i++)
        check_run(runs->pdata[i]);
    return 0;
}
