/* Choosing a file to compare with, and going from one difference between two runs to the next. */
#pragma once

#include "app/commands/command.h"
#include "app/model/compare/comparison.h"

typedef struct AppComparer AppComparer;

/* Adds the actions. Free it with g_free(). */
AppComparer *app_comparer_new(const AppHost *host, AppComparison *comparison);
