/* How names are written, in every dialect: a sigil, then plain characters or a quoted string. */
#pragma once

#include <glib.h>

/* What a name without quotes may hold besides ASCII letters and digits. */
#define IR_NAME_PUNCTUATION "-$._"

/* A regular expression for a name within a sentence. It leaves out a full stop after the name. */
#define IR_NAME_PATTERN "[%@](\"[^\"]*\"|[" IR_NAME_PUNCTUATION "\\w]*\\w)"

enum { IR_LOCAL_SIGIL = '%', IR_GLOBAL_SIGIL = '@' };

static inline gboolean ir_is_name_char(char c)
{
    return g_ascii_isalnum(c) || (c && strchr(IR_NAME_PUNCTUATION, c));
}

static inline gboolean ir_is_sigil(char c)
{
    return c == IR_LOCAL_SIGIL || c == IR_GLOBAL_SIGIL;
}

/* Below, `spelling` is a name as it stands in a row, such as %"a b". */

/* Without sigil, quotes or escapes, as valid UTF-8. */
char *ir_dup_bare_name(const char *spelling, gsize length);

/* With the escapes of characters beyond ASCII decoded, if that gives printable text. */
char *ir_dup_readable_name(const char *spelling, gsize length);

/* `name` may have its sigil, and its quotes. */
gboolean ir_name_equals(const char *spelling, gsize length, const char *name);
