#include "scene/navigate/shown.h"

gboolean spot_is_stop(const Scene *scene, const Entry *entry)
{
    return entry->row &&
           (entry->mark != MARK_MOVED_AWAY || scene->viewpoint.side != DIFF_SIDE_BOTH);
}

gboolean spot_find(Scene *scene, SceneLocation location, Spot *spot)
{
    *spot = (Spot){0};
    if (!location.block) {
        spot->entry = scene_show_signature(scene, &spot->box);
        return spot->entry && location.row == spot->entry->row->id;
    }
    if (!scene_show_block(scene, plan_find_block(scene->plan, location.block), &spot->shown))
        return FALSE;
    spot->box = spot->shown.box;
    spot->box.height = TITLE_HEIGHT;
    if (location.row == location.block)
        return TRUE;
    for (guint i = 0; (spot->entry = shown_block_get_entry(&spot->shown, i)); i++) {
        if (spot_is_stop(scene, spot->entry) && spot->entry->row->id == location.row) {
            spot->box = shown_block_get_entry_box(&spot->shown, spot->entry);
            return TRUE;
        }
    }
    return FALSE;
}

GArray *spot_list_operands(Scene *scene, Entry *entry)
{
    GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    const Listing *listing = entry ? view_get_listing(&scene->viewpoint, entry) : NULL;

    for (guint i = 0; listing && i < listing->n_lines; i++) {
        const Line *line = &listing->lines[i];
        for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
            if (span->id && (span->id != entry->row->id || !(span->flags & TEXT_DEFINED)))
                g_array_append_val(operands, ((Operand){line, span, i}));
        }
    }
    return operands;
}
