/* Source lines of instructions. For C and C++ without debug info, clang tracks locations for us
 * alone: passes carry them along, and nothing that is printed shows them. */
#pragma once

#include "worker/worker.h"

typedef struct {
    const char *file; /* lasts for good; NULL if unknown */
    guint line;       /* 0 if unknown */
} SourceLine;

/* Call it once the module is read and valid. */
void source_lines_hide(void);

/* Takes the hidden ones off the module, before it is printed. */
void source_lines_strip(void);

SourceLine source_line_of(LLVMValueRef instruction);

/* Takes a DILocation, or NULL. */
SourceLine source_line_at(LLVMMetadataRef location);

/* What rows call a DIFile; NULL if it has no name. */
const char *source_line_name_file(LLVMMetadataRef file);
