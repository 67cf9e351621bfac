/* A SceneLocation as the scene draws it. */
#pragma once

#include "scene/navigate/location.h"
#include "scene/scene-private.h"

G_BEGIN_DECLS

/* A place that is drawn. Without an entry it is a block's title. */
typedef struct {
    ShownBlock shown; /* `block` is NULL in the signature */
    Entry *entry;
    LayoutBox box;
} Spot;

/* A name in a row, other than the row's own. */
typedef struct {
    const Line *line;
    const Span *span;
    guint number; /* of the line */
} Operand;

/* Whether the entry is a place. A row that moves within the picture is one where it arrives. */
gboolean spot_is_stop(const Scene *scene, const Entry *entry);

/* FALSE if the place is not drawn. */
gboolean spot_find(Scene *scene, SceneLocation location, Spot *spot);

/* The entry's Operands; none for NULL. */
GArray *spot_list_operands(Scene *scene, Entry *entry);

G_END_DECLS
