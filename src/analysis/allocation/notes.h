/* What a function's steps have said about its registers and slots, as of any one of them. Each step
 * is read once, however many are asked about. */
#pragma once

#include "phistep.h"

typedef struct AllocationNotes AllocationNotes;

/* Those of an annotation of ir/machine-notes.h. They last as long as the trace. */
typedef const char *const *NoteValues;

AllocationNotes *allocation_notes_new(PhistepTrace *trace, PhistepId function);
void allocation_notes_free(AllocationNotes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AllocationNotes, allocation_notes_free)

/* NULL for position 0, and past the last. */
const PhistepStep *allocation_notes_get_step(const AllocationNotes *notes, guint position);

/* Has the rest answer for the moment after this step, which is NULL for the input. */
void allocation_notes_turn_to(AllocationNotes *notes, const PhistepStep *step);

/* These give the latest that was said, or NULL. */
NoteValues allocation_notes_find_class(const AllocationNotes *notes, const char *name);
NoteValues allocation_notes_find_home(const AllocationNotes *notes, PhistepId reg);
NoteValues allocation_notes_find_tenant(const AllocationNotes *notes, const char *slot);
GList *allocation_notes_list_slots(const AllocationNotes *notes);

/* The step's own last annotation with this key, or NULL. */
const PhistepAnnotation *allocation_notes_find_own(const AllocationNotes *notes, const char *key);

/* Whether the step's pass gives a virtual register its physical name a few rows at a time. Until it
 * ends, a value then has two names, and the rows do not tell how long it lives. */
gboolean allocation_notes_is_renaming(const AllocationNotes *notes);
