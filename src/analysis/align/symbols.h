/* Which functions and globals of two runs are counterparts. */
#pragma once

#include "ir/compare/form.h"

/* Those of one run. */
typedef struct Symbols Symbols;

Symbols *symbols_new(IrForms *forms);
void symbols_free(Symbols *symbols);

/* Takes each edit of the input, and then each that leaves a row of a function or global. */
void symbols_note(Symbols *symbols, const PhistepEdit *edit, gboolean is_input);

/* By id and by the hash of a name, a hash that the counterpart gets too. */
GHashTable *symbols_give_keys(const Symbols *own, const Symbols *other);

/* Of the keys of all that the row of a function or global names, such as its personality. */
guint64 symbols_hash_targets(GHashTable *keys, const PhistepRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)
