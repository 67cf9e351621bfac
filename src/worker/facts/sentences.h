#pragma once

#include "trace/encoder.h"
#include "worker/facts/answer.h"

enum { MOST_WORDS_IN_FACT = 5 };

/* `names` are those of the answer's values. The phrase uses `words`, whose strings the caller
 * frees. */
Phrase sentence_of_answer(const Answer *answer, const char *const *names,
                          const char *const *expressions, char **words);
