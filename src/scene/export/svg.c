#include "scene/export/formats.h"
#include "scene/export/page.h"
#include "scene/export/slides/slide.h"

LayoutPoint figure_measure(const Figure *figure)
{
    return figure->slide ? (LayoutPoint){SLIDE_WIDTH, SLIDE_HEIGHT} : page_measure(figure);
}

void figure_draw(const Figure *figure, LayoutPoint size, Canvas *canvas)
{
    canvas->box(canvas, (LayoutBox){0, 0, size.x, size.y}, &(Pen){INK_PAGE});
    (figure->slide ? slide_draw : page_draw)(figure, canvas);
}

GString *figure_to_svg(const Figure *figure, SceneTheme theme, GError **error)
{
    LayoutPoint size = figure_measure(figure);
    Canvas *canvas = canvas_svg_new(size, figure->slide ? SLIDE_SCALE : 1, figure->title, theme);

    figure_draw(figure, size, canvas);
    return canvas_svg_finish(canvas);
}
