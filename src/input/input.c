#include "input/input.h"

#include "input/defaults.h"
#include "input/kinds.h"
#include "input/limits.h"
#include "input/read.h"
#include "input/text.h"
#include "trace/request.h"

GBytes *input_load(const PhistepRequest *request, GCancellable *cancellable, GError **error)
{
    if (!request->contents)
        return read_file(request->path, input_get_timeout(request), cancellable, error);
    if (!limits_check_size(request->path, g_bytes_get_size(request->contents), error))
        return NULL;
    return g_bytes_ref(request->contents);
}

GBytes *input_make_ir(const PhistepRequest *request, Compilation *compilation,
                      GCancellable *cancellable, GError **error)
{
    if (request_is_bitcode(request->contents))
        return g_bytes_ref(request->contents);
    if (!kinds_check_start(request->path, request->contents, error))
        return NULL;

    g_autoptr(GBytes) text = text_clean(request->path, request->contents, error);
    if (!text)
        return NULL;

    if (compile_names_source(request) && !kinds_starts_as_ir(text))
        return compile_source(request, text, compilation, cancellable, error);

    g_autoptr(GBytes) ir = text_drop_other_parts(text);
    return limits_check_nesting(request->path, ir, error) ? g_steal_pointer(&ir) : NULL;
}
