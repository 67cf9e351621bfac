#include "scene/export/request.h"

Rival rival_copy(const Rival *rival)
{
    if (!rival || !rival->trace)
        return (Rival){0};

    guint step = MIN(rival->step, phistep_trace_count_steps(rival->trace, rival->function));
    return (Rival){
        phistep_trace_ref(rival->trace), rival->function,       step, g_strdup(rival->title),
        g_strdup(rival->own_title),      MIN(rival->from, step)};
}

void rival_clear(Rival *rival)
{
    g_clear_pointer(&rival->trace, phistep_trace_unref);
    g_free((gpointer)rival->title);
    g_free((gpointer)rival->own_title);
    *rival = (Rival){0};
}

SceneOptions rival_adapt_options(const Rival *rival, PhistepTrace *trace, SceneOptions options)
{
    if (rival->trace != trace)
        options.n_folded = options.kept = 0;
    return options;
}

gboolean export_request_spans(const ExportRequest *request, guint number)
{
    return request->span.first <= number && number <= request->span.last;
}
