/* A coroutine on its way to being split, and the questions that every phase asks about it.
 * Start reading at pass.c, which lists the phases. */
#pragma once

#include "passes/common/flow.h"
#include "passes/common/insertion.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/coro-split/ir-coro.h"
#include "passes/narration.h"

#include <llvm-c/Target.h>

/* What llvm.coro.suspend returns. */
typedef enum {
    WAY_PAUSE = -1, /* now: go back to the caller */
    WAY_RESUME = 0, /* later: carry on */
    WAY_DESTROY = 1 /* later: clean up */
} Way;

enum { ID_PROMISE_OPERAND = 1, ID_PARTS_OPERAND = 3 }; /* of llvm.coro.id */

/* Some rules rewrite a row that grows with the number of suspend points. A step holds the whole
 * row, so past this many, the remaining rewrites share one step. */
enum { MOST_STEPS_OF_A_KIND = 64 };

typedef struct {
    LLVMValueRef call; /* until cut_suspends() */
    guint number;      /* its resume index */
    bool final;
    LLVMBasicBlockRef on_resume; /* these two from cut_suspends() on */
    LLVMBasicBlockRef on_destroy;
} Suspend;

/* A value that is defined before a suspend point and used after it. */
typedef struct {
    LLVMValueRef value;
    const Suspend *suspend; /* one that lies between the definition and the first use */
    GPtrArray *uses;        /* LLVMUseRef: those after a suspend point, in the function's order */
    bool early;             /* it is defined before llvm.coro.begin */
} Crossing;

typedef enum {
    FIELD_FIXED, /* a function pointer, the index or padding */
    FIELD_LOCAL,
    FIELD_SPILL,
} FieldKind;

typedef struct {
    FieldKind kind;
    NarrationField layout;
    const Crossing *crossing; /* of a spill */
} Field;

enum { RESUME_FIELD, DESTROY_FIELD };

typedef struct {
    LLVMValueRef function;
    LLVMContextRef context;
    LLVMTargetDataRef target;
    Flow *flow;
    GHashTable *exits; /* block to the first llvm.coro.end in it that leaves a resumed coroutine */

    LLVMValueRef id;
    LLVMValueRef begin;   /* its result is the frame's address */
    LLVMValueRef promise; /* or NULL */
    GPtrArray *suspends;
    GHashTable *suspend_in; /* block to the Suspend that ends it; from prepare_coroutine() on */
    GPtrArray *transfers;   /* the calls that resume another coroutine in place of this one */

    GPtrArray *crossings;
    GHashTable *crossing_of; /* value to Crossing */
    GPtrArray *frame_locals;
    GPtrArray *entry_values; /* allocas and addresses that each part makes anew in its entry */

    GArray *fields;
    LLVMTypeRef frame_type;
    guint64 frame_size;
    guint64 frame_alignment;
    guint index_field;
} Coroutine;

Coroutine *coroutine_new(LLVMValueRef function);
void coroutine_free(Coroutine *coroutine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coroutine, coroutine_free)

/* Brings `flow` and `exits` up to date after a change to the control flow. */
void coroutine_survey(Coroutine *coroutine);

/* ---- Intrinsics and attributes ---- */

unsigned attribute_kind(const char *name);

/* Whether it calls or invokes the intrinsic "llvm." `name`, with any overload. */
bool is_intrinsic(LLVMValueRef value, const char *name);
bool is_lifetime_marker(LLVMValueRef value);

/* Whether an llvm.coro.end is on an exception's path. */
bool end_unwinds(LLVMValueRef end);

/* The cleanuppad that an llvm.coro.end belongs to, or NULL. */
LLVMValueRef end_funclet(LLVMValueRef end);

/* The instructions that the entry reaches, in the function's order. */
GPtrArray *list_instructions(const Flow *flow);

/* Those of them that call the intrinsic. */
GPtrArray *list_calls(const Flow *flow, const char *name);

/* The arguments, then the instructions that have a result and a use. */
GPtrArray *list_values(const Coroutine *coroutine);

/* ---- Places ---- */

/* Where the value is needed: for a PHI, in the block that the input comes from. */
LLVMBasicBlockRef use_block(LLVMUseRef use);

/* The same as an instruction: the user, or for a PHI that block's terminator. */
LLVMValueRef use_place(LLVMUseRef use);

/* Whether llvm.coro.begin dominates the instruction. */
bool has_frame(const Coroutine *coroutine, LLVMValueRef instruction);

/* Whether a coroutine that was resumed and is in this block gets as far as the instruction. */
bool runs_when_resumed(const Coroutine *coroutine, LLVMValueRef instruction);

/* Whether it can leave the block for this successor. */
bool leaves_when_resumed(const Coroutine *coroutine, LLVMBasicBlockRef block, guint successor);

/* The successor of the switch after a suspend point that is taken for `way`. */
guint suspend_successor(const Suspend *suspend, Way way);

/* The suspend point at which the coroutine waits before it takes this edge, or NULL. */
const Suspend *suspend_on_edge(const Coroutine *coroutine, LLVMBasicBlockRef block,
                               guint successor);

/* ---- Memory ---- */

/* An alloca or a `byval` argument: the address of memory on the stack. */
bool is_local(LLVMValueRef value);
LLVMTypeRef local_type(LLVMValueRef local);

/* Whether its result points into the same object as a pointer among its operands. */
bool derives_address(LLVMValueRef instruction);

/* ---- Building ---- */

InsertionPoint after_begin(const Coroutine *coroutine);

/* A step that replaces a call with its result. In `why`, {0} is the call and {1} the answer. */
void answer_intrinsic(LLVMValueRef call, const char *rule, LLVMValueRef answer, const char *why);

/* Up to LLVM 21, llvm.coro.end has a result. Replaces its uses, if there are any. */
void answer_end(LLVMValueRef end, bool in_ramp);

/* Erases the block's terminator, and returns a builder in its place. PHIs are left alone. */
IrBuilder *reopen_block(LLVMBasicBlockRef block);

/* The type of the resume, destroy and cleanup functions: void (ptr frame). */
LLVMTypeRef part_type(const Coroutine *coroutine);
