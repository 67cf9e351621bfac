#include "files/installation.h"

#include "config.h"

char *installation_find(const char *installed, const char *built)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ?: "");
    g_autofree char *path = g_canonicalize_filename(installed, folder);
    g_autofree char *in_build = g_canonicalize_filename(built, folder);

    return !g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(in_build, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&in_build)
               : g_steal_pointer(&path);
}

char *installation_dup_data_folder(void)
{
    return installation_find(DATA_FROM_PROGRAM, "../../data");
}

char *installation_describe(const char *program, const GArray *llvm_versions)
{
    GString *text = g_string_new(program);

    g_string_append(text, " " PHISTEP_VERSION " (LLVM");
    for (guint i = 0; i < llvm_versions->len; i++)
        g_string_append_printf(text, "%s %u", i ? "," : "", g_array_index(llvm_versions, guint, i));
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
