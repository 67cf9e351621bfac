/* Text that starts with a byte-order mark, as Windows saves it. */
#pragma once

#include <glib.h>

gboolean bytes_start_with(GBytes *bytes, const char *prefix);

/* Text with a mark as UTF-8 without one; NULL if it is damaged. Anything else is `saved` again. */
GBytes *decode_by_mark(GBytes *saved);
