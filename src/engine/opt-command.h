/* Command lines that run a trace's pipeline. */
#pragma once

#include "phistep.h"

/* For a test's RUN line, with "%s" as the file: `opt`, or where it cannot, `phistep-cli`. */
char *opt_command_for_test(PhistepTrace *trace, gboolean verifies_each_pass);
