/* Makes a file of a trace by compressing its chunks. The engine does this, not the worker, whose
 * time is the scarce one. */
#pragma once

#include "trace/trace.h"

typedef struct Packer Packer;

Packer *packer_new(void);
void packer_free(Packer *packer);

/* Compresses what the trace has gained, so that little is left to do at the end. */
void packer_catch_up(Packer *packer, PhistepTrace *trace);

/* The whole file, which is the packer's. */
const GByteArray *packer_finish(Packer *packer, PhistepTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packer, packer_free)
