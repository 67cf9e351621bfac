/* Makes a file of a stream by compressing its chunks. The engine does this, not the worker, whose
 * time is the scarce one. */
#pragma once

#include <glib.h>

typedef struct Packer Packer;

Packer *packer_new(void);
void packer_free(Packer *packer);
void packer_add_chunk(Packer *packer, const void *records, gsize size);
const GByteArray *packer_get_file(const Packer *packer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packer, packer_free)
