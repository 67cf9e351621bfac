#include "app/window/notices.h"

#include "app/model/words.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

struct _AppNotices {
    AppPane parent_instance;

    GtkWidget *error_bar;
    GtkLabel *error;
    GtkWidget *edit_button;
    GtkWidget *limits_button;
    GtkWidget *reproducer_button;
    GtkWidget *witness_button;
    GtkWidget *fault_button;
    GtkWidget *fault_bar;
    GtkLabel *fault_title;
    GtkLabel *fault_message;
    GtkWidget *details_button;
    GtkLabel *details;
    GtkWidget *caveats_bar;
    GtkLabel *caveats;

    gboolean editing;
    gboolean caveats_dismissed;
};

G_DEFINE_FINAL_TYPE(AppNotices, app_notices, APP_TYPE_PANE)

/* Numbers are those of the step list, which counts within a function. */
static char *describe_fault(PhistepTrace *trace, const PhistepFault *fault)
{
    const char *pass = fault->pass ? fault->pass->name : "LLVM";
    const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, fault->step);
    guint first = phistep_trace_locate_step(trace, fault->function, fault->step);
    guint last = phistep_trace_locate_step(trace, fault->function, fault->last_step);
    g_autofree char *where =
        fault->function ? app_words_function(trace, fault->function) : g_strdup(_("the module"));

    switch (fault->kind) {
    case PHISTEP_FAULT_MALFORMED:
        if (!fault->pass)
            return g_strdup_printf(_("The input is malformed in %s"), where);
        if (!step || step->pass != fault->pass)
            return g_strdup_printf(_("%s breaks the IR of %s"), pass, where);
        return g_strdup_printf(_("%s breaks the IR of %s at rewrite %u"), pass, where, first);
    case PHISTEP_FAULT_CYCLE:
        /* Translators: a pass, a function, and the first and last rewrite of a cycle. */
        return g_strdup_printf(_("%s never ends on %s: rewrites %u to %u repeat"), pass, where,
                               first, last);
    case PHISTEP_FAULT_CRASH:
        return g_strdup_printf(_("%s crashes on %s"), pass, where);
    case PHISTEP_FAULT_TIMEOUT:
        return g_strdup_printf(_("%s was stopped on %s"), pass, where);
    }
    g_return_val_if_reached(NULL);
}

static void show_refutation(AppNotices *self, const PhistepJudgement *refutation)
{
    PhistepTrace *trace = APP_PANE(self)->cursor->trace;
    const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, refutation->step);
    g_autofree char *where = app_words_function(trace, refutation->function);
    g_autofree char *title =
        g_strdup_printf(_("%s miscompiles %s at rewrite %u"), step->pass->name, where,
                        phistep_trace_locate_step(trace, refutation->function, refutation->step));

    app_label_fill(self->fault_title, self->fault_title, title);
    app_label_fill(self->fault_message, self->fault_message, refutation->reason);
    app_label_fill(self->details, self->details_button, NULL);
}

/* The trace's own fault goes before a miscompile. */
static void show_fault(AppNotices *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepFault *fault = app_cursor_get_fault(cursor);

    /* The editor shows what is wrong with the input. */
    if (fault && !fault->pass && fault->function && self->editing)
        fault = NULL;
    const PhistepJudgement *refutation =
        fault ? NULL : APP_PANE(self)->workspace->verdicts->refutation;
    gtk_widget_set_visible(self->fault_bar, fault || refutation);
    gtk_widget_set_visible(self->witness_button, refutation != NULL);
    gtk_widget_set_visible(self->fault_button, fault != NULL);
    gtk_widget_set_visible(self->limits_button, fault && fault->kind == PHISTEP_FAULT_TIMEOUT);
    gtk_widget_set_visible(self->reproducer_button, fault && fault->pass);
    if (refutation)
        show_refutation(self, refutation);
    if (!fault)
        return;
    g_autofree char *title = describe_fault(cursor->trace, fault);
    g_autofree char *stack = app_words_stack(fault->stack, fault->places);
    g_autofree char *details =
        g_strconcat(fault->details ? fault->details : "", "\n\n", stack, NULL);
    app_label_fill(self->fault_title, self->fault_title, title);
    app_label_fill(self->fault_message, self->fault_message, fault->message);
    app_label_fill(self->details, self->details_button, g_strstrip(details));
}

static void show_caveats(AppNotices *self)
{
    AppRecording *recording = APP_PANE(self)->cursor->recording;
    g_auto(GStrv) lines =
        recording && !self->caveats_dismissed ? app_recording_dup_caveats(recording) : NULL;

    app_label_fill_lines(self->caveats, self->caveats_bar, (const char *const *)lines);
}

/* Lines are left whole, or the caret would point at the wrong column. */
static void show_error(AppNotices *self)
{
    AppWorkspace *workspace = APP_PANE(self)->workspace;
    const char *error = workspace->error;
    gboolean has_line =
        app_source_locate_error(workspace->document->source, error, &(AppDiagnostic){0});
    /* The editor shows those itself: a bar that came and went would move the text. */
    const char *message = has_line && self->editing ? NULL : error;
    g_autofree char *text = app_words_shorten(message ? message : "");

    gtk_widget_set_visible(self->error_bar, message != NULL);
    gtk_widget_set_visible(self->edit_button, has_line);
    gtk_label_set_wrap(self->error, !strchr(g_strchomp(text), '\n'));
    if (!g_str_equal(text, gtk_label_get_text(self->error)))
        gtk_label_set_text(self->error, text);
}

static void on_dismiss_error(AppNotices *self)
{
    app_workspace_set_error(APP_PANE(self)->workspace, NULL);
}

static void on_dismiss_caveats(AppNotices *self)
{
    self->caveats_dismissed = TRUE;
    show_caveats(self);
}

static void on_recording_changed(AppNotices *self)
{
    self->caveats_dismissed = FALSE;
}

static void on_editing_set(AppNotices *self)
{
    show_error(self);
    show_fault(self);
}

static void app_notices_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(workspace, "error", show_error, pane);
    app_follow(cursor, "recording", on_recording_changed, pane);
    app_follow(cursor, "complete", show_fault, pane);
    g_signal_connect_object(workspace->verdicts, "changed", G_CALLBACK(show_fault), pane,
                            G_CONNECT_SWAPPED);
    app_follow(cursor, "n-steps complete", show_caveats, pane);
}

static void app_notices_class_init(AppNoticesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const AppProperty properties[] = {
        {"editing", G_TYPE_BOOLEAN, offsetof(AppNotices, editing), APP_WRITABLE(on_editing_set)},
        {0},
    };

    app_install_properties(class, properties);
    APP_PANE_CLASS(class)->attach = app_notices_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("notices"));
    gtk_widget_class_bind_template_child(widget_class, AppNotices, error_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, error);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, edit_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, limits_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, reproducer_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, witness_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_title);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_message);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, details_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, details);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, caveats_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, caveats);
    gtk_widget_class_bind_template_callback(widget_class, on_dismiss_error);
    gtk_widget_class_bind_template_callback(widget_class, on_dismiss_caveats);
}

static void app_notices_init(AppNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
