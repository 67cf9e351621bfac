/* Sorts a row's attributes, metadata and the like into promises, flags, annotations and hints. */
#pragma once

#include "worker/meaning/program/program.h"

typedef struct {
    Row *row;
    GArray *annotations;
} Annotator;

void annotate(Annotator *annotator, const char *name, int place, guint64 identity, Bearing bearing);
void annotate_from_description(Annotator *annotator, const Description *description);
void annotate_from_metadata(Annotator *annotator, guint kind, LLVMMetadataRef node);

/* Of an integer or a float. It is never released. */
Term read_number(LLVMValueRef constant);
