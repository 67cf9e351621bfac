/* The words that a row gained and lost. An attribute group counts as its attributes, and a PHI's
 * input and a switch's case as one word each. */
#pragma once

#include <glib.h>

typedef struct {
    GString *dropped;
    GString *added;
    guint n_dropped;
    guint n_added;
    gboolean is_in_arguments; /* all of the change lies within a list of arguments or parameters */
    gboolean is_reordered;    /* words that it kept have changed places */
    gboolean is_too_wide;     /* nothing else is filled in */
} WordChange;

/* Leaves out the name that the row defines. The result is valid until the next call. */
const WordChange *compare_words(const char *old_text, const char *new_text);
