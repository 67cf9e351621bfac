/* What the worker needs from LLVM and LLVM-C lacks. Returned strings are freed with g_free(). */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* ---- module.cpp ---- */

/* Returns LLVM's complaint, or NULL. `argv` starts with a program name. */
char *bridge_set_options(int argc, const char *const *argv);

/* Reads text or bitcode as `opt` does, without verifying. Text must be followed by a NUL. */
LLVMModuleRef bridge_parse(LLVMContextRef context, const char *name, const char *bytes, gsize size,
                           const char *triple, char **error);

/* The verifier's complaint, or NULL. With `broken_debug_info`, that is reported there instead. */
char *bridge_verify_module(LLVMModuleRef module, bool *broken_debug_info);
char *bridge_verify_function(LLVMValueRef function);

/* The instruction that a complaint of the verifier quotes first, or NULL. */
LLVMValueRef bridge_find_quoted(LLVMValueRef function, const char *complaint);

/* NULL if the name is not mangled. */
char *bridge_demangle(const char *name);

/* Splits a mangled C++ function into "llvm::Value" and "setName". */
bool bridge_split_symbol(const char *symbol, char **scope, char **name);

guint bridge_edit_distance(const char *first, const char *second);

/* ---- passes.cpp ---- */

typedef enum { UNIT_MODULE, UNIT_CGSCC, UNIT_FUNCTION, UNIT_LOOP } PassUnit;

typedef struct {
    /* For a loop, the values are its function and then its blocks. Otherwise they are functions. */
    void (*before)(const char *name, bool only_holds_passes, PassUnit unit,
                   const LLVMValueRef *values, guint n_values);
    void (*after)(bool says_changed);
    void (*skipped)(void);
    void (*remark)(const char *pass, const char *text);
    void (*error)(const char *text);
} PassObserver;

/* Prepares to run passes on `module`, which may be NULL. Returns a complaint, or NULL. */
char *bridge_prepare_passes(LLVMModuleRef module, const char *const *plugins,
                            const PassObserver *observer);

/* Returns a complaint, or NULL. The latest pipeline to parse is the one that runs. */
char *bridge_parse_pipeline(const char *pipeline);
char *bridge_print_pipeline(void);
void bridge_run_pipeline(void);

/* What `opt -print-passes` prints. */
char *bridge_print_pass_names(void);

/* ---- inspect.cpp ---- */

static inline guint64 hash_mix(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

/* All that shows in the text of an instruction or a constant, except operands and attachments. */
guint64 bridge_hash_own_state(LLVMValueRef wrapped);

/* The same, with the addresses of operands, the location and the debug records: if an instruction,
 * function or global changes, so does this. Names are left out, and so are other attachments
 * where hooks see them. */
guint64 bridge_fingerprint(LLVMValueRef wrapped);

/* 0 without records. */
guint64 bridge_hash_debug_records(LLVMValueRef instruction);

/* Visits the instructions under the debug records that mention `value`. */
void bridge_visit_debug_users(LLVMValueRef value, void (*visit)(LLVMValueRef instruction));

/* Visits the values that metadata wraps. Returns false if it is a node or a string instead. */
bool bridge_visit_wrapped_values(LLVMMetadataRef metadata, void (*visit)(LLVMValueRef, gpointer),
                                 gpointer data);

/* Visits attachments in printing order. */
void bridge_visit_attachments(LLVMValueRef value,
                              void (*visit)(guint kind, LLVMMetadataRef node, gpointer data),
                              gpointer data);

/* Visits each record with its keyword, such as "value", and operands in printing order. */
void bridge_visit_debug_records(LLVMValueRef instruction,
                                void (*visit)(const char *keyword, const LLVMMetadataRef *operands,
                                              guint n_operands, gpointer data),
                                gpointer data);

/* Identifies the function attributes of a function, call or global; NULL if it has none. */
gconstpointer bridge_attribute_group(LLVMValueRef value);

/* The list of a module's variables, aliases and ifuncs, as one. NULL starts and ends it. */
LLVMValueRef bridge_next_global(LLVMModuleRef module, LLVMValueRef global);

LLVMValueRef bridge_loop_header(gconstpointer loop);
const char *bridge_opcode_name(LLVMValueRef instruction);
const char *bridge_visitor_name(LLVMValueRef instruction); /* InstVisitor's: "visitAdd" */
char *bridge_predicate_name(LLVMValueRef compare);
char *bridge_attachment_name(LLVMContextRef context, guint kind);
bool bridge_is_eh_pad(LLVMValueRef instruction);
bool bridge_is_argument_list(LLVMMetadataRef metadata);

/* ---- print.cpp ---- */

/* Reading this text back gives each value its uses in the same order, on which passes depend. */
char *bridge_print_module_with_use_order(LLVMModuleRef module);

#define HOLE_PREFIX "__phistep_hole_"

/* Prints without numbering the module, so in time that does not depend on its size. For a function
 * it prints the header, less attachments. holes[N] is printed with the name HOLE_PREFIX "N_", and
 * must include every unnamed value that is mentioned. Metadata nodes print as "<0xADDRESS>", and
 * attribute groups with no useful number. */
void bridge_print(LLVMValueRef wrapped, bool as_operand, const LLVMValueRef *holes, guint n_holes,
                  GString *out);

void bridge_print_type(LLVMTypeRef type, GString *out);

/* Makes those two name the module's unnamed struct types HOLE_PREFIX "typeN". */
void bridge_number_types(LLVMModuleRef module);

/* Appends a name, quoted if need be, without a sigil. */
void bridge_print_name(const char *name, gsize length, GString *out);

/* Strings and expressions have no number. Only those may be printed. */
bool bridge_is_printed_in_place(LLVMMetadataRef metadata);
char *bridge_print_metadata(LLVMMetadataRef metadata);

/* ---- hooks.cpp, or handles.cpp for a shared LLVM ---- */

/* Without hooks, the only events are event_replace(), event_destroy() and event_erased(). */
extern const bool bridge_is_hooked;

/* Ties data to a value, which event_destroy() gets back at the value's end. */
void bridge_watch(LLVMValueRef value, gpointer data);

/* NULL if there is none. `value` may be gone. */
gpointer bridge_find_watched(LLVMValueRef value);

/* The other hooks report only while this is set. */
extern bool bridge_hooks_enabled;

/* Makes modules seem to have no globals, which the printer would otherwise walk on every call. */
extern bool bridge_hides_globals;

G_END_DECLS
