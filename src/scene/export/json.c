/* A figure's geometry. */
#include "scene/export/formats.h"

#include <json-glib/json-glib.h>

static void add_name(JsonBuilder *json, const char *member, const Scene *scene, guint block)
{
    g_autofree char *name = phistep_row_dup_name(scene->views[block]->label);
    json_builder_add_string_value(json_builder_set_member_name(json, member), name);
}

static void add_number(JsonBuilder *json, const char *member, double number)
{
    json_builder_add_int_value(json_builder_set_member_name(json, member), (gint64)number);
}

static void add_mark(JsonBuilder *json, Mark mark)
{
    if (mark != MARK_NONE)
        json_builder_add_string_value(json_builder_set_member_name(json, "mark"),
                                      mark_get_style(mark)->name);
}

static void add_blocks(JsonBuilder *json, Scene *scene)
{
    ShownBlock shown;

    json_builder_begin_array(json_builder_set_member_name(json, "blocks"));
    for (guint i = 0; i < scene->plan->blocks->len; i++) {
        if (!scene_show_block(scene, i, &shown))
            continue;
        add_name(json_builder_begin_object(json), "name", scene, i);
        add_number(json, "x", shown.box.x);
        add_number(json, "y", shown.box.y);
        add_number(json, "width", shown.box.width);
        add_number(json, "height", shown.box.height);
        add_mark(json, shown.view->mark);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_points(JsonBuilder *json, const ShownEdge *shown)
{
    json_builder_begin_array(json_builder_set_member_name(json, "points"));
    for (guint i = 0; i < shown->route->n_points; i++) {
        LayoutPoint point = i == 0 ? shown->start : shown->route->points[i];
        json_builder_add_int_value(json_builder_begin_array(json), (gint64)point.x);
        json_builder_end_array(json_builder_add_int_value(json, (gint64)point.y));
    }
    json_builder_end_array(json);
}

static void add_edges(JsonBuilder *json, Scene *scene)
{
    ShownEdge shown;

    json_builder_begin_array(json_builder_set_member_name(json, "edges"));
    for (guint i = 0; i < scene->plan->edges->len; i++) {
        if (!scene_show_edge(scene, i, &shown))
            continue;
        add_name(json_builder_begin_object(json), "from", scene, shown.edge->from);
        add_name(json, "to", scene, shown.edge->to);
        if (shown.label)
            json_builder_add_string_value(json_builder_set_member_name(json, "label"), shown.label);
        add_mark(json, shown.mark);
        if (scene->trail)
            add_number(json, "taken", scene_count_taken(scene, &shown));
        add_points(json, &shown);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_words(JsonBuilder *json, const Figure *figure)
{
    json_builder_add_string_value(json_builder_set_member_name(json, "title"), figure->title);
    json_builder_begin_array(json_builder_set_member_name(json, "paragraphs"));
    for (guint i = 0; i < figure->paragraphs->len; i++)
        json_builder_add_string_value(json, g_array_index(figure->paragraphs, Paragraph, i).text);
    json_builder_end_array(json);
}

GString *figure_to_json(const Figure *figure, SceneTheme theme, GError **error)
{
    g_autoptr(JsonBuilder) json = json_builder_new();

    add_words(json_builder_begin_object(json), figure);
    json_builder_begin_array(json_builder_set_member_name(json, "panels"));
    for (guint i = 0; i < figure->n_scenes; i++) {
        cairo_rectangle_t bounds = scene_get_bounds(figure->scenes[i]);
        add_number(json_builder_begin_object(json), "width", bounds.width);
        add_number(json, "height", bounds.height);
        add_blocks(json, figure->scenes[i]);
        add_edges(json, figure->scenes[i]);
        json_builder_end_object(json);
    }
    json_builder_end_object(json_builder_end_array(json));

    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *text = json_to_string(root, FALSE);
    return g_string_append_c(g_string_new(text), '\n');
}
