#include "app/inspector.h"

#include "app/checks.h"
#include "app/labels.h"
#include "app/marks.h"
#include "app/words.h"

#include <glib/gi18n.h>

#define MOST_EDITS 24
#define MOST_FIELDS 32

struct _AppInspector {
    AppPane parent_instance;

    GtkAdjustment *scroll;
    GtkLabel *title;
    GtkLabel *subtitle;
    GtkLabel *hint;
    GtkWidget *why_section;
    GtkLabel *why;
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

static void add_rest(GtkBox *box, guint rest)
{
    g_autofree char *text = g_strdup_printf(ngettext("and %u more", "and %u more", rest), rest);

    if (rest)
        gtk_box_append(box, app_label_new(text, "dim-label"));
}

/* ---- Edits ---------------------------------------------------------------------------------- */

static void add_remark(GtkBox *box, const char *text)
{
    GtkWidget *label = app_label_new(text, "dim-label");

    gtk_widget_add_css_class(label, "caption");
    gtk_box_append(box, label);
}

static char *describe_edit(const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);

    if (edit->action == PHISTEP_ACTION_CHANGE)
        return g_strdup_printf(_("was %s"), edit->old_row->text);
    if (row->level == PHISTEP_LEVEL_BLOCK)
        return g_strdup(_("a block"));
    if (row->level != PHISTEP_LEVEL_INSTRUCTION)
        return NULL;
    if (edit->from.parent->id != edit->to.parent->id)
        return g_strdup_printf(_("from %s to %s"), edit->from.parent->text, edit->to.parent->text);
    return g_strdup_printf(_("in %s"), edit->to.parent->text);
}

static void add_edit(AppInspector *self, AppMark mark, const char *text, const char *remark)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *sign = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, NULL);

    app_mark_show(mark, GTK_LABEL(sign));
    gtk_box_append(lines, app_label_new(text, "code"));
    if (remark)
        add_remark(lines, remark);
    gtk_widget_set_hexpand(GTK_WIDGET(lines), TRUE);
    gtk_box_append(row, sign);
    gtk_box_append(row, GTK_WIDGET(lines));
    gtk_box_append(self->edits, GTK_WIDGET(row));
}

static void add_debug_edit(AppInspector *self, const PhistepDebugEdit *edit)
{
    if (edit->new_text)
        add_edit(self, edit->old_text ? APP_MARK_CHANGE : APP_MARK_INSERT, edit->new_text, NULL);
    else if (edit->old_text)
        add_edit(self, APP_MARK_ERASE, edit->old_text, NULL);
}

static void show_edits(AppInspector *self, const PhistepStep *step)
{
    guint count = step->n_edits + step->n_debug_edits, shown = MIN(count, MOST_EDITS);

    app_remove_children(self->edits);
    gtk_widget_set_visible(self->edits_section, count > 0);
    for (guint i = 0; i < MIN(shown, step->n_edits); i++) {
        const PhistepEdit *edit = &step->edits[i];
        g_autofree char *remark = describe_edit(edit);
        add_edit(self, app_mark_of_edit(edit), phistep_edit_get_row(edit)->text, remark);
    }
    for (guint i = step->n_edits; i < shown; i++)
        add_debug_edit(self, &step->debug_edits[i - step->n_edits]);
    add_rest(self->edits, count - shown);
}

/* ---- The coroutine frame -------------------------------------------------------------------- */

static GtkWidget *new_cell(const char *text, const char *style, int width, float align)
{
    g_autofree char *shown = app_words_shorten(text);

    return g_object_new(GTK_TYPE_LABEL, "label", shown, "css-classes",
                        (const char *[]){"code", style, NULL}, "width-chars", width,
                        "max-width-chars", width, "xalign", align, "ellipsize", PANGO_ELLIPSIZE_END,
                        NULL);
}

static void add_field(AppInspector *self, const PhistepField *field, guint index, gboolean current)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    g_autofree char *number = g_strdup_printf("%u", index);
    g_autofree char *content = phistep_phrase_dup_text(field->content);
    g_autofree char *offset = g_strdup_printf("+%lu", (gulong)field->offset);
    g_autofree char *tip =
        g_strdup_printf(_("%s: offset %lu, size %lu, alignment %lu"), field->type,
                        (gulong)field->offset, (gulong)field->size, (gulong)field->alignment);
    GtkWidget *label = app_label_new(content ? content : "", NULL);

    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(row, new_cell(number, "accent", MAX(2, strlen(number)), 1));
    gtk_box_append(row, new_cell(field->type, "dim-label", 7, 0));
    gtk_box_append(row, label);
    gtk_box_append(row, new_cell(offset, "dim-label", strlen(offset), 1));
    gtk_widget_set_tooltip_text(GTK_WIDGET(row), tip);
    if (current)
        gtk_widget_add_css_class(GTK_WIDGET(row), "current");
    gtk_box_append(self->frame, GTK_WIDGET(row));
}

/* Of a large frame, the part around the step's own field. */
static void show_frame(AppInspector *self, const PhistepStep *step)
{
    app_remove_children(self->frame);
    gtk_widget_set_visible(self->frame_section, step->frame != NULL);
    if (!step->frame)
        return;
    guint count = step->frame->n_fields, shown = MIN(count, MOST_FIELDS);
    guint first = CLAMP(step->field - MOST_FIELDS / 2, 0, (int)(count - shown));
    for (guint i = first; i < first + shown; i++)
        add_field(self, &step->frame->fields[i], i, (int)i == step->field);
    add_rest(self->frame, count - shown);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void show_details(AppInspector *self, const PhistepStep *step)
{
    g_autofree char *why = phistep_phrase_dup_text(step->why);
    g_autofree char *source =
        step->source_file ? g_strdup_printf("%s:%u", step->source_file, step->source_line) : NULL;

    app_label_fill(self->why, self->why_section, why);
    app_label_fill(self->source, self->source_section, source);
    app_label_fill_lines(self->remarks, self->remarks_section, step->remarks);
    app_label_fill_lines(self->stack, self->stack_section, step->stack);
    show_frame(self, step);
    show_edits(self, step);
}

static void show_step(AppInspector *self, const PhistepStep *step)
{
    g_autofree char *summary = phistep_phrase_dup_text(step->summary);
    g_autofree char *origin = g_strdup_printf(_("%s · rule %s"), step->pass->name, step->rule);

    app_label_fill(self->title, self->title, summary);
    app_label_fill(self->subtitle, self->subtitle, origin);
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
    g_autofree char *file = app_words_file(session);
    g_autofree char *origin =
        g_strdup_printf("%s · LLVM %s", file, phistep_trace_get_llvm_version(trace));
    g_autofree char *command =
        *phistep_trace_get_pipeline(trace) ? phistep_trace_dup_opt_command(trace) : NULL;

    app_label_fill(self->title, self->title, _("The input"));
    app_label_fill(self->subtitle, self->subtitle, origin);
    app_label_fill(self->hint, self->hint, choose_hint(session));
    app_label_fill(self->command, self->command_section, command);
    show_details(self, &(PhistepStep){0});
}

static void app_inspector_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppInspector *self = APP_INSPECTOR(pane);
    const PhistepStep *step = app_session_get_step(session, app_session_get_position(session));

    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)),
                           app_session_get_function(session) != 0);
    if (!app_session_get_function(session))
        return;
    if (!step)
        show_input(self, session);
    else if (changes & APP_CHANGED_STEP)
        show_step(self, step);
    if (changes & APP_CHANGED_STEP)
        gtk_adjustment_set_value(self->scroll, 0);
}

static void app_inspector_class_init(AppInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->update = app_inspector_update;
    g_type_ensure(APP_TYPE_CHECKS);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("inspector"));
    gtk_widget_class_bind_template_child(widget_class, AppInspector, scroll);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, title);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, subtitle);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, hint);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, why_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, why);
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
