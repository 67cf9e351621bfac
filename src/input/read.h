/* Reads files and pipes, which may be endless or silent. */
#pragma once

#include "phistep.h"

/* Reads to the end. With `seconds`, waiting for longer is G_IO_ERROR_TIMED_OUT. Other errors, apart
 * from cancelling, are refusals of `path`. */
GBytes *read_to_end(int fd, const char *path, guint seconds, GCancellable *cancellable,
                    GError **error);

GBytes *read_file(const char *path, guint seconds, GCancellable *cancellable, GError **error);

/* What a regular file holds now, or NULL. */
GBytes *read_if_regular(const char *path);
