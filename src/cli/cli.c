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

/* ---- Faults ---- */

static void print_fault_place(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    PhistepTrace *trace = selection->trace;
    const char *function = phistep_trace_get_function_name(trace, fault->function);
    guint step = cli_number_step(selection, fault->function, fault->step);

    if (!fault->pass) {
        fprintf(out, _("%s: the input is not valid IR"), phistep_trace_get_input_name(trace));
    } else {
        fprintf(out, "%s: ", phistep_fault_kind_to_string(fault->kind));
        if (fault->kind == PHISTEP_FAULT_CYCLE)
            fprintf(out, _("steps %u to %u repeat"), step,
                    cli_number_step(selection, fault->function, fault->last_step));
        else if (fault->kind == PHISTEP_FAULT_MALFORMED)
            fprintf(out, _("step %u broke the IR"), step);
        else
            fprintf(out, _("after step %u"), step);
        fprintf(out, ", %s", fault->pass->name);
    }
    if (function)
        fprintf(out, ", @%s", function);
    if (fault->rule)
        fprintf(out, _(", rule %s"), fault->rule);
    fputc('\n', out);
}

static void print_offending_row(PhistepTrace *trace, const PhistepFault *fault, FILE *out)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, fault->function);

    phistep_state_seek(state, phistep_trace_locate_step(trace, fault->function, fault->step));

    const PhistepNode *node = phistep_state_lookup(state, fault->row);
    if (node && node->parent && node->row->level == PHISTEP_LEVEL_INSTRUCTION)
        fprintf(out, _("  in %s: %s\n"), node->parent->row->text, node->row->text);
}

void cli_print_fault(const Selection *selection, const PhistepFault *fault, FILE *out)
{
    print_fault_place(selection, fault, out);
    fprintf(out, "%s\n", fault->message);
    if (fault->row)
        print_offending_row(selection->trace, fault, out);
    for (guint i = 0; fault->stack[i]; i++) {
        const char *place = fault->places ? fault->places[i] : "";
        /* Recursion would fill the screen. */
        if (i > 0 && g_str_equal(fault->stack[i], fault->stack[i - 1]))
            continue;
        fprintf(out, _("  at %s"), fault->stack[i]);
        fprintf(out, "%s%s\n", *place ? "  " : "", place);
    }
    if (fault->details && !fault->row)
        fprintf(out, "%s\n", fault->details);
}

Status cli_status_of(const PhistepFault *fault)
{
    if (!fault)
        return STATUS_DONE;
    return fault->pass || fault->kind != PHISTEP_FAULT_MALFORMED ? STATUS_PASS_AT_FAULT
                                                                 : STATUS_BAD_INPUT;
}

Status cli_finish(const Selection *selection)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);

    fflush(stdout);
    if (fault)
        cli_print_fault(selection, fault, stderr);
    return cli_status_of(fault);
}
