#pragma once

/* Passes the request's options to LLVM. Exits if it refuses them. */
void load_options(void);

/* Reads the request's input into worker.module, and exits if it cannot. Returns the verifier's
 * complaint, or NULL. */
char *load_module(void);
