/* Does what opt does between reading a module and reading a pipeline. */
#pragma once

#include "worker/bridge/passes.h"

/* Prepares to run passes on worker.module, which may be NULL. Exits if an option or a plugin is
 * refused. */
void builder_prepare(const PassObserver *observer);
