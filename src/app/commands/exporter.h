/* The commands that make something of the trace: a figure, a reproducer, or its own file. */
#pragma once

#include "app/commands/command.h"
#include "app/views/graph/graph-view.h"
#include "app/views/steps/step-list.h"

typedef struct AppExporter AppExporter;

/* Adds the commands. Free it with g_free(). */
AppExporter *app_exporter_new(const AppHost *host, AppGraphView *graph, AppStepList *steps);
