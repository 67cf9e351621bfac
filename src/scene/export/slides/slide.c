#include "config.h"

#include "scene/export/slides/slide.h"

#include "scene/arrange/phases.h"
#include "scene/export/page.h"
#include "scene/export/slides/excerpt.h"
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
    NAME_HEIGHT = 30, /* of "Before" and "After" */
    MAX_SHEETS_WITHOUT_SIDES = 2,
    SMALLEST_MAP = 100,
    MAX_MAPPED_BLOCKS = 300,
    WRAP_COLUMNS = 116, /* what the page holds, in a loop */
};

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
    GPtrArray *scenes; /* the parts of the graph; empty if that is the figure's own */
    GArray *starts;    /* for each sheet of the graph, the index of its first part */
    guint n_unshown;   /* rows */
    gboolean is_brief;
    gboolean has_sides; /* the first sheet has the shape of the graph before and after */
    double zoom;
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

static void add_scene(Slide *slide, ScenePlan *plan, DiffSide side)
{
    const Scene *whole = slide->figure->scenes[0];
    Scene *scene = scene_new(plan, whole->diff->to, side);

    if (whole->trail)
        scene_set_walk(scene, whole->walk, whole->moment);
    g_ptr_array_add(slide->scenes, scene);
}

/* The graph in parts, and how they are dealt to sheets. */
typedef struct {
    GPtrArray *plans;
    GArray *starts; /* as in a Slide */
    guint n_unshown;
    gboolean fits; /* none is too wide */
} Deal;

static void deal_clear(Deal *deal)
{
    g_ptr_array_unref(deal->plans);
    g_array_unref(deal->starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Deal, deal_clear)

/* Two parts share a sheet, like columns, if they are narrow enough. */
static Deal deal_graph(Scene *scene, const SceneOptions *options, const Setting *setting)
{
    Deal deal = {.starts = g_array_new(FALSE, FALSE, sizeof(guint)), .fits = TRUE};
    double spare = 0;

    deal.plans = excerpt_split(scene, options, get_room(setting), &deal.n_unshown);
    for (guint i = 0; i < deal.plans->len; i++) {
        double width = ((const ScenePlan *)deal.plans->pdata[i])->bounds.width;
        if (width > spare)
            g_array_append_val(deal.starts, i);
        spare = width > spare ? setting->graph.width - width : 0;
        deal.fits &= width <= setting->graph.width;
    }
    return deal;
}

/* Sheets of a few blocks each do not show what becomes of the graph, so one before them does. */
static gboolean add_sides(Slide *slide, const SceneOptions *options, const Setting *setting)
{
    Scene *scene = slide->figure->scenes[0];
    LayoutPoint room = {setting->graph.width, setting->graph.height - NAME_HEIGHT};
    ScenePlan *sides[2];

    slide->has_sides = scene->diff->step &&
                       step_count_cfg_edits(scene->diff->step, scene->plan->function) > 0 &&
                       excerpt_find_sides(scene, options, room, sides);
    if (!slide->has_sides)
        return FALSE;
    g_array_append_val(slide->starts, (guint){0});
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        add_scene(slide, sides[i], DIFF_SIDE_BEFORE + i);
        scene_plan_unref(sides[i]);
    }
    return TRUE;
}

/* Returns the setting that shows the most, on the fewest sheets. */
static Setting *split_graph(Slide *slide, const SceneOptions *options, Setting *beside,
                            Setting *below)
{
    g_auto(Deal) narrow = deal_graph(slide->figure->scenes[0], options, beside);
    g_auto(Deal) wide = deal_graph(slide->figure->scenes[0], options, below);
    gboolean needs_no_column = beside->lines->len == 0 && wide.starts->len == 1;
    gboolean is_wide = !narrow.fits || (wide.fits && wide.n_unshown <= narrow.n_unshown &&
                                        (wide.starts->len < narrow.starts->len || needs_no_column));
    gboolean may_be_narrow = slide->is_brief || (narrow.fits && narrow.n_unshown <= wide.n_unshown);

    /* The sides are tall, so they may need the words beside them. */
    if ((is_wide ? wide : narrow).starts->len > MAX_SHEETS_WITHOUT_SIDES &&
        !(is_wide && add_sides(slide, options, below)) && (!is_wide || may_be_narrow))
        is_wide &= !add_sides(slide, options, beside);
    if (slide->has_sides && slide->is_brief)
        return is_wide ? below : beside;

    const Deal *deal = is_wide ? &wide : &narrow;
    for (guint i = 0; i < deal->starts->len; i++)
        g_array_append_val(slide->starts,
                           (guint){slide->scenes->len + g_array_index(deal->starts, guint, i)});
    for (guint i = 0; i < deal->plans->len; i++)
        add_scene(slide, deal->plans->pdata[i], DIFF_SIDE_BOTH);
    slide->n_unshown = deal->n_unshown;
    return is_wide ? below : beside;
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

    if (beside->lines->len == 0 && !slide->figure->table.title && holds_whole(below, scene))
        return below;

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
                add_scene(slide, plan, DIFF_SIDE_BOTH);
                g_array_append_val(slide->starts, (guint){0});
                return settings[i];
            }
        }
    }
    return split_graph(slide, options, beside, below);
}

/* Of its scenes side by side. */
static LayoutPoint measure_graph(const Figure *sheet)
{
    LayoutPoint size = {0};

    for (guint i = 0; i < sheet->n_scenes; i++) {
        cairo_rectangle_t bounds = scene_get_bounds(sheet->scenes[i]);
        size.x += bounds.width;
        size.y = fmax(size.y, bounds.height + (sheet->names[i] ? NAME_HEIGHT : 0));
    }
    return size;
}

/* One for all its sheets. There are few to choose from, so that most slides in a row agree. */
static double choose_zoom(const Slide *slide)
{
    double most = G_MAXDOUBLE;

    for (guint i = 0; i < MAX(slide->starts->len, 1); i++) {
        Figure sheet = slide_get_sheet(slide, i);
        LayoutPoint size = measure_graph(&sheet), room = get_room(&slide->setting);
        most = fmin(most, fmin(room.x / size.x, room.y / size.y));
    }
    return most >= 1.3 ? 1.3 : most >= 1.15 ? 1.15 : fmin(floor(most * 100) / 100, 1);
}

Slide *slide_new(const Figure *figure, const SceneOptions *options, gboolean is_brief)
{
    Slide *slide = g_new(Slide, 1);
    g_auto(Setting) beside = set_beside(figure);
    g_auto(Setting) below = set_below(figure);

    *slide = (Slide){figure, .scenes = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free),
                     g_array_new(FALSE, FALSE, sizeof(guint)), .is_brief = is_brief};

    SceneOptions wrapping = *options;
    wrapping.wrap_columns = WRAP_COLUMNS - options->value_columns;

    Setting *chosen = frame_graph(slide, &wrapping, &beside, &below);
    slide->setting = *chosen;
    *chosen = (Setting){0};
    slide->zoom = choose_zoom(slide);
    return slide;
}

void slide_free(Slide *slide)
{
    setting_clear(&slide->setting);
    g_ptr_array_unref(slide->scenes);
    g_array_unref(slide->starts);
    g_free(slide);
}

guint slide_count_sheets(const Slide *slide)
{
    return MAX(slide->starts->len, slide->setting.breaks->len);
}

Figure slide_get_sheet(const Slide *slide, guint sheet)
{
    Figure figure = *slide->figure;

    if (slide->scenes->len > 0) {
        guint at = MIN(sheet, slide->starts->len - 1);
        guint start = g_array_index(slide->starts, guint, at);
        guint end = at + 1 < slide->starts->len ? g_array_index(slide->starts, guint, at + 1)
                                                : slide->scenes->len;
        for (figure.n_scenes = 0; start + figure.n_scenes < end; figure.n_scenes++) {
            figure.scenes[figure.n_scenes] = slide->scenes->pdata[start + figure.n_scenes];
            figure.findings[figure.n_scenes] = slide->figure->findings[0];
        }
    }
    if (slide->has_sides && sheet == 0) {
        figure.names[0] = _("Before");
        figure.names[1] = _("After");
        figure.findings[0] = figure.findings[1] = NULL;
    }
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

static gboolean shows_block(const Figure *sheet, PhistepId block)
{
    for (guint i = 0; i < sheet->n_scenes; i++) {
        if (plan_shows(sheet->scenes[i]->plan, block))
            return TRUE;
    }
    return FALSE;
}

static guint count_left_out(const Figure *sheet)
{
    const ScenePlan *plan = sheet->scenes[0]->plan;
    guint count = 0;

    for (guint i = 0; i < plan->blocks->len; i++)
        count += !shows_block(sheet, plan_block(plan, i)->id);
    return count;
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

    if (sheet->slide->has_sides)
        return g_strdup(_("only the shape of the graph"));

    /* With --near, the subtitle says so. */
    guint n_left_out = count_left_out(sheet);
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
    static const Font heading = {INK_TEXT, PROSE_SIZE, ANCHOR_MIDDLE, .bold = TRUE};
    double zoom = sheet->slide->zoom;
    double gap = (room.width / zoom - measure_graph(sheet).x) / (sheet->n_scenes + 1);
    LayoutPoint corner = {room.x / zoom + gap, round(room.y / zoom)};

    page_put_box(page, room, &(Pen){INK_PANEL, INK_RULE, 1, 10});
    page->canvas->begin_scaled(page->canvas, zoom);
    for (guint i = 0; i < sheet->n_scenes; i++) {
        double width = scene_get_bounds(sheet->scenes[i]).width;
        if (sheet->names[i])
            page_put_text(page, round(corner.x + width / 2), corner.y + 24, sheet->names[i],
                          &heading);
        page_put_scene(page, sheet, i, round(corner.x),
                       corner.y + (sheet->names[i] ? NAME_HEIGHT : 0));
        corner.x += width + gap;
    }
    page->canvas->end(page->canvas);
}

/* The whole function as plain boxes, with those of this sheet in colour. */
static void put_map(Page *page, const Figure *sheet, LayoutBox room)
{
    const Scene *whole = sheet->slide->figure->scenes[0];
    const ScenePlan *plan = whole->plan;
    double scale =
        fmin(fmin(room.width / plan->bounds.width, room.height / plan->bounds.height), 0.16);
    LayoutPoint origin = {room.x + (room.width - plan->bounds.width * scale) / 2,
                          room.y + room.height - plan->bounds.height * scale};

    if (room.height < SMALLEST_MAP || count_left_out(sheet) == 0 ||
        plan->blocks->len > MAX_MAPPED_BLOCKS)
        return;
    page->canvas->begin(page->canvas, "map", 0, 0);
    for (guint i = 0; i < plan->blocks->len; i++) {
        const LayoutBox *box = plan_get_box(plan, i);
        gboolean is_shown = shows_block(sheet, plan_block(plan, i)->id);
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
