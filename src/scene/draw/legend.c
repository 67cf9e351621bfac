#include "config.h"

#include "scene/draw/legend.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GArray *items;
    guint line;
} Legend;

static void item_clear(LegendItem *item)
{
    g_free(item->text);
}

/* Takes `text`. */
static void add(Legend *legend, Ink ink, const char *sign, char *text)
{
    g_array_append_val(legend->items, ((LegendItem){ink, sign, text, legend->line}));
}

static void add_dominance(Legend *legend, const SceneFindings *findings, SceneOverlays overlays)
{
    if (!findings->is_reachable) {
        add(legend, INK_ACCENT, SCENE_SIGN_ITSELF,
            g_strdup_printf(_("%s cannot be reached"), findings->block_name));
        return;
    }
    add(legend, INK_ACCENT, SCENE_SIGN_ITSELF, g_strdup(findings->block_name));
    if (overlays & SCENE_OVERLAY_DOMINATORS) {
        add(legend, INK_FRAME, SCENE_SIGN_IMMEDIATE SCENE_SIGN_DOMINATES,
            g_strdup(_("dominate it")));
        add(legend, INK_MOVED, SCENE_SIGN_DOMINATED, g_strdup(_("dominated by it")));
    }
    if (overlays & SCENE_OVERLAY_FRONTIER)
        add(legend, INK_POINT, SCENE_SIGN_FRONTIER,
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block in its frontier",
                                        "%u blocks in its frontier", findings->n_frontier),
                            findings->n_frontier));
}

static void add_phi_origin(Legend *legend, const SceneFindings *findings)
{
    add(legend, INK_FRAME, SCENE_SIGN_DEFINES,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u definition for %s",
                                    "%u definitions for %s", findings->n_definitions),
                        findings->n_definitions, findings->phi_name));
    add(legend, INK_POINT, SCENE_SIGN_ITERATED,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block in the iterated frontier",
                                    "%u blocks in the iterated frontier", findings->n_iterated),
                        findings->n_iterated));
}

GArray *legend_list(const SceneFindings *findings, SceneOverlays overlays)
{
    Legend legend = {g_array_new(FALSE, FALSE, sizeof(LegendItem))};

    g_array_set_clear_func(legend.items, (GDestroyNotify)item_clear);
    if (findings && findings->block_name)
        add_dominance(&legend, findings, overlays);
    if (findings && findings->phi_name)
        add_phi_origin(&legend, findings);
    legend.line++;
    if (findings && findings->question.source_line)
        add(&legend, INK_ACCENT, "▭",
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u row of line %u", "%u rows of line %u",
                                        findings->line_rows->len),
                            findings->line_rows->len, findings->question.source_line));
    if (findings && findings->name)
        add(&legend, INK_ACCENT, "▢",
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s, used in %u row",
                                        "%s, used in %u rows", findings->uses->len),
                            findings->name, findings->uses->len));
    if (findings && (overlays & SCENE_OVERLAY_LIVE))
        add(&legend, INK_LIVE, "┃",
            g_strdup(findings->is_value ? _("where it is live")
                                        : _("select a value to see where it is live")));
    return legend.items;
}
