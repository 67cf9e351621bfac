#include "input/defaults.h"

guint input_get_timeout(const PhistepRequest *request)
{
    return request->timeout ?: PHISTEP_DEFAULT_TIMEOUT;
}

guint input_get_llvm_version(const PhistepRequest *request)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();

    return request->llvm_version ?: versions->len > 0 ? g_array_index(versions, guint, 0) : 0;
}
