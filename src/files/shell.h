/* Command lines for people to paste. */
#pragma once

#include <glib.h>

/* Appends a space, `prefix`, and `value` in quotes if a shell needs them. */
void shell_append_argument(GString *command, const char *prefix, const char *value);
