/* Estimates how much of the pipeline is done. A stage is one of its top-level passes. */
#pragma once

#include "worker/mirror/entities.h"

void progress_init(const char *pipeline);

/* llc comes last, and counts as much as all other stages. Call the first before progress_init(). */
void progress_expect_back_end(void);
void progress_reach_back_end(void);

void progress_begin_stage(void);
void progress_reach_function(Entity *function);
guint progress_permille(void);
