/* The processes that the library starts: clang and workers. */
#pragma once

#include <glib.h>

/* What a child cannot find out for itself, since GLib has reset its signals. */
typedef struct {
    GPid pid;
    gboolean ignores_hangup;
    gboolean ignores_interrupt;
} Parent;

Parent child_describe_parent(void);

/* Call it in the child, before exec. The child is killed when the thread that started it ends, and
 * ignores the terminal's signals if the parent does, as under nohup. */
void child_end_with_parent(const Parent *parent);

/* Returns the status, as waitpid() gives it. */
int child_wait(GPid child);

/* Closes a descriptor unless it is -1, and sets it to that. */
void child_close_fd(int *fd);
