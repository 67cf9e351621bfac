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

GStrv input_locate_plugins(const PhistepRequest *request)
{
    GStrv plugins = g_strdupv((GStrv)request->plugins);

    for (GStrv at = plugins; at && *at; at++) {
        if (!strchr(*at, '/') && g_file_test(*at, G_FILE_TEST_IS_REGULAR)) {
            g_autofree char *name = *at;
            *at = g_strconcat("./", name, NULL);
        }
    }
    return plugins;
}
