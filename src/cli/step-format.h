/* A step as text for people, or as a line of JSON. */
#pragma once

#include "phistep.h"

typedef struct {
    PhistepTrace *trace;
    const PhistepStep *step;
    PhistepId function; /* what is selected: edits to other bodies are left out */
    guint number;       /* within that */
} NumberedStep;

void format_step_text(const NumberedStep *numbered, GString *out);
void format_step_json(const NumberedStep *numbered, GString *out);
