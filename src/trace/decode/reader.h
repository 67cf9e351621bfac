/* Reads the fields of records. Past damage every field reads as zero, and `damaged` is set. */
#pragma once

#include "trace/arena.h"

typedef struct {
    const guint8 *at;
    const guint8 *end;
    gboolean damaged;
    const char *unknown; /* a message, if the damage is only something that a later release added */
} Reader;

/* Returns `condition`. */
static inline gboolean reader_require(Reader *reader, gboolean condition)
{
    if (G_UNLIKELY(!condition)) {
        reader->damaged = TRUE;
        reader->at = reader->end;
    }
    return !reader->damaged;
}

static inline guint64 read_number(Reader *reader)
{
    guint64 number = 0;

    if (G_LIKELY(reader->at < reader->end && *reader->at < 0x80))
        return *reader->at++;
    for (guint shift = 0; reader_require(reader, reader->at < reader->end && shift < 64);
         shift += 7) {
        guint8 byte = *reader->at++;
        number |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    return 0;
}

/* The inverse of distance_between(). */
static inline guint64 distance_of(guint64 number)
{
    return number % 2 ? ~(number / 2) : number / 2;
}

/* Whatever its value: nothing is checked. */
static inline guint32 read_running_id(Reader *reader, guint32 *base)
{
    guint64 number = read_number(reader);

    return number ? *base += distance_of(number - 1) : 0;
}

static inline guint read_at_most(Reader *reader, gsize most)
{
    guint64 number = read_number(reader);
    return reader_require(reader, number <= MIN(most, G_MAXUINT)) ? number : 0;
}

/* For what a later release may add to, but no reader can pass over. */
static inline gboolean reader_require_known(Reader *reader, gboolean is_known, const char *message)
{
    if (!is_known && !reader->damaged)
        reader->unknown = message;
    return reader_require(reader, is_known);
}

/* Each item takes a byte at least, which bounds what a damaged count can allocate. */
static inline guint read_count(Reader *reader)
{
    return read_at_most(reader, reader->end - reader->at);
}

/* After a record's tag: moves past its length and its fields, and returns a reader of those. */
static inline Reader read_fields(Reader *reader)
{
    guint64 length = read_number(reader);
    const guint8 *start = reader->at;

    if (reader_require(reader, length <= (gsize)(reader->end - start)))
        reader->at += length;
    return (Reader){start, reader->at, reader->damaged};
}

static inline const char *read_bytes(Reader *reader, gsize *length)
{
    *length = read_count(reader);

    const guint8 *bytes = reader->at;
    if (!reader_require(reader, *length < (gsize)(reader->end - bytes) && !bytes[*length])) {
        *length = 0;
        return "";
    }
    reader->at += *length + 1;
    return (const char *)bytes;
}

/* Valid UTF-8, whatever was stored. */
static inline const char *read_string(Reader *reader, Arena *arena)
{
    gsize length = 0;
    const char *text = read_bytes(reader, &length);

    if (g_utf8_validate_len(text, length, NULL))
        return text;
    return arena_adopt(arena, g_utf8_make_valid(text, length));
}

/* NULL-terminated. */
static inline const char *const *read_strings(Reader *reader, Arena *arena)
{
    static const char *const none[] = {NULL};
    guint count = read_count(reader);

    if (count == 0)
        return none;
    const char **strings = arena_new(arena, const char *, count + 1);
    for (guint i = 0; i < count; i++)
        strings[i] = read_string(reader, arena);
    return strings;
}
