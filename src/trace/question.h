/* What the engine asks of a worker that runs or proves, and what it gets back, as GVariants. The
 * worker reads the question from WORKER_QUESTION_FD once it has made the step that it was given. */
#pragma once

#include <glib.h>

/* A sentence and its words. An empty sentence is none. */
#define PHRASE_TYPE "(sas)"

/* JOB_CALL: the function, the most rows to log, the arguments, and a witness's recipe or "". */
#define CALL_TYPE "(uuass)"

/* A row, `from`, `to`, its value or "", why it bore poison or "", and the poison's origin. */
#define WALK_ENTRY_TYPE "(uuussi)"

/* Its one REPLY_FINDING: the kind, whether it exited, the value or "", the output, the reason, the
 * last row, whether the walk is cut, and the walk. */
#define OUTCOME_TYPE "(ubsay" PHRASE_TYPE "uba" WALK_ENTRY_TYPE ")"

/* Of a fixed size, so that a million of them are one GVariant and not seven million. */
typedef struct {
    guint32 function;
    guint32 rule; /* a hash of its pass's name and its rule */
    guint32 pass;
    guint32 pass_name;    /* its place among the question's names */
    guint8 pass_is_local; /* it runs on one function alone */
    guint8 pass_has_ended;
    guint8 is_wanted;
} AskedStep;

#define ASKED_STEP_TYPE "(uuuubbb)"

/* JOB_PROVE: a function and its replacement or 0, the budget or 0, whether to spread that over
 * the steps, the passes' names, and each step from 1 on. */
#define PROOF_TYPE "(uutbasa" ASKED_STEP_TYPE ")"

/* The arguments, memory, both sides, the recipe, and the steps after which the two were run. */
#define WITNESS_TYPE "(asassssuu)"

/* Its REPLY_FINDINGs, in order: the step, the first and last that were judged with it, the
 * verdict, the inputs tried, the reason, and the witness. */
#define JUDGEMENT_TYPE "(uuuuu" PHRASE_TYPE "m" WITNESS_TYPE ")"

/* JOB_MISSED has no question. Its REPLY_FINDINGs, each where it happens in the stream: the
 * function, the row, the remark's name and text, the source file or "", and the line. */
#define MISSED_TYPE "(uusssu)"
