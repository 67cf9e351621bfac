/* For app/text-view.c, until it calls ir_tokenize() itself. */
#pragma once

#include "scene/text/listing.h"

typedef struct {
    const char *text;
    guint length;
    PhistepId id;
    guint8 ink;
    guint8 flags;
} Token;

static inline GArray *tokens_new(const PhistepRow *row)
{
    g_autoptr(GArray) read = ir_tokenize(row);
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));

    for (guint i = 0; i < read->len; i++) {
        const IrToken *token = &g_array_index(read, IrToken, i);
        g_array_append_val(tokens,
                           ((Token){token->text, token->length, token->id, ink_of_token(token),
                                    token->role == IR_ROLE_OPCODE ? TEXT_BOLD : 0}));
    }
    return tokens;
}
