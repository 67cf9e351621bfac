/* Saves a file whole or not at all, and never over what it was made from. */
#pragma once

#include "files/spool.h"
#include "phistep.h"

/* Call it before the work. Refuses a path that save_file() could not write, and one that is, under
 * any name, a file that `request` reads, or C or C++. `request` may be NULL. */
gboolean save_check_path(const char *path, const PhistepRequest *request, GError **error);

/* Replaces the file in one move, so that a failure leaves the old one whole. It follows a symbolic
 * link, and writes straight into a device or a pipe. */
gboolean save_file(const char *path, const void *bytes, gsize size, GError **error);
gboolean save_spool(const char *path, const Spool *spool, GError **error);

/* Writes into an empty file. Returns 0 or an errno, and raises no signal past `ulimit -f`. */
int fill_file(int fd, const void *bytes, gsize size);
