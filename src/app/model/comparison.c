#include "app/model/comparison.h"

#include "analysis/fault.h"
#include "pipeline/syntax.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(AppComparison, app_comparison, G_TYPE_OBJECT)

static void update_and_emit(AppComparison *self);

guint app_comparison_get_from(AppComparison *self)
{
    guint position = self->cursor->position;
    AppBaseline baseline = self->active ? self->baseline : APP_BASELINE_STEP_BEFORE;

    if (position == 0 || baseline == APP_BASELINE_INPUT)
        return 0;
    if (baseline == APP_BASELINE_PASS_BEFORE)
        return app_cursor_get_pass(self->cursor, position)->first - 1;
    return baseline == APP_BASELINE_NUMBER && self->number <= position ? self->number
                                                                       : position - 1;
}

static char *title_side(PhistepTrace *trace, PhistepId function, guint position)
{
    gboolean is_broken =
        fault_is_present(phistep_trace_get_fault(trace), trace, function, position);
    g_autofree char *title =
        g_strdup_printf(pipeline_is_before_fix(phistep_trace_get_pipeline(trace))
                            ? _("Before the fix: rewrite %u of %u")
                            : _("With the fix: rewrite %u of %u"),
                        position, phistep_trace_count_steps(trace, function));

    return g_strconcat(is_broken ? "✗ " : "", title, NULL);
}

/* The two recordings go step by step, and end together. Returns the heading. */
static char *compare_sides_of_fix(AppComparison *self)
{
    PhistepTrace *own = self->cursor->trace;
    PhistepId own_function = self->cursor->function;
    guint position = self->cursor->position;
    const char *pipeline = phistep_trace_get_pipeline(own);

    if (!pipeline_has_explained_pass(pipeline))
        return g_strdup(_("needs an explain-… pass in the pipeline"));
    if (!self->other) {
        g_autofree char *switched =
            pipeline_set_before_fix(pipeline, !pipeline_is_before_fix(pipeline));
        self->other = app_recording_new_variant(self->cursor->recording, switched);
        g_signal_connect_swapped(self->other, "notify::state", G_CALLBACK(update_and_emit), self);
    }
    const GError *error = self->other->error;
    if (error)
        return g_strndup(error->message, strcspn(error->message, "\n"));
    if (!app_recording_has_ended(self->other))
        return g_strdup(_("Recording…"));

    PhistepTrace *trace = self->other->trace;
    PhistepId function = phistep_trace_find_function(
        trace, phistep_trace_get_function_name(own, own_function), NULL);
    if (!function)
        return g_strdup(_("the other recording does not have this function"));
    guint count = phistep_trace_count_steps(trace, function);
    guint step = position == self->cursor->n_steps ? count : MIN(position, count);
    self->rival = (Rival){phistep_trace_ref(trace),
                          function,
                          step,
                          title_side(trace, function, step),
                          title_side(own, own_function, position),
                          MAX(step, 1) - 1};
    return g_strdup("");
}

static char *title_step(guint position)
{
    return position ? g_strdup_printf(_("After rewrite %u"), position) : g_strdup(_("The input"));
}

/* Changes are marked only forwards, so a later step is shown as another recording would be. */
static char *compare_steps(AppComparison *self)
{
    guint position = self->cursor->position;

    if (self->baseline == APP_BASELINE_NUMBER && self->number > position)
        self->rival = (Rival){phistep_trace_ref(self->cursor->trace),
                              self->cursor->function,
                              MIN(self->number, self->cursor->n_steps),
                              title_step(self->number),
                              title_step(position),
                              MAX(MIN(self->number, self->cursor->n_steps), 1) - 1};
    /* Translators: follows a choice such as "Before this pass", in a comparison. */
    return position ? g_strdup_printf(_("against rewrite %u"), position)
                    : g_strdup(_("against the input"));
}

static void update(AppComparison *self)
{
    rival_clear(&self->rival);
    if (!self->active || !self->cursor->function)
        return;
    g_free(self->heading);
    self->heading = self->baseline == APP_BASELINE_OTHER_SIDE_OF_FIX ? compare_sides_of_fix(self)
                                                                     : compare_steps(self);
    g_object_notify(G_OBJECT(self), "heading");
}

static void update_and_emit(AppComparison *self)
{
    update(self);
    g_signal_emit_by_name(self, "changed");
}

/* The titles count the steps. */
static void on_steps_added(AppComparison *self)
{
    if (self->rival.trace)
        update_and_emit(self);
}

static void drop_other(AppComparison *self)
{
    rival_clear(&self->rival);
    if (!self->other)
        return;
    g_signal_handlers_disconnect_by_data(self->other, self);
    app_recording_cancel(self->other);
    g_clear_object(&self->other);
}

AppComparison *app_comparison_new(AppCursor *cursor)
{
    AppComparison *self = g_object_new(APP_TYPE_COMPARISON, NULL);

    self->cursor = cursor;
    app_follow(cursor, "recording", drop_other, self);
    app_follow(cursor, "n-steps", on_steps_added, self);
    app_follow(cursor, "position", update, self);
    return self;
}

static void app_comparison_finalize(GObject *object)
{
    drop_other(APP_COMPARISON(object));
    g_free(APP_COMPARISON(object)->heading);
    G_OBJECT_CLASS(app_comparison_parent_class)->finalize(object);
}

static void app_comparison_class_init(AppComparisonClass *class)
{
    const AppProperty properties[] = {
        {"active", G_TYPE_BOOLEAN, offsetof(AppComparison, active), APP_WRITABLE(update_and_emit)},
        {"baseline", G_TYPE_UINT, offsetof(AppComparison, baseline), APP_WRITABLE(update_and_emit)},
        {"number", G_TYPE_UINT, offsetof(AppComparison, number), APP_WRITABLE(update_and_emit)},
        {"heading", G_TYPE_STRING, offsetof(AppComparison, heading)},
        {0},
    };

    G_OBJECT_CLASS(class)->finalize = app_comparison_finalize;
    app_install_properties(class, properties);
    app_install_signal(class, "changed", G_TYPE_NONE);
}

static void app_comparison_init(AppComparison *self)
{
}
