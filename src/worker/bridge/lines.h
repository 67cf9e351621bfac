/* Reads the debug info of the worker itself, or of a plugin. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* NULL if the file cannot be read. It is never closed. */
gpointer bridge_open_debug_info(const char *path);

/* Visits the functions at an address, from the one that holds it to the innermost inlined one. The
 * name is mangled if the debug info has it so. */
typedef void (*LineVisitor)(const char *function, const char *file, guint line, gpointer data);
void bridge_visit_lines(gpointer debug_info, guint64 address, LineVisitor visit, gpointer data);

G_END_DECLS
