/* The options that LLVM's libraries do not have, and the worker acts on itself: opt's and llc's
 * own, and those that say what clang does and opt cannot (see trace/request.h). */
#pragma once

#include <glib.h>

/* The name without dashes; `value` gets what follows "=", or NULL. */
char *option_split(const char *option, const char **value);

/* The pattern for what may follow the name of an own option; NULL for any other option. */
const char *own_option_find_values(const char *option);

typedef enum { OPTION_OF_BOTH, OPTION_OF_OPT, OPTION_OF_LLC } OptionOwner;

/* Which of the two programs takes the option. LLVM's libraries and clang's options count as both.
 */
OptionOwner own_option_find_owner(const char *option);
