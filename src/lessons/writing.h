/* Writes a note into the comments of a file, which becomes a lesson if it is none yet. */
#pragma once

#include "lessons/lesson.h"

typedef struct {
    const char *path;        /* tells the language */
    const Lesson *lesson;    /* what the file holds so far; or NULL */
    PhistepTrace *trace;     /* the finished recording of the file, by a pipeline of the lesson */
    const PhistepStep *step; /* NULL for the introduction */
    PhistepId function;      /* that a new lesson shows first */
    const char *title;
    const char *text; /* takes the place of the step's first note; blank removes that */
} NoteDraft;

/* The text that a draft on this step would replace; "" if there is none. */
const char *note_draft_get_old_text(const NoteDraft *draft);

/* Takes and returns the file as UTF-8. What is new goes at its end, so that the code keeps its line
 * numbers; `moves_code` says whether a change further up has shifted those of C or C++. */
char *note_draft_write(const NoteDraft *draft, const char *file, gboolean *moves_code,
                       GError **error);
