/* Which words differ between two versions of a row. */
#pragma once

#include "ir/row.h"

/* For IrToken.change. */
typedef enum {
    WORD_SAME,
    WORD_CHANGED, /* the other version lacks it */
    WORD_STRUCK,  /* it is from the old version, and stands beside what replaces it */
} WordChange;

/* Sets WORD_CHANGED on the IrTokens that the two do not have in common. */
void word_diff_compare(GArray *old_tokens, GArray *new_tokens);

/* Once they are compared: the new tokens, with the old ones that they replace as WORD_STRUCK. */
GArray *word_diff_merge(const GArray *old_tokens, const GArray *new_tokens);

/* The most bytes of `old_text` that a merge can strike. Much faster than comparing. */
gsize word_diff_bound(const char *old_text, const char *new_text);
