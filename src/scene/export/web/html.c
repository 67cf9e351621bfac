/* A page to hand out. It holds each figure's SVG, as the edits from the one before, and its words
 * as text. player.js only puts them in place. */
#include "config.h"

#include "scene/export/caption.h"
#include "scene/export/formats.h"
#include "scene/export/page.h"
#include "scene/export/web/reel.h"

#include "scene-resources.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_SIZE = 100 << 20, /* of the drawings, unpacked. It is known only once they are drawn */
    MAX_PLAIN_SIZE = 512 << 10, /* more data than this is compressed */
};

typedef struct {
    const ExportRequest *request;
    GHashTable *slots; /* what goes in place of each {{name}} of the template */
    Reel *reel;
    JsonArray *figures;
    ScenePlan *plan; /* of the last figure */
} Player;

static void fill_text(Player *player, const char *slot, const char *text)
{
    g_hash_table_insert(player->slots, (char *)slot, g_markup_escape_text(text, -1));
}

static char *dup_colour(const Player *player, Ink ink)
{
    return g_strdup_printf("#%06x", theme_get_colour(player->request->theme, ink));
}

/* ---- One figure ----------------------------------------------------------------------------- */

static void set_numbers(JsonObject *object, const char *name, const double *numbers, guint count)
{
    JsonArray *array = json_array_sized_new(count);

    for (guint i = 0; i < count; i++)
        json_array_add_int_element(array, (gint64)numbers[i]);
    json_object_set_array_member(object, name, array);
}

/* What is to be in view, and how far the block in focus has moved since the last figure. */
static void set_focus(Player *player, JsonObject *object, Scene *scene, LayoutPoint origin)
{
    PhistepId block = scene_get_focus_block(scene);
    const ScenePlan *earlier = player->plan;
    const LayoutBox *is = plan_get_box(scene->plan, plan_find_block(scene->plan, block));
    const LayoutBox *was = earlier ? plan_get_box(earlier, plan_find_block(earlier, block)) : NULL;
    cairo_rectangle_t all, main;
    gboolean found = scene->trail ? scene_get_walk_bounds(scene, &main) && (all = main).width > 0
                                  : scene_get_change_bounds(scene, &all, &main);

    if (!found && is)
        all = main = (cairo_rectangle_t){is->x, is->y, is->width, TITLE_HEIGHT};
    if (found || is)
        set_numbers(object, "focus",
                    (double[]){origin.x + all.x, origin.y + all.y, all.width, all.height,
                               origin.x + main.x, origin.y + main.y, main.width, main.height},
                    8);
    if (is && was && (is->x != was->x || is->y != was->y))
        set_numbers(object, "shift", (double[]){is->x - was->x, is->y - was->y}, 2);
    g_clear_pointer(&player->plan, scene_plan_unref);
    player->plan = scene_plan_ref(scene->plan);
}

static void set_drawing(Player *player, JsonObject *object, const Figure *figure)
{
    LayoutPoint origin;
    LayoutPoint size =
        figure->slide ? figure_measure(figure) : page_draw_panels(figure, NULL, &origin);
    Canvas *canvas = canvas_svg_new(size, 1, "", player->request->theme);

    canvas_svg_use_offsets(canvas);
    if (figure->slide) {
        figure_draw(figure, size, canvas);
    } else {
        page_draw_panels(figure, canvas, &origin);
        set_focus(player, object, figure->scenes[figure->n_scenes - 1], origin);
    }

    g_autoptr(GString) svg = canvas_svg_finish(canvas);
    json_object_set_array_member(object, "svg", reel_add(player->reel, svg->str));
}

static void add_paragraph(const Player *player, JsonArray *words, const char *kind, Ink ink,
                          const char *text)
{
    JsonArray *paragraph = json_array_sized_new(3);
    g_autofree char *colour = ink == INK_TEXT ? NULL : dup_colour(player, ink);

    json_array_add_string_element(paragraph, kind);
    json_array_add_string_element(paragraph, text);
    if (colour)
        json_array_add_string_element(paragraph, colour);
    json_array_add_array_element(words, paragraph);
}

static void set_words(const Player *player, JsonObject *object, const Figure *figure)
{
    static const char *const kinds[] = {
        [PARAGRAPH_NOTE] = "note",     [PARAGRAPH_PROSE] = "prose",     [PARAGRAPH_CODE] = "code",
        [PARAGRAPH_SOURCE] = "source", [PARAGRAPH_DETAIL] = "detail",   [PARAGRAPH_KEY] = "key",
        [PARAGRAPH_FAULT] = "blame",   [PARAGRAPH_LISTING] = "listing",
    };
    JsonArray *words = json_array_new();
    guint marks = page_list_marks(figure);

    for (guint i = 0; i < figure->paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(figure->paragraphs, Paragraph, i);
        add_paragraph(player, words, kinds[paragraph->kind], paragraph->ink, paragraph->text);
    }
    for (Mark mark = 0; mark < N_MARKS; mark++) {
        const MarkStyle *style = mark_get_style(mark);
        g_autofree char *text =
            marks & 1U << mark ? g_strjoin(" ", style->sign ?: "▶", _(style->legend), NULL) : NULL;
        if (text)
            add_paragraph(player, words, "key",
                          mark == MARK_FAULT ? INK_DELETED : ink_of_mark(mark), text);
    }
    json_object_set_array_member(object, "words", words);
}

static void set_table(JsonObject *object, const Table *table)
{
    JsonObject *member = json_object_new();
    JsonArray *rows = json_array_new(), *row = NULL;

    for (guint i = 0; i < table->cells->len; i++) {
        if (i % table->n_columns == 0)
            json_array_add_array_element(rows, row = json_array_new());
        json_array_add_string_element(row, table->cells->pdata[i]);
    }
    json_object_set_string_member(member, "title", table->title);
    json_object_set_array_member(member, "rows", rows);
    json_object_set_int_member(member, "chosen", table->chosen);
    json_object_set_object_member(object, "table", member);
}

/* What follows "#" in a link to the figure. */
static char *dup_anchor(const ExportRequest *request, const Figure *figure, guint index)
{
    Stop stop = figure->stop;

    if (request->walks[0])
        return g_strdup_printf("moment-%u", index);
    if (stop.kind == STOP_RESULT)
        return g_strdup("result");
    return g_strdup_printf("step-%u", caption_number_step(request, stop.function, stop.to));
}

static gboolean add_figure(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    Player *player = user_data;
    const PhistepStep *step = figure->scenes[0]->diff->step;
    g_autofree char *anchor = dup_anchor(player->request, figure, index);
    JsonObject *object = json_object_new();

    if (index == 0 && figure->sheet == 0) {
        g_autoptr(GString) svg = figure_to_svg(figure, player->request->theme, NULL);
        fill_text(player, "title", figure->title);
        g_hash_table_insert(player->slots, "first",
                            g_strdup(svg->len < MAX_PLAIN_SIZE / 8 ? svg->str : ""));
    }
    json_object_set_string_member(object, "id", anchor);
    json_object_set_string_member(object, "title", figure->title);
    json_object_set_string_member(object, "subtitle", figure->subtitle);
    if (step && step->pass && !player->request->walks[0])
        json_object_set_string_member(object, "pass", step->pass->name);
    set_words(player, object, figure);
    if (figure->table.title)
        set_table(object, &figure->table);
    set_drawing(player, object, figure);
    json_array_add_object_element(player->figures, object);
    return index == 0 || reel_get_size(player->reel) <= MAX_SIZE ||
           series_check_length(player->request, index, error);
}

/* ---- The page ------------------------------------------------------------------------------- */

static char *dup_packed(const char *json)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));

    g_output_stream_write_all(stream, json, strlen(json), NULL, NULL, NULL);
    g_output_stream_close(stream, NULL, NULL);

    g_autoptr(GBytes) bytes = g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
    g_autofree char *digits =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_strconcat("\"", digits, "\"", NULL);
}

/* Without a "<", nothing in it can end the script element. */
static char *dup_data(JsonArray *figures)
{
    g_autoptr(JsonNode) root = json_node_init_array(json_node_alloc(), figures);
    g_autofree char *json = json_to_string(root, FALSE);
    if (strlen(json) > MAX_PLAIN_SIZE)
        return dup_packed(json);

    g_auto(GStrv) parts = g_strsplit(json, "<", -1);
    return g_strjoinv("\\u003c", parts);
}

static char *dup_resource(const char *name)
{
    g_autofree char *path = g_strconcat("/org/phistep/scene/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(scene_get_resource(), path, 0, NULL);
    return g_strdup(g_bytes_get_data(bytes, NULL));
}

static gboolean fill_slot(const GMatchInfo *match, GString *out, gpointer slots)
{
    g_autofree char *name = g_match_info_fetch(match, 1);

    g_string_append(out, g_hash_table_lookup(slots, name));
    return FALSE;
}

static void fill_frame(Player *player)
{
    static const struct {
        const char *slot;
        Ink ink;
    } colours[] = {{"page", INK_PAGE},       {"panel", INK_PANEL},      {"text", INK_TEXT},
                   {"dim", INK_DIM},         {"rule", INK_RULE},        {"accent", INK_ACCENT},
                   {"lit", INK_ACCENT_FILL}, {"chosen", INK_FRAME_FILL}};
    const ExportRequest *request = player->request;

    for (guint i = 0; i < G_N_ELEMENTS(colours); i++)
        g_hash_table_insert(player->slots, (char *)colours[i].slot,
                            dup_colour(player, colours[i].ink));
    fill_text(player, "scheme", request->theme == SCENE_THEME_DARK ? "dark" : "light");
    fill_text(player, "mode", request->slides ? "slides" : "handout");
    fill_text(player, "back", _("Previous"));
    fill_text(player, "forward", _("Next"));
    fill_text(player, "slider", request->arguments ? _("Moment") : _("Rewrite"));
    fill_text(player, "list", request->arguments ? _("Moments") : _("Rewrites"));
    fill_text(player, "result", _("Result"));
    fill_text(player, "smaller", _("Zoom Out"));
    fill_text(player, "larger", _("Zoom In"));
    fill_text(player, "fit", _("Zoom to Fit"));
    g_hash_table_insert(player->slots, "style", dup_resource("player.css"));
    g_hash_table_insert(player->slots, "script", dup_resource("player.js"));
}

GString *series_to_html(const ExportRequest *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(Reel) reel = reel_new();
    g_autoptr(JsonArray) figures = json_array_new();
    Player player = {request, slots, reel, figures};
    gboolean done = series_foreach(request, add_figure, &player, cancellable, error);

    g_clear_pointer(&player.plan, scene_plan_unref);
    if (!done)
        return NULL;
    fill_frame(&player);
    g_hash_table_insert(slots, "data", dup_data(figures));

    g_autofree char *template = dup_resource("player.html");
    g_autoptr(GRegex) slot = g_regex_new("\\{\\{(\\w+)\\}\\}", 0, 0, NULL);
    g_autofree char *page = g_regex_replace_eval(slot, template, -1, 0, 0, fill_slot, slots, NULL);
    return g_string_new(page);
}
