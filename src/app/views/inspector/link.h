/* A line of the inspector that goes to a step when it is pressed. */
#pragma once

#include "app/model/cursor.h"

#include <gtk/gtk.h>

typedef struct {
    PhistepId function;
    guint number;    /* a PhistepStep.number; 0 for the input */
    PhistepId value; /* to select there, or 0 */
} AppLinkTarget;

/* `remark` may be NULL. */
GtkWidget *app_link_new(AppCursor *cursor, AppLinkTarget target, const char *text,
                        const char *remark);

/* Highlights the links in `box` that go to the cursor's step. */
void app_link_mark_current(GtkBox *box, AppCursor *cursor);
