/* The commands that move the cursor. */
#pragma once

#include "app/commands/command.h"

void app_stepping_add_commands(const AppHost *host);
