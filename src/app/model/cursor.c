#include "app/model/cursor.h"

#include "analysis/fault.h"

#define PLAY_INTERVAL_MS 1000
#define MOST_SKIPPED 1000

G_DEFINE_FINAL_TYPE(AppCursor, app_cursor, G_TYPE_OBJECT)

/* Not g_object_freeze_notify(), which does not keep the order. */
static void notify_changes(AppCursor *self)
{
    const AppCursorNotified old = self->notified;
    const AppCursorNotified new = self->notified = (AppCursorNotified){
        self->recording, self->function, self->n_steps, self->position, self->selection,
        self->line,      self->complete, self->playing, self->at_result};
    gboolean all = old.recording != new.recording || old.function != new.function;
    GObject *object = G_OBJECT(self);

    if (old.recording != new.recording)
        g_object_notify(object, "recording");
    if (all)
        g_object_notify(object, "function");
    if (all || old.n_steps != new.n_steps)
        g_object_notify(object, "n-steps");
    if (all || old.position != new.position || old.at_result != new.at_result)
        g_object_notify(object, "position");
    if (all || old.selection != new.selection)
        g_object_notify(object, "selection");
    if (all || old.line != new.line)
        g_object_notify(object, "line");
    if (all || old.complete != new.complete)
        g_object_notify(object, "complete");
    if (old.playing != new.playing)
        g_object_notify(object, "playing");
}

/* ---- Reading -------------------------------------------------------------------------------- */

const PhistepFault *app_cursor_get_fault(AppCursor *self)
{
    return self->recording ? phistep_trace_get_fault(self->trace) : NULL;
}

const PhistepStep *app_cursor_get_step(AppCursor *self, guint position)
{
    PhistepId function = self->function;

    return function ? phistep_trace_get_step(self->trace, function, position) : NULL;
}

const PhistepStep *app_cursor_get_current_step(AppCursor *self)
{
    return app_cursor_get_step(self, self->position);
}

gboolean app_cursor_is_blamed(AppCursor *self, guint position)
{
    return fault_blames(app_cursor_get_fault(self), app_cursor_get_step(self, position));
}

void app_cursor_take_notes(AppCursor *self, AppSource *source)
{
    app_recording_take_notes(self->recording, source);
    self->lesson = source->lesson;
    g_object_notify(G_OBJECT(self), "complete");
}

char *app_cursor_dup_note(AppCursor *self, guint position)
{
    const PhistepStep *step = app_cursor_get_step(self, position);

    return step ? tied_notes_dup_text(self->recording->notes, step->number) : NULL;
}

const PhistepStep *app_cursor_find_note(AppCursor *self, int direction)
{
    const GArray *notes = self->recording->notes;
    const PhistepStep *current = app_cursor_get_current_step(self);
    guint here = current ? current->number : 0;

    for (guint i = 0; i < notes->len; i++) {
        guint number = g_array_index(notes, TiedNote, direction > 0 ? i : notes->len - 1 - i).step;
        if (number && (direction > 0 ? number > here : number < here))
            return phistep_trace_get_step(self->trace, PHISTEP_WHOLE_MODULE, number);
    }
    return NULL;
}

/* ---- Passes --------------------------------------------------------------------------------- */

guint app_cursor_find_pass(AppCursor *self, guint position)
{
    guint low = 0, high = self->passes->len;

    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(self->passes, AppPassSteps, middle).first <= position)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const AppPassSteps *app_cursor_get_pass(AppCursor *self, guint position)
{
    return &g_array_index(self->passes, AppPassSteps, app_cursor_find_pass(self, position));
}

/* The last step that the pass of step `first` made. Bisects, so a long pass costs no more. */
static guint find_end_of_pass(AppCursor *self, guint first)
{
    const PhistepPass *pass = app_cursor_get_step(self, first)->pass;
    guint low = first, high = self->n_steps;

    while (low < high) {
        guint middle = high - (high - low) / 2;
        if (app_cursor_get_step(self, middle)->pass == pass)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void group_steps_from(AppCursor *self, guint first)
{
    while (first <= self->n_steps) {
        AppPassSteps group = {app_cursor_get_step(self, first)->pass, first,
                              find_end_of_pass(self, first) - first + 1};
        if (self->passes->len && app_cursor_get_pass(self, first)->pass == group.pass)
            g_array_index(self->passes, AppPassSteps, self->passes->len - 1).count += group.count;
        else
            g_array_append_val(self->passes, group);
        first += group.count;
    }
}

/* ---- Moving. The static functions leave notifying to their callers. ------------------------- */

static void approach_wanted(AppCursor *self)
{
    if (self->wanted_pass && self->wanted_pass <= self->n_steps) {
        const AppPassSteps *group = app_cursor_get_pass(self, self->wanted_pass);
        self->wanted = group->first + group->count - 1;
    }
    self->position = MIN(self->wanted, self->n_steps);
    if (self->complete)
        self->wanted = self->position;
}

static void take_new_steps(AppCursor *self)
{
    guint known = self->n_steps;

    if (self->function)
        self->n_steps = phistep_trace_count_steps(self->trace, self->function);
    group_steps_from(self, known + 1);
    approach_wanted(self);
}

static void move_to(AppCursor *self, PhistepId function, guint position)
{
    if (function != self->function) {
        self->function = function;
        self->selection = self->line = self->n_steps = 0;
        g_array_set_size(self->passes, 0);
    }
    self->wanted = position;
    self->wanted_pass = 0;
    self->at_result = FALSE;
    take_new_steps(self);
}

static void stop_playing(AppCursor *self)
{
    g_clear_handle_id(&self->play_timer, g_source_remove);
    self->playing = FALSE;
}

void app_cursor_seek(AppCursor *self, guint position)
{
    self->wanted = position;
    self->wanted_pass = 0;
    self->at_result = FALSE;
    approach_wanted(self);
    notify_changes(self);
}

static gboolean may_skip(AppCursor *self, guint position)
{
    const PhistepStep *step = app_cursor_get_step(self, position);
    g_autofree char *note = app_cursor_dup_note(self, position);

    if (!step || position >= self->n_steps || note || app_cursor_is_blamed(self, position))
        return FALSE;
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    return explanation->is_bookkeeping;
}

static guint skip_bookkeeping(AppCursor *self, guint position, int direction)
{
    for (guint i = 0; self->skips_bookkeeping && i < MOST_SKIPPED && may_skip(self, position); i++)
        position += direction;
    return position;
}

static void go_past(AppCursor *self, guint position)
{
    if (self->complete && self->n_steps > 0 && self->position == self->n_steps) {
        self->at_result = TRUE;
        notify_changes(self);
    } else {
        app_cursor_seek(self, skip_bookkeeping(self, position + 1, 1));
    }
}

void app_cursor_next(AppCursor *self)
{
    go_past(self, self->wanted);
}

void app_cursor_previous(AppCursor *self)
{
    app_cursor_seek(self, self->at_result ? self->position
                                          : skip_bookkeeping(self, MAX(self->position, 1) - 1, -1));
}

void app_cursor_next_pass(AppCursor *self)
{
    self->wanted = self->wanted_pass = self->position + 1;
    approach_wanted(self);
    notify_changes(self);
}

void app_cursor_previous_pass(AppCursor *self)
{
    guint position = self->position;

    app_cursor_seek(self, position ? app_cursor_get_pass(self, position)->first - 1 : 0);
}

void app_cursor_go_to(AppCursor *self, PhistepId function, guint number)
{
    self->is_chosen = TRUE;
    stop_playing(self);
    move_to(self, function, phistep_trace_locate_step(self->trace, function, number));
    notify_changes(self);
}

void app_cursor_set_function(AppCursor *self, PhistepId function)
{
    self->is_chosen = TRUE;
    if (function != self->function)
        app_cursor_go_to(self, function, 0);
}

/* The function of the step with this PhistepStep.number, or else the present one. */
static PhistepId find_function_of_step(AppCursor *self, guint number)
{
    const PhistepStep *step = phistep_trace_get_step(self->trace, PHISTEP_WHOLE_MODULE, number);

    return step && step->function ? step->function : self->function;
}

void app_cursor_go_to_fault(AppCursor *self)
{
    const PhistepFault *fault = app_cursor_get_fault(self);
    PhistepId function = fault->function ?: find_function_of_step(self, fault->step);

    if (function)
        app_cursor_go_to(self, function, fault->step);
}

void app_cursor_set_selection(AppCursor *self, PhistepId selection)
{
    self->selection = selection;
    notify_changes(self);
}

void app_cursor_reveal(AppCursor *self, PhistepId selection)
{
    app_cursor_set_selection(self, selection);
    g_signal_emit_by_name(self, "reveal");
}

void app_cursor_pick_line(AppCursor *self, const char *file, guint line)
{
    self->line_file = g_intern_string(file);
    self->line = line;
    notify_changes(self);
}

static gboolean is_at_end(AppCursor *self)
{
    return self->complete && self->position == self->n_steps;
}

static gboolean play_next(gpointer data)
{
    AppCursor *self = data;

    go_past(self, self->position);
    if (is_at_end(self) && (self->at_result || self->n_steps == 0))
        app_cursor_set_playing(self, FALSE);
    return G_SOURCE_CONTINUE;
}

void app_cursor_set_playing(AppCursor *self, gboolean playing)
{
    stop_playing(self);
    self->playing = playing;
    if (playing)
        self->play_timer = g_timeout_add(PLAY_INTERVAL_MS, play_next, self);
    if (!playing)
        notify_changes(self);
    else if (self->position > 0 && is_at_end(self))
        app_cursor_seek(self, 0);
    else
        play_next(self);
}

/* ---- Following a recording ------------------------------------------------------------------ */

static void try_destination(AppCursor *self)
{
    PhistepTrace *trace = self->trace;
    PhistepId function = 0;
    guint position = self->destination.step;

    if (self->destination.function) {
        function = phistep_trace_find_function(trace, self->destination.function, NULL);
    } else if (phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, position)) {
        function = find_function_of_step(self, position);
        position = phistep_trace_locate_step(trace, function, position);
    }
    if (!function)
        return;
    self->has_arrived = TRUE;
    self->is_chosen |= self->destination.kind != APP_DESTINATION_HINT;
    move_to(self, function, MAX(position, self->wanted));
}

static gboolean gives_way_to_fault(AppCursor *self)
{
    const PhistepFault *fault = app_cursor_get_fault(self);

    return fault && (self->destination.kind != APP_DESTINATION_REQUIRED ||
                     (self->destination.step == 0 && fault->function == self->function));
}

static void follow_recording(AppCursor *self)
{
    gboolean has_ended = app_recording_has_ended(self->recording);
    PhistepId first_changed = self->recording->first_changed;

    if (!self->has_arrived)
        try_destination(self);
    take_new_steps(self);
    /* Show a function that changes. A hinted one is given until the end to get a step. */
    if (self->n_steps == 0 && !self->is_chosen && first_changed &&
        (has_ended || !self->has_arrived))
        move_to(self, first_changed, self->wanted);
    self->complete = has_ended;
    approach_wanted(self);
    notify_changes(self);
    if (has_ended && gives_way_to_fault(self))
        app_cursor_go_to_fault(self);
}

void app_cursor_set_recording(AppCursor *self, AppRecording *recording,
                              const AppDestination *destination)
{
    /* Someone who is looking into a fault, and records again, stays on their step. */
    gboolean keeps_step = destination->step && app_cursor_get_fault(self);
    /* Views point into the old trace until they have been notified of the new one. */
    g_autoptr(AppRecording) old = self->recording;
    g_autoptr(GArray) functions = phistep_trace_list_functions(recording->trace);

    if (old) {
        g_signal_handlers_disconnect_by_data(old, self);
        self->is_chosen &= app_source_is_same_file(old->source, recording->source);
        self->wanted = 0;
    }
    g_free(self->destination.function);
    self->destination = (AppDestination){g_strdup(destination->function), destination->step,
                                         keeps_step ? APP_DESTINATION_REQUIRED : destination->kind};
    self->has_arrived = FALSE;
    self->recording = g_object_ref(recording);
    self->trace = recording->trace;
    self->lesson = recording->source->lesson;
    self->function = self->n_steps = self->selection = self->line = 0;
    self->complete = FALSE;
    g_array_set_size(self->passes, 0);
    move_to(self, functions->len ? g_array_index(functions, PhistepId, 0) : 0, self->wanted);
    app_follow(recording, "n-steps state", follow_recording, self);
}

static void app_cursor_dispose(GObject *object)
{
    stop_playing(APP_CURSOR(object));
    G_OBJECT_CLASS(app_cursor_parent_class)->dispose(object);
}

static void app_cursor_finalize(GObject *object)
{
    AppCursor *self = APP_CURSOR(object);

    g_clear_object(&self->recording);
    g_array_unref(self->passes);
    g_free(self->destination.function);
    G_OBJECT_CLASS(app_cursor_parent_class)->finalize(object);
}

static void app_cursor_class_init(AppCursorClass *class)
{
    const AppProperty properties[] = {
        {"recording", APP_TYPE_RECORDING, offsetof(AppCursor, recording)},
        {"function", G_TYPE_UINT, offsetof(AppCursor, function)},
        {"n-steps", G_TYPE_UINT, offsetof(AppCursor, n_steps)},
        {"position", G_TYPE_UINT, offsetof(AppCursor, position)},
        {"selection", G_TYPE_UINT, offsetof(AppCursor, selection)},
        {"line", G_TYPE_UINT, offsetof(AppCursor, line)},
        {"skip-bookkeeping", G_TYPE_BOOLEAN, offsetof(AppCursor, skips_bookkeeping),
         APP_WRITABLE(notify_changes)},
        {"complete", G_TYPE_BOOLEAN, offsetof(AppCursor, complete)},
        {"playing", G_TYPE_BOOLEAN, offsetof(AppCursor, playing)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_cursor_dispose;
    G_OBJECT_CLASS(class)->finalize = app_cursor_finalize;
    app_install_properties(class, properties);
    app_install_signal(class, "reveal", G_TYPE_NONE);
}

static void app_cursor_init(AppCursor *self)
{
    self->passes = g_array_new(FALSE, FALSE, sizeof(AppPassSteps));
}
