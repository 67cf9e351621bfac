/* The inside of a ScenePlan. phases.h says how it is filled. */
#pragma once

#include "ir/cfg.h"
#include "layout/layout.h"
#include "scene/arrange/plan.h"
#include "scene/text/view.h"

#include <cairo.h>

typedef struct {
    double width;
    double height; /* 0 if the block is not there */
} BlockSize;

/* What one block needs from a step on. */
typedef struct {
    guint step;
    guint block;
    BlockSize during;
    BlockSize after;
} BlockNeed;

/* A block that lives at some step of the plan. */
typedef struct {
    PhistepId id;
    double width; /* the most that it needs */
    double height;
    guint group;        /* its innermost loop, as a group of the layout */
    guint node;         /* of the layout; shared within a folded loop; CFG_NONE if it is left out */
    guint n_folded;     /* on the header of a folded loop: how many blocks it stands for */
    guint n_lines;      /* while measuring: those that it has by now */
    double plain_width; /* likewise: that it needs without marks */
    gboolean has_phi;
} PlanBlock;

/* An edge that exists at some step of the plan. */
typedef struct {
    guint from; /* blocks, by index */
    guint to;
    double label_width;
    guint route;      /* the edge of the layout, or CFG_NONE */
    Ink ink;          /* while its target has PHIs */
    LayoutBox bounds; /* of its route and label */
} PlanEdge;

/* Stands for one or more edges between a box and blocks that are left out. */
typedef struct {
    guint node;
    gboolean leaves;
    GArray *edges; /* their indices */
    double offset; /* from the first stub on its side of the box */
    LayoutPoint ends[2];
    LayoutEdge route; /* between those */
} PlanStub;

/* Loops are named by the index of their header, and CFG_NONE is none. */
typedef struct {
    guint header; /* of the innermost loop that holds the block */
    guint stray;  /* the outermost loop that holds it and that no group matches */
} BlockLoops;

/* The loops of one CFG. The groups are those of the whole plan, and need not agree with them. */
typedef struct {
    guint epoch; /* how many of `cfg_steps` have passed */
    BlockLoops *blocks;
    guint *of_group; /* the loop that has just the group's blocks */
    gboolean has_strays;
} Loops;

struct ScenePlan {
    Spelling spelling;
    PhistepId function;
    guint first; /* the steps that it covers */
    guint last;
    guint since; /* what the first is compared with */
    gboolean near;
    gboolean folds;
    PhistepId kept;
    GHashTable *excerpt;       /* the ids of all that is shown; NULL for everything */
    SceneSides sides;          /* that it has room for */
    const PhistepFault *fault; /* as known when it was made */
    GArray *cfg_steps;         /* those after `since` that change the CFG */

    /* A master plan is for a long range of steps, and gives the blocks their first places. Each
     * stretch of that range has a tighter plan that starts from those. */
    ScenePlan *master;         /* or NULL */
    GArray *stretches;         /* of a master plan: the first step of each */
    gboolean checks_stretches; /* likewise: each is held against fresh layouts of its steps */
    gboolean has_own_order;    /* not the master's */
    GArray *needs;             /* while a master plan is made: BlockNeed, by step */
    GArray *signature_widths;  /* likewise: a double for each step */
    GHashTable *lineage;       /* of every edge up to the last step */

    PhistepState *state; /* an excerpt borrows its master's, which is at the step already */
    GHashTable *line_counts;
    GHashTable *widths; /* while measuring: by row, the width that it needs without a mark */
    GHashTable *large;  /* while measuring: the ids of the blocks with many lines */

    GArray *blocks;
    GArray *edges;
    GArray *stubs;
    GHashTable *block_indices;
    GHashTable *edge_indices;
    guint n_left_out;
    double signature_width;
    guint signature_lines;
    guint value_columns;
    double value_width; /* that they add to each block */

    GArray *headers; /* by group: the block that heads it */
    Loops *loops;    /* the latest that were asked for */

    Layout layout;
    GArray *reading_order; /* the blocks that have a box */
    LayoutBox signature;
    cairo_rectangle_t bounds;
};

ScenePlan *plan_new_empty(PhistepTrace *trace, PhistepId function, const SceneOptions *options);

/* Owns its keys, which start with a CfgEdge. */
GHashTable *plan_new_edge_table(void);

void block_size_grow(BlockSize *size, BlockSize other);

/* Block b is node b + 1. */
IrCfg *plan_new_cfg(ScenePlan *plan, guint step);

/* Every edge of the plan. Block b is node b. */
CfgGraph *plan_join_blocks(const ScenePlan *plan);

void loops_unref(Loops *loops);

/* FALSE if an excerpt leaves out this block, or the signature of this function. */
gboolean plan_shows(const ScenePlan *plan, PhistepId id);

Diff *plan_new_diff(ScenePlan *plan, guint step, const PhistepFault *fault);
Viewpoint plan_get_viewpoint(ScenePlan *plan, const Diff *diff, DiffSide side);

/* The function's first block after `step`, or NULL. */
const PhistepNode *plan_seek(ScenePlan *plan, guint step);

PlanBlock *plan_block(const ScenePlan *plan, guint index);
PlanEdge *plan_edge(const ScenePlan *plan, guint index);

/* The box of the block with this index; NULL for CFG_NONE and for a block that is left out. */
const LayoutBox *plan_get_box(const ScenePlan *plan, guint index);

/* Indices, or CFG_NONE. */
guint plan_find_block(const ScenePlan *plan, PhistepId id);
guint plan_find_edge(const ScenePlan *plan, guint from, guint to);

/* As plan_find_block() and plan_find_edge(), but they add what is missing. */
guint plan_add_block(ScenePlan *plan, PhistepId id);
guint plan_add_edge(ScenePlan *plan, guint from, guint to);
