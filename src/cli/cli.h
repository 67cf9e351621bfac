/* What the commands of phistep-cli share. */
#pragma once

#include "config.h"
#include "phistep.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef enum {
    STATUS_DONE,
    STATUS_PASS_AT_FAULT,
    STATUS_BAD_INPUT,
} Status;

/* The value of a step option that was not given. */
enum { STEP_UNSET = G_MININT };

typedef struct {
    const char *name;
    const char *summary;
    const char *example;
    gboolean takes_input;
    const char *argument;        /* the name of one more that follows the input; or NULL */
    const GOptionEntry *options; /* its own; may be NULL */
    Status (*run)(void);
} Command;

extern const Command steps_command, show_command, emit_command, record_command, export_command,
    check_command, history_command, bisect_command, reproduce_command, passes_command,
    lessons_command;

/* From the options that every command takes. */
extern PhistepRequest cli_request;
extern char *cli_function_name;
extern const char *cli_argument;

typedef struct {
    PhistepTrace *trace;
    PhistepId function; /* what -f selects */
    guint n_steps;      /* within that */
} Selection;

void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

/* Runs the request, showing progress in a terminal. `on_step` may be NULL. On failure these two
 * have printed why. */
gboolean cli_run(Selection *selection,
                 void (*on_step)(PhistepTrace *trace, const PhistepStep *step, gpointer unused));
gboolean cli_choose_step(const Selection *selection, int asked, guint otherwise, guint *step);

/* Converts a PhistepStep.number. With -f, a step counts within its own function, even if that is
 * another. */
guint cli_number_step(const Selection *selection, PhistepId function, guint number);

/* The place, the message, the offending row, and the stack or a cycle's lap. */
void cli_print_fault(const Selection *selection, const PhistepFault *fault, FILE *out);

/* A fault that no pass made is bad input. */
Status cli_status_of(const PhistepFault *fault);

/* Prints the trace's fault, if any, to standard error, and returns the status for it. */
Status cli_finish(const Selection *selection);

/* To a file, whole or not at all; for NULL or "-" to standard output. */
gboolean cli_write(const char *path, GBytes *bytes, GError **error);

/* Prints a line to standard error. */
void cli_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

#define cli_fail(...) (cli_note(__VA_ARGS__), STATUS_BAD_INPUT)
