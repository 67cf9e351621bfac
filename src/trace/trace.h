/* How a trace is filled. One thread adds to it while any may read. */
#pragma once

#include "trace/arena.h"
#include "trace/request.h"
#include "trace/tree.h"

typedef struct {
    GPtrArray *kept;
    guint n_forgotten; /* before those */
} StepList;

/* The memory of some steps in a row, and of the rows that they put an end to. */
typedef struct {
    Arena arena;
    gsize size;      /* of their records */
    guint last_step; /* that any of it is about */
} Generation;

typedef struct {
    GPtrArray *names; /* each that it has had, the latest last */
    StepList steps;
    gboolean is_defined;
} TraceFunction;

struct PhistepTrace {
    /* Set before anyone else sees the trace. */
    guint version;           /* of the format that its records are in */
    PhistepId only_function; /* not 0 in an excerpt, which has the steps of no other */
    PhistepKeep keep;
    UnpackedRequest asked;
    const char *llvm_version;
    const char *opt_pipeline;
    const PhistepStep *input; /* its edits build step 0 */
    GStrv input_command;      /* prints the input, if that is no file that opt reads; or NULL */
    guint timeout;
    guint memory_limit;
    gboolean has_foreign_options; /* a saved trace names plugins or options that the user did not */
    GStrv unscreened_options;     /* those of a saved trace that the user did not give; or NULL */

    /* For the adding thread alone. */
    Arena arena;
    Tree head;          /* the module after the latest edit, while there may be more */
    GQueue generations; /* with PHISTEP_KEEP_LATEST, in which `head` stays and owns its rows */
    GPtrArray *busy;    /* likewise: the StepLists that keep any */

    const char *result;  /* the module at the end, if it was asked for and is valid; atomic */
    gsize result_length; /* set before that; a comment in assembly may hold a zero byte */

    gpointer explainer; /* what src/reasons keeps between calls; set once */
    GDestroyNotify free_explainer;

    gpointer copies; /* of engine/copies.c; set before anyone else sees the trace */
    GDestroyNotify free_copies;
    gboolean is_stopped; /* atomic */

    char *source_text; /* once it has been asked for; atomic */
    GArray *missed;    /* of PhistepMissed; likewise */

    GMutex lock; /* guards the rest */
    StepList steps;
    GPtrArray *passes;
    GPtrArray *notes;
    GArray *chunks;        /* of GOutputVector: the records as they came */
    GHashTable *functions; /* a TraceFunction by id */
    GArray *defined;       /* ids of functions with a body */
    GHashTable *demangled;
    GHashTable *brief_names;
    GHashTable *annotations;      /* a GPtrArray by step */
    GPtrArray *later_annotations; /* those that are in no chunk */
    const PhistepFault *fault;
    guint last_shown; /* later steps are held back; 0 if none are */
    gboolean is_complete;
};

PhistepTrace *trace_new(void);

/* What is added must live in the trace's arena. The first step added is the input. */
void trace_add_step(PhistepTrace *trace, PhistepStep *step);
void trace_add_pass(PhistepTrace *trace, const PhistepPass *pass);
void trace_add_note(PhistepTrace *trace, const PhistepPhrase *note);
void trace_add_demangled(PhistepTrace *trace, const char *name, const char *demangled,
                         const char *brief);
void trace_add_chunk(PhistepTrace *trace, const void *records, gsize size);
void trace_add_annotation(PhistepTrace *trace, const PhistepAnnotation *annotation);
void trace_set_fault(PhistepTrace *trace, const PhistepFault *fault);

/* The text with a brief source name for each mangled one; NULL if it has none. */
char *trace_demangle_within(PhistepTrace *trace, const char *text);

guint trace_get_llvm_major(const PhistepTrace *trace);

gboolean trace_input_has_body(const PhistepTrace *trace);

/* For an excerpt, before its steps. Give each name that the function has had, the latest last. */
void trace_name_function(PhistepTrace *trace, PhistepId id, const char *name, gboolean is_defined);

/* For a trace without steps: takes the name from a function's row. */
void trace_note_function(PhistepTrace *trace, const PhistepRow *row);

/* In an excerpt, the whole module is its one function, and any other is an id that nothing has. */
PhistepId trace_narrow(const PhistepTrace *trace, PhistepId function);

/* Counts from 0. Returns FALSE past the last so far. */
gboolean trace_get_chunk(PhistepTrace *trace, guint index, GOutputVector *chunk);

/* The PhistepAnnotations from phistep_trace_annotate(). */
GPtrArray *trace_list_later_annotations(PhistepTrace *trace);

/* The pipeline ran to its end without a fault. */
void trace_set_complete(PhistepTrace *trace);

/* Hides the steps after `last_shown`, which must not have been seen yet; 0 shows all again. This
 * keeps thousands of laps out of sight while it is not yet certain that a pass is in a cycle. */
void trace_hold_back(PhistepTrace *trace, guint last_shown);

/* Like the public calls, but they see held steps too. */
guint trace_locate_any_step(PhistepTrace *trace, PhistepId function, guint number);
const PhistepStep *trace_get_any_step(PhistepTrace *trace, PhistepId function, guint step);
void state_seek_any_step(PhistepState *state, guint step);

/* ---- With PHISTEP_KEEP_LATEST ---- */

/* Whether a generation holds only steps before this one. The newest never counts. */
gboolean trace_can_forget(const PhistepTrace *trace, guint first_kept);

/* Frees all such generations, and with the first of them the input. No state may outlive that. */
void trace_forget(PhistepTrace *trace, guint first_kept);

/* Fills an empty tree with the function as it stands now. Returns its number of steps. */
guint trace_copy_latest(PhistepTrace *trace, PhistepId function, Tree *tree);
