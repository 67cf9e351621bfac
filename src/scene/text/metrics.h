/* Measures text without a font, and so without Pango. With Pango a layout would depend on the fonts
 * installed, and an SVG would differ from one machine to the next. Loading the first font also
 * takes 6 ms of processor time, where the whole export of a small function takes 7.5 ms. */
#pragma once

#include "phistep.h"

/* How many cells of the grid UTF-8 text takes. `length` is in bytes, or -1. */
guint text_count_columns(const char *text, gssize length);

/* A generous guess at the width of text in a sans-serif font. */
double text_estimate_width(const char *text, double size);

/* A copy that any format can hold: valid UTF-8, without control characters. */
char *text_dup_printable(const char *text);
