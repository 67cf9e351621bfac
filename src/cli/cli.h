/* What the commands of phistep-cli share. */
#pragma once

#include "cli/progress.h"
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
    int step, from, to; /* each may be STEP_UNSET */
    int llvm_version;
    int memory_limit;
    int effort;
} Numbers;

/* From the command line. */
extern PhistepRequest cli_request;
extern Numbers cli_numbers;
extern char *cli_function_name;
extern const char *cli_argument;
extern char *cli_output; /* main.c has checked that it can be written, and is no input */

/* A GOptionArgFunc that fills in `cli_numbers`. G_OPTION_ARG_INT would read the 010 of a numbered
 * series as eight. */
gboolean cli_parse_number(const char *option, const char *value, gpointer unused, GError **error);

typedef struct {
    PhistepTrace *trace;
    PhistepId function;  /* what -f selects */
    guint n_steps;       /* within that */
    gboolean is_stopped; /* the rest of the pipeline was of no interest */
} Selection;

void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

/* Runs the request, showing progress in a terminal. `on_step` may be NULL. On failure these two
 * have printed why. */
gboolean cli_run(Selection *selection,
                 void (*on_step)(PhistepTrace *trace, const PhistepStep *step, gpointer unused));
gboolean cli_choose_step(const Selection *selection, int asked, guint otherwise, guint *step);

/* To standard output. If that fails, as on a full disk, these end the program. */
void cli_print(const char *text, gsize length);
void cli_flush(void);

/* What cli_run() does once the run has ended. It takes `trace`; `failure` may be NULL. */
gboolean cli_select(Selection *selection, PhistepTrace *trace, const GError *failure);

/* Call it before cli_run(), to leave out what comes well after that step, if one was asked for. */
void cli_stop_at(int step, gboolean examines);

/* The PhistepStep.number of the step that --step chose; without it, the module's last. */
guint cli_find_step(const Selection *selection, guint step);

/* Converts a PhistepStep.number. With -f, a step counts within its own function, even if that is
 * another. */
guint cli_number_step(const Selection *selection, PhistepId function, guint number);

/* To `cli_output`, whole or not at all; if that is NULL or "-", to standard output. */
gboolean cli_write(GBytes *bytes, GError **error);

/* Prints a line to standard error. */
void cli_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

#define cli_fail(...) (cli_note(__VA_ARGS__), STATUS_BAD_INPUT)
