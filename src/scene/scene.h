/* What a step looks like.
 *
 * A SceneRun lays a function out once for a run of steps: every block that lives in the run has one
 * place, at its largest size, so nothing moves while stepping. It is slow to make; make it on a
 * worker thread. A Scene is one step of a run. It is cheap to make and to paint.
 *
 * A run and its scenes belong to one thread at a time. Coordinates are pixels at zoom 1, from the
 * run's top left corner. Steps are numbered within the function, and 0 is the input.
 */
#pragma once

#include "phistep.h"

#include <cairo.h>

G_BEGIN_DECLS

/* Zero is the default for every member. A run copies what it needs. */
typedef struct {
    gboolean details;        /* show alignment, attributes and metadata, and shorten nothing */
    gboolean mangled;        /* leave C++ and Rust names as they are */
    gboolean near;           /* fold what is far from the change; such a run covers one step */
    const PhistepId *folded; /* headers of loops to draw as one box */
    guint n_folded;
    PhistepId kept; /* with `near`: a row or block that is shown however far it is */
} SceneOptions;

typedef struct SceneRun SceneRun;

/* The run that holds `step`, among the steps that the trace has by now. Places change only at a
 * step that changes the CFG. A run covers at most 10,000 steps, so that a scene is never far to
 * seek. `options` may be NULL. Fails only if cancelled. */
SceneRun *scene_run_new(PhistepTrace *trace, PhistepId function, guint step,
                        const SceneOptions *options, GCancellable *cancellable, GError **error);

/* A run that covers only step `to`, and shows as its change everything since step `from`. */
SceneRun *scene_run_new_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                              const SceneOptions *options, GCancellable *cancellable,
                              GError **error);

SceneRun *scene_run_ref(SceneRun *run);
void scene_run_unref(SceneRun *run);

gboolean scene_run_covers(const SceneRun *run, guint step);

typedef enum {
    SCENE_SIDE_BOTH,   /* after the step, with what it deleted struck through */
    SCENE_SIDE_BEFORE, /* the left panel of a comparison */
    SCENE_SIDE_AFTER,  /* the right panel */
} SceneSide;

typedef struct Scene Scene;

/* `run` must cover `step`. The scene keeps the run alive, and marks the trace's fault if that is
 * known by now. */
Scene *scene_new(SceneRun *run, guint step, SceneSide side);
void scene_free(Scene *scene);

/* Takes over what `previous` has worked out for blocks that look the same in both, which it knows
 * if the two are a step apart. `previous` stays usable. */
void scene_inherit(Scene *scene, Scene *previous);

/* The whole picture, margins included; the same for every scene of a run. x and y are 0. */
cairo_rectangle_t scene_get_bounds(const Scene *scene);

/* The middle of the entry block. */
double scene_get_entry_x(const Scene *scene);

gboolean scene_is_of_run(const Scene *scene, const SceneRun *run);

/* The rows that the step changes or is about. Where they are spread over many blocks, `all` may be
 * larger than a screen, and `main` holds those in the block in focus. FALSE if there are none. */
gboolean scene_get_change_bounds(Scene *scene, cairo_rectangle_t *all, cairo_rectangle_t *main);

/* The block that the step is mainly about, else the entry; 0 in an empty picture. */
PhistepId scene_get_focus_block(const Scene *scene);

/* Where a block or an instruction is drawn. FALSE if it is not. */
gboolean scene_locate(Scene *scene, PhistepId id, cairo_rectangle_t *bounds);

/* A row's text, shortened as in a picture. What differs from `other`, another version of it or
 * NULL, is kept. */
char *scene_abridge_row(PhistepTrace *trace, const PhistepRow *row, const PhistepRow *other);

typedef enum {
    SCENE_THEME_LIGHT,
    SCENE_THEME_DARK,
    SCENE_THEME_PRINT,
} SceneTheme;

typedef struct {
    PhistepId from;
    PhistepId to;
} SceneEdge;

/* What is picked out. Either member may be 0. */
typedef struct {
    PhistepId value; /* its definition and its uses are outlined */
    SceneEdge edge;  /* it has a halo, and so have the inputs that PHIs take on it */
} SceneChoice;

typedef struct SceneFindings SceneFindings;

#define SCENE_SIGN_ITSELF "●"
#define SCENE_SIGN_IMMEDIATE "▲"
#define SCENE_SIGN_DOMINATES "△"
#define SCENE_SIGN_DOMINATED "▽"
#define SCENE_SIGN_FRONTIER "◆"

/* Zero is the default for every member. */
typedef struct {
    SceneTheme theme;
    const char *font; /* the family that IR is set in */
    SceneChoice selected;
    SceneChoice hovered;
    cairo_rectangle_t cursor; /* it gets a dashed frame */
    const SceneFindings *findings;
} SceneStyle;

/* Fills the clip with the theme's background. */
void scene_paint_background(cairo_t *cr, SceneTheme theme);

/* Paints what lies within the clip of `cr`. Pan and zoom by transforming `cr`; the smaller the
 * scale, the less detail is drawn. */
void scene_paint(Scene *scene, cairo_t *cr, const SceneStyle *style);

/* One frame of the move from another run's scene. `cr` is set up for `scene`, in whose coordinates
 * the origin of `previous` is at (dx, dy). `progress` goes from 0 to 1. */
void scene_paint_transition(Scene *scene, Scene *previous, double dx, double dy, double progress,
                            cairo_t *cr, const SceneStyle *style);

/* Paints only boxes, with those changed or found in colour, for a minimap. Scale `cr` to fit. */
void scene_paint_overview(Scene *scene, cairo_t *cr, const SceneStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneRun, scene_run_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

G_END_DECLS
