#include "cli/cli.h"

#include "files/save.h"

#include <errno.h>

PhistepRequest cli_request;
Numbers cli_numbers = {STEP_UNSET, STEP_UNSET, STEP_UNSET, .effort = 1};
char *cli_function_name;
const char *cli_argument;
char *cli_output;

gboolean cli_parse_number(const char *option, const char *value, gpointer unused, GError **error)
{
    static const struct {
        const char *option;
        int *number;
    } targets[] = {
        {"--step", &cli_numbers.step},
        {"--from", &cli_numbers.from},
        {"--to", &cli_numbers.to},
        {"--llvm", &cli_numbers.llvm_version},
        {"--memory-limit", &cli_numbers.memory_limit},
        {"--effort", &cli_numbers.effort},
    };
    gint64 number = 0;

    if (!g_ascii_string_to_signed(value, 10, -G_MAXINT, G_MAXINT, &number, NULL)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("%s takes a whole number, not “%s”."), option, value);
        return FALSE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_str_equal(option, targets[i].option))
            *targets[i].number = (int)number;
    }
    return TRUE;
}

/* Going on would waste the rest of the run. */
static void end_unless_written(gboolean is_written, int code)
{
    if (is_written)
        return;
    progress_clear();
    fprintf(stderr, _("Cannot write the output: %s"), g_strerror(code));
    fputc('\n', stderr);
    exit(STATUS_BAD_INPUT);
}

void cli_print(const char *text, gsize length)
{
    gboolean is_written = fwrite(text, 1, length, stdout) == length;

    end_unless_written(is_written, errno);
}

void cli_flush(void)
{
    gboolean is_written = fflush(stdout) == 0 && !ferror(stdout);

    end_unless_written(is_written, errno);
}

void cli_note(const char *format, ...)
{
    va_list arguments;

    progress_clear();
    cli_flush();
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

gboolean cli_write(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);

    if (cli_output && !g_str_equal(cli_output, "-"))
        return save_file(cli_output, text, size, error);
    cli_print(text, size);
    return TRUE;
}

void selection_clear(Selection *selection)
{
    g_clear_pointer(&selection->trace, phistep_trace_unref);
}

/* ---- Running ---- */

static void print_notes(PhistepTrace *trace)
{
    g_auto(GStrv) notes = phistep_trace_dup_notes(trace);

    for (GStrv note = notes; *note; note++)
        cli_note(_("note: %s"), *note);
}

void cli_stop_at(int step, gboolean examines)
{
    static PhistepStop stop;

    stop = (PhistepStop){cli_function_name, step, examines};
    cli_request.stop = step >= 0 ? &stop : NULL;
}

gboolean cli_select(Selection *selection, PhistepTrace *trace, const GError *failure)
{
    g_autoptr(GError) error = NULL;

    selection->trace = trace;
    if (!failure)
        print_notes(trace);
    if (!failure && cli_function_name)
        selection->function = phistep_trace_find_function(trace, cli_function_name, &error);
    if (failure || error) {
        cli_note("%s", (failure ?: error)->message);
        return FALSE;
    }
    selection->n_steps = phistep_trace_count_steps(trace, selection->function);
    selection->is_stopped = phistep_trace_is_stopped(trace);
    return TRUE;
}

static void end_reading(PhistepTrace *trace, gpointer unused)
{
    progress_clear();
}

gboolean cli_run(Selection *selection,
                 void (*on_step)(PhistepTrace *trace, const PhistepStep *step, gpointer unused))
{
    g_autoptr(GError) error = NULL;
    PhistepCallbacks callbacks = {.step = on_step};

    if (on_step && !progress_suits_output())
        callbacks.loaded = end_reading;
    else
        callbacks.progress = progress_show_run;
    progress_show(_("Reading the input…"));

    PhistepTrace *trace = phistep_run(&cli_request, &callbacks, NULL, NULL, &error);
    progress_clear();
    return cli_select(selection, trace, error);
}

gboolean cli_choose_step(const Selection *selection, int asked, guint otherwise, guint *step)
{
    *step = asked == STEP_UNSET ? otherwise : (guint)asked;
    if (*step <= selection->n_steps)
        return TRUE;
    cli_note(_("There is no step %d: the steps go from 0, the input, to %u."), asked,
             selection->n_steps);

    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);
    if (fault)
        cli_note(_("The run ends there with a fault: %s"), fault->message);
    return FALSE;
}

guint cli_find_step(const Selection *selection, guint step)
{
    if (cli_numbers.step == STEP_UNSET)
        return phistep_trace_count_steps(selection->trace, PHISTEP_WHOLE_MODULE);
    return step ? phistep_trace_get_step(selection->trace, selection->function, step)->number : 0;
}

guint cli_number_step(const Selection *selection, PhistepId function, guint number)
{
    return phistep_trace_locate_step(selection->trace, selection->function ? function : 0, number);
}
