/* The text of a reproducer. */
#pragma once

#include "engine/reproduce/symptom.h"

typedef struct {
    gboolean is_alone; /* the pipeline is only the pass */
    gboolean is_reduced;
} TestKind;

/* `request` is the one that gave the sighting. For wrong code it is run some more. */
GBytes *test_file_write(const Symptom *symptom, const PhistepRequest *request,
                        const Sighting *sighting, TestKind kind);
