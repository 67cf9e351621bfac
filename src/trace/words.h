/* Sentences, as they are stored and as they are shown. */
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
