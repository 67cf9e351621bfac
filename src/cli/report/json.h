/* Appends JSON to a string as it goes: a trace can have millions of edits. Each call adds the comma
 * that it needs. A `key` is NULL inside an array and at the top. */
#pragma once

#include <glib.h>

/* `bracket` is '{' or '['. The caller appends the closing one. */
void json_open(GString *out, const char *key, char bracket);

/* NULL gives null. `text` is UTF-8. */
void json_string(GString *out, const char *key, const char *text);
void json_strings(GString *out, const char *key, const char *const *texts);
void json_number(GString *out, const char *key, guint64 number);
void json_boolean(GString *out, const char *key, gboolean value);
