#include "engine/llvm-tools.h"

char *llvm_tools_find(guint major, const char *tool)
{
    static const struct {
        guint major;
        const char *path;
    } built[] = {OPT_PROGRAMS};

    for (gsize i = 0; i < G_N_ELEMENTS(built); i++) {
        g_autofree char *folder = g_path_get_dirname(built[i].path);
        g_autofree char *path = g_build_filename(folder, tool, NULL);
        if (built[i].major == major && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return g_strdup_printf("%s-%u", tool, major);
}
