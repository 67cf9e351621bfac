/* What the window asks of a drawing: theme, selection and overlays. */
#pragma once

#include "scene/navigate/findings.h"
#include "scene/theme.h"

/* What is picked out. Either member may be 0. */
typedef struct {
    PhistepId value; /* its definition and its uses are outlined */
    SceneEdge edge;  /* it has a halo, and so have the inputs that PHIs take on it */
} SceneChoice;

/* Zero is the default for every member. */
typedef struct {
    SceneTheme theme;
    const char *font; /* the family that IR is set in */
    SceneChoice selected;
    SceneChoice hovered;
    cairo_rectangle_t caret; /* it gets a dashed frame */
    const SceneFindings *findings;
} SceneStyle;
