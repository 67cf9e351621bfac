/* Writes the fields of records. */
#pragma once

#include "trace/format.h"

#include <glib.h>

/* Most of a trace is numbers, so this asks for room once and leaves `out` without its NUL. */
static inline void put_number(GString *out, guint64 number)
{
    enum { LONGEST = 10 };
    gsize length = out->len;

    if (G_UNLIKELY(length + LONGEST >= out->allocated_len))
        g_string_set_size(out, length + LONGEST);

    char *bytes = out->str;
    for (; number >= 0x80; number >>= 7)
        bytes[length++] = (char)(number | 0x80);
    bytes[length] = (char)number;
    out->len = length + 1;
}

static inline void put_raw(GString *out, const void *bytes, gsize count)
{
    gsize length = out->len;

    if (G_UNLIKELY(length + count >= out->allocated_len))
        g_string_set_size(out, length + count);
    memcpy(out->str + length, bytes, count);
    out->len = length + count;
}

/* A distance upwards is stored doubled, and one downwards as one less than that. */
static inline guint64 distance_between(guint32 id, guint32 base)
{
    return id >= base ? 2 * (guint64)(id - base) : 2 * (guint64)(base - id) - 1;
}

static inline void put_running_id(GString *out, guint32 id, guint32 *base)
{
    put_number(out, id ? 1 + distance_between(id, *base) : 0);
    *base = id ?: *base;
}

/* The closing NUL lets the decoder point into its buffer. */
static inline void put_bytes(GString *out, const void *bytes, gsize length)
{
    put_number(out, length);
    put_raw(out, bytes, length);
    put_number(out, 0);
}

static inline void put_string(GString *out, const char *text)
{
    put_bytes(out, text ?: "", text ? strlen(text) : 0);
}

static inline void put_strings(GString *out, const char *const *texts, guint count)
{
    put_number(out, count);
    for (guint i = 0; i < count; i++)
        put_string(out, texts[i]);
}

/* Starts a record, with one byte of room for its length. Returns where its fields start. */
static inline gsize put_tag(GString *out, RecordTag tag)
{
    put_number(out, tag);
    put_number(out, 0);
    return out->len;
}

/* Fills in the length of the record whose fields begin at `start`. */
static inline void put_length(GString *out, gsize start, gsize length)
{
    for (; length >= 0x80; length >>= 7) {
        out->str[start - 1] = (char)(length | 0x80);
        g_string_insert_c(out, start++, '\0');
    }
    out->str[start - 1] = (char)length;
}
