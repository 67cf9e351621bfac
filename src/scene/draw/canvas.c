#include "scene/draw/canvas.h"

#include <math.h>

LayoutPoint canvas_cut_corner(LayoutPoint corner, LayoutPoint next, double radius)
{
    double part = fmin(0.5, radius / hypot(next.x - corner.x, next.y - corner.y));
    return (LayoutPoint){corner.x + (next.x - corner.x) * part,
                         corner.y + (next.y - corner.y) * part};
}

LayoutBox draw_grow(LayoutBox box, double margin)
{
    return (LayoutBox){box.x - margin, box.y - margin, box.width + 2 * margin,
                       box.height + 2 * margin};
}

LayoutBox draw_cover(const Span *first, const Span *last, double x, double top)
{
    return (LayoutBox){x + first->column * COLUMN_WIDTH - 1, top + 2,
                       (last->column + last->n_columns - first->column) * COLUMN_WIDTH + 2,
                       LINE_HEIGHT - 3};
}

void draw_sign(Canvas *canvas, Mark mark, double x, double top)
{
    const MarkStyle *style = mark_get_style(mark);
    double y = top + LINE_HEIGHT / 2.0;

    if (mark == MARK_POINT) {
        LayoutPoint corners[] = {{x - 5, y - 6}, {x + 5, y}, {x - 5, y + 6}};
        canvas->path(canvas, corners, G_N_ELEMENTS(corners), &(Pen){ink_of_mark(mark)});
        return;
    }
    if (mark == MARK_FAULT)
        canvas->box(canvas, (LayoutBox){x - 9, y - 9, 18, 18},
                    &(Pen){fill_of_mark(mark), .radius = 9});
    if (canvas->zoom >= DRAW_TEXT_ZOOM)
        canvas->text(canvas, x, top + BASELINE, style->sign,
                     &(Font){ink_of_mark(mark), CODE_SIZE, ANCHOR_MIDDLE, TRUE, TRUE});
}
