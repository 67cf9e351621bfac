/* A figure for Graphviz to lay out anew: a cluster for each panel, a table for each block. */
#include "scene/export/formats.h"
#include "scene/export/typeset.h"

enum { LABEL_WIDTH = 800 };

typedef struct {
    GString *out;
    SceneTheme theme;
    Scene *scene;
    guint panel;
} Writer;

/* Graphviz reads both entities and backslashes in a label. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_autoptr(GString) escaped = g_string_new(markup);

    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "&apos;", "&#39;", 0);
    g_string_append(out, escaped->str);
}

static guint32 colour(const Writer *writer, Ink ink)
{
    return theme_get_colour(writer->theme, ink);
}

static void write_cell(const Writer *writer, Mark mark, Ink plain_fill, const char *text)
{
    const MarkStyle *style = mark_get_style(mark);
    gboolean struck = mark == MARK_DELETED || mark == MARK_MOVED_AWAY;
    Ink fill = mark == MARK_FAULT   ? INK_DELETED_FILL
               : fill_of_mark(mark) ? fill_of_mark(mark)
                                    : plain_fill;

    g_string_append_printf(writer->out, "\n      <tr><td align=\"left\" bgcolor=\"#%06x\">%s %s",
                           colour(writer, fill), style->sign ? style->sign : " ",
                           struck ? "<s>" : "");
    append_text(writer->out, text);
    g_string_append_printf(writer->out, "%s</td></tr>", struck ? "</s>" : "");
}

static void write_entry(const Writer *writer, Entry *entry)
{
    if (!entry->row) {
        write_cell(writer, entry->mark, INK_BLOCK, entry->note);
        return;
    }

    const Listing *listing = view_get_listing(&writer->scene->viewpoint, entry);
    Mark mark = scene_is_at_fault(writer->scene, entry->row->id) ? MARK_FAULT : entry->mark;
    if (mark == MARK_NONE && (entry->row->flags & PHISTEP_ROW_PHI))
        mark = MARK_PHI;
    for (guint i = 0; i < listing->n_lines; i++) {
        const char *value = i == 0 ? scene_get_value(writer->scene, entry->row->id) : NULL;
        g_autofree char *text =
            g_strconcat(listing->lines[i].text, value ? "  → " : NULL, value, NULL);
        write_cell(writer, mark, INK_BLOCK, text);
    }
}

static void write_block(const Writer *writer, const ShownBlock *shown)
{
    g_autofree char *title = view_dup_title(&writer->scene->viewpoint, shown->view);

    g_string_append_printf(writer->out,
                           "    p%un%u [label=<<table cellborder=\"0\" cellspacing=\"0\">",
                           writer->panel, shown->block->node);
    write_cell(writer, shown->view->mark, INK_TITLE_BAR, title);
    for (guint i = 0; i < shown->view->entries->len && !shown->block->n_folded; i++)
        write_entry(writer, &g_array_index(shown->view->entries, Entry, i));
    g_string_append(writer->out, "</table>>];\n");
}

static void write_edge(const Writer *writer, const ShownEdge *shown)
{
    g_string_append_printf(writer->out, "    p%un%u -> p%un%u [color=\"#%06x\"", writer->panel,
                           shown->route->from, writer->panel, shown->route->to,
                           colour(writer, shown_edge_get_ink(shown, shown->ink)));
    if (shown->mark != MARK_NONE)
        g_string_append(writer->out,
                        shown->mark == MARK_DELETED ? ", style=dashed" : ", style=bold");
    if (scene_count_taken(writer->scene, shown) > 0)
        g_string_append(writer->out, ", penwidth=4");
    if (shown->label) {
        append_text(g_string_append(writer->out, ", label=<"), shown->label);
        g_string_append_c(writer->out, '>');
    }
    g_string_append(writer->out, "];\n");
}

static void write_panel(const Writer *writer, const char *name)
{
    ShownBlock block;
    ShownEdge edge;

    g_string_append_printf(writer->out, "  subgraph cluster_%u {\n    label=\"", writer->panel);
    append_text(writer->out, name ? name : "");
    g_string_append(writer->out, "\";\n");
    for (guint i = 0; i < writer->scene->plan->blocks->len; i++) {
        if (scene_show_block(writer->scene, i, &block))
            write_block(writer, &block);
    }
    for (guint i = 0; i < writer->scene->plan->edges->len; i++) {
        if (scene_show_edge(writer->scene, i, &edge))
            write_edge(writer, &edge);
    }
    g_string_append(writer->out, "  }\n");
}

GString *figure_to_dot(const Figure *figure, SceneTheme theme, GError **error)
{
    Writer writer = {g_string_new("digraph {\n  label=\""), theme};
    guint32 text = colour(&writer, INK_TEXT);
    g_autoptr(GArray) lines = typeset_wrap(figure, LABEL_WIDTH, CODE_SIZE);

    append_text(writer.out, figure->title);
    for (guint i = 0; i < lines->len; i++)
        append_text(g_string_append(writer.out, "\\n"), g_array_index(lines, TextLine, i).text);
    g_string_append_printf(writer.out,
                           "\";\n  graph [labelloc=t, fontname=\"sans-serif\", bgcolor=\"#%06x\", "
                           "fontcolor=\"#%06x\"];\n"
                           "  node [shape=plain, fontname=\"monospace\", fontcolor=\"#%06x\"];\n"
                           "  edge [fontname=\"sans-serif\", fontcolor=\"#%06x\"];\n",
                           colour(&writer, INK_PAGE), text, text, text);
    for (; writer.panel < figure->n_scenes; writer.panel++) {
        writer.scene = figure->scenes[writer.panel];
        write_panel(&writer, figure->names[writer.panel]);
    }
    return g_string_append(writer.out, "}\n");
}
