/* What the prover said of steps. */
#pragma once

#include "cli/cli.h"

typedef struct {
    guint n_judged;
    guint counts[PHISTEP_VERDICT_REFUTED + 1];
} Tally;

void tally_add(Tally *tally, const PhistepJudgement *judgement);

/* "3 proved, 1 tested, 0 refuted, 2 unknown" */
char *tally_describe(const Tally *tally);

/* Adds the step, pass, function and rule to an open object. */
void judgement_add_place_json(const Selection *selection, const PhistepJudgement *judgement,
                              GString *out);
void judgement_add_witness_json(const PhistepWitness *witness, GString *out);

/* The pass, the function and the rule, each after a comma; then the reason and the witness's
 * memory, on lines of their own. */
void judgement_print_details(const Selection *selection, const PhistepJudgement *judgement);
