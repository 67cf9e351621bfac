/* Runs the user's test on a module. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean passed;
    char *ending; /* "exit status 3" */
    char *output; /* the end of what it printed */
} TestResult;

/* `command` is for the shell, and gets the path of a temporary file as its last argument. It fails
 * if it is still running after `timeout` seconds. Returns FALSE if it could not be started. */
gboolean user_test_run(const char *command, GBytes *module, const char *suffix, guint timeout,
                       TestResult *result, GError **error);

void test_result_clear(TestResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestResult, test_result_clear)
