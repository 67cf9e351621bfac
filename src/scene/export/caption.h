/* What a figure says. */
#pragma once

#include "scene/export/figure.h"

/* Fills in the titles, the paragraphs and the table, for the scenes that the figure has. */
void caption_write(Figure *figure, const ExportRequest *request, guint moment);
void caption_clear(Figure *figure);

/* The number by which the request's figures call the function's step. */
guint caption_number_step(const ExportRequest *request, PhistepId function, guint step);
