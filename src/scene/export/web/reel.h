/* Many texts that have most of their lines in common, stored as the edits from each to the next.
 *
 * A text is a JSON array of items. A string is a line that has not occurred before, and gets the
 * next number, from 0. A number from 0 is that line again. A number -N, followed by a number P,
 * stands for N lines of the previous text from its line P on. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct Reel Reel;

Reel *reel_new(void);
void reel_free(Reel *reel);

/* Overwrites `text`, which ends with a line's end. */
JsonArray *reel_add(Reel *reel, char *text);

/* About how many bytes the JSON of all texts so far has. */
gsize reel_get_size(const Reel *reel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reel, reel_free)
