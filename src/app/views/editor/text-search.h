/* Finds the functions and rows of a trace in the text that it was recorded from. */
#pragma once

#include "phistep.h"

#include <gtk/gtk.h>

/* Moves `at` to the line that defines the function, which may be 0. */
gboolean app_text_find_function(PhistepTrace *trace, PhistepId function, GtkTextIter *at);

/* Moves `at` to the row that a fault in the input names, or else to its function. */
gboolean app_text_find_fault(PhistepTrace *trace, const PhistepFault *fault, GtkTextIter *at);

/* The name of the function that `at` is in, or NULL. */
char *app_text_dup_function_at(GtkTextIter at);
