#include "app/views/inspector/verdict.h"

#include "app/model/properties.h"
#include "app/widgets/labels.h"
#include "app/widgets/marks.h"

#include <glib/gi18n.h>

struct _AppVerdictPane {
    AppPane parent_instance;

    GtkLabel *verdict;
    GtkLabel *reason;
    GtkLabel *memory;
    GtkLabel *range;
    GtkWidget *witness_button;
    GtkWidget *stop_button;
    GtkWidget *examine_button;
};

G_DEFINE_FINAL_TYPE(AppVerdictPane, app_verdict_pane, APP_TYPE_PANE)

static char *describe_verdict(const PhistepJudgement *judgement)
{
    const AppVerdictStyle *style = app_verdict_get_style(judgement->verdict);

    if (judgement->verdict == PHISTEP_VERDICT_PROVED)
        return g_strjoin(" ", style->sign, _("Proved for every input"), NULL);
    if (judgement->verdict == PHISTEP_VERDICT_TESTED)
        return g_strdup_printf(
            ngettext("%s Tested on %u input", "%s Tested on %u inputs", judgement->n_inputs),
            style->sign, judgement->n_inputs);
    return g_strjoin(" ", style->sign, _(style->name), NULL);
}

static char *describe_range(AppCursor *cursor, const PhistepJudgement *judgement)
{
    guint first = phistep_trace_locate_step(cursor->trace, cursor->function, judgement->first_step);
    guint last = phistep_trace_locate_step(cursor->trace, cursor->function, judgement->last_step);

    return first < last ? g_strdup_printf(_("Rewrites %u to %u were judged together."), first, last)
                        : NULL;
}

static void update(AppVerdictPane *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    AppVerdicts *verdicts = APP_PANE(self)->workspace->verdicts;
    const PhistepStep *step = app_cursor_get_current_step(cursor);
    const PhistepJudgement *judgement = app_verdicts_get(verdicts, step);
    const PhistepWitness *witness = judgement ? judgement->witness : NULL;
    const char *class = judgement ? app_verdict_get_style(judgement->verdict)->class : "dim-label";
    g_autofree char *verdict = judgement ? describe_verdict(judgement) : NULL;
    g_autofree char *range = judgement ? describe_range(cursor, judgement) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self), step && cursor->complete && !cursor->at_result);
    app_label_fill(self->verdict, self->verdict,
                   verdict
                       ?: verdicts->is_examining ? _("Examining…")
                                                 : _("Not examined"));
    if (!gtk_widget_has_css_class(GTK_WIDGET(self->verdict), class))
        gtk_widget_set_css_classes(GTK_WIDGET(self->verdict), (const char *[]){class, NULL});
    app_label_fill(self->reason, self->reason, judgement ? judgement->reason : verdicts->error);
    app_label_fill_lines(self->memory, self->memory,
                         witness ? (const char *const *)witness->memory : NULL);
    app_label_fill(self->range, self->range, range);
    gtk_widget_set_visible(self->witness_button, witness != NULL);
    gtk_widget_set_visible(self->stop_button, verdicts->is_examining);
    gtk_widget_set_visible(self->examine_button, !judgement && !verdicts->is_examining);
}

static void on_stop(AppPane *self)
{
    app_verdicts_stop(self->workspace->verdicts);
}

static void on_examine(AppPane *self)
{
    app_verdicts_examine_from_here(self->workspace->verdicts);
}

static void app_verdict_pane_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "position", update, pane);
    g_signal_connect_object(workspace->verdicts, "changed", G_CALLBACK(update), pane,
                            G_CONNECT_SWAPPED);
}

static void app_verdict_pane_class_init(AppVerdictPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->attach = app_verdict_pane_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("verdict"));
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, verdict);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, reason);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, memory);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, range);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, witness_button);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, stop_button);
    gtk_widget_class_bind_template_child(widget_class, AppVerdictPane, examine_button);
    gtk_widget_class_bind_template_callback(widget_class, on_stop);
    gtk_widget_class_bind_template_callback(widget_class, on_examine);
}

static void app_verdict_pane_init(AppVerdictPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
