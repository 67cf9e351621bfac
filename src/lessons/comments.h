/* The whole-line comments of an IR file, where lessons and RUN lines are written. */
#pragma once

#include <glib.h>

typedef struct {
    char *text; /* what follows the semicolons, as valid UTF-8, without trailing space */
    guint line;
} Comment;

/* Every Comment in order. Empty, and quickly so, if the file is not text or lacks `keyword`. */
GArray *comments_read(GBytes *file, const char *keyword);
