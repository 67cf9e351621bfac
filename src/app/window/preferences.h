/* The Preferences window, and the effect of the font setting on text. */
#pragma once

#include "app/commands/host.h"

void app_preferences_show(const AppHost *host);

/* Gives IR in text the user's font, now and whenever it changes. */
void app_preferences_follow_font(void);
