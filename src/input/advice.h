/* Says what to do about an input that LLVM refuses, or that gives passes nothing to work on. */
#pragma once

#include "trace/trace.h"

/* Whether a worker refused the input for what it holds, rather than at a limit. */
gboolean advice_applies_to(const GError *refusal);

/* Rewords or extends a worker's refusal of the request's `contents`. `other_llvm` is another
 * installed version that reads them, or 0. */
void advice_explain_refusal(const PhistepRequest *request, guint other_llvm, GError *refusal);

/* Adds a note if the trace's input has no function body. */
void advice_note_lack_of_bodies(PhistepTrace *trace);

/* Adds a note to a trace whose input is invalid, if it is valid for `other_llvm`. */
void advice_note_other_llvm(PhistepTrace *trace, guint other_llvm);

/* A note that is not saved with the trace. `text` is static, and the words for it may be NULL. */
void advice_add_note(PhistepTrace *trace, const char *text, const char *first, const char *second);
