/* Command lines that run a trace's pipeline. */
#pragma once

#include "input/clang/compile.h"

/* The command that prints the IR which `request` gave `trace`; NULL if opt can read the file. */
GStrv opt_command_for_input(const PhistepRequest *request, const Compilation *compilation,
                            PhistepTrace *trace);

/* For a test's RUN line, with "%s" as the file: `opt`, or where it cannot, `phistep-cli`. */
char *opt_command_for_test(PhistepTrace *trace, gboolean verifies_each_pass);

/* A program of the LLVM with that major version: its path, else its name with the version. */
char *opt_command_find_tool(guint major, const char *tool);
