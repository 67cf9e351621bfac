/* Command lines that run a trace's pipeline. */
#pragma once

#include "phistep.h"

/* For a test's RUN line, with "%s" as the file: `opt`, or for explained passes `phistep-cli`. */
char *trace_dup_test_command(PhistepTrace *trace, gboolean verifies_each_pass);
