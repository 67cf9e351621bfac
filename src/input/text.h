/* Text as people save it. */
#pragma once

#include "phistep.h"

/* Without a byte-order mark or CRLF, and in UTF-8 if the mark was UTF-16's. Other bytes stay. */
GBytes *text_clean(const char *path, GBytes *saved, GError **error);

/* A test for LLVM's split-file holds several files. Empties the lines of those that are not IR. */
GBytes *text_drop_other_parts(GBytes *text);

/* The first group of the first match, or all of it without a group; NULL if there is none. */
char *text_find(GBytes *text, const char *pattern);
gboolean text_matches(GBytes *text, const char *pattern);

/* In a pattern: white space and IR's comments. */
#define TEXT_BLANKS "(?:\\s++|;.*+)*+"
