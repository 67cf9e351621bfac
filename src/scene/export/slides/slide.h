/* A figure of one scene as 16:9 pages that can be read from afar. What does not fit on one sheet
 * goes on to the next; a row that is wider than the page is wrapped. */
#pragma once

#include "scene/export/figure.h"

/* In the units of a scene. As 1920 by 1080 pixels, code is 22 pixels high. */
enum { SLIDE_WIDTH = 1152, SLIDE_HEIGHT = 648 };
#define SLIDE_SCALE (1080.0 / SLIDE_HEIGHT)

/* It borrows the figure. If `is_brief`, the shape of the graph may stand in for sheets of rows. */
Slide *slide_new(const Figure *figure, const SceneOptions *options, gboolean is_brief);
void slide_free(Slide *slide);

guint slide_count_sheets(const Slide *slide);

/* A figure that borrows all that it has. */
Figure slide_get_sheet(const Slide *slide, guint sheet);
void slide_draw(const Figure *sheet, Canvas *canvas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slide, slide_free)
