/* What the steps of two counterpart visits did, in terms that both sides share: identities. */
#pragma once

#include "analysis/align/body.h"
#include "analysis/align/visits.h"

/* An edit that is more than a new name. */
typedef struct {
    Item *item;
    Item old; /* as it was; without a row for an insert */
    const Operand *operands;
    guint n_operands;
    PhistepAction action;
    guint64 signature; /* the same for the same edit on the other side */
    gboolean is_minor; /* it changes only flags, or the order of operands */
} Effect;

typedef struct {
    const PhistepStep *step;
    guint first; /* its Effects */
    guint end;
    gboolean is_lone;   /* the other side did not do just the same, in any order */
    gboolean is_shared; /* the other side worked on most of the same rows, in the same way */
    gboolean is_minor;  /* it changes only details, plumbing or the spelling of addresses */
    gboolean erases;    /* or moves */
} Deed;

typedef struct {
    GArray *effects[2];
    GArray *deeds[2];
    GHashTable *births[2]; /* how often each identity was given */
    gboolean has_lone;
} Effects;

void effects_init(Effects *effects);
void effects_clear(Effects *effects);

/* Takes each body to the end of its visit, and tells what that did. New rows get an identity that
 * follows from how they were made. */
void effects_gather(Effects *effects, Body bodies[2], const VisitPair *pair);

/* Whether the operand at `index` of one version of a row is missing from the other. */
gboolean operand_is_missing(const Operand *operands, guint index, const Operand *others,
                            guint n_others);
