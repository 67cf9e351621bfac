/* Names the function at a code address, in the worker or a plugin, static functions included. */
#pragma once

#include <glib.h>

/* The mangled name, or NULL. */
const char *symbol_at(gconstpointer address);

gboolean symbol_is_in_c_library(gconstpointer address);
