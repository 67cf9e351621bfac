/* The rows of a scene as a list, and each location in words. */
#include "config.h"

#include "scene/navigate/shown.h"

#include <glib/gi18n-lib.h>

static void list_block(Scene *scene, const ShownBlock *shown, const LayoutBox *area, GArray *hits,
                       guint limit)
{
    SceneHit hit;
    const Entry *entry;

    if (scene_visit(scene, (SceneLocation){shown->block->id, shown->block->id}, &hit))
        g_array_append_val(hits, hit);
    for (guint i = 0; hits->len < limit && (entry = shown_block_get_entry(shown, i)); i++) {
        LayoutBox box = shown_block_get_entry_box(shown, entry);
        if (entry_is_location(scene, entry) && boxes_meet(&box, area) &&
            scene_visit(scene, (SceneLocation){shown->block->id, entry->row->id}, &hit))
            g_array_append_val(hits, hit);
    }
}

GArray *scene_list_rows(Scene *scene, const cairo_rectangle_t *area, guint limit)
{
    const ScenePlan *plan = scene->plan;
    LayoutBox box = {area->x, area->y, area->width, area->height};
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(SceneHit));
    ShownBlock shown;

    for (guint i = 0; i < plan->reading_order->len && hits->len < limit; i++) {
        if (scene_show_block_in(scene, g_array_index(plan->reading_order, guint, i), box, &shown))
            list_block(scene, &shown, &box, hits, limit);
    }
    return hits;
}

static char *dup_name(const Scene *scene, const PhistepRow *label)
{
    return spelling_dup_name(&scene->plan->spelling, label->text, strlen(label->text));
}

static char *describe_block(const Scene *scene, const ShownBlock *shown)
{
    g_autofree char *name = dup_name(scene, shown->view->label);

    if (shown->block->n_folded)
        return g_strdup_printf(_("Block %s, folded loop"), name);
    return g_strdup_printf(shown->is_header ? _("Block %s, loop header") : _("Block %s"), name);
}

static char *describe_operand(Scene *scene, const ShownLocation *found, const SceneHit *hit)
{
    g_autoptr(GArray) operands = entry_list_operands(scene, found->entry);
    const Operand *operand = &g_array_index(operands, Operand, hit->location.operand - 1);
    g_autofree char *name =
        g_strndup(operand->line->text + operand->span->start, operand->span->length);
    const char *source = operand->span->input && operand->span->input != hit->value
                             ? scene_get_text(scene, operand->span->input)
                             : NULL;

    if (source)
        return g_strdup_printf(_("Operand %s, on the edge from %s"), name, source);
    return g_strdup_printf(_("Operand %s"), name);
}

char *scene_describe(Scene *scene, SceneLocation location)
{
    SceneHit hit;
    ShownLocation found;

    if (!scene_show_location(scene, location, &found) || !scene_visit(scene, location, &hit))
        return NULL;
    if (hit.location.operand)
        return describe_operand(scene, &found, &hit);

    Mark mark = found.entry ? found.entry->mark : found.block.view->mark;
    g_autofree char *text = found.entry
                                ? scene_abridge_row(scene->plan->spelling.trace, hit.row, NULL)
                                : describe_block(scene, &found.block);
    const char *value = scene_get_value(scene, location.row);

    if (value) {
        g_autofree char *row = text;
        /* Translators: an instruction, and the value that it has in a call of the function. */
        text = g_strdup_printf(_("%s, with the value %s"), row, value);
    }
    mark = scene_is_at_fault(scene, location.row) ? MARK_FAULT : mark;
    mark = trail_get_row(scene->trail, location.row).mark ?: mark;
    if (mark == MARK_NONE)
        return g_steal_pointer(&text);
    return g_strdup_printf(_("%s: %s"), _(mark_get_style(mark)->legend), text);
}
