/* Names and sentences, as they are stored and as they are shown. */
#pragma once

#include "phistep.h"

struct PhistepPhrase {
    const char *text;
    const char *const *words; /* NULL-terminated */
};

/* Translates in the library's own domain, whatever the program's is. */
const char *translate(const char *text) G_GNUC_FORMAT(1);

#define _(text) translate(text)
#define N_(text) (text)

/* Puts the phrase's words into `sentence`, which is its text or a translation of that. */
char *phrase_fill(const PhistepPhrase *phrase, const char *sentence);

/* Whether `spelling`, such as %"a b", is this name. That may have its sigil, and its quotes. */
gboolean name_equals(const char *spelling, gsize length, const char *name);

/* Where in an instruction's text its opcode starts. */
const char *row_get_opcode(const PhistepRow *row);

/* How a sentence refers to a row: by its name, or without one as "the store in %loop". */
char *row_dup_mention(const PhistepRow *row, const PhistepRow *block);
