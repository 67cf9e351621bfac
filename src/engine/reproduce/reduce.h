/* Shrinks a module with LLVM's own tools, while the symptom stays. */
#pragma once

#include "engine/reproduce/symptom.h"

/* Replaces `*best` with each smaller sighting. Leaves no file and no process behind. */
gboolean reduce(const Symptom *symptom, const PhistepRequest *request,
                const PhistepReproduction *reproduction, Sighting **best, GError **error);
