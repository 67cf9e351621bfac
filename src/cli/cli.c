#include "cli/cli.h"

#include "files/save.h"

#include <unistd.h>

PhistepRequest cli_request;
char *cli_function_name;
const char *cli_argument;

void cli_note(const char *format, ...)
{
    va_list arguments;

    fflush(stdout);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

gboolean cli_write(const char *path, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);

    if (path && !g_str_equal(path, "-"))
        return save_file(path, text, size, error);
    fwrite(text, 1, size, stdout);
    return TRUE;
}

void selection_clear(Selection *selection)
{
    g_clear_pointer(&selection->trace, phistep_trace_unref);
}

/* ---- Running ---- */

typedef struct {
    gint64 next_time;
    gboolean is_shown;
} ProgressLine;

static void show_progress(PhistepTrace *trace, const PhistepProgress *progress, gpointer data)
{
    ProgressLine *line = data;

    if (!progress->pass || g_get_monotonic_time() < line->next_time)
        return;
    line->next_time = g_get_monotonic_time() + G_USEC_PER_SEC / 10;
    line->is_shown = TRUE;
    fputs("\r\033[K", stderr);
    fprintf(stderr, _("%3.0f%%  %u steps  %.40s"), 100 * progress->fraction, progress->n_steps,
            progress->pass->name);
}

static void print_notes(PhistepTrace *trace)
{
    g_auto(GStrv) notes = phistep_trace_dup_notes(trace);

    for (GStrv note = notes; *note; note++)
        cli_note(_("note: %s"), *note);
}

gboolean cli_run(Selection *selection,
                 void (*on_step)(PhistepTrace *trace, const PhistepStep *step, gpointer unused))
{
    g_autoptr(GError) error = NULL;
    ProgressLine line = {g_get_monotonic_time() + G_USEC_PER_SEC / 2};
    gboolean shows_progress = isatty(STDERR_FILENO) && !on_step;
    PhistepCallbacks callbacks = {.step = on_step,
                                  .progress = shows_progress ? show_progress : NULL};

    selection->trace = phistep_run(&cli_request, &callbacks, &line, NULL, &error);
    if (line.is_shown)
        fputs("\r\033[K", stderr);
    if (!error && cli_function_name)
        selection->function =
            phistep_trace_find_function(selection->trace, cli_function_name, &error);
    if (error) {
        cli_note("%s", error->message);
        return FALSE;
    }
    selection->n_steps = phistep_trace_count_steps(selection->trace, selection->function);
    print_notes(selection->trace);
    return TRUE;
}

gboolean cli_choose_step(const Selection *selection, int asked, guint otherwise, guint *step)
{
    *step = asked == STEP_UNSET ? otherwise : (guint)asked;
    if (*step <= selection->n_steps)
        return TRUE;
    cli_note(_("There is no step %d: the steps go from 0, the input, to %u."), asked,
             selection->n_steps);
    return FALSE;
}

guint cli_number_step(const Selection *selection, PhistepId function, guint number)
{
    return phistep_trace_locate_step(selection->trace, selection->function ? function : 0, number);
}
