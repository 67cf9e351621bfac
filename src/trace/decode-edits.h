/* Reads a step's edits, and checks that each fits the module as it stands. */
#pragma once

#include "trace/reader.h"
#include "trace/tree.h"

typedef struct {
    Reader *reader;
    Arena *arena;
    Tree *head;       /* the module after the latest edit */
    gsize highest_id; /* each id was written at least once, so the bytes read so far bound them */
} EditReader;

void decode_edits(const EditReader *source, PhistepStep *step);
