/* The request's options. Most are LLVM's; for the others see pipeline/own-options.h. */
#pragma once

#include "pipeline/own-options.h"

/* Passes the request's options on. Exits if one is refused. */
void options_apply(void);

/* The last two serve as exit statuses, above those of a process that fails. */
typedef enum {
    OPTION_WRONG, /* its value is, and LLVM has no more to say */
    OPTION_TAKEN = 100,
    OPTION_REFUSED,
} OptionVerdict;

/* What would become of the option. It is not set. */
OptionVerdict options_try(const char *option);

/* An option's last value, "true" for a bare switch, or NULL. */
const char *options_get(const char *name);
gboolean options_is_on(const char *name);
GStrv options_get_all(const char *name);

/* The index of an own option's value among its choices; 0 if it is not given. */
guint options_get_choice(const char *name);
