/* What the catalogue can ask about a thing, as in "$load.block". docs/reasons.md lists them. */
#pragma once

#include "reasons/rewrite.h"

typedef struct Property Property;

/* NULL if there is none of this name. */
const Property *property_find(const char *name);

/* NULL if the thing does not have it. `meanings` gives a sentence for each word that it knows. */
const Thing *property_get(const Property *property, Rewrite *rewrite, GHashTable *meanings,
                          const Thing *thing);
