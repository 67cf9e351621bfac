/* Wording that several parts of the window share. */
#pragma once

#include "app/model/cursor.h"

/* "1 rewrite", "6 rewrites". */
char *app_words_rewrites(guint count);

/* "Rewrite 12 of 25". */
char *app_words_position(AppCursor *cursor);

/* "Spill %sum to field 3". */
char *app_words_title(const PhistepStep *step);

/* "Rewrite 12 of 25: Spill %sum to field 3", for a screen reader. */
char *app_words_spoken_step(AppCursor *cursor);

/* "@countdown", or the demangled name. */
char *app_words_function(PhistepTrace *trace, PhistepId function);

/* "%a, %b, …": the names of the first few PhistepRows. */
char *app_words_names(PhistepTrace *trace, const GPtrArray *rows, guint most);

/* A function a line, each with its "file:line" where that is known. Both may be NULL. */
char *app_words_stack(const char *const *stack, const char *const *locations);

/* Valid UTF-8 that is short enough to lay out: a global's initializer can take megabytes. */
char *app_words_shorten(const char *text);
