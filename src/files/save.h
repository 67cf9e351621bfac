#pragma once

#include <glib.h>

/* Replaces the file in one move, so that a failure leaves the old one whole. It follows a symbolic
 * link, and writes straight into a device or a pipe. */
gboolean save_file(const char *path, const void *bytes, gsize size, GError **error);

/* Writes into an empty file. Returns 0 or an errno, and raises no signal past `ulimit -f`. */
int fill_file(int fd, const void *bytes, gsize size);
