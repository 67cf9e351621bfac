/* A SceneLocation as the scene draws it. */
#pragma once

#include "scene/navigate/location.h"
#include "scene/scene-private.h"

/* A location that is drawn. Without an entry it is a block's title. */
typedef struct {
    ShownBlock block; /* all zero in the signature */
    Entry *entry;
    LayoutBox box;
} ShownLocation;

/* A name in a row, other than the row's own. */
typedef struct {
    const Line *line;
    const Span *span;
    guint number; /* of the line */
} Operand;

/* Whether a caret can stand on the entry. If both ends of a move are shown, only the arrival
 * counts. */
gboolean entry_is_location(const Scene *scene, const Entry *entry);

/* FALSE if the location is not drawn. */
gboolean scene_show_location(Scene *scene, SceneLocation location, ShownLocation *found);

/* The entry's Operands; none for NULL. */
GArray *entry_list_operands(Scene *scene, Entry *entry);
