#include "files/save.h"

#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static gboolean refuse(const char *path, int code, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);

    g_set_error(error, G_FILE_ERROR, code, _("Cannot write %s: %s"), name, reason);
    return FALSE;
}

static gboolean write_into(const char *path, const void *bytes, gsize size, GError **error)
{
    FILE *file = fopen(path, "wbe");
    gboolean written = file && fwrite(bytes, 1, size, file) == size;

    if (file && fclose(file) == 0 && written)
        return TRUE;
    return refuse(path, g_file_error_from_errno(errno), g_strerror(errno), error);
}

gboolean save_file(const char *path, const void *bytes, gsize size, GError **error)
{
    struct stat info = {.st_mode = S_IFREG | 0666};
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) cause = NULL;

    /* What is no regular file here is a device, a pipe, or a link such as /dev/stdout to one. */
    lstat(target ?: path, &info);
    if (!S_ISREG(info.st_mode))
        return write_into(path, bytes, size, error);
    if (g_file_set_contents_full(target ?: path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT,
                                 info.st_mode & 0777, &cause))
        return TRUE;

    /* GLib's message names its temporary file, and ends with the reason. */
    const char *reason = g_strrstr(cause->message, ": ");
    return refuse(path, cause->code, reason ? reason + 2 : cause->message, error);
}
