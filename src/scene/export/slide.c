#include "config.h"

#include "scene/export/slide.h"

#include "scene/export/excerpt.h"
#include "scene/export/page.h"
#include "scene/export/typeset.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    MARGIN = 20,
    GAP = 16,
    BODY_TOP = 76,
    BODY_WIDTH = SLIDE_WIDTH - 2 * MARGIN,
    BODY_HEIGHT = SLIDE_HEIGHT - BODY_TOP - 14,
    BODY_BOTTOM = BODY_TOP + BODY_HEIGHT,
    COLUMN_BESIDE = 290, /* the least width of the words */
    WIDEST_COLUMN = 440,
    MAX_BAND = 250, /* and their greatest height, below the graph */
    TITLE_SIZE = 24,
    SMALLEST_TITLE = 16,
    PROSE_SIZE = 16,
    TABLE_ROWS_BESIDE = 8,
    TABLE_ROWS_BELOW = 5,
    SMALLEST_MAP = 100,
    MAX_MAPPED_BLOCKS = 300,
};

#define LARGEST_ZOOM 1.3

/* Where the graph goes, and the words: beside it, or below a wide one. */
typedef struct {
    LayoutBox graph;
    LayoutBox words;
    LayoutPoint table;
    guint n_table_rows;
    GArray *lines;  /* TextLine */
    GArray *breaks; /* for each sheet of words, the index of the line after its last */
} Setting;

struct Slide {
    const Figure *figure;
    Setting setting;
    GPtrArray *scenes; /* one for each sheet of the graph; empty if that is the figure's own */
    guint n_unshown;   /* rows */
};

/* ---- The words ------------------------------------------------------------------------------ */

static void setting_clear(Setting *setting)
{
    g_clear_pointer(&setting->lines, g_array_unref);
    g_clear_pointer(&setting->breaks, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setting, setting_clear)

static LayoutPoint measure_table(const Figure *figure, guint n_rows)
{
    Page page = {0};

    if (figure->table.title)
        page_put_table(&page, &figure->table, 0, 0, n_rows);
    return (LayoutPoint){page.right, page.bottom};
}

/* Wraps the words and deals them to sheets. Returns the height of the fullest, with the legend. */
static double flow(Setting *setting, const Figure *figure, double width, double height)
{
    Page legend = {0};
    double used = 0, most = 0;

    page_put_legend(&legend, page_list_marks(figure), 0, width);
    setting->lines = typeset_wrap(figure, width, PROSE_SIZE);
    setting->breaks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < setting->lines->len; i++) {
        const TextLine *line = &g_array_index(setting->lines, TextLine, i);
        if (used > 0 && used + line->gap + line->height > height - legend.bottom) {
            g_array_append_val(setting->breaks, i);
            used = 0;
        }
        used += line->gap + line->height;
        most = fmax(most, used);
    }
    g_array_append_val(setting->breaks, setting->lines->len);
    return most + legend.bottom;
}

/* Wide enough for the lines of a function's source, within reason. */
static double measure_column(const Figure *figure)
{
    double width = COLUMN_BESIDE;

    for (guint i = 0; i < figure->paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(figure->paragraphs, Paragraph, i);
        if (paragraph->kind == PARAGRAPH_SOURCE)
            width = fmax(width, (text_count_columns(paragraph->text, -1) + 1) * COLUMN_WIDTH);
    }
    return fmin(width, WIDEST_COLUMN);
}

static Setting set_beside(const Figure *figure)
{
    LayoutPoint table = measure_table(figure, TABLE_ROWS_BESIDE);
    double width = fmax(measure_column(figure), table.x);
    double x = MARGIN + BODY_WIDTH - width;
    Setting setting = {{MARGIN, BODY_TOP, x - GAP - MARGIN, BODY_HEIGHT},
                       {x, BODY_TOP - 8, width, BODY_HEIGHT + 8 - table.y},
                       {x, BODY_BOTTOM - table.y},
                       TABLE_ROWS_BESIDE};

    flow(&setting, figure, width, setting.words.height);
    return setting;
}

static Setting set_below(const Figure *figure)
{
    LayoutPoint table = measure_table(figure, TABLE_ROWS_BELOW);
    double width = fmax(COLUMN_BESIDE, BODY_WIDTH - (table.x > 0 ? table.x + GAP : 0));
    Setting setting = {.n_table_rows = TABLE_ROWS_BELOW};
    double height = fmax(flow(&setting, figure, width, MAX_BAND), table.y);

    setting.graph = (LayoutBox){MARGIN, BODY_TOP, BODY_WIDTH, BODY_HEIGHT - height};
    setting.words = (LayoutBox){MARGIN, BODY_BOTTOM - height, width, height};
    setting.table = (LayoutPoint){MARGIN + width + GAP, setting.words.y};
    return setting;
}

/* ---- The graph ------------------------------------------------------------------------------ */

static LayoutPoint get_room(const Setting *setting)
{
    return (LayoutPoint){setting->graph.width, setting->graph.height};
}

static gboolean holds_whole(const Setting *setting, const Scene *scene)
{
    cairo_rectangle_t bounds = scene_get_bounds(scene);
    return bounds.width <= setting->graph.width && bounds.height <= setting->graph.height;
}

static void add_scene(Slide *slide, ScenePlan *plan)
{
    const Scene *whole = slide->figure->scenes[0];
    Scene *scene = scene_new(plan, whole->diff->to, whole->viewpoint.side);

    if (whole->trail)
        scene_set_walk(scene, whole->walk, whole->moment);
    g_ptr_array_add(slide->scenes, scene);
}

/* Deals the graph to several sheets. FALSE if one of them is too wide for the setting. */
static gboolean split_graph(Slide *slide, const SceneOptions *options, const Setting *setting)
{
    g_autoptr(GPtrArray) plans =
        excerpt_split(slide->figure->scenes[0], options, get_room(setting), &slide->n_unshown);
    gboolean fits = TRUE;

    g_ptr_array_set_size(slide->scenes, 0);
    for (guint i = 0; i < plans->len; i++) {
        add_scene(slide, plans->pdata[i]);
        fits &= holds_whole(setting, slide->scenes->pdata[i]);
    }
    return fits;
}

/* The whole graph, else an excerpt, else several. Returns the setting that it fits. */
static Setting *frame_graph(Slide *slide, const SceneOptions *options, Setting *beside,
                            Setting *below)
{
    Scene *scene = slide->figure->scenes[0];
    const SceneFindings *findings = slide->figure->findings[0];
    gboolean shows_shape = findings && (findings->question.overlays || findings->phi_name);
    gboolean is_wordy = below->breaks->len < beside->breaks->len;
    Setting *settings[] = {is_wordy ? below : beside, is_wordy ? beside : below};

    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (holds_whole(settings[i], scene) && settings[i]->breaks->len <= settings[0]->breaks->len)
            return settings[i];
    }
    for (ExcerptKind kind = shows_shape ? EXCERPT_OF_SHAPE : EXCERPT_OF_BLOCKS;
         kind <= EXCERPT_OF_ROWS; kind++) {
        for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
            g_autoptr(ScenePlan) plan =
                excerpt_find(scene, findings, kind, options, get_room(settings[i]));
            if (plan) {
                add_scene(slide, plan);
                return settings[i];
            }
        }
    }

    if (split_graph(slide, options, beside))
        return beside;
    split_graph(slide, options, below);
    return below;
}

Slide *slide_new(const Figure *figure, const SceneOptions *options)
{
    Slide *slide = g_new(Slide, 1);
    g_auto(Setting) beside = set_beside(figure);
    g_auto(Setting) below = set_below(figure);

    *slide = (Slide){figure, .scenes = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free)};

    Setting *chosen = frame_graph(slide, options, &beside, &below);
    slide->setting = *chosen;
    *chosen = (Setting){0};
    return slide;
}

void slide_free(Slide *slide)
{
    setting_clear(&slide->setting);
    g_ptr_array_unref(slide->scenes);
    g_free(slide);
}

guint slide_count_sheets(const Slide *slide)
{
    return MAX(slide->scenes->len, slide->setting.breaks->len);
}

Figure slide_get_sheet(const Slide *slide, guint sheet)
{
    Figure figure = *slide->figure;

    if (slide->scenes->len > 0)
        figure.scenes[0] = slide->scenes->pdata[MIN(sheet, slide->scenes->len - 1)];
    figure.slide = slide;
    figure.sheet = sheet;
    return figure;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

/* In one line: smaller if need be, and then cut short. */
static void put_heading(Page *page, double baseline, const char *text, Font font, double width)
{
    while (font.size > SMALLEST_TITLE && typeset_measure(text, &font) > width)
        font.size--;

    const char *end = typeset_measure(text, &font) > width
                          ? typeset_find_break(text, &font, width - font.size)
                          : text + strlen(text);
    g_autofree char *line = g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
    page_put_text(page, MARGIN, baseline, line, &font);
}

/* Says which sheet it is, and what is missing from them all. */
static char *dup_remark(const Figure *sheet)
{
    guint n_sheets = slide_count_sheets(sheet->slide), n_unshown = sheet->slide->n_unshown;
    g_autofree char *count =
        n_sheets > 1 ? g_strdup_printf(_("part %u of %u"), sheet->sheet + 1, n_sheets) : NULL;
    g_autofree char *rest = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more row is not shown",
                                                        "%u more rows are not shown", n_unshown),
                                            n_unshown);

    if (count)
        return g_strjoin(" · ", count, n_unshown ? rest : NULL, NULL);

    /* Their edges are missing too. With --near, the subtitle says so. */
    guint n_left_out = sheet->scenes[0]->plan->n_left_out;
    if (n_left_out == 0 || sheet->slide->figure->scenes[0]->plan->n_left_out > 0)
        return g_strdup("");
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block further away is left out",
                                       "%u blocks further away are left out", n_left_out),
                           n_left_out);
}

static void put_headings(Page *page, const Figure *sheet)
{
    static const Font small = {INK_DIM, 14};
    g_autofree char *remark = dup_remark(sheet);

    put_heading(page, 38, sheet->title, (Font){INK_TEXT, TITLE_SIZE, .bold = TRUE}, BODY_WIDTH);
    put_heading(page, 63, sheet->subtitle, small,
                BODY_WIDTH - typeset_measure(remark, &small) - GAP);
    if (*remark)
        page_put_text(page, MARGIN + BODY_WIDTH, 63, remark,
                      &(Font){INK_DIM, small.size, ANCHOR_END});
}

/* From the top, so that a block that grows or shrinks does not move. */
static void put_graph(Page *page, const Figure *sheet, LayoutBox room)
{
    cairo_rectangle_t bounds = scene_get_bounds(sheet->scenes[0]);
    double zoom = fmin(room.width / bounds.width, room.height / bounds.height);

    zoom = zoom < 1                                               ? floor(zoom * 100) / 100
           : zoom < LARGEST_ZOOM || sheet->slide->scenes->len > 0 ? 1
                                                                  : LARGEST_ZOOM;
    page_put_box(page, room, &(Pen){INK_PANEL, INK_RULE, 1, 10});
    page->canvas->begin_scaled(page->canvas, zoom);
    page_put_scene(page, sheet, 0, round((room.x + room.width / 2) / zoom - bounds.width / 2),
                   round(room.y / zoom));
    page->canvas->end(page->canvas);
}

/* The whole function as plain boxes, with those of this sheet in colour. */
static void put_map(Page *page, const Figure *sheet, LayoutBox room)
{
    const Scene *whole = sheet->slide->figure->scenes[0];
    const ScenePlan *plan = whole->plan, *part = sheet->scenes[0]->plan;
    double scale =
        fmin(fmin(room.width / plan->bounds.width, room.height / plan->bounds.height), 0.16);
    LayoutPoint origin = {room.x + (room.width - plan->bounds.width * scale) / 2,
                          room.y + room.height - plan->bounds.height * scale};

    if (room.height < SMALLEST_MAP || part->n_left_out == 0 ||
        plan->blocks->len > MAX_MAPPED_BLOCKS)
        return;
    page->canvas->begin(page->canvas, "map", 0, 0);
    for (guint i = 0; i < plan->blocks->len; i++) {
        const LayoutBox *box = plan_get_box(plan, i);
        gboolean is_shown =
            plan_get_box(part, plan_find_block(part, plan_block(plan, i)->id)) != NULL;
        if (box)
            page_put_box(page,
                         (LayoutBox){origin.x + box->x * scale, origin.y + box->y * scale,
                                     box->width * scale, fmax(box->height * scale, 1)},
                         &(Pen){!is_shown                                   ? INK_TITLE_BAR
                                : whole->touched[plan_block(plan, i)->node] ? INK_ACCENT
                                                                            : INK_BORDER});
    }
    page->canvas->end(page->canvas);
}

void slide_draw(const Figure *sheet, Canvas *canvas)
{
    const Setting *setting = &sheet->slide->setting;
    const guint *breaks = (const guint *)setting->breaks->data;
    guint part = MIN(sheet->sheet, setting->breaks->len - 1);
    LayoutBox words = setting->words;
    Page page = {canvas};

    put_headings(&page, sheet);
    put_graph(&page, sheet, setting->graph);
    page.bottom = words.y;
    for (guint i = part > 0 ? breaks[part - 1] : 0; i < breaks[part]; i++)
        page_put_line(&page, words.x, &g_array_index(setting->lines, TextLine, i));
    page_put_legend(&page, page_list_marks(sheet), words.x, words.x + words.width);
    put_map(&page, sheet,
            (LayoutBox){words.x, page.bottom + GAP, words.width,
                        words.y + words.height - page.bottom - GAP});
    if (sheet->table.title)
        page_put_table(&page, &sheet->table, setting->table.x, setting->table.y,
                       setting->n_table_rows);
}
