/* Which rows of the mirror name which. A row that still names an erased value has been changed in
 * place, unseen. */
#pragma once

#include "worker/mirror/entities.h"

/* Two values can have one name, one after the other, so equal texts are not enough. */
gboolean mentions_are_same(const Entity *entity, const PhistepRow *row);

/* With NULL, the entity mentions nothing. */
void mentions_set(Entity *entity, const PhistepRow *row);

gboolean entity_mentions(const Entity *row, const Entity *value);

/* Marks the rows of its function that mention a local value. Returns whether there were any. */
gboolean mentions_mark_rows(Entity *value);
