/* Accessors for values. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Start from 0 or a hash: two small numbers would collide with others of the same xor. */
static inline guint64 hash_mix(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return hash << 31 | hash >> 33;
}

/* All that shows in the text of an instruction or a constant, except operands and attachments. */
guint64 bridge_hash_own_state(LLVMValueRef wrapped);

/* The same, with the addresses of operands, the location and the debug records: if an instruction,
 * function or global changes, so does this. Names are left out, and so are other attachments
 * where hooks see them. */
guint64 bridge_fingerprint(LLVMValueRef wrapped);

/* Of the addresses and fingerprints of a block's instructions, which it also counts. */
guint64 bridge_fingerprint_rows(LLVMValueRef block, guint *n_rows);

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
bool bridge_has_null_operand(LLVMValueRef user);
bool bridge_is_eh_pad(LLVMValueRef instruction);
bool bridge_is_argument_list(LLVMMetadataRef metadata);

G_END_DECLS
