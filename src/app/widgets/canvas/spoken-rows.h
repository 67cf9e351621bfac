/* A scene for a screen reader. GTK tells it only of widgets, so each row in view gets a child of
 * the canvas that paints nothing and lies where the row is. One more can take the focus. */
#pragma once

#include "app/widgets/canvas/panel.h"
#include "scene/navigate/location.h"

typedef struct {
    GtkWidget *parent;
    GPtrArray *rows;
    GtkWidget *caret;
} AppSpokenRows;

void app_spoken_rows_init(AppSpokenRows *self, GtkWidget *parent);
void app_spoken_rows_clear(AppSpokenRows *self);

/* For the parent's size_allocate. */
void app_spoken_rows_allocate(AppSpokenRows *self);

/* `scene` may be NULL in both. */
void app_spoken_rows_show(AppSpokenRows *self, Scene *scene, const AppViewport *viewport);

/* Returns whether there is something at `caret`. */
gboolean app_spoken_rows_show_caret(AppSpokenRows *self, Scene *scene, const AppViewport *viewport,
                                    SceneLocation caret);
