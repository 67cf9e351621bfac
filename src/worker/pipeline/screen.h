/* Keeps options that came from a file from doing harm, on any LLVM. */
#pragma once

/* For each of the request's options, "y" if it is known to be harmless and LLVM takes it, else "n".
 */
char *screen_options(void);

/* From here on, the worker can neither write to a file nor start a program. */
void screen_confine_worker(void);
