#include "traces.h"

PhistepTrace *record(const char *path, const char *pipeline)
{
    g_autoptr(GError) error = NULL;
    PhistepTrace *trace = phistep_run(&(PhistepRequest){.path = path, .pipeline = pipeline}, NULL,
                                      NULL, NULL, &error);

    g_assert_no_error(error);
    return trace;
}

PhistepTrace *record_shapes(const char *pipeline)
{
    return record(g_test_get_filename(G_TEST_DIST, "picture/examples/shapes.ll", NULL), pipeline);
}

PhistepId find_id(PhistepTrace *trace, PhistepId function, const char *name)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);

    for (const PhistepNode *block = phistep_state_lookup(state, function)->first_child; block;
         block = block->next) {
        for (const PhistepNode *node = block; node;
             node = node == block ? block->first_child : node->next) {
            g_autofree char *own = phistep_row_dup_name(node->row);
            if (g_strcmp0(own, name) == 0)
                return node->row->id;
        }
    }
    g_assert_not_reached();
}

PhistepTrace *record_text(const char *text, const char *pipeline)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));
    PhistepTrace *trace =
        phistep_run(&(PhistepRequest){"text.ll", contents, pipeline}, NULL, NULL, NULL, &error);

    g_assert_no_error(error);
    return trace;
}
