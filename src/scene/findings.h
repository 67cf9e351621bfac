/* For tests/faults/fuzz, until it takes the new names. */
#pragma once

#include "scene/draw/paint.h"
#include "scene/listing.h"

#define ScenePlace SceneLocation
#define SceneRun ScenePlan
#define place location
#define scene_run_new scene_plan_new
#define SceneRun_autoptr ScenePlan_autoptr
#define glib_autoptr_cleanup_SceneRun glib_autoptr_cleanup_ScenePlan
