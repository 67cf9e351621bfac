/* What a figure is to show. */
#pragma once

#include "lessons/lesson.h"
#include "scene/navigate/findings.h"

/* A step of any trace, to stand beside another. */
typedef struct {
    PhistepTrace *trace; /* NULL for none */
    PhistepId function;
    guint step;
    const char *title;
    const char *own_title; /* for the other */
    guint from;            /* its panel marks what has changed since this step */
} Rival;

/* A copy that owns its trace and titles until it is cleared. */
Rival rival_copy(const Rival *rival);
void rival_clear(Rival *rival);

/* The options, less those that name rows of `trace` if the rival's is another. */
SceneOptions rival_adapt_options(const Rival *rival, PhistepTrace *trace, SceneOptions options);

/* The function after step `from` beside the function after step `to`; one graph if they are the
 * same. Step N alone is from N - 1 to N. Steps are numbered within the function. */
typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint from;
    guint to;
    SceneOptions options;
    SceneTheme theme;
    gboolean series;        /* a figure for each step: pages of a PDF, else NAME-00.svg and so on */
    gboolean slides;        /* a series of 16:9 pages */
    const char *match;      /* a series has only the steps that match these words; or NULL */
    gboolean only_noted;    /* or only those with a note */
    const Lesson *lesson;   /* whose notes go with their steps; or NULL */
    SceneQuestion question; /* the overlays; each panel fills in its step and its block */
    gboolean module_steps;  /* captions number the steps within the module, not the function */
    gboolean is_one_step;   /* was asked for, not a range that happens to have only one */
    gboolean fits_page;     /* a single figure that no page could hold is drawn as with `near` */
    gboolean keeps_numbered_files; /* a series fails rather than replace any */
    Rival rival; /* for the left panel of a single figure; each panel then shows its own diff */
    const PhistepRequest *source; /* the files that it reads are never written over; or NULL */
    void (*progress)(guint n_done, guint n_figures); /* of a series; may be NULL */

    /* With arguments, each panel shows a walk, and a series has a figure for each of its moments.
     */
    const char *arguments; /* as for walk_new(); NULL for no walk */
    const char *recipe;
    guint moment;

    /* The range as PhistepStep.numbers, since steps of other functions may have notes. If `first`
     * is 0, it follows from `from` and `to`. */
    struct {
        guint first;
        guint last;
    } span;

    /* export.c makes these. */
    Walk *walks[2]; /* by panel */
    GArray *notes;  /* the lesson's TiedNotes, or NULL */
    GArray *stops;  /* of a series */
} ExportRequest;

/* Whether the step with this PhistepStep.number lies in the span. */
gboolean export_request_spans(const ExportRequest *request, guint number);
