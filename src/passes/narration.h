/* How an explained pass tells its story.
 *
 * A pass changes the IR through LLVM-C like any other. The recorder sees those edits by itself.
 * narrate() ends a step: it takes every edit since the last call, or none, and adds the words.
 *
 *     const char *cast_name = say(cast);          // before it is gone
 *     LLVMInstructionEraseFromParent(cast);
 *     narrate(&(Narration){
 *         .rule = "delete-bitcast",
 *         .summary = N_("Delete {0}"),
 *         .why = N_("Nothing uses {0} now that {1} has the right type."),
 *         .words = {cast_name, say(phi)},
 *     });
 *
 * Sentences are translated when they are shown, so each is whole, is marked with N_(), and takes
 * only names and numbers as its words.
 */
#pragma once

#include <glib.h>
#include <glib/gi18n.h>
#include <llvm-c/Core.h>

G_BEGIN_DECLS

enum { NARRATION_MAX_WORDS = 8 };

typedef enum {
    NARRATION_ROLE_NONE,
    NARRATION_ROLE_SPILL,
    NARRATION_ROLE_RELOAD,
} NarrationRole;

typedef struct {
    const char *rule;    /* lower-case-with-dashes */
    const char *summary; /* one short line; {0} to {7} stand for the words */
    const char *why;     /* a sentence or three for a student */
    const char *point;   /* why the insertion point is there: N_("after the last PHI"); or NULL */
    const char *words[NARRATION_MAX_WORDS];
    NarrationRole role; /* given to the instructions that the step inserts */

    /* Live instructions and blocks to highlight, besides those that the step edits. */
    const LLVMValueRef *subjects;
    guint n_subjects;

    /* The function that the step is about. By default: that of its first edit, else of its first
     * subject, else the one that the pass runs on. */
    LLVMValueRef function;

    /* 1 + the index of the frame's field that the step is about; 0 for none. */
    guint field_number;
} Narration;

void narrate(const Narration *narration);

typedef struct {
    LLVMTypeRef type;
    guint64 offset;
    guint64 size;
    guint64 alignment;
    LLVMValueRef value;  /* what it holds, or NULL */
    const char *content; /* a sentence in which {0} is the value: "{0}", N_("resume function") */
} NarrationField;

/* Shows a coroutine's frame beside the next steps, until the pass ends or this is called again.
 * No fields take the frame away. */
void narrate_frame(const char *name, const NarrationField *fields, guint n_fields);

/* Words. Each stays valid until the pass ends. */
const char *say(LLVMValueRef value); /* as the picture spells it: "%sum", "%7", "@f", "42" */
const char *say_block(LLVMBasicBlockRef block);
const char *say_type(LLVMTypeRef type);
const char *say_number(gint64 number);
const char *say_list(const LLVMValueRef *values, guint n_values); /* "%a, %b, %c", cut if long */

G_END_DECLS
