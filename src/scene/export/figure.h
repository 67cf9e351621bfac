/* A page: a title, one or two scenes in panels, the coroutine frame, a legend and the reason. */
#pragma once

#include "scene/draw/canvas.h"
#include "scene/export/request.h"
#include "scene/scene-private.h"

typedef struct {
    Scene *scenes[2];
    char *names[2]; /* NULL if there is one panel */
    guint n_scenes;
    char *title;
    char *subtitle;
    char *reason;        /* or NULL */
    char *fault;         /* or NULL */
    char *happenings[2]; /* what the walk of each panel has just done; or NULL */
    const PhistepFrame *frame;
    int field; /* the one to highlight, or -1 */
    double width;
    double height;
} Figure;

/* Both sides of the request's range, or its one state. */
Figure *figure_new(const ExportRequest *request, GCancellable *cancellable, GError **error);
void figure_free(Figure *figure);

typedef gboolean (*FigureFunc)(const Figure *figure, guint index, gpointer user_data,
                               GError **error);

/* Calls `func` with a figure of the range's first state and then with one for each step, as the
 * window shows it; or with one for each moment of its walks. Stops at the first failure. */
gboolean figure_foreach(const ExportRequest *request, FigureFunc func, gpointer user_data,
                        GCancellable *cancellable, GError **error);

/* Fails, with a message that says what to choose, if the request has more figures than fit. */
gboolean series_check_length(const ExportRequest *request, guint n_fitting, GError **error);

/* In page.c. The first sets the width and the height. */
void figure_measure(Figure *figure);
void figure_draw(const Figure *figure, Canvas *canvas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)
