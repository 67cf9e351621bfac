/* The request's options. Most are LLVM's. Some belong to opt, which the worker stands in for, and
 * some say what clang does and opt cannot; see trace/request.h. */
#pragma once

#include <glib.h>

/* Passes the request's options on. Exits if one is refused. */
void options_apply(void);

/* Takes one more option. Returns NULL, or why it cannot: "" for a wrong value. */
char *options_try(const char *option);

/* Whether it is one of opt's or clang's, which LLVM's registry does not have. */
gboolean options_is_own(const char *option);

/* The name without dashes; `value` gets what follows "=", or NULL. */
char *options_split(const char *option, const char **value);

/* An option's last value, "true" for a bare switch, or NULL. */
const char *options_get(const char *name);
gboolean options_is_on(const char *name);
GStrv options_get_all(const char *name);
