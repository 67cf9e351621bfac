/* What can be told of rows without a solver. */
#pragma once

#include "worker/prove/body.h"

typedef enum {
    EFFECT_NONE, /* it may still be undefined */
    EFFECT_LOAD,
    EFFECT_STORE,
    /* Both sides must make it, in the same order and with the same memory: a call, an allocation, a
     * terminator. The rows between two barriers are a stretch. */
    EFFECT_BARRIER,
} Effect;

Effect entry_effect(const Entry *entry);

/* The function that it calls by name, or NULL. */
const Row *row_callee(const Row *row);

bool row_may_be_undefined(const Row *row);

/* Of a barrier. */
bool row_may_write(const Row *row);
bool row_is_idle(const Row *row); /* nothing but its result shows that it ran */

/* The pointer to which alone a store or an intrinsic writes, or NULL. */
Node *row_destination(const Row *row);

/* Whether all is equal but the operands, blocks, flags, promises, alignment and annotations. */
bool rows_do_alike(const Row *old, const Row *new);

/* Whether `new` is no more often poison or undefined than `old`, by what shows in both. */
bool row_claims_no_more(const Row *old, const Row *new);

bool row_has_bundle(const Row *row); /* whose operands are not among its own */
bool row_has_bearing(const Row *row, Bearing bearing);
bool row_has_annotation(const Row *row, const Annotation *annotation);

/* Whether `new` has no other annotations than `old`, and has dropped only restrictions. */
bool row_keeps_annotations(const Row *old, const Row *new);

/* Likewise, for a row of this function. */
bool row_keeps_annotations_in(const Row *header, const Row *old, const Row *new);

const Promises *row_promises(const Row *row, int place); /* never NULL; `row` may be */

bool promises_no_more(const Promises *old, const Promises *new);

/* What the pointer is derived from by getelementptr. */
Node *pointer_root(const Body *body, Node *pointer);

/* Whether they point into different objects. */
bool pointers_are_apart(const Body *body, Node *first, Node *second);

/* Whether the body only ever writes to what `root` allocates. */
bool allocation_is_unread(const Body *body, const Node *root);

/* Whether it is reached only by pointers that have `root` as their root. */
bool allocation_is_private(const Body *body, const Node *root);
