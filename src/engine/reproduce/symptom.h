/* What a reproducer has to show, and whether a module shows it. */
#pragma once

#include "phistep.h"

/* A fault; else a step, which is either wrong code or just a rewrite. */
typedef struct {
    PhistepTrace *trace;
    const PhistepPass *pass;
    const PhistepFault *fault;
    const PhistepStep *step;
    gboolean is_wrong_code;
    const char *function; /* the name of the one that it is in, or NULL */
    guint64 budget;       /* for the prover, in each module; 0 for no limit */
    GCancellable *cancellable;
} Symptom;

/* `number` is a PhistepStep.number, or 0 for the trace's fault. */
gboolean symptom_init(Symptom *symptom, PhistepTrace *trace, guint number,
                      GCancellable *cancellable, GError **error);

/* A run in which the symptom came again. */
typedef struct {
    GBytes *module;
    PhistepTrace *trace;
    const PhistepStep *step;      /* NULL for a fault */
    PhistepJudgement *refutation; /* for wrong code */
} Sighting;

void sighting_free(Sighting *sighting);

/* Runs the request on the module. NULL if the symptom does not come. */
Sighting *symptom_seek(const Symptom *symptom, const PhistepRequest *request, GBytes *module);

/* The first that the proof finds, or NULL. */
PhistepJudgement *symptom_find_refutation(const Symptom *symptom, PhistepTrace *trace,
                                          const PhistepProof *proof, gboolean wants_same_rule);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sighting, sighting_free)
