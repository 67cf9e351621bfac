/* The whole picture in small, with a frame round what the canvas shows. Drag it to move there. */
#pragma once

#include "app/widgets/canvas/canvas.h"

#define APP_TYPE_MINIMAP (app_minimap_get_type())
G_DECLARE_FINAL_TYPE(AppMinimap, app_minimap, APP, MINIMAP, GtkWidget)

void app_minimap_set_canvas(AppMinimap *self, AppCanvas *canvas);
