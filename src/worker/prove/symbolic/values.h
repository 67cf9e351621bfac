/* Turns operands, rows and what loads read into a query's terms. */
#pragma once

#include "worker/prove/symbolic/encoding.h"

Lane *value_of(Query *query, Side side, Node *node, const Scope *scope);

Lane *frame_compute(Frame *frame);

Frame frame_new(Query *query, Side side, const Entry *entry, const Scope *scope);

bool value_is_computable(const Query *query, Side side, const Entry *entry, const Scope *scope);

bool value_is_never_undef(const Query *query, Side side, const Node *node, guint depth);

void frame_undefined_if(Machine *machine, Term condition, const char *reason);

/* Picks stand for undef here, so taints are of no use. */
Lane *value_tidy(Lane *value, const Type *type);
