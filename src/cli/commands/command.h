/* A command of phistep-cli. Each has a file in this folder, and a line in the table of main.c. */
#pragma once

#include "cli/cli.h"
#include "cli/report/verdict.h"

typedef struct {
    const char *name;
    const char *summary;
    const char *example;
    gboolean takes_input;
    const char *argument; /* the name of one more that follows the input; or NULL */
    gboolean argument_is_optional;
    const GOptionEntry *options;      /* its own; may be NULL */
    const GOptionEntry *more_options; /* those that it shares with some others; likewise */
    Status (*run)(void); /* NULL if all but the summary is in a module of the same name */
} Command;

extern const Command steps_command, show_command, emit_command, record_command, export_command,
    check_command, history_command, bisect_command, reproduce_command, passes_command,
    lessons_command, run_command, prove_command, diff_command;
