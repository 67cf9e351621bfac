/* The last chunk of a file says where each function's steps are. See docs/trace-format.md. */
#pragma once

#include "trace/decoder.h"
#include "trace/saved/skimmer.h"

/* The most of an index, made as the chunks come: steps give way to spans, and the rest is copied.
 */
typedef struct {
    Skimmer skimmer;
    GString *out;
    gsize size_after_input;

    /* The span that is growing. */
    gsize size;
    guint n_steps;
    GArray *owners;
} Outline;

/* `named` is as for a Skimmer. */
void outline_init(Outline *outline, PhistepTrace *named);
void outline_clear(Outline *outline);
void outline_add_chunk(Outline *outline, const guint8 *records, gsize size);

/* The trace must be complete. NULL for one that is better read whole. */
GString *index_write(PhistepTrace *trace, const Outline *outline, guint64 checksum);

/* What a reader of one function may get in place of the input. It is enough to know the input
 * again, to tell machine IR, and to find the source text. */
GBytes *index_abridge_input(GBytes *contents);

/* Gives a new decoder no more of the file than the named function needs, up to a little past
 * its step `last_wanted`. Returns FALSE, and spoils the decoder, at the least doubt: reading the
 * whole file then tells what is wrong, if anything. */
gboolean index_read_function(Decoder *decoder, GBytes *file, const char *name, guint last_wanted,
                             GCancellable *cancellable);

/* Ties an index to the bytes before it. `sum` starts as the number of all of them. */
static inline guint64 index_checksum(guint64 sum, const guint8 *bytes, gsize size)
{
    for (gsize at = 0; at < size; at += sizeof sum) {
        guint64 word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        sum = ((sum << 29 | sum >> 35) ^ GUINT64_FROM_LE(word)) * 0x9e3779b97f4a7c15;
    }
    return sum;
}
