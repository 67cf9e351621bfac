/* Bytes that grow at their end, and of which only the latest stay in memory. */
#pragma once

#include <glib.h>

typedef struct {
    int fd;          /* a temporary file without a name; -1 until it is needed */
    gsize n_spilled; /* the bytes that are in it */
    GString *rest;
    gboolean cannot_spill; /* so the rest just grows */
} Spool;

void spool_init(Spool *spool);
void spool_clear(Spool *spool);

void spool_append(Spool *spool, const void *bytes, gsize size);
gsize spool_get_size(const Spool *spool);

/* Returns 0 to go on, or else an errno. */
typedef int (*PieceFunc)(const void *bytes, gsize size, gpointer data);

/* Gives all the bytes, in pieces of which each but the last is a multiple of 8 bytes. Returns 0 or
 * an errno. */
int spool_read(const Spool *spool, PieceFunc func, gpointer data);

/* Whether a file may be this large. Writing more would raise a signal. */
gboolean is_within_file_limit(gsize size);
