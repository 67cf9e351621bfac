/* The marks that rows, blocks, edges and steps carry, in every view and export. */
#pragma once

#include "phistep.h"

typedef enum {
    MARK_NONE,
    MARK_PHI,
    MARK_INSERTED,
    MARK_DELETED,
    MARK_CHANGED,
    MARK_MOVED_AWAY,
    MARK_MOVED_HERE,
    MARK_SPILL,
    MARK_RELOAD,
    MARK_SUBJECT,
    MARK_POINT,
    MARK_FAULT,
    MARK_PATH, /* these three belong to a walk */
    MARK_POISON,
    MARK_UNDEFINED,
    N_MARKS,
} Mark;

/* Every mark has a sign, so that none depends on colour. The colours are in scene/theme.c. */
typedef struct {
    const char *name; /* its classes in an SVG */
    const char *sign;
    char ascii_sign;    /* for a terminal */
    const char *legend; /* to be translated */
} MarkStyle;

const MarkStyle *mark_get_style(Mark mark);

Mark mark_of_insertion(PhistepRole role);
Mark mark_of_edit(const PhistepEdit *edit);

/* The one mark that sums up a step; MARK_SUBJECT if it changes nothing. */
Mark mark_of_step(const PhistepStep *step);
