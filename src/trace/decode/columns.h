/* Sorts the fields of a chunk's records into columns, which compress to half of what the records
 * would. It stands on nothing outside the chunk. See docs/trace-format.md. */
#pragma once

#include "trace/decode/reader.h"

/* Their order is in saved files. */
typedef enum {
    COLUMN_RECORDS,
    COLUMN_STEPS,
    COLUMN_KINDS,
    COLUMN_SHAPES,
    COLUMN_NAMES,
    COLUMN_SUFFIXES,
    COLUMN_RENAMED,
    COLUMN_ROWS,
    COLUMN_PLACES,
    COLUMN_REFERENCES,
    COLUMN_LINKS,
    COLUMN_DISTANCES,
    N_COLUMNS,
} Column;

/* Fills the empty columns. Returns whether joining them gives these very bytes, as it does for all
 * that an encoder writes. */
gboolean columns_split(const guint8 *records, gsize size, GString *columns[N_COLUMNS]);

/* The records, for g_free(); NULL unless they have this size. It trusts no byte. */
guint8 *columns_join(const Reader columns[N_COLUMNS], gsize size);
