/* Prints a value with the trace's labels. LLVM's printer is slow, so it runs once for each shape of
 * instruction, leaving holes where values are named, and the result is reused. */
#pragma once

#include "worker/llvm-ir/values.h"

typedef struct {
    GString *text;
    GArray *refs; /* PhistepRef; may be NULL */
    guint name_start;
    guint name_length;
} Printed;

/* Appends an instruction or a function's header, less attachments, or a global's line. */
void print_entity(Entity *entity, Printed *out);

/* Appends any value as an operand, without its type. */
void print_operand(LLVMValueRef value, GString *out);

void print_type(LLVMTypeRef type, GString *out);

/* A type is getting another name, so any text may be out of date. */
void templates_expire(void);

/* Returns whether they had expired. */
gboolean templates_renew(void);
