/* Saving a reproducer of the fault or of the cursor's step, with progress and Cancel. */
#pragma once

#include "app/commands/command.h"

typedef struct AppReproducer AppReproducer;

/* Adds the actions. Free it with g_free(). */
AppReproducer *app_reproducer_new(const AppHost *host);
