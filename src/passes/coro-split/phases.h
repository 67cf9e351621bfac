/* The phases, in the order in which they run. */
#pragma once

#include "passes/coro-split/coroutine.h"

/* limits.c: finds the intrinsics. Returns false, after saying why, if it cannot be split. */
bool accept_coroutine(Coroutine *coroutine);

/* The addresses that are derived from a local before llvm.coro.begin, operands first. */
GPtrArray *list_early_addresses(const Coroutine *coroutine);

/* prepare.c, await.c: brings it into the one form that the later phases know. */
void prepare_coroutine(Coroutine *coroutine);
void lower_awaits(Coroutine *coroutine);

/* Replaces `from` wherever llvm.coro.begin dominates the use. */
void redirect_late_uses(const Coroutine *coroutine, LLVMValueRef from, LLVMValueRef to);

/* crossing.c: which values live across a suspend point. */
void find_crossings(Coroutine *coroutine);

/* The first of them that cannot be stored, or NULL. Needs no preparation. */
LLVMValueRef find_unstorable_crossing(const Coroutine *coroutine);

/* locals.c: which locals do. */
void place_locals(Coroutine *coroutine);

/* frame.c: gives each a field. */
void lay_out_frame(Coroutine *coroutine);
const Field *frame_field(const Coroutine *coroutine, guint field);
LLVMValueRef build_field_address(const Coroutine *coroutine, IrBuilder *builder, LLVMValueRef frame,
                                 guint field, const char *name);
void build_field_store(const Coroutine *coroutine, IrBuilder *builder, guint field,
                       LLVMValueRef value, const char *name);

/* move-locals.c, spill.c: makes the code use the fields. */
void move_locals_to_frame(Coroutine *coroutine);
void erase_lifetime_markers(LLVMValueRef local);
void spill_and_reload(Coroutine *coroutine, PhiPolicy policy);

/* suspends.c: turns each suspend point into a store of its index and a way out. */
void cut_suspends(Coroutine *coroutine);
LLVMValueRef resume_index(const Coroutine *coroutine, const Suspend *suspend);

typedef enum { PART_RESUME, PART_DESTROY, PART_CLEANUP, N_PARTS } PartKind;

/* part.c: copies the function into one that starts at the suspend points. */
LLVMValueRef create_part(const Coroutine *coroutine, PartKind kind);

/* ramp.c: what is left of the function itself. */
void finish_ramp(Coroutine *coroutine, LLVMValueRef parts[N_PARTS]);

/* prune.c: folds the branches that always go one way, and deletes what cannot run. */
void prune_function(LLVMValueRef function);
void keep_only_successor(LLVMValueRef terminator, guint successor);
