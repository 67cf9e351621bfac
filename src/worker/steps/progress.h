/* Estimates how much of the pipeline is done. A stage is one of its top-level passes. */
#pragma once

#include "worker/mirror/entities.h"

void progress_init(const char *pipeline);
void progress_begin_stage(void);
void progress_reach_function(Entity *function);
guint progress_permille(void);
