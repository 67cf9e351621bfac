/* One side's function as its course is replayed: a graph of forms. */
#pragma once

#include "analysis/align/course.h"
#include "trace/arena.h"
#include "trace/tree.h"

typedef struct Item Item;

typedef struct {
    Item *item;  /* NULL for a function or a global */
    guint64 key; /* of such */
} Operand;

typedef enum {
    UNLIKE_NOT,
    UNLIKE_IN_DETAIL, /* in flags, attributes, or its order among loads and stores */
    UNLIKE_IN_SHAPE,
} Unlikeness;

/* A header, a block or an instruction; or a value that has no row, such as an argument. */
struct Item {
    const PhistepRow *row;
    const IrForm *form;
    const Operand *operands; /* one for each ref of the row; each version has its own array */
    guint n_operands;
    guint listing;             /* the last that it was in */
    guint64 shape;             /* its form's, with the globals that it names */
    Item *block;               /* of an instruction */
    Item *last;                /* of a block */
    const PhistepStep *editor; /* the last */
    guint64 hash;              /* scratch */
    guint64 context;

    /* See match.h */
    Item *partner;
    guint64 identity;
    Unlikeness unlikeness;
};

typedef struct {
    const Course *course;
    guint position; /* how many of its steps are applied */
    Tree tree;
    Arena arena;
    GPtrArray *pages; /* items by id */
    GPtrArray *items; /* see body_list() */
    guint listing;
} Body;

/* At step 0. */
void body_init(Body *body, const Course *course);
void body_clear(Body *body);

/* Applies the next step to the rows. Items follow when they are asked for. */
const PhistepStep *body_advance(Body *body);

Item *body_find_item(Body *body, PhistepId id);

/* The row's item, made to show this version of it. */
Item *body_read_row(Body *body, const PhistepRow *row);

/* Fills `items` with all that there is now. Blocks come in an order that follows from the edges,
 * each before its instructions, and so definitions come before all uses but those of PHIs. */
void body_list(Body *body);

static inline gboolean body_has(const Body *body, const Item *item)
{
    return item && item->listing == body->listing;
}

static inline gboolean item_is_block(const Item *item)
{
    return item && item->row && item->row->level == PHISTEP_LEVEL_BLOCK;
}

/* Hashes the operands in their parts, each as `label` names it. */
static inline guint64 item_hash_operands(const Item *item, guint64 (*label)(const Item *operand))
{
    guint64 sum = 0;
    guint64 input = 0;

    for (guint i = 0; i < item->n_operands; i++) {
        const Operand *operand = &item->operands[i];
        input = 3 * input + (operand->item ? label(operand->item) : operand->key);
        if (item->form->parts[i]) {
            sum += ir_hash_mix(item->form->parts[i] + input);
            input = 0;
        }
    }
    return sum;
}

/* A hash of the listed function that is blind to names, and to the order of blocks and of
 * independent rows. Leaves in each item's `hash` one of its place in the whole. */
guint64 body_fingerprint(Body *body);
