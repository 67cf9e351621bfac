/* A floor plan of a function for a stretch of steps. Every block that exists at any of them has one
 * box, at its largest size, so nothing moves within the stretch. */
#pragma once

#include "analysis/diff.h"

/* Zero is the default for every member. A plan copies what it needs. */
typedef struct {
    gboolean details;        /* show alignment, attributes and metadata, and shorten nothing */
    gboolean mangled;        /* leave C++ and Rust names as they are */
    gboolean near;           /* fold what is far from the change; such a plan covers one step */
    const PhistepId *folded; /* headers of loops to draw as one box */
    guint n_folded;
    PhistepId kept;      /* with `near`: a row or block that is shown however far it is */
    guint value_columns; /* room beside the rows for the values of a walk */
    guint wrap_columns;  /* as in a Spelling */
} SceneOptions;

typedef enum {
    SCENE_SIDES_NONE = 0,
    SCENE_SIDES_BEFORE = 1 << DIFF_SIDE_BEFORE,
    SCENE_SIDES_AFTER = 1 << DIFF_SIDE_AFTER,
    SCENE_SIDES_APART = SCENE_SIDES_BEFORE | SCENE_SIDES_AFTER,
    SCENE_SIDES_ALL = SCENE_SIDES_APART | 1 << DIFF_SIDE_BOTH,
} SceneSides;

typedef struct ScenePlan ScenePlan;

ScenePlan *scene_plan_ref(ScenePlan *plan);
void scene_plan_unref(ScenePlan *plan);

gboolean scene_plan_covers(const ScenePlan *plan, guint step);
guint scene_plan_get_first(const ScenePlan *plan);
guint scene_plan_get_last(const ScenePlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenePlan, scene_plan_unref)
