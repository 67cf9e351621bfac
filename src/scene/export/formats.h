/* The writers of each format. The table in export.c ties them to extensions. */
#pragma once

#include "scene/export/series.h"

typedef GString *FigureWriter(const Figure *figure, SceneTheme theme, GError **error);
FigureWriter figure_to_svg, figure_to_pdf, figure_to_png, figure_to_dot, figure_to_json;

/* For a format that holds a figure for each step in one file. */
typedef GString *SeriesWriter(const ExportRequest *request, GCancellable *cancellable,
                              GError **error);
SeriesWriter series_to_pdf, series_to_html;

/* For the formats that draw: a page or a slide, whichever the figure is. */
LayoutPoint figure_measure(const Figure *figure);
void figure_draw(const Figure *figure, LayoutPoint size, Canvas *canvas);
