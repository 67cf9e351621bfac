/* What varies from step to step lies below and beside the panel, so that a series holds still. */
#include "scene/export/page.h"

#include "scene/export/typeset.h"

#include <math.h>

enum {
    MARGIN = 24,
    GAP = 20,
    PANELS_TOP = 74,
    PANEL_NAME_HEIGHT = 26,
    MIN_WIDTH = 520,
    MAX_PROSE_WIDTH = 1000,
    TITLE_SIZE = 18,
    PROSE_SIZE = 13,
};

/* Moves `corner` to where the next would go. Returns where the scene has its origin. */
static LayoutPoint put_panel(Page *page, const Figure *figure, guint panel, LayoutPoint *corner)
{
    static const Font heading = {INK_TEXT, 14, .bold = TRUE};
    const char *name = figure->names[panel];
    LayoutPoint origin = {corner->x, corner->y + (name ? PANEL_NAME_HEIGHT : 4)};
    cairo_rectangle_t bounds = scene_get_bounds(figure->scenes[panel]);

    if (name)
        bounds.width = fmax(bounds.width, typeset_measure(name, &heading) + 28);
    page_put_box(
        page, (LayoutBox){corner->x, corner->y, bounds.width, origin.y - corner->y + bounds.height},
        &(Pen){INK_PANEL, INK_RULE, 1, 10});
    if (name)
        page_put_text(page, corner->x + 14, corner->y + 23, name, &heading);
    page_put_scene(page, figure, panel, origin.x, origin.y);
    corner->x += bounds.width + GAP;
    return origin;
}

LayoutPoint page_draw_panels(const Figure *figure, Canvas *canvas, LayoutPoint *last_origin)
{
    Page page = {canvas};
    LayoutPoint corner = {0};

    for (guint panel = 0; panel < figure->n_scenes; panel++)
        *last_origin = put_panel(&page, figure, panel, &corner);
    return (LayoutPoint){page.right, page.bottom};
}

guint page_list_marks(const Figure *figure)
{
    guint marks = 0;

    for (guint i = 0; i < figure->n_scenes; i++)
        marks |= scene_list_marks(figure->scenes[i]);
    return marks;
}

static void put_page(Page *page, const Figure *figure)
{
    LayoutPoint corner = {MARGIN, PANELS_TOP};

    page->right = MIN_WIDTH;
    page_put_text(page, MARGIN, 36, figure->title, &(Font){INK_TEXT, TITLE_SIZE, .bold = TRUE});
    page_put_text(page, MARGIN, 58, figure->subtitle, &(Font){INK_DIM, PROSE_SIZE});
    for (guint panel = 0; panel < figure->n_scenes; panel++)
        put_panel(page, figure, panel, &corner);
    if (figure->table.title)
        page_put_table(page, &figure->table, corner.x, PANELS_TOP, G_MAXUINT);
    page_put_legend(page, page_list_marks(figure), MARGIN, page->right);

    g_autoptr(GArray) lines =
        typeset_wrap(figure, fmin(page->right - MARGIN, MAX_PROSE_WIDTH), PROSE_SIZE);
    for (guint i = 0; i < lines->len; i++)
        page_put_line(page, MARGIN, &g_array_index(lines, TextLine, i));
}

LayoutPoint page_measure(const Figure *figure)
{
    Page page = {0};

    put_page(&page, figure);
    return (LayoutPoint){ceil(page.right + MARGIN), ceil(page.bottom + GAP)};
}

void page_draw(const Figure *figure, Canvas *canvas)
{
    put_page(&(Page){canvas}, figure);
}
