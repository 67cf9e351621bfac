/* The colours of the window, and of marks in the list, timeline, inspector and text. */
#pragma once

#include "scene/theme.h"

#include <adwaita.h>

/* The mark's CSS class, which is also a named colour in ui/style.css; or NULL. */
const char *app_mark_get_class(Mark mark);

/* Makes the label show the sign in its colour. */
void app_mark_show(Mark mark, GtkLabel *label);

typedef struct {
    const char *sign;
    const char *class; /* in CSS */
    const char *name;  /* to be translated */
} AppVerdictStyle;

const AppVerdictStyle *app_verdict_get_style(PhistepVerdict verdict);

/* A colour that the style sheet names, in the present light or dark style. */
GdkRGBA app_named_color(GtkWidget *widget, const char *name);

/* The theme of pictures that goes with that style. */
SceneTheme app_get_theme(void);
