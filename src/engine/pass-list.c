#include "analysis/judge.h"
#include "engine/worker-process.h"
#include "trace/words.h"

static void clear_pass_info(gpointer data)
{
    PhistepPassInfo *info = data;

    g_free(info->name);
    g_free(info->unit);
    g_free(info->parameters);
    g_free(info->description);
}

GArray *phistep_list_passes(const PhistepRequest *request, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    PhistepRequest bare = {"", nothing, .llvm_version = request->llvm_version};
    gsize length = 0;

    if (!worker_run(&(WorkerJob){JOB_LIST_PASSES, 0, &bare, decoder}, cancellable, error))
        return NULL;

    GArray *passes = g_array_new(FALSE, FALSE, sizeof(PhistepPassInfo));
    g_auto(GStrv) lines =
        g_strsplit(decoder_get_reply(decoder, REPLY_PASS_LIST, &length), "\n", -1);
    g_array_set_clear_func(passes, clear_pass_info);
    for (GStrv line = lines; *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 4);
        PhistepPassInfo info = {g_strdup(fields[0]), g_strdup(fields[1]), g_strdup(fields[2]),
                                g_strdup(phistep_describe_pass(fields[0]) ?: translate(fields[3]))};
        g_array_append_val(passes, info);
    }
    return passes;
}
