/* The words under the graph that say what its overlays show. */
#pragma once

#include "scene/navigate/findings.h"

/* Pango markup of at most two lines. `findings` may be NULL. */
char *app_legend_dup_markup(const SceneFindings *findings, SceneOverlays overlays,
                            SceneTheme theme);
