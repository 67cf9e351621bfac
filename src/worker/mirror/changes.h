/* Turns stale entities into edits, which brings the mirror up to date. */
#pragma once

#include "worker/mirror/entities.h"

/* The edits of one action at one level. */
typedef struct {
    guint count;
    Entity *first;
    Entity *last;
} Tally;

typedef struct {
    Tally tallies[PHISTEP_ACTION_MOVE + 1][PHISTEP_LEVEL_GLOBAL + 1];
    guint n_edits;
    guint n_debug_edits;
    guint n_dismantled; /* instructions that keep their old text until they are erased */
    gsize n_wide_refs;  /* in the rows of many operands that changed */
    Entity *function;   /* that of the first edit inside a body; else of the first to a header */
    gboolean edits_body;
    gboolean moves_between_parents;
    PhistepRole role;        /* that of the last instruction inserted */
    const char *former_text; /* of the first instruction that changed */
} Changes;

typedef PhistepRole (*RoleFinder)(LLVMValueRef instruction);

/* Gives the encoder the edits, in reading order: what is new or moved, what changed, what goes.
 * The entities in the result are valid until entities_settle(). `find_role` may be NULL. */
void changes_collect(Changes *result, RoleFinder find_role);

/* The entities of the functions edited since the last call. */
GPtrArray *changes_take_edited_functions(void);
