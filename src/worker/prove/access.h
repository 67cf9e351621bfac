/* Which bytes a function touches is part of what it does: !tbaa, noalias and memory(…) can make an
 * access undefined, and another thread may see a store. None of that is modelled. Instead, a new
 * access that it could bear on needs cover: the old side makes such an access to the same bytes. */
#pragma once

#include "worker/prove/rewrite.h"

/* Of a load or a store. */
Node *access_pointer(const Row *row);
guint64 access_size(const Row *row);

/* False also if the entry, of the new side, is no access or is plainly covered. */
bool access_needs_cover(const Rewrite *rewrite, const Entry *new);

/* The old entries that cover it where their bytes are its own. */
GPtrArray *access_list_covers(const Rewrite *rewrite, const Entry *new);
