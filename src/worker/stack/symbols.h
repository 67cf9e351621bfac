/* Names the function at a code address, in the worker or a plugin, static functions included. */
#pragma once

#include "worker/bridge/lines.h"

/* The mangled name, or NULL. */
const char *symbol_at(gconstpointer address);

/* The start of the function that was called from there; NULL if the code does not tell. */
gconstpointer symbol_find_callee(gconstpointer return_address);

gboolean symbol_is_in_c_library(gconstpointer address);

/* Visits nothing without debug info. */
void symbol_visit_lines(gconstpointer address, LineVisitor visit, gpointer data);
