/* Gives steps their verdicts. */
#pragma once

#include "worker/prove/finding.h"

typedef struct {
    PhistepId function;
    guint rule; /* equal for steps that the same code made */
    guint pass;
    const char *pass_name;
    gboolean pass_is_local; /* it runs on one function */
    gboolean pass_has_ended;
    gboolean is_wanted;
    Judgement judgement;
} PlannedStep;

/* Steps that follow each other, from the start of a pass to the end of one. */
typedef struct {
    PlannedStep *steps; /* all of them, by number */
    guint first;
    guint last;
} Span;

/* The pass that starts with this step. */
Span span_of_pass(PlannedStep *steps, guint first, guint last_step);

/* Why running the function by itself would not be fair to the pass, or NULL. */
const char *judge_find_unfairness(Span pass, const Node *function);

/* What one of so many steps may take of this work. */
guint64 judge_share_work(guint64 work, guint n_steps);

/* Judges the wanted steps, and maybe others with them, until `work_done` reaches the budget; 0 is
 * none. Returns whether it refuted one. */
bool judge_pass(Span pass, guint64 step_work, guint64 budget);

/* The witness, which this takes, tells the function before the pass from that after it. Returns
 * whether a step is refuted by it. */
bool judge_witness(Span pass, Node *function, char *recipe);

/* Those that are wanted and have been judged. */
void judge_send(Span span);

/* Goes through the steps in order, and sends each pass's verdicts. */
void judge_steps(PlannedStep *steps, guint last_step, guint64 budget);

/* Two functions of the input. */
void judge_pair(PhistepId source, PhistepId target);
