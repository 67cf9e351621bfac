#include "engine/workers.h"

#include "config.h"
#include "trace/words.h"

#include <dlfcn.h>

char *workers_find(guint llvm_version, GError **error)
{
    Dl_info library;

    dladdr(workers_find, &library);

    g_autofree char *folder = g_path_get_dirname(library.dli_fname);
    g_autofree char *path = g_strdup_printf("%s/" PHISTEP_WORKER_SUBDIR "/phistep-worker-%u",
                                            folder, llvm_version ?: PHISTEP_LLVM_MAJOR);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&path);
    if (llvm_version && llvm_version != PHISTEP_LLVM_MAJOR)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                    _("This Phistep was built for LLVM %d, not for LLVM %u."), PHISTEP_LLVM_MAJOR,
                    llvm_version);
    else
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                    _("The installation is incomplete: %s is missing."), path);
    return NULL;
}

GArray *phistep_list_llvm_versions(void)
{
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(guint)),
                              (guint){PHISTEP_LLVM_MAJOR});
}
