#include "app/graph-view.h"

#include "app/compare-bar.h"
#include "app/graph/minimap.h"
#include "app/job.h"
#include "app/words.h"

#include <glib/gi18n.h>

#define LAYOUTS_KEPT 6
#define PATIENCE_MS 200

/* A run of steps that is laid out, or is to be. With `from` it shows a range in one step. */
typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    SceneOptions options;
    gboolean is_range;
    guint from;
    guint step;
    SceneRun *run;
} Layout;

struct _AppGraphView {
    AppPane parent_instance;

    AppCompareBar *compare_bar;
    AppCanvas *canvas;
    AppMinimap *minimap;
    GtkWidget *busy;

    SceneOptions options;
    GArray *folded; /* the PhistepId of each folded loop's header */
    gboolean comparing;
    AppJobs *jobs;
    GQueue layouts; /* the last one used is first */
    AppArrival arrival;
    char *function_name;
    gboolean fault_shown;
    guint fewest_known; /* the fewest steps that were recorded when a kept layout was begun */
    guint busy_source;
};

G_DEFINE_FINAL_TYPE(AppGraphView, app_graph_view, APP_TYPE_PANE)

guint app_graph_view_get_from(AppGraphView *self)
{
    guint position = app_session_get_position(app_pane_get_session(self));

    return self->comparing ? app_compare_bar_get_from(self->compare_bar) : MAX(position, 1) - 1;
}

static Layout describe_wanted(AppGraphView *self)
{
    AppSession *session = app_pane_get_session(self);
    Layout wanted = {app_session_get_trace(session), app_session_get_function(session),
                     app_graph_view_get_options(self), .from = app_graph_view_get_from(self),
                     .step = app_session_get_position(session)};

    wanted.is_range = wanted.step > 0 && wanted.from != wanted.step - 1;
    return wanted;
}

static int compare_layout(gconstpointer kept, gconstpointer sought)
{
    const Layout *layout = kept, *wanted = sought;

    return !(layout->is_range == wanted->is_range &&
             (!wanted->is_range || layout->from == wanted->from) &&
             scene_run_covers(layout->run, wanted->step));
}

/* ---- Waiting -------------------------------------------------------------------------------- */

/* The old picture fades, so that it is not taken for this step's. */
static void show_busy(AppGraphView *self, gboolean busy)
{
    gtk_widget_set_visible(self->busy, busy);
    gtk_widget_set_opacity(GTK_WIDGET(self->canvas), busy ? 0.3 : 1);
}

static void on_patience_over(gpointer data)
{
    AppGraphView *self = data;

    self->busy_source = 0;
    show_busy(self, TRUE);
}

static void stop_waiting(AppGraphView *self)
{
    g_clear_handle_id(&self->busy_source, g_source_remove);
    show_busy(self, FALSE);
}

/* ---- Showing -------------------------------------------------------------------------------- */

static void describe_picture(AppGraphView *self, const Layout *layout, guint step)
{
    g_autofree char *name = app_words_function(layout->trace, layout->function);
    g_autofree char *label = g_strdup_printf(_("Graph of %s after rewrite %u"), name, step);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label, -1);
}

static void show_step(AppGraphView *self, const Layout *layout, guint step)
{
    Scene *before = self->comparing ? scene_new(layout->run, step, SCENE_SIDE_BEFORE) : NULL;
    Scene *scene = scene_new(layout->run, step, before ? SCENE_SIDE_AFTER : SCENE_SIDE_BOTH);

    app_canvas_show(self->canvas, scene, before, self->arrival);
    app_minimap_refresh(self->minimap);
    describe_picture(self, layout, step);
    self->arrival = APP_ARRIVAL_SAME_LAYOUT;
    stop_waiting(self);
}

static void use_layout(AppGraphView *self, GList *link)
{
    g_queue_push_head_link(&self->layouts, link);
    self->arrival = MAX(self->arrival, APP_ARRIVAL_NEW_LAYOUT);
}

/* Shows the session's step if it is laid out already. */
static gboolean show_kept(AppGraphView *self)
{
    Layout wanted = describe_wanted(self);
    GList *link = g_queue_find_custom(&self->layouts, &wanted, compare_layout);

    if (!link)
        return FALSE;
    if (link != self->layouts.head) {
        g_queue_unlink(&self->layouts, link);
        use_layout(self, link);
    }
    show_step(self, link->data, wanted.step);
    return TRUE;
}

static void refresh(AppGraphView *self)
{
    if (!app_session_get_function(app_pane_get_session(self))) {
        app_canvas_show(self->canvas, NULL, NULL, APP_ARRIVAL_NEW_FUNCTION);
        stop_waiting(self);
    } else if (!show_kept(self)) {
        if (!self->busy_source)
            self->busy_source = g_timeout_add_once(PATIENCE_MS, on_patience_over, self);
        app_jobs_request(self->jobs);
    }
}

/* ---- Laying out ----------------------------------------------------------------------------- */

static gpointer layout_prepare(gpointer owner)
{
    AppGraphView *self = owner;
    Layout wanted = describe_wanted(self);

    if (!wanted.function || g_queue_find_custom(&self->layouts, &wanted, compare_layout))
        return NULL;
    self->fewest_known =
        MIN(self->fewest_known, phistep_trace_count_steps(wanted.trace, wanted.function));
    phistep_trace_ref(wanted.trace);
    wanted.options.folded = g_memdup2(self->folded->data, self->folded->len * sizeof(PhistepId));
    return g_memdup2(&wanted, sizeof wanted);
}

static void layout_work(gpointer job, GCancellable *cancellable)
{
    Layout *layout = job;

    if (layout->is_range)
        layout->run = scene_run_new_range(layout->trace, layout->function, layout->from,
                                          layout->step, &layout->options, cancellable, NULL);
    else
        layout->run = scene_run_new(layout->trace, layout->function, layout->step, &layout->options,
                                    cancellable, NULL);
}

static void layout_free(gpointer job)
{
    Layout *layout = job;

    g_clear_pointer(&layout->run, scene_run_unref);
    phistep_trace_unref(layout->trace);
    g_free((gpointer)layout->options.folded);
    g_free(layout);
}

static void layout_finish(gpointer owner, gpointer job)
{
    AppGraphView *self = owner;
    Layout *layout = g_memdup2(job, sizeof(Layout));

    phistep_trace_ref(layout->trace);
    scene_run_ref(layout->run);
    layout->options = (SceneOptions){0}; /* the run has its own copy */
    use_layout(self, g_list_prepend(NULL, layout));
    if (self->layouts.length > LAYOUTS_KEPT)
        layout_free(g_queue_pop_tail(&self->layouts));
    refresh(self);
}

static void forget_layouts(AppGraphView *self)
{
    g_queue_clear_full(&self->layouts, layout_free);
    self->fewest_known = G_MAXUINT;
    app_jobs_restart(self->jobs);
}

/* ---- The widget ----------------------------------------------------------------------------- */

void app_graph_view_set_comparing(AppGraphView *self, gboolean comparing)
{
    self->comparing = comparing;
    gtk_widget_set_visible(GTK_WIDGET(self->compare_bar), comparing);
    refresh(self);
}

SceneOptions app_graph_view_get_options(AppGraphView *self)
{
    SceneOptions options = self->options;

    options.folded = (const PhistepId *)self->folded->data;
    options.n_folded = self->folded->len;
    return options;
}

void app_graph_view_set_options(AppGraphView *self, SceneOptions options)
{
    self->options = options;
    forget_layouts(self);
    refresh(self);
}

static void on_fold(AppGraphView *self, PhistepId header)
{
    guint i = 0;

    while (i < self->folded->len && g_array_index(self->folded, PhistepId, i) != header)
        i++;
    if (i < self->folded->len)
        g_array_remove_index_fast(self->folded, i);
    else
        g_array_append_val(self->folded, header);
    forget_layouts(self);
    refresh(self);
}

AppCanvas *app_graph_view_get_canvas(AppGraphView *self)
{
    return self->canvas;
}

static void enter_function(AppGraphView *self, AppSession *session)
{
    PhistepId function = app_session_get_function(session);
    g_autofree char *previous = self->function_name;

    g_array_set_size(self->folded, 0);
    self->function_name =
        function ? app_words_function(app_session_get_trace(session), function) : NULL;
    self->arrival = MAX(self->arrival, g_strcmp0(previous, self->function_name) == 0
                                           ? APP_ARRIVAL_NEW_TRACE
                                           : APP_ARRIVAL_NEW_FUNCTION);
    forget_layouts(self);
}

static void app_graph_view_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppGraphView *self = APP_GRAPH_VIEW(pane);
    gboolean has_fault = app_session_get_fault(session) != NULL;
    /* A layout from before the end of the recording has no room for the later steps. */
    gboolean outgrown =
        !app_session_get_progress(session) && self->fewest_known < app_session_count_steps(session);

    if (changes & APP_CHANGED_FUNCTION)
        enter_function(self, session);
    else if (outgrown)
        forget_layouts(self);
    if (changes & APP_CHANGED_STEP || outgrown || has_fault != self->fault_shown)
        refresh(self);
    self->fault_shown = has_fault;
}

static void app_graph_view_dispose(GObject *object)
{
    AppGraphView *self = APP_GRAPH_VIEW(object);

    g_clear_pointer(&self->jobs, app_jobs_free);
    g_clear_pointer(&self->function_name, g_free);
    g_clear_pointer(&self->folded, g_array_unref);
    g_clear_handle_id(&self->busy_source, g_source_remove);
    g_queue_clear_full(&self->layouts, layout_free);
    G_OBJECT_CLASS(app_graph_view_parent_class)->dispose(object);
}

static void app_graph_view_class_init(AppGraphViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_graph_view_dispose;
    APP_PANE_CLASS(class)->update = app_graph_view_update;
    g_type_ensure(APP_TYPE_CANVAS);
    g_type_ensure(APP_TYPE_COMPARE_BAR);
    g_type_ensure(APP_TYPE_MINIMAP);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("graph-view"));
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, compare_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, canvas);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, minimap);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, busy);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_fold);
}

static void app_graph_view_init(AppGraphView *self)
{
    static const AppJobKind layout = {layout_prepare, layout_work, layout_finish, layout_free};

    self->folded = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    self->jobs = app_jobs_new(&layout, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    app_minimap_set_canvas(self->minimap, self->canvas);
}
