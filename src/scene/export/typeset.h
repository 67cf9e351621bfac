/* The parts that pages and slides share. Measuring is the same walk without a canvas. */
#pragma once

#include "scene/export/figure.h"

typedef struct {
    Canvas *canvas; /* NULL while measuring */
    double right;   /* how far the page is filled */
    double bottom;
} Page;

/* A line of a paragraph. */
typedef struct {
    char *text;
    Font font;
    ParagraphKind kind;
    double gap; /* above it, if it starts a paragraph */
    double height;
} TextLine;

enum { TABLE_TITLE_HEIGHT = 34, TABLE_ROW_HEIGHT = 24 };

double typeset_measure(const char *text, const Font *font);

/* Where the line that starts at `text` ends: at a space if there is one, else where it is full. */
const char *typeset_find_break(const char *text, const Font *font, double width);

/* The TextLines of the figure's paragraphs. */
GArray *typeset_wrap(const Figure *figure, double width, double size);

void page_put_text(Page *page, double x, double baseline, const char *text, const Font *font);
void page_put_box(Page *page, LayoutBox box, const Pen *pen);

/* Below `page->bottom`. */
void page_put_line(Page *page, double x, const TextLine *line);
void page_put_legend(Page *page, guint marks, double left, double right);

/* With more than `max_rows` rows, it shows those around the chosen one. */
void page_put_table(Page *page, const Table *table, double x, double top, guint max_rows);

/* The figure's scene in one of its panels, with its origin at (x, y). */
void page_put_scene(Page *page, const Figure *figure, guint panel, double x, double y);
