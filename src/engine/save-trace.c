#include "files/save.h"
#include "trace/saved/packer.h"
#include "trace/words.h"

gboolean phistep_trace_save(PhistepTrace *trace, const char *path, GError **error)
{
    if (trace->only_function) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                            _("Only one function of this trace was read, so it cannot be saved."));
        return FALSE;
    }
    if (trace->keep != PHISTEP_KEEP_ALL) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                            _("This trace has not kept its steps, so it cannot be saved."));
        return FALSE;
    }
    if (!save_check_path(path, &trace->asked.request, error))
        return FALSE;

    g_autoptr(Packer) packer = packer_new(trace->version, NULL);
    return save_spool(path, packer_finish(packer, trace), error);
}
