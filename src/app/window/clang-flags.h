/* Asks for the flags that C and C++ are compiled with, and records again with them. */
#pragma once

#include "app/commands/host.h"

void app_clang_flags_ask(const AppHost *host);
