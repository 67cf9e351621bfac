/* The IR that clang made carries the source in a last comment, and with that so does each trace. */
#pragma once

#include <glib.h>

GBytes *source_text_attach(GBytes *ir, GBytes *text);

/* Valid UTF-8; NULL if the IR has none. */
char *source_text_dup(GBytes *ir);
