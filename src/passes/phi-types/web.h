/* A web: PHIs that pass a value to each other, with everything that feeds and uses them. They can
 * only change type together. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

/* Why a web must keep its type. In the sentences, {0} is its PHIs, {1} the old type, {2} the new,
 * and {3} the value. */
typedef struct {
    const char *summary;
    const char *why;
    LLVMValueRef value;
    LLVMValueRef culprit; /* the instruction to point at */
} Obstacle;

/* Lists are in the order of discovery. */
typedef struct {
    GPtrArray *phis;
    GPtrArray *sources;   /* loads and extractelements that feed it */
    GPtrArray *casts_in;  /* bitcasts that feed it */
    GPtrArray *casts_out; /* bitcasts that use it */
    GPtrArray *stores;
    GPtrArray *members; /* all of the above */
    GHashTable *is_member;
    LLVMTypeRef old_type;
    LLVMTypeRef new_type; /* at the far end of its bitcasts; NULL if it has none */
    Obstacle obstacle;    /* the first one met; `why` is NULL if there is none */
} Web;

Web *web_find(LLVMValueRef phi);
void web_free(Web *web);

/* Gives the web its new type. What it listed is gone afterwards. */
void web_convert(const Web *web, bool keep_dead_casts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Web, web_free)
