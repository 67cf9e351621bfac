/* Turns stale entities into edits, which brings the mirror up to date. */
#pragma once

#include "worker/mirror/entities.h"

/* The edits of one action at one level. */
typedef struct {
    guint count;
    Entity *first;
    Entity *last;
} EditGroup;

typedef struct {
    Entity *entity;
    char *old_text;
} ChangedRow;

struct Changes {
    EditGroup groups[PHISTEP_ACTION_MOVE + 1][PHISTEP_LEVEL_GLOBAL + 1];
    GArray *changed_rows;
    guint n_edits;
    guint n_debug_edits;
    gsize n_wide_refs; /* in the rows of many operands that changed */
    Entity *function;  /* that of the first edit inside a body; else of the first to a header */
    Entity *block;     /* that of the last edit to an instruction */
    Entity *new_phi;   /* the first */
    gboolean edits_body;
    gboolean moves_between_parents;
    gboolean erases_terminator; /* of a block that stays */
    PhistepRole role;           /* that of the last instruction inserted */
};

/* Gives the encoder the edits, in reading order: what is new or moved, what changed, what goes.
 * The result is valid until entities_settle(). */
const Changes *changes_collect(void);

/* The entities of the functions edited since the last call; NULL for none. */
GPtrArray *changes_take_edited_functions(void);

/* Whether it has been edited since that call, if only in its debug records. */
gboolean changes_have_edited(const Entity *function);

/* If set, is told of each edit: after it, but before an erasure. NULL follows the last. For it, a
 * function that goes on to machine IR stays as it was. */
extern void (*changes_listener)(Entity *entity, PhistepAction action);
