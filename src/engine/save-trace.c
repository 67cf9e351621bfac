#include "files/save.h"
#include "trace/packer.h"
#include "trace/trace.h"

gboolean phistep_trace_save(PhistepTrace *trace, const char *path, GError **error)
{
    if (!save_check_path(path, &trace->asked.request, error))
        return FALSE;

    g_autoptr(GArray) chunks = trace_list_chunks(trace);
    g_autoptr(Packer) packer = packer_new();

    for (guint i = 0; i < chunks->len; i++) {
        const GOutputVector *chunk = &g_array_index(chunks, GOutputVector, i);
        packer_add_chunk(packer, chunk->buffer, chunk->size);
    }
    return save_file(path, packer_get_file(packer)->data, packer_get_file(packer)->len, error);
}
