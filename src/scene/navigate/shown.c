#include "scene/navigate/shown.h"

gboolean entry_is_location(const Scene *scene, const Entry *entry)
{
    return entry->row &&
           (entry->mark != MARK_MOVED_AWAY || scene->viewpoint.side != DIFF_SIDE_BOTH);
}

gboolean scene_show_location(Scene *scene, SceneLocation location, ShownLocation *found)
{
    *found = (ShownLocation){0};
    if (!location.block) {
        found->entry = scene_show_signature(scene, &found->box);
        return found->entry && location.row == found->entry->row->id;
    }
    if (!scene_show_block(scene, plan_find_block(scene->plan, location.block), &found->block))
        return FALSE;
    found->box = found->block.box;
    found->box.height = TITLE_HEIGHT;
    if (location.row == location.block)
        return TRUE;
    for (guint i = 0; (found->entry = shown_block_get_entry(&found->block, i)); i++) {
        if (entry_is_location(scene, found->entry) && found->entry->row->id == location.row) {
            found->box = shown_block_get_entry_box(&found->block, found->entry);
            return TRUE;
        }
    }
    return FALSE;
}

GArray *entry_list_operands(Scene *scene, Entry *entry)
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
