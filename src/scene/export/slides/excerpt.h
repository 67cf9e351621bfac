/* The part of a scene that matters, laid out by itself to fit a slide. No box or row is cut. */
#pragma once

#include "scene/navigate/findings.h"
#include "scene/scene-private.h"

/* Besides all that the step changes: */
typedef enum {
    EXCERPT_OF_SHAPE,  /* every block, if only by name; or those that the overlays point out */
    EXCERPT_OF_BLOCKS, /* the whole of the changed blocks */
    EXCERPT_OF_ROWS,   /* as many rows around it as fit */
} ExcerptKind;

/* The plan of this kind that shows the most in `room`; else NULL. `findings` may be NULL. */
ScenePlan *excerpt_find(Scene *scene, const SceneFindings *findings, ExcerptKind kind,
                        const SceneOptions *options, LayoutPoint room);

/* The changed blocks before and after, in outline or by name. FALSE if they do not fit side by
 * side. */
gboolean excerpt_find_sides(Scene *scene, const SceneOptions *options, LayoutPoint room,
                            ScenePlan *sides[2]);

/* The ScenePlans that show the rows that matter in turn: all, if nothing is changed. Past a few
 * plans, the rest is only counted. Rows are wrapped to fit. */
GPtrArray *excerpt_split(Scene *scene, const SceneOptions *options, LayoutPoint room,
                         guint *n_unshown);
