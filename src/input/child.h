/* The processes that the library starts: clang and workers. */
#pragma once

#include <glib.h>

/* Call it in the child, before exec. The child is killed when the thread that started it ends. */
void child_end_with_parent(GPid parent);

/* Returns the status, as waitpid() gives it. */
int child_wait(GPid child);

/* Closes a descriptor unless it is -1, and sets it to that. */
void child_close_fd(int *fd);
