/* Lessons: IR, C or C++ files whose comments hold a title, a pipeline, an introduction and notes
 * on steps.
 * docs/lessons.md has the format. Texts are translated, with "\n\n" between paragraphs, and code
 * between lines of "```". */
#pragma once

#include "phistep.h"

/* Which runs of a lesson a note is about. */
typedef enum {
    LESSON_RUN_FIXED = 1 << 0, /* its `pipeline` */
    LESSON_RUN_BUG = 1 << 1,   /* its `bug_pipeline` */
} LessonRun;

enum { LESSON_LAST_MATCH = 0 };

/* Lines of the file, from 1; both 0 for none. */
typedef struct {
    guint first;
    guint last;
} LessonSpan;

typedef struct {
    char *text;
    char *anchor;     /* as written */
    char *query;      /* for phistep_query_new(); NULL for the step that a fault blames */
    guint occurrence; /* among the steps that match, from 1, or LESSON_LAST_MATCH */
    guint line;
    guint last_line;
    LessonRun runs;
} LessonNote;

typedef struct {
    char *path;
    char *name; /* the file's, without ".ll", ".c" or ".cpp" */
    char *title;
    char *introduction; /* "" without one; its first paragraph can stand alone as a summary */
    char *pipeline;
    char *bug_pipeline; /* the same before the fix; NULL if the lesson is not about a bug */
    char *function;     /* the one to show first, or NULL */
    char *arguments;    /* to run the function with; or NULL */
    guint order;        /* its place in a list */
    char *part;         /* the heading that it is listed under, or NULL */
    LessonSpan title_span;
    LessonSpan introduction_span;
    GArray *notes; /* LessonNote */
} Lesson;

/* Takes any bytes; `path` only names them. Returns NULL with no error if they are not a lesson, and
 * with a PHISTEP_ERROR_INPUT, "file:line:column: message", if they are one with a mistake.
 * Its pipelines are safe to run unasked. */
Lesson *lesson_read(GBytes *file, const char *path, GError **error);

/* As lesson_read(), but a file that is no lesson is an error too. */
Lesson *lesson_load(const char *path, GError **error);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

/* Whether a file of this name is looked at in a folder of lessons. */
gboolean lesson_has_suffix(const char *path);
char *lesson_dup_name(const char *path);

/* ---- Texts ---- */

typedef struct {
    char *text; /* a paragraph, or one line of code */
    gboolean is_code;
    gboolean opens; /* a paragraph or a code block, so that a gap belongs above it */
} LessonLine;

/* The LessonLines of a note or an introduction, which may be NULL. */
GArray *lesson_split_text(const char *text);

/* Whether this line opens or closes a code block. */
gboolean lesson_is_fence(const char *line);

/* As it must stand in a comment, where lit and FileCheck would find their keywords anywhere. */
char *lesson_escape(const char *text);

/* ---- The installed lessons ---- */

/* Where a user's own go. It may not exist. One there takes the place of its namesake. */
char *lessons_dup_user_folder(void);

/* Every Lesson in order. If `mistakes` is given, it receives the message of each unreadable one. */
GPtrArray *lessons_list(GStrv *mistakes);

/* The heading above this entry of lessons_list(); NULL if it goes on under the last one. */
const char *lessons_get_heading(const GPtrArray *lessons, guint index);

/* The path of the lesson with this name, or NULL. */
char *lessons_find(const char *name);

/* ---- Notes on steps ---- */

typedef struct {
    const LessonNote *note; /* lives as long as its lesson */
    guint step;             /* a PhistepStep.number; 0 if the note has lost its step */
} TiedNote;

/* Which of the lesson's runs a trace holds; 0 for neither. */
LessonRun lesson_find_run(const Lesson *lesson, PhistepTrace *trace);

/* The TiedNotes of the run that a finished trace holds, in the order of their steps. Empty if its
 * pipeline is neither of the lesson's, since the notes need not be true of another. */
GArray *lesson_tie_notes(const Lesson *lesson, PhistepTrace *trace);

/* The notes on the step with this PhistepStep.number, as paragraphs; NULL if there are none. */
char *tied_notes_dup_text(GArray *tied, guint step);

/* "file:line:column: message" about a note whose step is 0. */
char *lesson_describe_lost_note(const Lesson *lesson, const LessonNote *note);
