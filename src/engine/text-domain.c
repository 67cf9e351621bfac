/* The library and both programs share one text domain, which the library binds as it is loaded. */
#include "config.h"

#include <dlfcn.h>
#include <glib.h>
#include <libintl.h>
#include <stdlib.h>

/* Found from the library, so that any prefix works, and so does the build folder. */
__attribute__((constructor)) static void bind_text_domain(void)
{
    Dl_info library;

    dladdr(bind_text_domain, &library);

    /* The loader may have come through a link, such as /lib for /usr/lib. */
    g_autofree char *real_path = realpath(library.dli_fname, NULL);
    g_autofree char *folder = g_path_get_dirname(real_path ?: library.dli_fname);
    g_autofree char *installed = g_canonicalize_filename(LOCALES_FROM_LIBRARY, folder);
    g_autofree char *built = g_canonicalize_filename("../../po", folder);

    bindtextdomain(GETTEXT_PACKAGE, g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : built);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}
