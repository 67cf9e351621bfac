/* The Preferences window, and the effect of the style and font settings. */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

void app_preferences_show(AppWindow *window);

/* Gives the window the user's font, now and whenever it changes. */
void app_preferences_follow_font(AppWindow *window);

G_END_DECLS
