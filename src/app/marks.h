/* The sign and colour that stand for a step or an edit in the list, timeline and inspector. */
#pragma once

#include "phistep.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum {
    APP_MARK_DECISION,
    APP_MARK_INSERT,
    APP_MARK_ERASE,
    APP_MARK_CHANGE,
    APP_MARK_MOVE,
    APP_MARK_SPILL,
    APP_MARK_RELOAD,
    APP_MARK_FAULT,
} AppMark;

AppMark app_mark_of_edit(const PhistepEdit *edit);
AppMark app_mark_of_step(const PhistepStep *step);

const char *app_mark_get_sign(AppMark mark);

/* The CSS class that has its colour. */
const char *app_mark_get_style(AppMark mark);

/* Makes the label show the sign in its colour. */
void app_mark_show(AppMark mark, GtkLabel *label);
GdkRGBA app_mark_get_color(AppMark mark, GtkWidget *widget);

/* A colour that the style sheet names, in the present light or dark style. */
GdkRGBA app_named_color(GtkWidget *widget, const char *name);

G_END_DECLS
