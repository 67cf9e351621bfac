#include "app/compare-bar.h"

#include "app/graph-view.h"
#include "app/pipeline-text.h"

#include <glib/gi18n.h>

/* The items of the drop-down, in order. */
typedef enum { SINCE_REWRITE, SINCE_PASS, SINCE_INPUT, SINCE_NUMBER, OTHER_SIDE_OF_FIX } Choice;

struct _AppCompareBar {
    AppPane parent_instance;

    GtkDropDown *since;
    GtkSpinButton *number;
    GtkLabel *after;

    GCancellable *rival_run; /* of the pipeline with the fix switched; set once that is asked for */
    PhistepTrace *rival;
    char *rival_error;
    gboolean shows_rival;
};

G_DEFINE_FINAL_TYPE(AppCompareBar, app_compare_bar, APP_TYPE_PANE)

static Choice get_choice(AppCompareBar *self)
{
    return gtk_drop_down_get_selected(self->since);
}

guint app_compare_bar_get_from(AppCompareBar *self)
{
    AppSession *session = app_pane_get_session(self);
    guint position = app_session_get_position(session);
    guint number = gtk_spin_button_get_value_as_int(self->number);

    if (position == 0 || get_choice(self) == SINCE_INPUT)
        return 0;
    if (get_choice(self) == SINCE_PASS)
        return app_session_get_pass(session, position)->first - 1;
    return get_choice(self) == SINCE_NUMBER && number <= position ? number : position - 1;
}

/* ---- With and without the fix --------------------------------------------------------------- */

static void refresh(AppCompareBar *self);

static void on_rival_finished(PhistepTrace *trace, const GError *error, gpointer data)
{
    g_autoptr(AppCompareBar) self = data;

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (error)
        self->rival_error = g_strndup(error->message, strcspn(error->message, "\n"));
    else
        self->rival = phistep_trace_ref(trace);
    refresh(self);
}

static void run_rival(AppCompareBar *self, const char *own_pipeline)
{
    static const PhistepCallbacks callbacks = {.finished = on_rival_finished};
    g_autofree char *pipeline =
        app_pipeline_set_before_fix(own_pipeline, !app_pipeline_is_before_fix(own_pipeline));

    self->rival_run = g_cancellable_new();
    app_session_run_aside(app_pane_get_session(self), pipeline, &callbacks, g_object_ref(self),
                          self->rival_run);
}

static void forget_rival(AppCompareBar *self)
{
    g_cancellable_cancel(self->rival_run);
    g_clear_object(&self->rival_run);
    g_clear_pointer(&self->rival, phistep_trace_unref);
    g_clear_pointer(&self->rival_error, g_free);
}

/* Returns why there is no rival to show, or NULL. The two runs go step by step, and end together.
 */
static const char *find_rival(AppCompareBar *self, AppSession *session, AppRival *rival)
{
    PhistepTrace *trace = app_session_get_trace(session);
    const char *pipeline = phistep_trace_get_pipeline(trace);
    guint position = app_session_get_position(session);

    if (!app_pipeline_has_explained_pass(pipeline))
        return _("needs an explain-… pass in the pipeline");
    if (!self->rival_run)
        run_rival(self, pipeline);
    if (!self->rival)
        return self->rival_error ?: _("Recording…");
    PhistepId function = phistep_trace_find_function(
        self->rival, phistep_trace_get_function_name(trace, app_session_get_function(session)),
        NULL);
    if (!function)
        return _("the other run does not have this function");
    guint count = phistep_trace_count_steps(self->rival, function);
    *rival = (AppRival){
        .trace = self->rival,
        .function = function,
        .step = position == app_session_count_steps(session) ? count : MIN(position, count)};
    return NULL;
}

static char *title_side(PhistepTrace *trace, PhistepId function, guint position)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    const PhistepStep *step = phistep_trace_get_step(trace, function, position);
    gboolean is_broken =
        fault && step && fault->function == function && step->number >= fault->step;
    g_autofree char *title = app_pipeline_is_before_fix(phistep_trace_get_pipeline(trace))
                                 ? g_strdup_printf(_("Before the fix: rewrite %u of %u"), position,
                                                   phistep_trace_count_steps(trace, function))
                                 : g_strdup_printf(_("With the fix: rewrite %u of %u"), position,
                                                   phistep_trace_count_steps(trace, function));

    return g_strconcat(is_broken ? "✗ " : "", title, NULL);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static char *title_step(guint position)
{
    return position ? g_strdup_printf(_("After rewrite %u"), position) : g_strdup(_("The input"));
}

/* A screen reader cannot see the panels' own titles. */
static void show_heading(AppCompareBar *self, const char *text, const char *spoken)
{
    gtk_label_set_text(self->after, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->after), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spoken ?: text, -1);
}

static void show_rival(AppCompareBar *self, const AppRival *rival)
{
    GtkWidget *view = gtk_widget_get_ancestor(GTK_WIDGET(self), APP_TYPE_GRAPH_VIEW);

    if (view && (rival || self->shows_rival))
        app_graph_view_set_rival(APP_GRAPH_VIEW(view), rival);
    self->shows_rival = rival != NULL;
}

static void compare_sides_of_fix(AppCompareBar *self, AppSession *session)
{
    AppRival rival = {0};
    const char *obstacle = find_rival(self, session, &rival);

    if (obstacle) {
        show_heading(self, obstacle, NULL);
        show_rival(self, NULL);
        return;
    }
    g_autofree char *title = title_side(rival.trace, rival.function, rival.step);
    g_autofree char *own_title =
        title_side(app_session_get_trace(session), app_session_get_function(session),
                   app_session_get_position(session));
    rival.title = title;
    rival.own_title = own_title;
    show_heading(self, "", title);
    show_rival(self, &rival);
}

/* Changes are marked only forwards, so a later step stands beside this one as another run would. */
static void compare_steps(AppCompareBar *self, AppSession *session)
{
    guint position = app_session_get_position(session);
    guint number = gtk_spin_button_get_value_as_int(self->number);
    /* Translators: follows a choice such as "Before this pass", in a comparison. */
    g_autofree char *after = g_strdup_printf(_("against rewrite %u"), position);
    g_autofree char *title = title_step(number);
    g_autofree char *own_title = title_step(position);
    AppRival later = {.trace = app_session_get_trace(session),
                      .function = app_session_get_function(session),
                      .step = number,
                      .title = title,
                      .own_title = own_title};

    show_heading(self, position ? after : _("against the input"), NULL);
    show_rival(self, get_choice(self) == SINCE_NUMBER && number > position ? &later : NULL);
}

static void refresh(AppCompareBar *self)
{
    AppSession *session = app_pane_get_session(self);

    if (!app_session_get_function(session) || !gtk_widget_get_visible(GTK_WIDGET(self)))
        show_rival(self, NULL);
    else if (get_choice(self) == OTHER_SIDE_OF_FIX)
        compare_sides_of_fix(self, session);
    else
        compare_steps(self, session);
}

static void app_compare_bar_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppCompareBar *self = APP_COMPARE_BAR(pane);

    if (changes & APP_CHANGED_TRACE)
        forget_rival(self);
    if (changes & APP_CHANGED_STEPS && !app_session_get_progress(session))
        gtk_spin_button_set_range(self->number, 0, app_session_count_steps(session));
    if (changes & (APP_CHANGED_STEP | APP_CHANGED_STEPS))
        refresh(self);
}

static void on_number_changed(AppCompareBar *self)
{
    refresh(self);
    g_signal_emit_by_name(self, "chosen");
}

static void on_since_changed(AppCompareBar *self)
{
    AppSession *session = app_pane_get_session(self);
    gboolean by_number = get_choice(self) == SINCE_NUMBER;

    gtk_widget_set_visible(GTK_WIDGET(self->number), by_number);
    if (by_number) {
        gtk_spin_button_set_range(self->number, 0, app_session_count_steps(session));
        gtk_spin_button_set_value(self->number, app_session_get_position(session));
    }
    on_number_changed(self);
}

static void on_visibility_changed(AppCompareBar *self)
{
    if (app_pane_get_session(self))
        refresh(self);
}

static void app_compare_bar_dispose(GObject *object)
{
    forget_rival(APP_COMPARE_BAR(object));
    G_OBJECT_CLASS(app_compare_bar_parent_class)->dispose(object);
}

static void app_compare_bar_class_init(AppCompareBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_compare_bar_dispose;
    APP_PANE_CLASS(class)->update = app_compare_bar_update;
    g_signal_new("chosen", APP_TYPE_COMPARE_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.focus-view", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("compare-bar"));
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, since);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, number);
    gtk_widget_class_bind_template_child(widget_class, AppCompareBar, after);
    gtk_widget_class_bind_template_callback(widget_class, on_number_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_since_changed);
}

static void app_compare_bar_init(AppCompareBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "notify::visible", G_CALLBACK(on_visibility_changed), NULL);
}
