#include "cli/progress.h"

#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A line that wrapped could not be erased, so the terminal is told to cut it off. */
#define ERASE_LINE "\r\033[K"
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

static GMutex lock; /* guards the rest */
static char *text;
static gint64 start_time;
static gboolean is_drawn;

static gboolean is_in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);

    return foreground > 0 && foreground != getpgrp();
}

/* On a thread, since most work blocks and cannot report. */
static gpointer keep_drawing(gpointer unused)
{
    for (;; g_usleep(G_USEC_PER_SEC / 10)) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
        gint64 elapsed = g_get_monotonic_time() - start_time;
        int seconds = (int)(elapsed / G_USEC_PER_SEC);

        if (!text || elapsed < G_USEC_PER_SEC / 2 || is_in_background())
            continue;
        fprintf(stderr, ERASE_LINE WITHOUT_WRAPPING("%d:%02d  %s"), seconds / 60, seconds % 60,
                text);
        is_drawn = TRUE;
    }
    return NULL;
}

/* Returns NULL if there is nowhere to draw. */
static gpointer start_drawing(gpointer unused)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0
               ? g_thread_try_new("progress", keep_drawing, NULL, NULL)
               : NULL;
}

void progress_show(const char *format, ...)
{
    static GOnce drawing = G_ONCE_INIT;
    va_list arguments;

    if (!g_once(&drawing, start_drawing, NULL))
        return;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!text)
        start_time = g_get_monotonic_time();
    g_free(text);
    va_start(arguments, format);
    text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* A saved trace may name a pass anything, so only what cannot steer the terminal is shown. */
void progress_show_run(PhistepTrace *trace, const PhistepProgress *progress, gpointer unused)
{
    g_autofree char *pass = progress->pass ? g_strescape(progress->pass->name, NULL) : NULL;

    if (pass)
        progress_show(_("%3.0f%%  %u steps  %.40s"), 100 * progress->fraction, progress->n_steps,
                      pass);
}

void progress_clear(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (is_drawn)
        fputs(ERASE_LINE, stderr);
    is_drawn = FALSE;
    g_clear_pointer(&text, g_free);
}

gboolean progress_suits_output(void)
{
    struct stat output;

    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
}
