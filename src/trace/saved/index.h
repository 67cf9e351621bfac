/* The last chunk of a file says where each function's steps are. See docs/trace-format.md. */
#pragma once

#include "trace/decoder.h"

/* A span lists the owners of the rows that its steps edit, each as twice its id plus this flag. The
 * flag says that the others' readers need these edits too, and so the owner's past. */
enum { OWNER_IS_SHARED = 1 };

/* The index for the file so far, which holds the records of `chunks`, a GOutputVector for each.
 * The trace must be complete. NULL for one that is better read whole. */
GString *index_write(PhistepTrace *trace, const GArray *chunks, const GByteArray *file);

/* Gives a new decoder no more of the file than the named function needs. Returns FALSE, and spoils
 * the decoder, at the least doubt: reading the whole file then tells what is wrong, if anything. */
gboolean index_read_function(Decoder *decoder, GBytes *file, const char *name,
                             GCancellable *cancellable);

/* Ties an index to the bytes before it. Little-endian. */
static inline guint64 index_checksum(const guint8 *bytes, gsize size)
{
    guint64 sum = size;

    for (gsize at = 0; at < size; at += sizeof sum) {
        guint64 word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        sum = ((sum << 29 | sum >> 35) ^ GUINT64_FROM_LE(word)) * 0x9e3779b97f4a7c15;
    }
    return GUINT64_TO_LE(sum);
}
