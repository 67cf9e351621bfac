/* What llc does between reading its options and running its passes. Each of these exits if the
 * request is refused. */
#pragma once

#include "worker/worker.h"

typedef struct {
    char *ir_passes; /* the pipeline before llc, or all of it */
    char *element;   /* "llc<O2>"; NULL if llc does not run */
    gboolean reads_mir;
} LlcPlan;

extern LlcPlan llc_plan;

/* Fills that in. Call it before the input is read. */
void llc_make_plan(void);

/* No other passes come first. */
gboolean llc_reads_input(void);

/* llc reads its input with the target's data layout, whatever the module says. Otherwise NULL. */
char *llc_choose_layout(const char *triple);

/* Takes what the reader of machine IR said. */
G_NORETURN void llc_refuse_mir(const char *complaint);

/* Builds the passes, and reads the functions of a file of machine IR. */
void llc_prepare(void);

/* Call it when the passes before llc have run. */
void llc_take_over(void);
