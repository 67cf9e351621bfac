/* Proves one duty, looking at more and more of what surrounds it. */
#pragma once

#include "worker/prove/symbolic/query.h"

typedef struct {
    Rewrite rewrite;
    GHashTable *chosen; /* see query_prove(); NULL if nothing may be chosen */
    GArray *settled;    /* the Duty of operands that refine wherever they are used */
    ModelFunc on_model; /* is told of counterexamples, which the function may well rule out */
    gpointer data;
} Proof;

Answer duty_prove(Proof *proof, const Duty *duty);
