/* A step as text for people, or as a line of JSON. */
#pragma once

#include "phistep.h"

typedef struct {
    PhistepTrace *trace;
    const PhistepStep *step;
    PhistepId function;                /* what is selected: edits to other bodies are left out */
    guint number;                      /* within that */
    const PhistepEvent *const *events; /* what it means for a value that is followed */
    guint n_events;
} NumberedStep;

void format_step_text(const NumberedStep *numbered, GString *out);
void format_step_json(const NumberedStep *numbered, GString *out);

/* Adds the members that name the step's rule to an open object. */
void format_rule_json(const PhistepStep *step, GString *out);

/* The heading and the events, without the edits. `step` is NULL for the input. */
void format_events_text(const NumberedStep *numbered, GString *out);
