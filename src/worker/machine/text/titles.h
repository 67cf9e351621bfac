/* Says what a step did to machine IR, from its edits. */
#pragma once

#include "worker/mirror/changes.h"

/* The words are valid until the next call. */
Phrase machine_title_step(const Changes *changes);

/* Call it next. It ties registers to those that they came from or went to. */
void machine_explain_step(const Changes *changes, EncodedStep *explained);
