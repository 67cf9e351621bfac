#include "engine/workers.h"

#include "config.h"
#include "trace/words.h"

#include <dlfcn.h>

#define WORKER_PREFIX "phistep-worker-"

static char *find_folder(void)
{
    Dl_info library;

    dladdr(workers_find, &library);

    g_autofree char *parent = g_path_get_dirname(library.dli_fname);
    return g_build_filename(parent, PHISTEP_WORKER_SUBDIR, NULL);
}

static int compare_newest_first(gconstpointer first, gconstpointer second)
{
    return (int)*(const guint *)second - (int)*(const guint *)first;
}

GArray *phistep_list_llvm_versions(void)
{
    g_autofree char *folder = find_folder();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GArray *versions = g_array_new(FALSE, FALSE, sizeof(guint));

    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        guint64 version = 0;
        if (g_str_has_prefix(name, WORKER_PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(WORKER_PREFIX), 10, 1, G_MAXINT, &version,
                                       NULL))
            g_array_append_val(versions, (guint){version});
    }
    g_array_sort(versions, compare_newest_first);
    return versions;
}

char *workers_find(guint llvm_version, GError **error)
{
    g_autofree char *folder = find_folder();
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    g_autoptr(GString) installed = g_string_new(NULL);

    for (guint i = 0; i < versions->len; i++) {
        guint version = g_array_index(versions, guint, i);
        if (llvm_version == 0 || llvm_version == version)
            return g_strdup_printf("%s/" WORKER_PREFIX "%u", folder, version);
        g_string_append_printf(installed, "%s%u", i > 0 ? ", " : "", version);
    }
    if (versions->len > 0)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                    _("This Phistep was built for LLVM %s, not for LLVM %u."), installed->str,
                    llvm_version);
    else
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_WORKER,
                    _("The installation is incomplete: %s has no worker."), folder);
    return NULL;
}
