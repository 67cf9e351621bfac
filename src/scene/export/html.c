/* A page that holds every step's SVG. Steps have most of their lines in common, and each line is
 * stored once. */
#include "config.h"

#include "scene/export/formats.h"

#include "scene-resources.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

/* How much the steps share is known only once they are drawn, so rows alone do not bound this. */
enum { MAX_SIZE = 50 << 20 };

typedef struct {
    const ExportRequest *request;
    GHashTable *slots;   /* what goes in place of each {{name}} of the template */
    GHashTable *numbers; /* by line: its index + 1 */
    JsonArray *lines;
    JsonArray *figures;
    gsize size; /* of the lines */
} Player;

static guint number_line(Player *player, const char *line)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(player->numbers, line));

    if (number == 0) {
        json_array_add_string_element(player->lines, line);
        player->size += strlen(line);
        number = json_array_get_length(player->lines);
        g_hash_table_insert(player->numbers,
                            (char *)json_array_get_string_element(player->lines, number - 1),
                            GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void add_slice(JsonArray *slices, guint start, guint count)
{
    JsonArray *slice = json_array_sized_new(2);

    json_array_add_int_element(slice, start);
    json_array_add_int_element(slice, count);
    json_array_add_array_element(slices, slice);
}

static void fill_text(Player *player, const char *slot, const char *text)
{
    g_hash_table_insert(player->slots, (char *)slot, g_markup_escape_text(text, -1));
}

static gboolean add_figure(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    Player *player = user_data;
    g_autoptr(GString) svg = figure_to_svg(figure, player->request->theme, NULL);
    JsonArray *slices = json_array_new();
    guint start = 0;
    guint count = 0;
    char *rest;

    if (index == 0) {
        fill_text(player, "title", figure->title);
        g_hash_table_insert(player->slots, "first", g_strdup(svg->str));
    }
    for (char *line = strtok_r(svg->str, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        guint number = number_line(player, line);
        if (number != start + count) {
            add_slice(slices, start, count);
            start = number;
            count = 0;
        }
        count++;
    }
    add_slice(slices, start, count);
    json_array_add_array_element(player->figures, slices);
    return index == 0 || player->size <= MAX_SIZE ||
           series_check_length(player->request, index, error);
}

/* Without a "<", nothing in it can end the script element. */
static char *dup_data(JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *json = json_to_string(root, FALSE);
    GString *safe = g_string_new(NULL);

    for (const char *at = json; *at; at++) {
        if (*at == '<')
            g_string_append(safe, "\\u003c");
        else
            g_string_append_c(safe, *at);
    }
    return g_string_free(safe, FALSE);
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

GString *series_to_html(const ExportRequest *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(JsonObject) data = json_object_new();
    Player player = {request, slots, numbers, json_array_new(), json_array_new()};

    json_object_set_array_member(data, "lines", player.lines);
    json_object_set_array_member(data, "figures", player.figures);
    if (!figure_foreach(request, add_figure, &player, cancellable, error))
        return NULL;

    fill_text(&player, "back", _("Previous"));
    fill_text(&player, "forward", _("Next"));
    fill_text(&player, "slider", request->arguments ? _("Moment") : _("Rewrite"));
    g_hash_table_insert(slots, "page",
                        g_strdup_printf("#%06x", theme_get_colour(request->theme, INK_PAGE)));
    g_hash_table_insert(slots, "text",
                        g_strdup_printf("#%06x", theme_get_colour(request->theme, INK_TEXT)));
    g_hash_table_insert(slots, "data", dup_data(data));
    g_hash_table_insert(slots, "script", dup_resource("player.js"));

    g_autofree char *template = dup_resource("player.html");
    g_autoptr(GRegex) slot = g_regex_new("\\{\\{(\\w+)\\}\\}", 0, 0, NULL);
    g_autofree char *page = g_regex_replace_eval(slot, template, -1, 0, 0, fill_slot, slots, NULL);
    return g_string_new(page);
}
