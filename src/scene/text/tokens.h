/* A row as words and punctuation, and which of them a change is about. */
#pragma once

#include "scene/theme.h"

G_BEGIN_DECLS

typedef enum {
    TEXT_BOLD = 1 << 0,
    TEXT_CHANGED = 1 << 1,  /* it differs from the row's other version */
    TEXT_STRUCK = 1 << 2,   /* it is from the old version, shown beside what replaces it */
    TEXT_INCOMING = 1 << 3, /* the block that a PHI's input comes from */
    TEXT_DEFINED = 1 << 4,  /* the row's own name */
} TextFlags;

typedef struct {
    const char *text; /* within the row's */
    guint length;
    PhistepId id;    /* what it names, or 0 */
    PhistepId input; /* within the brackets of a PHI's input: the block that it comes from */
    guint detail;    /* from 1: the alignment, attribute or metadata that it is a part of; else 0 */
    guint8 ink;      /* Ink */
    guint8 flags;    /* TextFlags */
    guint8 spaced;   /* there is a space before it */
    guint8 new_item; /* it begins a PHI's input or a switch's case, or LLVM starts a line here */
} Token;

/* The Tokens of a row. */
GArray *tokens_new(const PhistepRow *row);

gboolean token_is(const Token *token, const char *text);

/* Sets TEXT_CHANGED on what the two do not have in common. */
void tokens_compare(GArray *old_tokens, GArray *new_tokens);

/* Removes the details, but for those with a change in them. */
void tokens_hide_details(GArray *array);

/* Once they are compared: the new tokens, with the old ones that they replace struck through. */
GArray *tokens_merge(const GArray *old_tokens, const GArray *new_tokens);

G_END_DECLS
