/* Sends the engine what was found. */
#pragma once

#include "worker/prove/trial.h"

void finding_send_run(World *world, const Run *run);

typedef struct {
    guint first_step; /* 0 until it is judged */
    guint last_step;
    PhistepVerdict verdict;
    guint n_inputs;
    const char *reason; /* a sentence, or NULL */
    const char *word;   /* for its {0} */
    /* Of a refutation. */
    Trial trial;
    char *recipe;
    guint earlier_step;
} Judgement;

void finding_send_judgement(guint step, const Judgement *judgement);
