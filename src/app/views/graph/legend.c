#include "app/views/graph/legend.h"

#include "scene/theme.h"

#include <glib/gi18n.h>

typedef struct {
    GString *markup;
    SceneTheme theme;
    gboolean fresh; /* the line is empty */
} Legend;

/* Takes `text`. */
static void add(Legend *legend, Ink ink, const char *sign, char *text)
{
    g_autofree char *owned = text;
    g_autofree char *markup = g_markup_printf_escaped(
        "<span color='#%06x'>%s</span> %s", theme_get_colour(legend->theme, ink), sign, owned);

    g_string_append(legend->markup, legend->fresh ? (legend->markup->len ? "\n" : "") : "    ");
    g_string_append(legend->markup, markup);
    legend->fresh = FALSE;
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
            g_strdup_printf(ngettext("%u block in its frontier", "%u blocks in its frontier",
                                     findings->n_frontier),
                            findings->n_frontier));
}

static void add_phi_origin(Legend *legend, const SceneFindings *findings)
{
    add(legend, INK_FRAME, SCENE_SIGN_DEFINES,
        g_strdup_printf(
            ngettext("%u definition for %s", "%u definitions for %s", findings->n_definitions),
            findings->n_definitions, findings->phi_name));
    add(legend, INK_POINT, SCENE_SIGN_ITERATED,
        g_strdup_printf(ngettext("%u block in the iterated frontier",
                                 "%u blocks in the iterated frontier", findings->n_iterated),
                        findings->n_iterated));
}

char *app_legend_dup_markup(const SceneFindings *findings, SceneOverlays overlays, SceneTheme theme)
{
    Legend legend = {g_string_new(NULL), theme, TRUE};

    if (findings && findings->block_name)
        add_dominance(&legend, findings, overlays);
    if (findings && findings->phi_name)
        add_phi_origin(&legend, findings);
    legend.fresh = TRUE;
    if (findings && findings->question.source_line)
        add(&legend, INK_ACCENT, "▭",
            g_strdup_printf(
                ngettext("%u row of line %u", "%u rows of line %u", findings->line_rows->len),
                findings->line_rows->len, findings->question.source_line));
    if (findings && findings->name)
        add(&legend, INK_ACCENT, "▢",
            g_strdup_printf(
                ngettext("%s, used in %u row", "%s, used in %u rows", findings->uses->len),
                findings->name, findings->uses->len));
    if (findings && (overlays & SCENE_OVERLAY_LIVE))
        add(&legend, INK_LIVE, "┃",
            g_strdup(findings->is_value ? _("where it is live")
                                        : _("select a value to see where it is live")));
    return g_string_free(legend.markup, FALSE);
}
