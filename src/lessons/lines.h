/* The lines of an IR file, in which lessons and RUN lines are written. */
#pragma once

#include <glib.h>

/* Each line as valid UTF-8, without trailing space. As for LLVM, CR ends a line too. Empty, and
 * quickly so, if the file is not text or lacks `keyword`. */
GPtrArray *lines_read(GBytes *file, const char *keyword);
