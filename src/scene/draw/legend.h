/* The words that say what the overlays show. */
#pragma once

#include "scene/navigate/findings.h"

typedef struct {
    Ink ink;
    const char *sign;
    char *text;
    guint line; /* 0 for what is about blocks, and 1 for what is about rows */
} LegendItem;

/* The LegendItems in order. `findings` may be NULL. */
GArray *legend_list(const SceneFindings *findings, SceneOverlays overlays);
