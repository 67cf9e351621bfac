#include "cli/progress.h"

#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A line that wrapped could not be erased, so the terminal is told to cut it off. */
#define ERASE_LINE "\r\033[K"
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

static gboolean is_shown;

void progress_announce(const char *text)
{
    is_shown = isatty(STDERR_FILENO);
    if (is_shown)
        fprintf(stderr, ERASE_LINE WITHOUT_WRAPPING("%s"), text);
}

void progress_update(const char *format, ...)
{
    static gint64 next_time;
    gint64 now = g_get_monotonic_time();
    va_list arguments;

    next_time = next_time ?: now + G_USEC_PER_SEC / 2;
    if (now < next_time)
        return;
    next_time = now + G_USEC_PER_SEC / 10;
    va_start(arguments, format);

    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_announce(text);
}

void progress_update_run(PhistepTrace *trace, const PhistepProgress *progress, gpointer unused)
{
    if (progress->pass)
        progress_update(_("%3.0f%%  %u steps  %.40s"), 100 * progress->fraction, progress->n_steps,
                        progress->pass->name);
}

void progress_clear(void)
{
    if (is_shown)
        fputs(ERASE_LINE, stderr);
    is_shown = FALSE;
}

gboolean progress_suits_output(void)
{
    struct stat output;

    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
}
