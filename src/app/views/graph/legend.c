#include "app/views/graph/legend.h"

#include "scene/draw/legend.h"

char *app_legend_dup_markup(const SceneFindings *findings, SceneOverlays overlays, SceneTheme theme)
{
    g_autoptr(GArray) items = legend_list(findings, overlays);
    GString *markup = g_string_new(NULL);

    for (guint i = 0; i < items->len; i++) {
        const LegendItem *item = &g_array_index(items, LegendItem, i);
        g_autofree char *part =
            g_markup_printf_escaped("<span color='#%06x'>%s</span> %s",
                                    theme_get_colour(theme, item->ink), item->sign, item->text);
        if (i > 0)
            g_string_append(markup, item->line == item[-1].line ? "    " : "\n");
        g_string_append(markup, part);
    }
    return g_string_free(markup, FALSE);
}
