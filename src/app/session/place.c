#include "app/session/private.h"

#define PLAY_INTERVAL_MS 1000

G_DEFINE_FINAL_TYPE(AppSession, app_session, G_TYPE_OBJECT)

static guint changed_signal;

void app_session_emit(AppSession *self, AppChanges changes)
{
    g_signal_emit(self, changed_signal, 0, changes);
}

const PhistepStep *app_session_get_step(AppSession *self, guint position)
{
    return self->function ? phistep_trace_get_step(self->trace, self->function, position) : NULL;
}

const PhistepStep *app_session_get_current_step(AppSession *self)
{
    return app_session_get_step(self, self->position);
}

/* The last step that the pass of step `first` made. Bisects, so a long pass costs no more. */
static guint find_end_of_pass(AppSession *self, guint first)
{
    const PhistepPass *pass = app_session_get_step(self, first)->pass;
    guint low = first, high = self->n_steps;

    while (low < high) {
        guint middle = high - (high - low) / 2;
        if (app_session_get_step(self, middle)->pass == pass)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void group_steps_from(AppSession *self, guint first)
{
    while (first <= self->n_steps) {
        AppPassSteps group = {app_session_get_step(self, first)->pass, first,
                              find_end_of_pass(self, first) - first + 1};
        AppPassSteps *last = self->passes->len
                                 ? &g_array_index(self->passes, AppPassSteps, self->passes->len - 1)
                                 : NULL;
        if (last && last->pass == group.pass)
            last->count += group.count;
        else
            g_array_append_val(self->passes, group);
        first += group.count;
    }
}

static AppChanges approach_wanted(AppSession *self)
{
    guint before = self->position;

    if (self->wanted_pass && self->wanted_pass <= self->n_steps) {
        const AppPassSteps *group = app_session_get_pass(self, self->wanted_pass);
        self->wanted = group->first + group->count - 1;
    }
    self->position = MIN(self->wanted, self->n_steps);
    if (!self->run)
        self->wanted = self->position;
    return self->position != before ? APP_CHANGED_STEP : 0;
}

AppChanges app_session_catch_up(AppSession *self)
{
    guint known = self->n_steps;

    self->n_steps = self->function ? phistep_trace_count_steps(self->trace, self->function) : 0;
    group_steps_from(self, known + 1);
    return approach_wanted(self) | (self->n_steps != known ? APP_CHANGED_STEPS : 0);
}

AppChanges app_session_enter_function(AppSession *self, PhistepId function, guint position)
{
    self->function = function;
    self->selection = 0;
    self->n_steps = 0;
    self->wanted = position;
    self->wanted_pass = 0;
    g_array_set_size(self->passes, 0);
    app_session_catch_up(self);
    return APP_CHANGED_FUNCTION | APP_CHANGED_STEPS | APP_CHANGED_STEP | APP_CHANGED_STATUS |
           APP_CHANGED_SELECTION;
}

PhistepId app_session_get_function(AppSession *self)
{
    return self->function;
}

void app_session_set_function(AppSession *self, PhistepId function)
{
    self->function_chosen = TRUE;
    if (function == self->function)
        return;
    g_clear_handle_id(&self->play_source, g_source_remove);
    app_session_emit(self, app_session_enter_function(self, function, 0));
}

guint app_session_count_steps(AppSession *self)
{
    return self->n_steps;
}

guint app_session_get_position(AppSession *self)
{
    return self->position;
}

const GArray *app_session_get_passes(AppSession *self)
{
    return self->passes;
}

guint app_session_find_pass(AppSession *self, guint position)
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

const PhistepFault *app_session_get_fault(AppSession *self)
{
    return self->trace ? phistep_trace_get_fault(self->trace) : NULL;
}

gboolean app_session_is_blamed(AppSession *self, guint position)
{
    const PhistepFault *fault = app_session_get_fault(self);
    const PhistepStep *step = app_session_get_step(self, position);

    return fault && step && step->pass == fault->pass && step->number >= fault->step &&
           step->number <= fault->last_step;
}

void app_session_seek(AppSession *self, guint position)
{
    self->wanted = position;
    self->wanted_pass = 0;
    app_session_emit(self, approach_wanted(self));
}

void app_session_next(AppSession *self)
{
    app_session_seek(self, MAX(self->wanted, self->wanted + 1));
}

void app_session_previous(AppSession *self)
{
    app_session_seek(self, MAX(self->position, 1) - 1);
}

const AppPassSteps *app_session_get_pass(AppSession *self, guint position)
{
    return &g_array_index(self->passes, AppPassSteps, app_session_find_pass(self, position));
}

/* Both directions stop where a pass has just ended, since only there is the IR sure to be whole. */
void app_session_next_pass(AppSession *self)
{
    self->wanted = self->wanted_pass = self->position + 1;
    app_session_emit(self, approach_wanted(self));
}

void app_session_previous_pass(AppSession *self)
{
    app_session_seek(self,
                     self->position ? app_session_get_pass(self, self->position)->first - 1 : 0);
}

void app_session_go_to(AppSession *self, PhistepId function, guint number)
{
    guint position = phistep_trace_locate_step(self->trace, function, number);

    g_clear_handle_id(&self->play_source, g_source_remove);
    self->function_chosen = TRUE;
    if (function == self->function) {
        self->wanted = position;
        self->wanted_pass = 0;
        app_session_emit(self, app_session_catch_up(self) | APP_CHANGED_STATUS);
    } else {
        app_session_emit(self, app_session_enter_function(self, function, position));
    }
}

void app_session_show_fault(AppSession *self)
{
    const PhistepFault *fault = app_session_get_fault(self);
    const PhistepStep *step =
        phistep_trace_get_step(self->trace, PHISTEP_WHOLE_MODULE, fault->step);
    PhistepId function = fault->function;

    if (!function)
        function = step && step->function ? step->function : self->function;
    if (function)
        app_session_go_to(self, function, fault->step);
}

PhistepId app_session_get_selection(AppSession *self)
{
    return self->selection;
}

void app_session_set_selection(AppSession *self, PhistepId selection)
{
    if (selection == self->selection)
        return;
    self->selection = selection;
    app_session_emit(self, APP_CHANGED_SELECTION);
}

static gboolean play_next(gpointer data)
{
    AppSession *self = data;

    app_session_seek(self, self->position + 1);
    if (self->position == self->n_steps && !self->run)
        app_session_set_playing(self, FALSE);
    return G_SOURCE_CONTINUE;
}

gboolean app_session_is_playing(AppSession *self)
{
    return self->play_source != 0;
}

void app_session_set_playing(AppSession *self, gboolean playing)
{
    g_clear_handle_id(&self->play_source, g_source_remove);
    if (playing) {
        self->play_source = g_timeout_add(PLAY_INTERVAL_MS, play_next, self);
        if (self->position > 0 && self->position == self->n_steps && !self->run)
            app_session_seek(self, 0);
        else
            play_next(self);
    }
    app_session_emit(self, APP_CHANGED_STATUS);
}

static void app_session_dispose(GObject *object)
{
    AppSession *self = APP_SESSION(object);

    app_session_detach_run(self);
    app_session_stop_watching(self);
    g_clear_handle_id(&self->play_source, g_source_remove);
    G_OBJECT_CLASS(app_session_parent_class)->dispose(object);
}

static void app_session_finalize(GObject *object)
{
    AppSession *self = APP_SESSION(object);

    g_clear_pointer(&self->trace, phistep_trace_unref);
    g_clear_pointer(&self->source, app_source_unref);
    app_session_untie_notes(self);
    g_array_unref(self->passes);
    g_free(self->pipeline);
    g_free(self->error);
    G_OBJECT_CLASS(app_session_parent_class)->finalize(object);
}

static void app_session_class_init(AppSessionClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_session_dispose;
    G_OBJECT_CLASS(class)->finalize = app_session_finalize;
    changed_signal = g_signal_new("changed", APP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void app_session_init(AppSession *self)
{
    self->passes = g_array_new(FALSE, FALSE, sizeof(AppPassSteps));
    self->pipeline = g_strdup("");
    self->run_line = APP_NO_RUN_LINE;
}

AppSession *app_session_new(const PhistepRequest *options)
{
    AppSession *self = g_object_new(APP_TYPE_SESSION, NULL);

    self->options = *options;
    return self;
}
