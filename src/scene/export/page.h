/* Sets a figure on a page that is as large as it needs to be. */
#pragma once

#include "scene/export/figure.h"

/* The figure's width and height. */
LayoutPoint page_measure(const Figure *figure);
void page_draw(const Figure *figure, Canvas *canvas);

/* Only the panels, from the top left corner. Without a canvas it only measures them. */
LayoutPoint page_draw_panels(const Figure *figure, Canvas *canvas, LayoutPoint *last_origin);

/* A bit for each Mark in the figure's scenes. */
guint page_list_marks(const Figure *figure);
