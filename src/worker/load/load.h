#pragma once

/* Reads the request's input into worker.module, and exits if it cannot. Returns the verifier's
 * complaint, or NULL. */
char *load_module(void);
