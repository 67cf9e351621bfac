#include "app/model/compare/comparison.h"

#include "analysis/fault.h"
#include "pipeline/syntax.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(AppComparison, app_comparison, G_TYPE_OBJECT)

static void update_and_emit(AppComparison *self);

/* NULL unless the cursor is where it was taken for one. */
static const PhistepParting *get_parting(AppComparison *self)
{
    return self->active && self->is_at_difference
               ? &g_array_index(self->alignment->partings, PhistepParting, self->difference)
               : NULL;
}

guint app_comparison_get_from(AppComparison *self)
{
    guint position = self->cursor->position;
    AppBaseline baseline = self->active ? self->baseline : APP_BASELINE_STEP_BEFORE;

    if (get_parting(self) && !get_parting(self)->steps[PHISTEP_RIGHT])
        return position;
    if (position == 0 || baseline == APP_BASELINE_INPUT)
        return 0;
    if (baseline == APP_BASELINE_PASS_BEFORE)
        return app_cursor_get_pass(self->cursor, position)->first - 1;
    return baseline == APP_BASELINE_NUMBER && self->number <= position ? self->number
                                                                       : position - 1;
}

/* ---- The other run ---- */

static guint get_llvm_major(PhistepTrace *trace)
{
    return g_ascii_strtoull(phistep_trace_get_llvm_version(trace), NULL, 10);
}

/* Its file may have been written over since, and then only the old recording has the text. */
static AppRecording *record_unedited(AppComparison *self, const PhistepRequest *options)
{
    AppRecording *own = self->cursor->recording;
    AppSource *source = self->unedited->source;

    if (!source->contents && app_source_is_outdated(source))
        return g_object_ref(self->unedited);
    return app_recording_new(source, self->unedited->run_line, own->pipeline, options);
}

/* NULL, with what is lacking, if there is no such run. */
static AppRecording *record_other(AppComparison *self, const char **lack)
{
    AppRecording *own = self->cursor->recording;
    const char *pipeline = phistep_trace_get_pipeline(own->trace);
    PhistepRequest options = own->options;

    if (self->baseline == APP_BASELINE_OTHER_SIDE_OF_FIX) {
        g_autofree char *switched =
            pipeline_set_before_fix(pipeline, !pipeline_is_before_fix(pipeline));
        *lack = _("needs an explain-… pass in the pipeline");
        return pipeline_has_explained_pass(pipeline) ? app_recording_new_variant(own, switched)
                                                     : NULL;
    }
    if (self->baseline == APP_BASELINE_OTHER_PIPELINE) {
        *lack = _("type a pipeline, and press Enter");
        return self->other_pipeline && *self->other_pipeline
                   ? app_recording_new_variant(own, self->other_pipeline)
                   : NULL;
    }
    if (self->baseline == APP_BASELINE_OTHER_LLVM) {
        options.llvm_version = self->other_llvm;
        *lack = _("Phistep was built with only one LLVM");
        return options.llvm_version
                   ? app_recording_new(own->source, own->run_line, own->pipeline, &options)
                   : NULL;
    }
    if (self->baseline == APP_BASELINE_BEFORE_EDIT) {
        *lack = _("the text has not been edited");
        return self->unedited ? record_unedited(self, &options) : NULL;
    }

    g_autoptr(AppSource) source =
        self->other_path ? app_source_new_for_file(self->other_path) : NULL;
    *lack = _("choose a file");
    if (!source)
        return NULL;
    /* A saved trace brings its own pipeline, and passes that one names are not run on another file.
     */
    gboolean is_trace = g_strcmp0(app_source_get_pipeline(source, APP_NO_RUN_LINE), "") == 0;
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *passes =
        *own->pipeline ? g_strdup(pipeline) : pipeline_keep_inside(pipeline, left_out);
    return app_recording_new(source, is_trace ? APP_NO_RUN_LINE : own->run_line,
                             is_trace ? "" : passes, &options);
}

static char *name_run(AppComparison *self, AppRecording *recording)
{
    const char *pipeline = phistep_trace_get_pipeline(recording->trace);

    if (self->baseline == APP_BASELINE_OTHER_SIDE_OF_FIX)
        return g_strdup(pipeline_is_before_fix(pipeline) ? _("Before the fix") : _("With the fix"));
    if (self->baseline == APP_BASELINE_OTHER_LLVM)
        return g_strdup_printf("LLVM %u", get_llvm_major(recording->trace));
    if (self->baseline == APP_BASELINE_OTHER_PIPELINE)
        return g_strdup(*pipeline ? pipeline : _("No passes"));

    g_autofree char *name =
        self->baseline == APP_BASELINE_OTHER_FILE
            ? app_source_dup_name(recording->source)
            : g_strdup(recording == self->cursor->recording ? _("After the edit")
                                                            : _("Before the edit"));
    return g_str_equal(pipeline, phistep_trace_get_pipeline(self->cursor->trace))
               ? g_steal_pointer(&name)
               : g_strdup_printf("%s (%s)", name, pipeline);
}

/* The panel marks what changed from `from` to `position`. */
static char *title_side(AppComparison *self, AppRecording *recording, PhistepId function,
                        guint from, guint position)
{
    PhistepTrace *trace = recording->trace;
    guint count = phistep_trace_count_steps(trace, function);
    g_autofree char *name = name_run(self, recording);
    gboolean is_broken =
        fault_is_present(phistep_trace_get_fault(trace), trace, function, position);
    g_autofree char *title =
        from == position && (position > 0 || self->is_at_difference)
            ? g_strdup_printf(position ? _("%s: no rewrite here (its last was %u)")
                                       : _("%s: no rewrite here"),
                              name, position)
            : g_strdup_printf(_("%s: rewrite %u of %u"), name, position, count);

    return g_strconcat(is_broken ? "✗ " : "", title, NULL);
}

static char *describe_differences(AppComparison *self)
{
    const GArray *partings = self->alignment->partings;

    if (!partings)
        return g_strdup(_("Comparing…"));
    if (partings->len == 0)
        return g_strdup(_("the rows of each function end alike"));
    if (!self->is_at_difference)
        return g_strdup_printf(
            ngettext("%u lasting difference", "%u lasting differences", partings->len),
            partings->len);

    const PhistepParting *parting = get_parting(self);
    const PhistepStep *step = parting->steps[PHISTEP_RIGHT] ?: parting->steps[PHISTEP_LEFT];
    g_autoptr(PhistepExplanation) explanation = step ? phistep_step_explain(step) : NULL;
    g_autofree char *what = step ? g_strdup_printf("%s · %s", step->pass->name, explanation->title)
                                 : g_strdup(_("the inputs differ"));
    /* Translators: the difference's number, how many there are, and what it is. */
    return g_strdup_printf(_("%d of %u: %s"), self->difference + 1, partings->len, what);
}

static gboolean is_cut_short(const AppRecording *recording)
{
    return recording->state == APP_RECORDING_FINISHED &&
           !phistep_trace_is_complete(recording->trace) &&
           !phistep_trace_get_fault(recording->trace);
}

static void on_aligned(AppComparison *self)
{
    if (self->wanted_direction && self->alignment->partings)
        app_comparison_go_to_difference(self, self->wanted_direction);
    else
        update_and_emit(self);
}

/* The other side shows its counterpart of the step, and what it alone did just before. Returns the
 * heading. */
static char *compare_runs(AppComparison *self)
{
    AppCursor *cursor = self->cursor;
    const char *lack = NULL;

    if (!self->alignment) {
        g_autoptr(AppRecording) recording = record_other(self, &lack);
        if (!recording)
            return g_strdup(lack);
        self->alignment = app_alignment_new(cursor, recording);
        g_signal_connect_swapped(self->alignment, "changed", G_CALLBACK(on_aligned), self);
    }

    AppAlignment *alignment = self->alignment;
    AppRecording *other = alignment->other;
    if (other->error)
        return g_strndup(other->error->message, strcspn(other->error->message, "\n"));
    if (other->state == APP_RECORDING_CANCELLED ||
        cursor->recording->state == APP_RECORDING_CANCELLED)
        return g_strdup(_("recording was cancelled"));
    if (is_cut_short(other) || is_cut_short(cursor->recording))
        return g_strdup(_("a trace was cut short, so there is no result to compare"));
    if (!alignment->pairs)
        return g_strdup(app_recording_has_ended(other) ? _("Comparing…") : _("Recording…"));
    if (!alignment->counterpart)
        return g_strdup(_("the other recording does not have this function"));

    const PhistepParting *parting = get_parting(self);
    PhistepId function = parting ? parting->functions[PHISTEP_LEFT] : alignment->counterpart;
    guint step =
        parting ? phistep_trace_locate_step(other->trace, function, parting->numbers[PHISTEP_LEFT])
                : app_alignment_locate(alignment, cursor->position);
    guint from = parting            ? step - (step > 0 && parting->steps[PHISTEP_LEFT])
                 : cursor->position ? app_alignment_locate(alignment, cursor->position - 1)
                                    : 0;
    self->rival = (Rival){phistep_trace_ref(other->trace),
                          function,
                          step,
                          title_side(self, other, function, from, step),
                          title_side(self, cursor->recording, cursor->function,
                                     app_comparison_get_from(self), cursor->position),
                          from};
    return describe_differences(self);
}

/* The first to be gone to is the function's own, if it has one. */
static int choose_difference(AppComparison *self, int direction)
{
    const GArray *partings = self->alignment->partings;
    int count = (int)partings->len;

    if (self->difference >= 0)
        return (self->difference + direction + count) % count;
    for (int i = 0; i < count; i++) {
        if (g_array_index(partings, PhistepParting, i).functions[PHISTEP_RIGHT] ==
            self->cursor->function)
            return i;
    }
    return 0;
}

void app_comparison_go_to_difference(AppComparison *self, int direction)
{
    const GArray *partings = self->alignment ? self->alignment->partings : NULL;

    self->wanted_direction = self->alignment && !partings ? direction : 0;
    if (partings && partings->len > 0) {
        self->difference = choose_difference(self, direction);

        const PhistepParting *parting = &g_array_index(partings, PhistepParting, self->difference);
        app_cursor_go_to(self->cursor, parting->functions[PHISTEP_RIGHT],
                         parting->numbers[PHISTEP_RIGHT]);
        self->is_at_difference = TRUE;
    }
    update_and_emit(self);
}

/* ---- Another step ---- */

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

/* ---- The object ---- */

static void update(AppComparison *self)
{
    rival_clear(&self->rival);
    if (!self->active || !self->cursor->function)
        return;
    g_free(self->heading);
    self->heading =
        self->baseline >= APP_BASELINE_OTHER_SIDE_OF_FIX ? compare_runs(self) : compare_steps(self);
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

static void on_moved(AppComparison *self)
{
    self->is_at_difference = FALSE;
    update(self);
}

static void drop_other(AppComparison *self)
{
    rival_clear(&self->rival);
    g_clear_object(&self->alignment);
    self->difference = -1;
    self->is_at_difference = FALSE;
    self->wanted_direction = 0;
}

static void on_other_chosen(AppComparison *self)
{
    drop_other(self);
    update_and_emit(self);
}

/* Edits are counted from the file as it was last read or saved. */
static void on_recording_set(AppComparison *self)
{
    const AppRecording *next = self->cursor->recording;
    const AppSource *old = self->latest ? self->latest->source : NULL;

    drop_other(self);
    if (!next || !app_source_is_same_file(old, next->source))
        g_clear_object(&self->unedited);
    else if (old != next->source && (!self->unedited || !old->contents))
        g_set_object(&self->unedited, self->latest);
    g_set_object(&self->latest, self->cursor->recording);
}

AppComparison *app_comparison_new(AppCursor *cursor)
{
    AppComparison *self = g_object_new(APP_TYPE_COMPARISON, NULL);

    self->cursor = cursor;
    app_follow(cursor, "recording", on_recording_set, self);
    app_follow(cursor, "n-steps", on_steps_added, self);
    app_follow(cursor, "position", on_moved, self);
    return self;
}

static void app_comparison_dispose(GObject *object)
{
    drop_other(APP_COMPARISON(object));
    G_OBJECT_CLASS(app_comparison_parent_class)->dispose(object);
}

static void app_comparison_finalize(GObject *object)
{
    AppComparison *self = APP_COMPARISON(object);

    g_clear_object(&self->latest);
    g_clear_object(&self->unedited);
    g_free(self->other_pipeline);
    g_free(self->other_path);
    g_free(self->heading);
    G_OBJECT_CLASS(app_comparison_parent_class)->finalize(object);
}

static void app_comparison_class_init(AppComparisonClass *class)
{
    const AppProperty properties[] = {
        {"active", G_TYPE_BOOLEAN, offsetof(AppComparison, active), APP_WRITABLE(update_and_emit)},
        {"baseline", G_TYPE_UINT, offsetof(AppComparison, baseline), APP_WRITABLE(on_other_chosen)},
        {"number", G_TYPE_UINT, offsetof(AppComparison, number), APP_WRITABLE(update_and_emit)},
        {"other-llvm", G_TYPE_UINT, offsetof(AppComparison, other_llvm),
         APP_WRITABLE(on_other_chosen)},
        {"other-pipeline", G_TYPE_STRING, offsetof(AppComparison, other_pipeline),
         APP_WRITABLE(on_other_chosen)},
        {"other-path", G_TYPE_STRING, offsetof(AppComparison, other_path),
         APP_WRITABLE(on_other_chosen)},
        {"heading", G_TYPE_STRING, offsetof(AppComparison, heading)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_comparison_dispose;
    G_OBJECT_CLASS(class)->finalize = app_comparison_finalize;
    app_install_properties(class, properties);
    app_install_signal(class, "changed", G_TYPE_NONE);
}

static void app_comparison_init(AppComparison *self)
{
}
