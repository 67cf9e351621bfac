/* Printing one value at a time. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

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

/* For what bridge_attribute_group() gave. */
char *bridge_print_attribute_group(gconstpointer group);

/* Strings and expressions have no number. Only those may be printed. */
bool bridge_is_printed_in_place(LLVMMetadataRef metadata);
char *bridge_print_metadata(LLVMMetadataRef metadata);

G_END_DECLS
