/* A confined worker still reads, but writes no file and starts no program. */
#include "worker/pipeline/screen.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static gboolean is_denied(int result)
{
    return result < 0 && errno == EACCES;
}

static gboolean is_confined(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "graph.dot", NULL);

    return open("/dev/null", O_RDONLY) >= 0 && is_denied(open("/dev/null", O_WRONLY)) &&
           is_denied(open(path, O_CREAT, 0600)) && is_denied(mkdir(path, 0700)) &&
           is_denied(execl("/bin/false", "false", NULL));
}

static void test_confinement(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    int status = 0;
    pid_t child = fork();

    if (child == 0) {
        screen_confine_worker();
        _exit(!is_confined(folder));
    }
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(status, ==, 0);
    g_assert_cmpint(rmdir(folder), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/confinement", test_confinement);
    return g_test_run();
}
