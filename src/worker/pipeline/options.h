/* The request's options. Most are LLVM's; for the others see pipeline/own-options.h. */
#pragma once

#include "pipeline/own-options.h"

/* Passes the request's options on. Exits if one is refused. */
void options_apply(void);

/* Takes one more option. Returns NULL, or why it cannot: "" for a wrong value. */
char *options_try(const char *option);

/* An option's last value, "true" for a bare switch, or NULL. */
const char *options_get(const char *name);
gboolean options_is_on(const char *name);
GStrv options_get_all(const char *name);

/* The index of an own option's value among its choices; 0 if it is not given. */
guint options_get_choice(const char *name);
