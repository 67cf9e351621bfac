#include "input/input.h"

#include "input/compile.h"
#include "input/kinds.h"
#include "input/limits.h"
#include "input/read.h"
#include "input/text.h"
#include "trace/request.h"
#include "trace/words.h"

gboolean input_refuse(GError **error, const char *path, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, "%s: %s", name, reason);
    return FALSE;
}

guint input_get_timeout(const PhistepRequest *request)
{
    return request->timeout ?: PHISTEP_DEFAULT_TIMEOUT;
}

guint input_get_llvm_version(const PhistepRequest *request)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();

    return request->llvm_version ?: versions->len > 0 ? g_array_index(versions, guint, 0) : 0;
}

GBytes *input_load(const PhistepRequest *request, GCancellable *cancellable, GError **error)
{
    if (!request->contents)
        return read_file(request->path, input_get_timeout(request), cancellable, error);
    if (!limits_check_size(request->path, g_bytes_get_size(request->contents), error))
        return NULL;
    return g_bytes_ref(request->contents);
}

GBytes *input_make_ir(const PhistepRequest *request, GCancellable *cancellable, GError **error)
{
    if (request_is_bitcode(request->contents))
        return g_bytes_ref(request->contents);
    if (!kinds_check_start(request->path, request->contents, error))
        return NULL;

    g_autoptr(GBytes) text = text_clean(request->path, request->contents, error);
    if (!text)
        return NULL;

    if (compile_is_needed(request, text))
        return compile_source(request, text, cancellable, error);

    g_autoptr(GBytes) ir = text_drop_other_parts(text);
    return limits_check_nesting(request->path, ir, error) ? g_steal_pointer(&ir) : NULL;
}
