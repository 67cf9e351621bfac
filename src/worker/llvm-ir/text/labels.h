/* How the trace spells things that LLVM would number afresh on each print. */
#pragma once

#include "worker/llvm-ir/values.h"

/* "%sum", "%7" or "@f"; "" for an instruction without a result. */
const char *entity_label(Entity *entity);

/* Catches up with the value's name. What mentions it becomes stale. */
void entity_follow_rename(Entity *entity);

void append_number(GString *out, guint number);

/* "!12", or the text of metadata that is printed in place. */
void append_metadata(GString *out, LLVMMetadataRef metadata);

/* "!tbaa" */
void append_attachment_name(GString *out, guint kind);

guint attribute_group_number(gconstpointer group);

/* "nounwind memory(read)" */
const char *attribute_group_text(guint number);
