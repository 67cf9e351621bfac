/* Regular expressions on words and pipelines, which may hold any bytes. */
#pragma once

#include <glib.h>

/* A pattern, and what g_regex_replace() puts in its place. */
typedef struct {
    const char *pattern;
    const char *replacement;
} Rewrite;

/* Whether the pattern matches anywhere in the text. */
gboolean pattern_is_in(const char *pattern, const char *text);

/* Whether it matches the whole text. */
gboolean pattern_is(const char *pattern, const char *text);

/* Applies each in turn to UTF-8, up to one without a pattern. Frees `text`. */
char *pattern_rewrite(char *text, const Rewrite *rewrites);
