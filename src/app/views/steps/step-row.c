#include "app/views/steps/step-row.h"

#include "app/model/words.h"
#include "app/widgets/column.h"
#include "app/widgets/labels.h"
#include "app/widgets/marks.h"
#include "app/widgets/pane.h"

#include <glib/gi18n.h>

struct _AppStepRow {
    GtkBox parent_instance;

    GtkLabel *sign;
    GtkLabel *title;
    GtkLabel *remark;
    GtkButton *fold;
    GtkWidget *note;
    GtkLabel *verdict;
    GtkLabel *number;

    guint position;
    char *tip; /* or NULL */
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

/* Both may be NULL. */
static void show_remark(AppStepRow *self, const char *remark, const char *tip)
{
    gtk_widget_set_visible(GTK_WIDGET(self->remark), remark != NULL);
    gtk_label_set_text(self->remark, remark ?: "");
    g_free(self->tip);
    self->tip = tip ? app_words_shorten(tip) : NULL;
}

static void show_fold(AppStepRow *self, AppStepModel *model, guint position)
{
    guint count = app_step_model_count_folded(model, position);

    self->position = position;
    app_set_css_class(self, "served", app_step_model_is_under_another(model, position));
    gtk_widget_set_visible(GTK_WIDGET(self->fold), count > 0);
    if (count == 0)
        return;
    g_autofree char *text =
        g_strdup_printf(ngettext("%s %u step of bookkeeping", "%s %u steps of bookkeeping", count),
                        app_step_model_is_unfolded(model, position) ? "▾" : "▸", count);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->fold)), text);
}

static void on_fold(AppStepRow *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "steps.fold", "u", self->position);
}

static void show_plain_sign(AppStepRow *self, const char *sign)
{
    gtk_label_set_text(self->sign, sign);
    gtk_widget_set_css_classes(GTK_WIDGET(self->sign), (const char *[]){"sign", NULL});
}

static void show_pass(AppStepRow *self, AppCursor *cursor, AppStepModel *model, guint index)
{
    const AppPassSteps *steps = &g_array_index(cursor->passes, AppPassSteps, index);
    g_autofree char *count = app_words_rewrites(app_step_model_count_steps(model, index));
    const char *purpose = phistep_describe_pass(steps->pass->name);
    gboolean is_open = app_step_model_is_open(model, index);

    show_plain_sign(self, is_open ? "▾" : "▸");
    show_remark(self, is_open ? purpose : NULL, purpose);
    show_text(self, "pass", steps->pass->name, count);
}

static void show_step(AppStepRow *self, AppCursor *cursor, AppStepItem *item)
{
    const PhistepStep *step = app_cursor_get_step(cursor, item->index);
    g_autofree char *number = g_strdup_printf("%u", item->index);
    gboolean blamed = app_cursor_is_blamed(cursor, item->index);

    item->explanation = item->explanation ?: phistep_step_explain(step);
    g_autofree char *title = app_words_shorten(item->explanation->title);
    app_mark_show(blamed ? MARK_FAULT : mark_of_step(step), self->sign);
    show_text(self, "step", title, number);
    show_remark(self, item->explanation->pattern, item->explanation->reason);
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
                       AppStepItem *item)
{
    AppCursor *cursor = workspace->cursor;
    const PhistepJudgement *judgement = find_judgement(workspace, item);
    g_autofree char *note = item->is_pass ? NULL : app_cursor_dup_note(cursor, item->index);
    gboolean blamed = !item->is_pass && (app_cursor_is_blamed(cursor, item->index) ||
                                         app_judgement_blames(judgement));

    show_verdict(self, judgement);
    show_fold(self, model, item->is_pass ? 0 : item->index);
    gtk_widget_set_visible(self->note, note != NULL);
    app_set_css_class(self, "error", blamed);
    app_set_css_class(self, "ahead", !item->is_pass && !blamed && item->index > cursor->position);
    if (item->is_pass) {
        show_pass(self, cursor, model, item->index);
    } else if (item->index) {
        show_step(self, cursor, item);
    } else {
        show_plain_sign(self, "◦");
        show_remark(self, NULL, NULL);
        show_text(self, "pass", cursor->lesson ? _("Introduction") : _("Input"), "");
    }
}

static gboolean on_query_tooltip(AppStepRow *self, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    gboolean is_cut = pango_layout_is_ellipsized(gtk_label_get_layout(self->title));
    g_autofree char *both = g_strjoin("\n\n", gtk_label_get_text(self->title), self->tip, NULL);

    gtk_tooltip_set_text(tip, is_cut ? both : self->tip);
    return is_cut || self->tip;
}

static void app_step_row_finalize(GObject *object)
{
    g_free(APP_STEP_ROW(object)->tip);
    G_OBJECT_CLASS(app_step_row_parent_class)->finalize(object);
}

static void app_step_row_class_init(AppStepRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = app_step_row_finalize;
    g_type_ensure(APP_TYPE_COLUMN);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("step-row"));
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, sign);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, title);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, remark);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, fold);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, note);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, verdict);
    gtk_widget_class_bind_template_child(widget_class, AppStepRow, number);
    gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
    gtk_widget_class_bind_template_callback(widget_class, on_fold);
}

static void app_step_row_init(AppStepRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
