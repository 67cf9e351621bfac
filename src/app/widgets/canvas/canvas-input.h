/* Pans, zooms and points at a canvas with the mouse, the touchpad and the keyboard. */
#pragma once

#include "app/widgets/canvas/canvas.h"

/* A click, or the second of a double click, on a panel that is not foreign. */
typedef void (*AppCanvasClick)(gpointer data, const SceneHit *hit);

void app_canvas_add_input(AppCanvas *canvas, AppCanvasClick click, AppCanvasClick double_click,
                          gpointer data);
