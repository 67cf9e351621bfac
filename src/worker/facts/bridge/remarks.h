/* Remarks on what passes did not do. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

G_BEGIN_DECLS

typedef struct {
    const char *name;
    const char *text;
    LLVMValueRef function;
    LLVMValueRef region;      /* a block, or NULL */
    LLVMValueRef instruction; /* or NULL */
    LLVMMetadataRef file;     /* a DIFile, if there is a line */
    guint line;
    guint column;
} Remark;

/* If set, is called for each missed or analysis remark. */
extern void (*bridge_on_missed)(const Remark *remark);

/* The instruction that the latest missed remark was made for, until that is reported. */
extern LLVMValueRef bridge_remarked_instruction;

/* Takes an llvm::DiagnosticInfo of any kind. */
void bridge_report_if_missed(gconstpointer diagnostic);

G_END_DECLS
