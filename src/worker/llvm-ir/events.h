/* What the hooks tell the recorder. Each is called just before LLVM does the thing. */
#pragma once

#include "worker/steps/action.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* How the subject of an action is found from one of its arguments. */
typedef enum {
    SUBJECT_NO_SUBJECT,
    SUBJECT_VALUE,
    SUBJECT_BLOCK_OF,
    SUBJECT_CALLEE,
    SUBJECT_LOOP
} Subject;

void event_create(void);

/* For a value that bridge_watch() knows, which must not be read. */
void event_destroy(gpointer data);

/* Follows that where there are no hooks. Unlike other events, it comes after LLVM has acted. */
void event_erased(gpointer data);

/* The value may still be under construction: only its address and its kind may be used. */
void event_insert(LLVMValueRef value);
void event_remove(LLVMValueRef value);
void event_move(LLVMValueRef value, bool starts_range);

/* These take the first two arguments of the hooked call; for a method the first is its object. */
typedef void (*CallEvent)(gpointer first, gpointer second);
void event_erase(gpointer instruction, gpointer unused);
void event_replace(gpointer value, gpointer replacement);
void event_rename(gpointer value, gpointer unused);
void event_rename_type(gpointer type, gpointer unused);
void event_take_name(gpointer value, gpointer donor);
void event_annotate(gpointer value, gpointer unused);
void event_rewire(gpointer instruction, gpointer unused);
void event_rewire_use(gpointer use, gpointer unused);
void event_rewire_phis(gpointer block, gpointer unused);
void event_remove_edge(gpointer block, gpointer predecessor);
void event_start_ssa(gpointer updater, gpointer unused);
void event_update_use(gpointer updater, gpointer use);
void event_condemn_block(gpointer updater, gpointer block);

/* Called before and after such a call. */
void event_call(CallEvent event, gpointer first, gpointer second);
void event_done(void);

void event_revisit(void);
void event_follow_edges(LLVMValueRef terminator, gconstpointer caller);

/* Called after Instruction::clone(). */
void event_clone(LLVMValueRef original, LLVMValueRef copy);

/* Called after isInstructionTriviallyDead(). */
void event_dead_check(LLVMValueRef instruction, bool is_dead, gconstpointer caller);

void event_action_begin(const Action *action, Subject subject, gpointer argument);
void event_action_end(const Action *action, bool result);

G_END_DECLS
