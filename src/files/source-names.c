#include "files/source-names.h"

#include <glib.h>

const char *source_name_find_language(const char *path)
{
    static const char *const c_suffixes[] = {".c", ".h", ".i", NULL};
    static const char *const cpp_suffixes[] = {".cpp", ".cc",  ".cxx", ".c++", ".cp", ".C",
                                               ".CPP", ".hpp", ".hh",  ".hxx", ".ii", NULL};
    const char *suffix = strrchr(path, '.') ?: "";

    if (g_strv_contains(c_suffixes, suffix))
        return "c";
    return g_strv_contains(cpp_suffixes, suffix) ? "c++" : NULL;
}
