#include "files/save.h"

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/stat.h>

gboolean save_file(const char *path, const void *bytes, gsize size, GError **error)
{
    struct stat info;
    gboolean exists = stat(path, &info) == 0;
    gboolean is_special = exists && !S_ISREG(info.st_mode);
    g_autofree char *target = is_special ? NULL : realpath(path, NULL);
    g_autoptr(GError) cause = NULL;

    if (g_file_set_contents_full(target ?: path, bytes, size,
                                 is_special ? G_FILE_SET_CONTENTS_NONE
                                            : G_FILE_SET_CONTENTS_CONSISTENT,
                                 exists ? info.st_mode & 0777 : 0666, &cause))
        return TRUE;

    /* GLib's message names its temporary file, and ends with the reason. */
    const char *reason = g_strrstr(cause->message, ": ");
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, cause->domain, cause->code, _("Cannot write %s: %s"), name,
                reason ? reason + 2 : cause->message);
    return FALSE;
}
