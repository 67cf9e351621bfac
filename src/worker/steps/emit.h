/* Stops the pipeline at a step and sends the module as LLVM prints it. */
#pragma once

#include <glib.h>

/* WORKER_EMIT_AT_END stands for the end of the pipeline. Without this call the others do nothing.
 */
void emit_ask_for(guint step);

/* Also sends what a reproducer may need: the pipeline in full, and the order of uses. */
void emit_ask_for_reproducer(void);

/* The open step may end here, though that is not known yet. */
void emit_consider_moment(void);

/* These exit if it is time. */
void emit_if_due(void);
void emit_at_end(void);
