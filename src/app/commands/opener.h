/* The commands that open something, and dropping a file. Each first asks about unsaved edits. */
#pragma once

#include "app/commands/saver.h"

typedef struct AppOpener AppOpener;

/* Adds the commands. Free it with g_free(). */
AppOpener *app_opener_new(const AppHost *host, AppSaver *saver);
