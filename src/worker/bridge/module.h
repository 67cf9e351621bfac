/* Reading a module, and LLVM's options. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Returns LLVM's complaint, or NULL. `argv` starts with a program name. */
char *bridge_set_options(int argc, const char *const *argv);

/* NULL if LLVM has no such option. */
char *bridge_get_option_help(const char *name);

/* Adds the attributes and the visibility of vtables that the options ask for. */
void bridge_apply_options_to_module(LLVMModuleRef module);

/* The target's data layout; NULL if LLVM lacks the target. */
char *bridge_get_layout(const char *triple);

/* Of the debug types that are read from here on, those with one identifier become one. */
void bridge_merge_debug_types(LLVMContextRef context);

/* Given what a module says, returns the data layout to read it with instead, or NULL. */
typedef char *(*LayoutChooser)(const char *triple, const char *layout);

/* Reads text or bitcode as `opt` does, without verifying. Text must be followed by a NUL.
 * `choose_layout` may be NULL. */
LLVMModuleRef bridge_read_module(LLVMContextRef context, const char *name, const char *bytes,
                                 gsize size, LayoutChooser choose_layout, char **error);

/* NULL if the name is not mangled. */
char *bridge_demangle(const char *name);

/* Without its parameters and its result. NULL unless it is a function of C++. */
char *bridge_demangle_function_name(const char *name);

/* Splits a mangled C++ function into "llvm::Value" and "setName". */
bool bridge_split_symbol(const char *symbol, char **scope, char **name);

guint bridge_edit_distance(const char *first, const char *second);

G_END_DECLS
