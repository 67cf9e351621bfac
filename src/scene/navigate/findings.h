/* What can be said of one value or block at one step: its uses, dominance and liveness; and where a
 * text occurs. It takes a walk through the whole function, so ask on a worker thread. */
#pragma once

#include "ir/cfg.h"
#include "scene/navigate/location.h"

#define SCENE_SIGN_ITSELF "●"
#define SCENE_SIGN_IMMEDIATE "▲"
#define SCENE_SIGN_DOMINATES "△"
#define SCENE_SIGN_DOMINATED "▽"
#define SCENE_SIGN_FRONTIER "◆"
#define SCENE_SIGN_DEFINES "■"
#define SCENE_SIGN_ITERATED "◈"

typedef enum {
    SCENE_OVERLAY_DOMINATORS = 1 << 0,
    SCENE_OVERLAY_FRONTIER = 1 << 1,
    SCENE_OVERLAY_LIVE = 1 << 2,
} SceneOverlays;

typedef struct {
    guint step;
    PhistepId subject; /* an instruction, argument, block or global; or 0 */
    PhistepId block;   /* dominance is about the subject's block, and without one about this */
    SceneOverlays overlays;
    const char *sought; /* or NULL */
    gboolean mangled;
    gboolean phi_origin;     /* if the step places a PHI: the definitions that meet there */
    guint source_line;       /* whose rows are lit; or 0 */
    const char *source_file; /* of that line; it must outlive the findings */
} SceneQuestion;

/* How a block stands to the block or the value in question. */
typedef enum {
    SCENE_BLOCK_ITSELF = 1 << 0,
    SCENE_BLOCK_DOMINATES = 1 << 1, /* strictly */
    SCENE_BLOCK_IMMEDIATE = 1 << 2, /* and is the nearest that does */
    SCENE_BLOCK_DOMINATED = 1 << 3, /* strictly */
    SCENE_BLOCK_FRONTIER = 1 << 4,
    SCENE_BLOCK_LIVE = 1 << 5, /* somewhere in it */
    SCENE_BLOCK_LIVE_IN = 1 << 6,
    SCENE_BLOCK_LIVE_OUT = 1 << 7,
    SCENE_BLOCK_USES = 1 << 8, /* or defines it */
    SCENE_BLOCK_MATCHES = 1 << 9,
    SCENE_BLOCK_DEFINES = 1 << 10,  /* it has one of the definitions that meet at the PHI */
    SCENE_BLOCK_ITERATED = 1 << 11, /* it is in the iterated dominance frontier of those blocks */
} SceneBlockFlags;

typedef struct {
    SceneBlockFlags flags;
    const IrLiveRange *ranges;
    guint n_ranges;
} SceneBlockFinding;

typedef struct {
    SceneQuestion question; /* without what is sought */
    PhistepId subject;
    char *name;       /* the subject's; NULL if the function does not mention it at this step */
    char *block_name; /* that dominance is about; or NULL */
    char *sought;
    gboolean is_value; /* not a block or a global */
    gboolean is_reachable;
    guint n_frontier;
    GArray *uses;        /* the SceneLocation of each row, in the function's order */
    GArray *matches;     /* likewise */
    GHashTable *matched; /* their ids */
    GHashTable *blocks;  /* SceneBlockFinding, by id */
    GArray *inputs;      /* the SceneEdge on which each PHI takes the value */
    GArray *live_ranges; /* or NULL */
    GArray *line_rows;   /* the SceneLocation of each row of the source line */
    GHashTable *lit;     /* the Ink of those rows and of the definitions, by id */
    char *phi_name;      /* of the PHI that the step places; or NULL */
    guint n_definitions;
    guint n_iterated;
} SceneFindings;

/* `state` is of `function`, and is moved to the question's step. */
SceneFindings *scene_findings_new(PhistepTrace *trace, PhistepId function, PhistepState *state,
                                  const SceneQuestion *question);
void scene_findings_free(SceneFindings *findings);

/* `findings` may be NULL. */
SceneBlockFinding scene_findings_get_block(const SceneFindings *findings, PhistepId block);
gboolean scene_findings_is_live_on(const SceneFindings *findings, SceneEdge edge);

/* The first position in `text` where `sought` stands, whatever its case; or NULL. */
const char *scene_find_text(const char *text, const char *sought);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneFindings, scene_findings_free)
