/* One step while it is being explained: its rows before and after, and the things they name. */
#pragma once

#include "ir/parts.h"
#include "reasons/replays.h"

/* What a variable of the catalogue stands for: a row, a value, a number, a list or some words. */
typedef struct {
    const char *text;
    const char *type;        /* or NULL */
    const PhistepRow *row;   /* the version that matched; NULL if it is yet to be looked up */
    const PhistepRow *block; /* with `row`, an instruction's */
    const GPtrArray *items;  /* the Things of a list; else NULL */
    PhistepId id;
} Thing;

typedef struct {
    const PhistepStep *step;
    Replays *replays;
    Replay *replay;    /* taken when first needed */
    Thing whole;       /* the step itself */
    GHashTable *memo;  /* the properties of `whole` that were asked for */
    GHashTable *parts; /* IrParts by row */
    GHashTable *edits; /* of a large step, each id's last edit */
    GPtrArray *owned;  /* what g_free() releases */
    GPtrArray *lists;
} Rewrite;

/* Everything that the calls below return lives until rewrite_clear(). */
void rewrite_init(Rewrite *rewrite, const PhistepStep *step, Replays *replays);
void rewrite_clear(Rewrite *rewrite);

const IrParts *rewrite_get_parts(Rewrite *rewrite, const PhistepRow *row);

/* A row of the step's function just before the step; else NULL. */
const PhistepNode *rewrite_find_node(Rewrite *rewrite, PhistepId id);

/* The last edit of this row with that PhistepAction; else NULL. */
const PhistepEdit *rewrite_find_edit(Rewrite *rewrite, PhistepId id, PhistepAction action);

/* The row as it is before or after the step; NULL if it does not exist then. */
const Thing *rewrite_find_before(Rewrite *rewrite, PhistepId id);
const Thing *rewrite_find_after(Rewrite *rewrite, PhistepId id);

/* The thing with its `row`: as it was before the step, unless it is new. NULL if it is no row. */
const Thing *rewrite_resolve(Rewrite *rewrite, const Thing *thing);

/* What a link's `value` is, and what took its place. NULL if it cannot be named. */
const Thing *rewrite_get_replaced(Rewrite *rewrite, const PhistepLink *link);
const Thing *rewrite_get_replacement(Rewrite *rewrite, const PhistepLink *link);

/* A row is called by its name, or without one by its brief. */
const Thing *thing_of_row(Rewrite *rewrite, const PhistepRow *row, const PhistepRow *block);
const Thing *thing_of_value(Rewrite *rewrite, const IrValue *value);

/* Takes the text. NULL for NULL. */
const Thing *thing_of_text(Rewrite *rewrite, char *text);

/* Takes the array of Things, and reads "a, b and c". NULL if it is empty. */
const Thing *thing_of_list(Rewrite *rewrite, GPtrArray *items);

gboolean thing_equals(const Thing *one, const Thing *other);

/* An instruction in a few words: "add %a, 1", "call @f". */
char *rewrite_dup_brief(Rewrite *rewrite, const PhistepRow *row);
