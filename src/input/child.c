#include "input/child.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static gboolean is_ignored(int number)
{
    struct sigaction action;

    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

Parent child_describe_parent(void)
{
    return (Parent){getpid(), is_ignored(SIGHUP), is_ignored(SIGINT)};
}

void child_end_with_parent(const Parent *parent)
{
    if (parent->ignores_hangup)
        signal(SIGHUP, SIG_IGN);
    if (parent->ignores_interrupt)
        signal(SIGINT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent->pid)
        _exit(1);
}

int child_wait(GPid child)
{
    int status = 0;

    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

void child_close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}
