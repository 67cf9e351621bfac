/* The hooks: hooks.cpp, or handles.cpp for a shared LLVM. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Without hooks, the only events are event_replace(), event_destroy() and event_erased(). */
extern bool bridge_is_hooked;

/* Ties data to a value, which event_destroy() gets back at the value's end. */
void bridge_watch(LLVMValueRef value, gpointer data);

/* NULL if there is none. `value` may be gone. */
gpointer bridge_find_watched(LLVMValueRef value);

/* Returns the data, or NULL. */
gpointer bridge_unwatch(LLVMValueRef value);

/* If set, called for each value when it is first watched. */
extern void (*bridge_on_watch)(LLVMValueRef value);

/* The other hooks report only while this is set. */
extern bool bridge_hooks_enabled;

/* Then only calls and new globals are reported. */
extern bool bridge_hooks_are_muted;

/* Has event_follow_edges() called, for which LLVM asks very often. */
extern bool bridge_follows_edges;

/* Makes modules seem to have no globals, which the printer would otherwise walk on every call. */
extern bool bridge_hides_globals;

G_END_DECLS
