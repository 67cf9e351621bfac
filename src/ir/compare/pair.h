/* One function before and after a rewrite, in one module as @src and @tgt: the form that provers
 * take. This works on the text of modules, so read the result again before trusting it. */
#pragma once

#include <glib.h>

/* `before`, with what @tgt needs of `after`. @src takes the function's place, or with
 * `keeps_function` is a copy. NULL if either module does not define it. */
char *ir_dup_pair_module(const char *before, const char *after, const char *function,
                         gboolean keeps_function);
