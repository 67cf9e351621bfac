/* The passes that a pipeline can name. LLVM's pass builder must be prepared. */
#pragma once

#include <glib.h>

/* As REPLY_PASS_LIST has them. */
char *pass_list_describe(void);

/* The known name that is most like this one; NULL if none is close. */
char *pass_list_suggest(const char *name);

gboolean pass_list_has_machine_pass(const char *name);
