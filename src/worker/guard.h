/* Turns a crash, an abort, a hang or runaway memory into a fault at the end of the steps so far. */
#pragma once

#include "phistep.h"

/* The limits are as in PhistepRequest. */
void guard_install(guint seconds, guint mib);

/* Call it in a forked worker, which has lost the timer and would watch another's memory. */
void guard_resume(void);

/* The MiB that the memory limit counts. */
guint64 guard_measure_memory(void);

/* The time limit is for one pass. */
void guard_restart_clock(void);

/* The verifier crashes only on malformed IR, such as a use of what was deleted. 0 ends this. */
void guard_note_verifying(PhistepId function);

/* What a failure is blamed on instead of the input or a pass, such as a plugin that is loading. */
typedef struct {
    const char *name;
    const char *refusal; /* {0} is the failure, and {1} the name */
    PhistepError code;
} Suspect;

/* One with no name ends this. */
void guard_note_suspect(Suspect given);

/* For errors after which LLVM would exit. */
void guard_fail(const char *reason);
