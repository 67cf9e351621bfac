/* A page: a title, one or two scenes in panels, a table, a legend and some paragraphs. */
#pragma once

#include "scene/draw/canvas.h"
#include "scene/export/request.h"
#include "scene/scene-private.h"

typedef enum {
    PARAGRAPH_NOTE,    /* a lesson's */
    PARAGRAPH_LISTING, /* a line of code in a note */
    PARAGRAPH_PROSE,   /* the reason, or what a walk has just done */
    PARAGRAPH_CODE,    /* a pattern or a source line */
    PARAGRAPH_SOURCE,  /* a line of the function in C or C++ */
    PARAGRAPH_DETAIL,  /* a fact, or a line that sums up a huge step */
    PARAGRAPH_KEY,     /* what an overlay's sign means */
    PARAGRAPH_FAULT,
} ParagraphKind;

typedef struct {
    ParagraphKind kind;
    Ink ink;
    char *text;
} Paragraph;

typedef struct {
    const char *title; /* NULL if there is no table */
    guint n_columns;
    const Ink *inks;  /* by column */
    GPtrArray *cells; /* row by row, from the headings on */
    guint chosen;     /* the row to highlight; 0, that of the headings, for none */
} Table;

/* What one figure is of. */
typedef struct {
    enum {
        STOP_CHANGE, /* the steps after `from`, up to `to` */
        STOP_FIRST,  /* the state that a series starts from */
        STOP_RESULT, /* that it ends in, without marks */
    } kind;
    PhistepId function;
    guint from;
    guint to;
} Stop;

typedef struct Slide Slide;

typedef struct {
    Stop stop;
    Scene *scenes[2];
    char *names[2]; /* NULL if there is one panel */
    SceneFindings *findings[2];
    guint n_scenes;
    char *title;
    char *subtitle;
    GArray *paragraphs;
    Table table;
    gboolean is_reused; /* its scenes keep their spelt rows, for the next figure */

    const Slide *slide; /* or NULL */
    guint sheet;        /* of the slide, if it takes several */
} Figure;

/* Both sides of the request's range, or its one state. */
Figure *figure_new(const ExportRequest *request, GCancellable *cancellable, GError **error);

/* Takes the scenes. `left` may be NULL. */
Figure *figure_compose(const ExportRequest *request, Stop stop, Scene *left, Scene *scene);
void figure_free(Figure *figure);

/* Shows the request's walks at this moment, and words the figure anew. */
void figure_show_moment(Figure *figure, const ExportRequest *request, guint moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)
