#include "engine/session/session.h"

#include "engine/session/open.h"
#include "engine/session/record.h"
#include "files/save.h"
#include "input/defaults.h"
#include "input/input.h"
#include "input/kinds.h"

/* Each saving yields to whatever needs more, so that nothing further on meets a mix of them. */
static void settle_conflicts(PhistepRequest *request)
{
    if (request->stop)
        request->keeps_result = FALSE;

    gboolean runs_again = request->keeps_result || request->stop || request->keeps_copies;
    if (runs_again)
        request->keep = PHISTEP_KEEP_ALL;
    if (runs_again || request->keep || request->save_path)
        request->skims_others = FALSE;
}

gboolean session_run(const PhistepRequest *request, SessionListener listener, gpointer data,
                     GCancellable *cancellable, GError **error)
{
    PhistepRequest loaded = *request;
    g_auto(GStrv) plugins = input_locate_plugins(request);
    g_autoptr(GPtrArray) screened = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    Session session = {.listener = listener,
                       .data = data,
                       .request = &loaded,
                       .screened = screened,
                       .left_out = left_out};

    if (request->save_path && !save_check_path(request->save_path, request, error))
        return FALSE;
    settle_conflicts(&loaded);
    loaded.path = request->path ?: "<input>";
    loaded.plugins = (const char *const *)plugins;
    loaded.contents = input_load(&loaded, cancellable, error);
    if (!loaded.contents)
        return FALSE;

    gboolean ok = kinds_is_trace(loaded.contents)
                      ? open_trace(&loaded, &session, cancellable, error)
                      : record_input(&loaded, &session, cancellable, error);
    g_bytes_unref(loaded.contents);
    compilation_clear(&session.compilation);
    return ok;
}
