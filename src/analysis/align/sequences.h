/* Lays two sequences side by side, keeping their order. */
#pragma once

#include <glib.h>

/* Elements match if either key is equal. The major key counts twice as much. */
typedef struct {
    guint64 major;
    guint64 minor;
} SequenceKey;

enum { SEQUENCE_GAP = -1 };

typedef struct {
    int index[2]; /* one may be SEQUENCE_GAP */
} SequencePair;

/* Takes two arrays of SequenceKey, and gives SequencePairs that hold each element once. Takes time
 * in proportion to their length. */
GArray *sequences_align(const GArray *left, const GArray *right);
