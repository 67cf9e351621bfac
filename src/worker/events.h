/* What the hooks tell the recorder. Each is called just before LLVM does the thing. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

typedef enum {
    SUBJECT_NO_SUBJECT,
    SUBJECT_VALUE,
    SUBJECT_BLOCK_OF,
    SUBJECT_CALLEE,
    SUBJECT_LOOP
} Subject;

typedef enum {
    ACTION_PLAIN,
    ACTION_GROUPS,  /* it tries many rules, so the rule and the summary come from what it calls */
    ACTION_LINGERS, /* its caller's remark follows it */
    ACTION_ERASES,  /* it takes its subject out of a list, where no hook may see that */
} ActionKind;

/* A function of LLVM that makes one rewrite in each call, however many edits that takes. */
typedef struct {
    const char *name;
    Subject subject;
    ActionKind kind;
    const char *summary;
} Action;

void event_create(void);

/* For a value that bridge_watch() knows, which must not be read. */
void event_destroy(gpointer data);

/* Follows that where there are no hooks. Unlike other events, it comes after LLVM has acted. */
void event_erased(gpointer data);

/* The value may still be under construction: only its address and its kind may be used. */
void event_insert(LLVMValueRef value);
void event_remove(LLVMValueRef value);
void event_move(LLVMValueRef value, bool starts_range);

/* These take the first two arguments of the hooked call. */
void event_erase(LLVMValueRef instruction, gpointer unused);
void event_replace(LLVMValueRef value, gpointer replacement);
void event_rename(LLVMValueRef value, gpointer unused);
void event_rename_type(LLVMValueRef type, gpointer unused);
void event_take_name(LLVMValueRef value, gpointer donor);
void event_touch(LLVMValueRef value, gpointer unused);
void event_touch_user(LLVMValueRef use, gpointer unused);
void event_touch_phis(LLVMValueRef block, gpointer unused);

/* Called after one of those calls. */
void event_done(void);

/* Called after Instruction::clone(). */
void event_clone(LLVMValueRef original, LLVMValueRef copy);

/* Called after isInstructionTriviallyDead(). */
void event_dead_check(LLVMValueRef instruction, bool is_dead, gconstpointer caller);

void event_action_begin(const Action *action, gpointer argument);
void event_action_end(const Action *action, bool result);

G_END_DECLS
