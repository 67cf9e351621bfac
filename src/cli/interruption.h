/* Puts off Ctrl+C and its like, so that children are ended and files removed first. */
#pragma once

#include <glib.h>

/* `stop` is called from the main loop at each such signal. One that is ignored, as under nohup,
 * stays so. */
void interruption_defer(void (*stop)(gpointer data), gpointer data);

/* Ends the program if a signal has come meanwhile. */
void interruption_allow(void);
