/* What a figure is to show. */
#pragma once

#include "scene/scene.h"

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
    gboolean series;       /* a figure for each step: pages of a PDF, else NAME-00.svg and so on */
    gboolean module_steps; /* captions number the steps within the module, not the function */
    gboolean keeps_numbered_files; /* a series fails rather than replace any */
    Rival rival; /* for the left panel of a single figure; each panel then shows its own diff */
    const PhistepRequest *source; /* the files that it reads are never written over; or NULL */

    /* With arguments, each panel shows a walk, and a series has a figure for each of its moments.
     */
    const char *arguments; /* as for walk_new(); NULL for no walk */
    const char *recipe;
    guint moment;
    Walk *walks[2]; /* by panel; export.c makes them */
} ExportRequest;

/* How many figures a series of it has, less one. Its walks must have been made. */
guint export_request_get_last_index(const ExportRequest *request);
