/* Where the user is in a recording: a function, a position among its steps, and a selection.
 *
 * Signals: "reveal"  the selection is to be brought into view */
#pragma once

#include "app/model/recording.h"

#define APP_TYPE_CURSOR (app_cursor_get_type())
G_DECLARE_FINAL_TYPE(AppCursor, app_cursor, APP, CURSOR, GObject)

typedef enum {
    APP_DESTINATION_HINT,     /* gives way to a function that has steps, and to a fault */
    APP_DESTINATION_CHOSEN,   /* gives way to a fault */
    APP_DESTINATION_REQUIRED, /* gives way only to a fault in it, and only without a step */
} AppDestinationKind;

/* Where to go in a new recording, as soon as it has got that far. */
typedef struct {
    char *function; /* or NULL */
    guint step;     /* a position in `function`, or without one a PhistepStep.number */
    AppDestinationKind kind;
} AppDestination;

typedef struct {
    gpointer recording;
    guint function, n_steps, position, selection, line;
    gboolean complete, playing, at_result;
} AppCursorNotified;

struct _AppCursor {
    GObject parent_instance;

    /* Properties, notified in this order once all have their new values. A new recording or
     * function notifies those down to "complete" too, so a view drops its state on these two and
     * draws on the rest. */
    AppRecording *recording; /* or NULL */
    PhistepId function;      /* 0 when the module has no function with a body */
    guint n_steps;           /* of the function so far */
    guint position;          /* 0 is the input, and N is after the function's Nth step */
    PhistepId selection;     /* the instruction, argument, block or global that views mark; or 0 */
    guint line;              /* the picked line of `line_file`; or 0 */
    gboolean complete;       /* no more steps will come, so the fault and the notes are known */
    gboolean playing;
    gboolean skips_bookkeeping; /* in going to the next or previous step; writable */

    gboolean at_result;    /* past the last step, so nothing is marked; notified as "position" */
    const char *line_file; /* as the trace's rows name it; interned */
    PhistepTrace *trace;   /* the recording's */
    const Lesson *lesson;  /* likewise; or NULL */
    GArray *passes;        /* AppPassSteps. Until the function changes it only grows at its end. */

    /* Private */
    AppCursorNotified notified;
    guint wanted;      /* ahead of the position while its step is still to be recorded */
    guint wanted_pass; /* a step whose pass is followed to its end as it is recorded; or 0 */
    guint play_timer;
    AppDestination destination;
    gboolean has_arrived;
    gboolean is_chosen; /* the user chose the function, so it stays even without steps */
};

/* The recording must have a trace. The cursor follows it as it grows. */
void app_cursor_set_recording(AppCursor *self, AppRecording *recording,
                              const AppDestination *destination);

const PhistepFault *app_cursor_get_fault(AppCursor *self); /* or NULL */

void app_cursor_set_function(AppCursor *self, PhistepId function);
void app_cursor_set_selection(AppCursor *self, PhistepId selection);

/* Selects a row or a value, and has the views show it. */
void app_cursor_reveal(AppCursor *self, PhistepId selection);

/* Line 0 is none. */
void app_cursor_pick_line(AppCursor *self, const char *file, guint line);

/* ---- The function's steps ------------------------------------------------------------------- */

/* NULL for the input. */
const PhistepStep *app_cursor_get_step(AppCursor *self, guint position);
const PhistepStep *app_cursor_get_current_step(AppCursor *self);

/* Whether the trace's fault is blamed on this step. */
gboolean app_cursor_is_blamed(AppCursor *self, guint position);

/* As app_recording_take_notes(). The cursor stays, and notifies "complete". */
void app_cursor_take_notes(AppCursor *self, AppSource *source);

/* The lesson's notes on this step; NULL if there are none. */
char *app_cursor_dup_note(AppCursor *self, guint position);

/* The nearest step with a note, later (1) or earlier (-1), in any function; or NULL. */
const PhistepStep *app_cursor_find_note(AppCursor *self, int direction);

/* The steps that a pass made in one visit to the function. */
typedef struct {
    const PhistepPass *pass;
    guint first;
    guint count;
} AppPassSteps;

/* The index in `passes` of the pass that made this step; 0 for the input. */
guint app_cursor_find_pass(AppCursor *self, guint position);

/* That element. The function must have steps. */
const AppPassSteps *app_cursor_get_pass(AppCursor *self, guint position);

/* ---- Moving. A step that is not recorded yet is gone to when it arrives. -------------------- */

void app_cursor_seek(AppCursor *self, guint position);

/* The result comes after the last step. Both pass over bookkeeping if that is to be skipped. */
void app_cursor_next(AppCursor *self);
void app_cursor_previous(AppCursor *self);

/* Both stop where a pass has just ended, since only there is the IR sure to be valid. */
void app_cursor_next_pass(AppCursor *self);
void app_cursor_previous_pass(AppCursor *self);

/* Goes to the last step of `function` that is not later than this PhistepStep.number. */
void app_cursor_go_to(AppCursor *self, PhistepId function, guint number);
void app_cursor_go_to_fault(AppCursor *self);

void app_cursor_set_playing(AppCursor *self, gboolean playing);
