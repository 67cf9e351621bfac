/* Makes a file of a trace by compressing and indexing its chunks. The engine does this, not the
 * worker, whose time is the scarce one. */
#pragma once

#include "files/spool.h"
#include "trace/saved/skimmer.h"

typedef struct Packer Packer;

/* With a `skimmed` trace, which has no steps, the packer tells it the names of its functions. */
Packer *packer_new(guint version, PhistepTrace *skimmed);
void packer_free(Packer *packer);

void packer_add_chunk(Packer *packer, const guint8 *records, gsize size);

/* Adds the chunks that the trace has gained, so that little is left to do at the end. */
void packer_catch_up(Packer *packer, PhistepTrace *trace);

const Skimmer *packer_get_skimmer(const Packer *packer);

/* The file so far, and the whole file. Both are the packer's. */
const Spool *packer_get_file(Packer *packer);
const Spool *packer_finish(Packer *packer, PhistepTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packer, packer_free)
