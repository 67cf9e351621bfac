#include "app/notices.h"

#include "app/labels.h"
#include "app/words.h"

#include <glib/gi18n.h>

struct _AppNotices {
    AppPane parent_instance;

    GtkWidget *error_bar;
    GtkLabel *error;
    GtkWidget *edit_button;
    GtkWidget *conflict_bar;
    GtkWidget *limits_button;
    GtkWidget *reproducer_button;
    GtkWidget *fault_bar;
    GtkLabel *fault_title;
    GtkLabel *fault_message;
    GtkWidget *details_button;
    GtkLabel *details;
    GtkWidget *notes_bar;
    GtkLabel *notes;

    gboolean notes_dismissed;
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

static void show_fault(AppNotices *self, AppSession *session)
{
    const PhistepFault *fault = app_session_get_fault(session);

    /* The editor shows what is wrong with the input. */
    if (fault && !fault->pass && fault->function && app_session_is_editing(session))
        fault = NULL;
    gtk_widget_set_visible(self->fault_bar, fault != NULL);
    if (!fault)
        return;
    g_autofree char *title = describe_fault(app_session_get_trace(session), fault);
    g_autofree char *stack = app_words_stack(fault->stack, fault->places);
    g_autofree char *details =
        g_strconcat(fault->details ? fault->details : "", "\n\n", stack, NULL);
    app_label_fill(self->fault_title, self->fault_title, title);
    app_label_fill(self->fault_message, self->fault_message, fault->message);
    app_label_fill(self->details, self->details_button, g_strstrip(details));
    gtk_widget_set_visible(self->limits_button, fault->kind == PHISTEP_FAULT_TIMEOUT);
    gtk_widget_set_visible(self->reproducer_button, fault->pass != NULL);
}

static void show_notes(AppNotices *self, AppSession *session)
{
    PhistepTrace *trace = app_session_get_trace(session);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (trace && !self->notes_dismissed) {
        g_auto(GStrv) notes = phistep_trace_dup_notes(trace);
        if (app_session_was_cancelled(session))
            g_strv_builder_add(builder, _("Recording was cancelled: later rewrites are missing."));
        g_strv_builder_addv(builder, (const char **)notes);
        app_session_describe_comments(session, builder);
    }
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    app_label_fill_lines(self->notes, self->notes_bar, (const char *const *)lines);
}

/* Lines are left whole, or the caret would point at the wrong column. */
static void show_error(AppNotices *self, AppSession *session)
{
    gboolean has_line = app_session_locate_error(session, NULL);
    /* The editor shows those itself: a bar that came and went would move the text. */
    const char *message =
        has_line && app_session_is_editing(session) ? NULL : app_session_get_error(session);
    g_autofree char *text = app_words_shorten(message ? message : "");

    gtk_widget_set_visible(self->error_bar, message != NULL);
    gtk_widget_set_visible(self->edit_button, has_line);
    gtk_label_set_wrap(self->error, !strchr(g_strchomp(text), '\n'));
    if (!g_str_equal(text, gtk_label_get_text(self->error)))
        gtk_label_set_text(self->error, text);
}

static void on_dismiss_error(AppNotices *self)
{
    app_session_set_error(app_pane_get_session(self), NULL);
}

static void on_dismiss_notes(AppNotices *self)
{
    self->notes_dismissed = TRUE;
    show_notes(self, app_pane_get_session(self));
}

static void app_notices_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppNotices *self = APP_NOTICES(pane);

    if (changes & APP_CHANGED_TRACE)
        self->notes_dismissed = FALSE;
    if (!(changes & APP_CHANGED_STATUS))
        return;
    show_error(self, session);
    gtk_widget_set_visible(self->conflict_bar, app_session_has_conflict(session));
    show_fault(self, session);
    show_notes(self, session);
}

static void app_notices_class_init(AppNoticesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->update = app_notices_update;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("notices"));
    gtk_widget_class_bind_template_child(widget_class, AppNotices, error_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, error);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, edit_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, conflict_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, limits_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, reproducer_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_title);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, fault_message);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, details_button);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, details);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, notes_bar);
    gtk_widget_class_bind_template_child(widget_class, AppNotices, notes);
    gtk_widget_class_bind_template_callback(widget_class, on_dismiss_error);
    gtk_widget_class_bind_template_callback(widget_class, on_dismiss_notes);
}

static void app_notices_init(AppNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
