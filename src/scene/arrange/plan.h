/* A floor plan of a function for a range of steps. Every block that exists at any of them has one
 * box, at its largest size, so nothing moves while stepping. */
#pragma once

#include "phistep.h"

/* Zero is the default for every member. A plan copies what it needs. */
typedef struct {
    gboolean details;        /* show alignment, attributes and metadata, and shorten nothing */
    gboolean mangled;        /* leave C++ and Rust names as they are */
    gboolean near;           /* fold what is far from the change; such a plan covers one step */
    const PhistepId *folded; /* headers of loops to draw as one box */
    guint n_folded;
    PhistepId kept;      /* with `near`: a row or block that is shown however far it is */
    guint value_columns; /* room beside the rows for the values of a walk */
} SceneOptions;

typedef struct ScenePlan ScenePlan;

ScenePlan *scene_plan_ref(ScenePlan *plan);
void scene_plan_unref(ScenePlan *plan);

gboolean scene_plan_covers(const ScenePlan *plan, guint step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenePlan, scene_plan_unref)
