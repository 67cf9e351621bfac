/* Locations in a scene, for a pointer, a caret or a screen reader. */
#pragma once

#include "scene/scene.h"

/* A row or an operand, by ids, so it means the same in every scene. All 0 is nowhere. */
typedef struct {
    PhistepId block; /* 0 in the function's signature */
    PhistepId row;   /* an instruction; or the block, for its title; or the function */
    guint operand;   /* from 1, among the names that the row shows; 0 for the row as a whole */
} SceneLocation;

/* What stands at a location. Members that do not apply are 0. */
typedef struct {
    SceneLocation location;
    const PhistepRow *row;
    PhistepId value; /* what the operand names, else the row */
    SceneEdge edge;  /* that a PHI's input arrives on, or that a branch's target stands for */
    PhistepId loop;  /* the header of the innermost loop there, for SceneOptions.folded */
    cairo_rectangle_t bounds;
} SceneHit;

/* FALSE on the bare background. On an edge or a loop's shade, the location is nowhere. */
gboolean scene_hit_test(Scene *scene, double x, double y, SceneHit *hit);

/* FALSE if the location is not drawn. An operand that the row lacks gives the row. */
gboolean scene_visit(Scene *scene, SceneLocation location, SceneHit *hit);

/* Where an instruction, block or argument is defined, drawn or not; else nowhere. */
SceneLocation scene_find_definition(Scene *scene, PhistepId id);

/* Where a block or an instruction is drawn. FALSE if it is not. */
gboolean scene_locate(Scene *scene, PhistepId id, cairo_rectangle_t *bounds);

/* The header of the folded loop that hides the block's rows, or 0. */
PhistepId scene_find_fold(const Scene *scene, PhistepId block);

typedef enum { SCENE_UNIT_OPERAND, SCENE_UNIT_ROW, SCENE_UNIT_BLOCK } SceneUnit;

/* The next location, or the previous, in reading order: blocks by their tops and then from the
 * left. At the end it stays. From a location that is not drawn it goes to the change in focus. */
SceneLocation scene_move(Scene *scene, SceneLocation location, SceneUnit unit, gboolean forwards);

/* The SceneHit of each title and row that meets `area`, in reading order, up to `limit`. */
GArray *scene_list_rows(Scene *scene, const cairo_rectangle_t *area, guint limit);

/* The location in words, with its mark; NULL if it is not drawn. */
char *scene_describe(Scene *scene, SceneLocation location);

/* The whole text of an instruction, the name of a block, or NULL. */
const char *scene_get_text(Scene *scene, PhistepId id);
