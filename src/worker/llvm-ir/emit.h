/* Sends the module at a step, as LLVM prints it. */
#pragma once

#include <glib.h>

/* For a visitor: the module without its hidden rows, which this takes out of it. */
char *emit_print_module(void);

/* Ends the run at that step. WORKER_EMIT_AT_END stands for the end of the pipeline. A reproducer
 * also gets the pipeline in full, and the order of uses. */
void emit_ask_for(guint step, gboolean for_reproducer);

/* If set, is called first at the step. It may send something else and end the run. */
extern void (*emit_instead)(gboolean is_exact);

/* Call it when the pipeline has ended. `send` ends the run; with NULL the module is sent. */
void emit_at_end(void (*send)(void));
