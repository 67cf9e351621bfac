#include "app/inspector/inspector.h"

#include "app/column.h"
#include "app/inspector/checks.h"
#include "app/inspector/edits.h"
#include "app/inspector/frame.h"
#include "app/inspector/history.h"
#include "app/inspector/link.h"
#include "app/labels.h"
#include "app/words.h"

#include <glib/gi18n.h>

#define LONGEST_LAP 24

struct _AppInspector {
    AppPane parent_instance;

    GtkAdjustment *scroll;
    GtkLabel *title;
    GtkLabel *subtitle;
    GtkWidget *note_section;
    GtkLabel *note;
    GtkWidget *next_note;
    GtkLabel *hint;
    GtkWidget *why_section;
    GtkLabel *why;
    GtkWidget *lap_section;
    GtkBox *lap;
    GtkWidget *particulars;
    GtkWidget *frame_section;
    GtkBox *frame;
    GtkWidget *edits_section;
    GtkBox *edits;
    GtkWidget *source_section;
    GtkLabel *source;
    GtkWidget *remarks_section;
    GtkLabel *remarks;
    GtkWidget *stack_section;
    GtkLabel *stack;
    GtkWidget *command_section;
    GtkLabel *command;
};

G_DEFINE_FINAL_TYPE(AppInspector, app_inspector, APP_TYPE_PANE)

static void show_details(AppInspector *self, const PhistepStep *step)
{
    g_autofree char *why = phistep_phrase_dup_text(step->why);
    g_autofree char *stack = app_words_stack(step->stack, step->places);
    g_autofree char *source =
        step->source_file ? g_strdup_printf("%s:%u", step->source_file, step->source_line) : NULL;

    app_label_fill(self->why, self->why_section, why);
    app_label_fill(self->source, self->source_section, source);
    app_label_fill_lines(self->remarks, self->remarks_section, step->remarks);
    app_label_fill(self->stack, self->stack_section, stack);
    gtk_widget_set_visible(self->frame_section, step->frame != NULL);
    app_frame_show(self->frame, step);
    gtk_widget_set_visible(self->edits_section, step->n_edits || step->n_debug_edits);
    app_edits_show(self->edits, app_session_get_trace(app_pane_get_session(self)), step);
}

/* The steps of a cycle, while one of them is shown. */
static void show_lap(AppInspector *self, AppSession *session)
{
    const PhistepFault *fault = app_session_get_fault(session);
    gboolean is_in_lap = app_session_is_blamed(session, app_session_get_position(session)) &&
                         fault->kind == PHISTEP_FAULT_CYCLE;

    gtk_widget_set_visible(self->lap_section, is_in_lap);
    if (!is_in_lap) {
        app_remove_children(self->lap);
    } else if (!gtk_widget_get_first_child(GTK_WIDGET(self->lap))) {
        guint length = fault->last_step - fault->step + 1, shown = MIN(length, LONGEST_LAP);
        for (guint number = fault->step; number < fault->step + shown; number++) {
            const PhistepStep *step = phistep_trace_get_step(app_session_get_trace(session),
                                                             PHISTEP_WHOLE_MODULE, number);
            g_autofree char *summary = phistep_phrase_dup_text(step->summary);
            gtk_box_append(self->lap,
                           app_link_new(session,
                                        (AppLinkTarget){app_session_get_function(session), number},
                                        summary, step->rule));
        }
        app_label_add_rest(self->lap, length - shown);
    }
    app_link_mark_current(self->lap, session);
}

static void show_step(AppInspector *self, const PhistepStep *step)
{
    g_autofree char *summary = phistep_phrase_dup_text(step->summary);
    /* Translators: a pass, and the rule within it that made a rewrite. */
    g_autofree char *origin = g_strdup_printf(_("%s · rule %s"), step->pass->name, step->rule);
    g_autofree char *position = app_words_position(app_pane_get_session(self));

    app_label_fill(self->title, self->title, summary);
    app_label_fill(self->subtitle, self->subtitle,
                   gtk_widget_get_visible(self->particulars) ? origin : position);
    app_label_fill(self->hint, self->hint, NULL);
    app_label_fill(self->command, self->command_section, NULL);
    show_details(self, step);
}

static const char *choose_hint(AppSession *session)
{
    PhistepTrace *trace = app_session_get_trace(session);

    if (app_session_count_steps(session))
        return _("Press → for the first rewrite, or Space to play them all.");
    if (!*phistep_trace_get_pipeline(trace))
        return _("Type a pipeline above, such as mem2reg,instcombine or O2, and press Enter.");
    if (app_session_get_progress(session))
        return _("No rewrite in this function so far.");
    if (app_session_get_fault(session) || app_session_was_cancelled(session))
        return _("The pipeline stopped before it changed this function.");
    if (phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE))
        return _("The pipeline leaves this function alone, but changes other parts of the module.");
    return _("The pipeline changes nothing.");
}

static void show_input(AppInspector *self, AppSession *session)
{
    PhistepTrace *trace = app_session_get_trace(session);
    const Lesson *lesson = app_session_get_lesson(session);
    g_autofree char *file = app_words_file(session);
    g_autofree char *origin =
        g_strdup_printf("%s · LLVM %s", file, phistep_trace_get_llvm_version(trace));
    g_autofree char *command =
        *phistep_trace_get_pipeline(trace) ? phistep_trace_dup_opt_command(trace) : NULL;

    app_label_fill(self->title, self->title, lesson ? lesson->title : _("The input"));
    app_label_fill(self->subtitle, self->subtitle, origin);
    app_label_fill(self->hint, self->hint, choose_hint(session));
    app_label_fill(self->command, self->command_section, command);
    show_details(self, &(PhistepStep){0});
}

/* A lesson's introduction is its note on the input. */
static void show_note(AppInspector *self, AppSession *session)
{
    const Lesson *lesson = app_session_get_lesson(session);
    guint position = app_session_get_position(session);
    g_autofree char *note = app_session_dup_note(session, position);

    app_label_fill(self->note, self->note_section,
                   lesson && position == 0 ? lesson->introduction : note);
    gtk_widget_set_visible(self->next_note, app_session_find_note(session, 1) &&
                                                gtk_widget_get_visible(self->particulars));
}

static void app_inspector_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppInspector *self = APP_INSPECTOR(pane);
    const PhistepStep *step = app_session_get_current_step(session);

    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)),
                           app_session_get_function(session) != 0);
    if (!app_session_get_function(session))
        return;
    if (!step)
        show_input(self, session);
    else if (changes & APP_CHANGED_STEP)
        show_step(self, step);
    if (changes & APP_CHANGED_TRACE)
        app_remove_children(self->lap);
    show_note(self, session);
    show_lap(self, session);
    /* A history that is being followed stays under the pointer. */
    if (changes & APP_CHANGED_STEP && !app_session_get_selection(session))
        gtk_adjustment_set_value(self->scroll, 0);
}

void app_inspector_set_brief(AppInspector *self, gboolean brief)
{
    gtk_widget_set_visible(self->particulars, !brief);
    app_inspector_update(APP_PANE(self), app_pane_get_session(self), APP_CHANGED_STEP);
}

static void app_inspector_class_init(AppInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->update = app_inspector_update;
    g_type_ensure(APP_TYPE_CHECKS);
    g_type_ensure(APP_TYPE_COLUMN);
    g_type_ensure(APP_TYPE_HISTORY);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("inspector"));
    gtk_widget_class_bind_template_child(widget_class, AppInspector, scroll);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, title);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, subtitle);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, note_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, note);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, next_note);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, hint);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, why_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, why);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, lap_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, lap);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, particulars);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, frame_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, frame);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, edits_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, edits);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, source_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, source);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, remarks_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, remarks);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, stack_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, stack);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, command_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, command);
}

static void app_inspector_init(AppInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
