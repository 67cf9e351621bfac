#include "app/views/inspector/inspector.h"

#include "app/model/words.h"
#include "app/views/inspector/allocation.h"
#include "app/views/inspector/checks.h"
#include "app/views/inspector/edits.h"
#include "app/views/inspector/frame.h"
#include "app/views/inspector/history.h"
#include "app/views/inspector/link.h"
#include "app/views/inspector/verdict.h"
#include "app/widgets/column.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

#define LONGEST_LAP 24

struct _AppInspector {
    AppPane parent_instance;

    GtkAdjustment *scroll;
    GtkLabel *title;
    GtkLabel *subtitle;
    GtkLabel *note;
    GtkWidget *next_note;
    GtkLabel *hint;
    GtkLabel *pattern;
    GtkLabel *why;
    GtkLabel *facts;
    GtkLabel *overview;
    GtkLabel *pass;
    GtkLabel *purpose;
    GtkBox *lap;
    GtkWidget *particulars;
    GtkBox *frame;
    GtkBox *edits;
    GtkLabel *source;
    GtkLabel *remarks;
    GtkWidget *stack_section;
    GtkLabel *stack;
    GtkLabel *command;

    gboolean brief; /* only the reason is shown, for a presentation */
};

G_DEFINE_FINAL_TYPE(AppInspector, app_inspector, APP_TYPE_PANE)

/* The box that holds a heading and this content. */
static GtkWidget *section_of(gpointer content)
{
    return gtk_widget_get_parent(content);
}

static void show_explanation(AppInspector *self, const PhistepExplanation *explanation)
{
    app_label_fill(self->pattern, self->pattern, explanation->pattern);
    app_label_fill(self->why, section_of(self->why), explanation->reason);
    app_label_fill(self->overview, self->overview, explanation->overview);
}

static void show_facts(AppInspector *self, const PhistepStep *step)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < step->n_facts; i++) {
        g_autofree char *fact = phistep_phrase_dup_text(step->facts[i]);
        g_string_append_printf(text, "%s• %s", i ? "\n" : "", fact);
    }
    app_label_fill(self->facts, section_of(self->facts), text->str);
}

static void show_purpose(AppInspector *self, const PhistepPass *pass)
{
    /* Translators: %s is the name of a pass. */
    g_autofree char *heading = pass ? g_strdup_printf(_("What %s is for"), pass->name) : NULL;

    app_label_fill(self->pass, self->pass, heading);
    app_label_fill(self->purpose, section_of(self->purpose),
                   pass ? phistep_describe_pass(pass->name) : NULL);
}

static void show_details(AppInspector *self, const PhistepStep *step)
{
    g_autofree char *stack = app_words_stack(step->stack, step->places);
    g_autofree char *source =
        step->source_file ? g_strdup_printf("%s:%u", step->source_file, step->source_line) : NULL;

    show_facts(self, step);
    show_purpose(self, step->pass);
    app_label_fill(self->source, section_of(self->source), source);
    app_label_fill_lines(self->remarks, section_of(self->remarks), step->remarks);
    app_label_fill(self->stack, self->stack_section, stack);
    gtk_widget_set_visible(section_of(self->frame), step->frame != NULL);
    app_frame_show(self->frame, step);
    gtk_widget_set_visible(section_of(self->edits), step->n_edits || step->n_debug_edits);
    app_edits_show(self->edits, APP_PANE(self)->cursor->trace, step);
}

/* The steps of a cycle, while one of them is shown. */
static void show_lap(AppInspector *self, AppCursor *cursor)
{
    const PhistepFault *fault = app_cursor_get_fault(cursor);
    gboolean is_in_lap =
        app_cursor_is_blamed(cursor, cursor->position) && fault->kind == PHISTEP_FAULT_CYCLE;

    gtk_widget_set_visible(section_of(self->lap), is_in_lap);
    if (!is_in_lap) {
        app_remove_children(self->lap);
    } else if (!gtk_widget_get_first_child(GTK_WIDGET(self->lap))) {
        guint length = fault->last_step - fault->step + 1, shown = MIN(length, LONGEST_LAP);
        for (guint number = fault->step; number < fault->step + shown; number++) {
            const PhistepStep *step =
                phistep_trace_get_step(cursor->trace, PHISTEP_WHOLE_MODULE, number);
            g_autofree char *summary = app_words_title(step);
            gtk_box_append(self->lap,
                           app_link_new(cursor, (AppLinkTarget){cursor->function, number}, summary,
                                        step->rule));
        }
        app_label_add_rest(self->lap, length - shown);
    }
    app_link_mark_current(self->lap, cursor);
}

static void show_step(AppInspector *self, const PhistepStep *step)
{
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    g_autofree char *origin = g_strdup_printf(
        /* Translators: a pass, and the rule within it that made a rewrite. */
        step->rule_is_inferred      ? _("%s · rule %s, inferred")
        : step->rule_may_be_inlined ? _("%s · rule %s, or one that was inlined into it")
                                    : _("%s · rule %s"),
        step->pass->name, step->rule);
    g_autofree char *position = app_words_position(APP_PANE(self)->cursor);

    app_label_fill(self->title, self->title, explanation->title);
    app_label_fill(self->subtitle, self->subtitle, self->brief ? position : origin);
    app_label_fill(self->hint, self->hint, NULL);
    app_label_fill(self->command, section_of(self->command), NULL);
    show_explanation(self, explanation);
    show_details(self, step);
}

static void show_result(AppInspector *self, AppCursor *cursor)
{
    g_autofree char *count = app_words_rewrites(cursor->n_steps);

    app_label_fill(self->title, self->title, _("The result"));
    app_label_fill(self->subtitle, self->subtitle, count);
    app_label_fill(self->hint, self->hint, NULL);
    app_label_fill(self->command, section_of(self->command), NULL);
    show_explanation(self, &(PhistepExplanation){0});
    show_details(self, &(PhistepStep){0});
}

static const char *choose_hint(AppCursor *cursor)
{
    PhistepTrace *trace = cursor->trace;

    if (cursor->n_steps)
        return _("Press → for the first rewrite, or Space to play them all.");
    if (!*phistep_trace_get_pipeline(trace))
        return _("Type a pipeline above, such as mem2reg,instcombine or O2, and press Enter.");
    if (!cursor->complete)
        return _("No rewrite in this function so far.");
    if (!phistep_trace_is_complete(trace))
        return _("The pipeline stopped before it changed this function.");
    if (phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE))
        return _("The pipeline leaves this function alone, but changes other parts of the module.");
    return _("The pipeline changes nothing.");
}

static void show_input(AppInspector *self, AppCursor *cursor)
{
    PhistepTrace *trace = cursor->trace;
    const Lesson *lesson = cursor->lesson;
    g_autofree char *file = app_source_dup_name(APP_PANE(self)->workspace->document->source);
    g_autofree char *origin =
        g_strdup_printf("%s · LLVM %s", file, phistep_trace_get_llvm_version(trace));
    g_autofree char *command =
        *phistep_trace_get_pipeline(trace) ? phistep_trace_dup_opt_command(trace) : NULL;

    app_label_fill(self->title, self->title, lesson ? lesson->title : _("The input"));
    app_label_fill(self->subtitle, self->subtitle, origin);
    app_label_fill(self->hint, self->hint, choose_hint(cursor));
    app_label_fill(self->command, section_of(self->command), command);
    show_explanation(self, &(PhistepExplanation){0});
    show_details(self, &(PhistepStep){0});
}

static void fill_note(GtkLabel *label, const char *note)
{
    g_autoptr(GArray) lines = lesson_split_text(note);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    for (guint i = 0; i < lines->len; i++) {
        const LessonLine *line = &g_array_index(lines, LessonLine, i);
        PangoAttribute *code[] = {pango_attr_family_new("monospace"),
                                  pango_attr_scale_new(PANGO_SCALE_SMALL)};
        g_string_append(text, i == 0 ? "" : line->opens ? "\n\n" : "\n");
        for (guint j = 0; j < G_N_ELEMENTS(code); j++) {
            code[j]->start_index = text->len;
            code[j]->end_index = text->len + (line->is_code ? strlen(line->text) : 0);
            pango_attr_list_change(attributes, code[j]);
        }
        g_string_append(text, line->text);
    }
    app_label_fill(label, section_of(label), text->str);
    gtk_label_set_attributes(label, attributes);
}

/* A lesson's introduction is its note on the input. */
static void show_note(AppInspector *self, AppCursor *cursor)
{
    const Lesson *lesson = cursor->lesson;
    guint position = cursor->position;
    g_autofree char *note = app_cursor_dup_note(cursor, position);

    fill_note(self->note, lesson && position == 0 ? lesson->introduction : note);
    gtk_widget_set_visible(self->next_note, app_cursor_find_note(cursor, 1) && !self->brief);
}

/* Of a step, only the note and the cycle change as the recording goes on. */
static void on_progress(AppInspector *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (!cursor->function)
        return;
    if (cursor->position == 0)
        show_input(self, cursor);
    show_note(self, cursor);
    show_lap(self, cursor);
}

static void on_moved(AppInspector *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;

    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)), cursor->function != 0);
    gtk_widget_set_visible(self->particulars, !self->brief);
    if (cursor->at_result)
        show_result(self, cursor);
    else if (app_cursor_get_current_step(cursor))
        show_step(self, app_cursor_get_current_step(cursor));
    on_progress(self);
    /* A history that is being followed stays under the pointer. */
    if (!cursor->selection)
        gtk_adjustment_set_value(self->scroll, 0);
}

static void app_inspector_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "recording", app_remove_children, APP_INSPECTOR(pane)->lap);
    app_follow(cursor, "n-steps complete", on_progress, pane);
    app_follow(cursor, "position", on_moved, pane);
}

static void app_inspector_class_init(AppInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const AppProperty properties[] = {
        {"brief", G_TYPE_BOOLEAN, offsetof(AppInspector, brief), APP_WRITABLE(on_moved)},
        {0},
    };

    app_install_properties(class, properties);
    APP_PANE_CLASS(class)->attach = app_inspector_attach;
    g_type_ensure(APP_TYPE_ALLOCATION);
    g_type_ensure(APP_TYPE_CHECKS);
    g_type_ensure(APP_TYPE_COLUMN);
    g_type_ensure(APP_TYPE_HISTORY);
    g_type_ensure(APP_TYPE_VERDICT_PANE);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("inspector"));
    gtk_widget_class_bind_template_child(widget_class, AppInspector, scroll);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, title);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, subtitle);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, note);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, next_note);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, hint);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, pattern);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, why);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, facts);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, overview);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, pass);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, purpose);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, lap);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, particulars);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, frame);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, edits);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, source);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, remarks);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, stack_section);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, stack);
    gtk_widget_class_bind_template_child(widget_class, AppInspector, command);
}

static void app_inspector_init(AppInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
