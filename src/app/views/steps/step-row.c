#include "app/views/steps/step-row.h"

#include "app/model/words.h"
#include "app/widgets/labels.h"
#include "app/widgets/marks.h"
#include "app/widgets/pane.h"

#include <glib/gi18n.h>

struct _AppStepRow {
    GtkBox parent_instance;

    GtkLabel *sign;
    GtkLabel *title;
    GtkWidget *note;
    GtkLabel *verdict;
    GtkLabel *number;
};

G_DEFINE_FINAL_TYPE(AppStepRow, app_step_row, GTK_TYPE_BOX)

static void show_text(AppStepRow *self, const char *style, const char *title, const char *number)
{
    /* Setting the same classes again would have GTK restyle every row at every step. */
    app_set_css_class(self, "pass", g_str_equal(style, "pass"));
    app_set_css_class(self, "step", g_str_equal(style, "step"));
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->number, number);
}

static void show_plain_sign(AppStepRow *self, const char *sign)
{
    gtk_label_set_text(self->sign, sign);
    gtk_widget_set_css_classes(GTK_WIDGET(self->sign), (const char *[]){"sign", NULL});
}

static void show_pass(AppStepRow *self, AppCursor *cursor, AppStepModel *model, guint index)
{
    const AppPassSteps *steps = &g_array_index(cursor->passes, AppPassSteps, index);
    g_autofree char *count = app_words_rewrites(app_step_model_count_listed(model, index));

    show_plain_sign(self, app_step_model_is_open(model, index) ? "▾" : "▸");
    show_text(self, "pass", steps->pass->name, count);
}

static void show_step(AppStepRow *self, AppCursor *cursor, guint position)
{
    const PhistepStep *step = app_cursor_get_step(cursor, position);
    g_autofree char *summary = phistep_phrase_dup_text(step->summary);
    g_autofree char *number = g_strdup_printf("%u", position);
    gboolean blamed = app_cursor_is_blamed(cursor, position);

    app_mark_show(blamed ? MARK_FAULT : mark_of_step(step), self->sign);
    show_text(self, "step", summary, number);
}

/* A pass shows only a refutation, which would be hidden while it is folded. */
static const PhistepJudgement *find_judgement(AppWorkspace *workspace, const AppStepItem *item)
{
    AppCursor *cursor = workspace->cursor;
    const PhistepJudgement *refutation = workspace->verdicts->refutation;

    if (!item->is_pass)
        return app_verdicts_get(workspace->verdicts, app_cursor_get_step(cursor, item->index));
    return refutation && refutation->function == cursor->function &&
                   phistep_trace_get_step(cursor->trace, 0, refutation->step)->pass ==
                       g_array_index(cursor->passes, AppPassSteps, item->index).pass
               ? refutation
               : NULL;
}

static void show_verdict(AppStepRow *self, const PhistepJudgement *judgement)
{
    const AppVerdictStyle *style = judgement ? app_verdict_get_style(judgement->verdict) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->verdict), style != NULL);
    if (!style || g_str_equal(style->sign, gtk_label_get_text(self->verdict)))
        return;
    gtk_label_set_text(self->verdict, style->sign);
    gtk_widget_set_css_classes(GTK_WIDGET(self->verdict), (const char *[]){style->class, NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->verdict), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(style->name), -1);
}

void app_step_row_show(AppStepRow *self, AppWorkspace *workspace, AppStepModel *model,
                       const AppStepItem *item)
{
    AppCursor *cursor = workspace->cursor;
    const PhistepJudgement *judgement = find_judgement(workspace, item);
    g_autofree char *note = item->is_pass ? NULL : app_cursor_dup_note(cursor, item->index);
    gboolean blamed = !item->is_pass && (app_cursor_is_blamed(cursor, item->index) ||
                                         app_judgement_blames(judgement));

    show_verdict(self, judgement);
    gtk_widget_set_visible(self->note, note != NULL);
    app_set_css_class(self, "error", blamed);
    app_set_css_class(self, "ahead", !item->is_pass && !blamed && item->index > cursor->position);
    if (item->is_pass) {
        show_pass(self, cursor, model, item->index);
    } else if (item->index) {
        show_step(self, cursor, item->index);
    } else {
        show_plain_sign(self, "◦");
        show_text(self, "pass", cursor->lesson ? _("Introduction") : _("Input"), "");
    }
}

static gboolean on_query_tooltip(AppStepRow *self, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    gtk_tooltip_set_text(tip, gtk_label_get_text(self->title));
    return pango_layout_is_ellipsized(gtk_label_get_layout(self->title));
}

static void app_step_row_class_init(AppStepRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("step-row"));
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, sign);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, title);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, note);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, verdict);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, number);
    gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void app_step_row_init(AppStepRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
