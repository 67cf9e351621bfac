/* How a run ended: without a fault, at one, or cut short. */
#pragma once

#include "cli/cli.h"

/* A fault that no pass made, and a run that was cut short, are bad input. */
Status verdict_get_status(const Selection *selection);

/* For a fault: its place, message and offending row, and the stack or a cycle's lap. */
void verdict_print(const Selection *selection, FILE *out);
void verdict_add_json(const Selection *selection, GString *out); /* to an open object */

/* Ends a command: prints any verdict but "no fault" to standard error, and returns its status. */
Status cli_finish(const Selection *selection);
