/* How a file stores its text, so that saving gives back the same bytes where nothing was edited. */
#pragma once

#include <glib.h>

typedef struct {
    const char *charset;
    gboolean has_mark; /* a byte-order mark */
    gboolean crlf;     /* at every line's end. Mixed ends are left in the text as they are. */
} AppTextFormat;

/* As UTF-8; NULL if the bytes are not text. What has no mark and is not UTF-8 is read as Latin-1,
 * which keeps any byte. */
char *app_text_decode(GBytes *bytes, AppTextFormat *format);

/* Fails if the charset lacks one of the characters. */
GBytes *app_text_encode(const char *text, const AppTextFormat *format, GError **error);
