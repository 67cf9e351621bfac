#include "app/step-list.h"

#include "app/job.h"
#include "app/step-row.h"
#include "app/step-search.h"

struct _AppStepList {
    AppPane parent_instance;

    GtkEditable *filter;
    GtkListView *list;
    GtkWidget *no_match;

    AppStepModel *model;
    GHashTable *bound; /* the GtkListItems that show a row */
    AppJobs *searches;
    GArray *matches; /* among the first n_searched steps; NULL before a search */
    guint n_searched;
    guint scroll_tick;
    gboolean scrolled;
};

G_DEFINE_FINAL_TYPE(AppStepList, app_step_list, APP_TYPE_PANE)

/* ---- Rows ----------------------------------------------------------------------------------- */

static void show_row(AppStepList *self, GtkListItem *slot)
{
    app_step_row_show(APP_STEP_ROW(gtk_list_item_get_child(slot)), app_pane_get_session(self),
                      self->model, gtk_list_item_get_item(slot));
}

static void show_rows(AppStepList *self)
{
    GHashTableIter iter;
    gpointer slot;

    g_hash_table_iter_init(&iter, self->bound);
    while (g_hash_table_iter_next(&iter, &slot, NULL))
        show_row(self, slot);
}

static void on_activate(AppStepList *self, guint row)
{
    g_autoptr(AppStepItem) item = g_list_model_get_item(G_LIST_MODEL(self->model), row);

    if (item->is_pass) {
        app_step_model_toggle(self->model, item->index);
        show_rows(self);
    } else {
        app_session_seek(app_pane_get_session(self), item->index);
    }
}

/* One click folds a pass. Claiming it keeps a second click from also activating the row. */
static void on_row_pressed(GtkGesture *click, int n_press, double x, double y, GtkListItem *slot)
{
    GtkWidget *list = gtk_widget_get_ancestor(gtk_list_item_get_child(slot), APP_TYPE_STEP_LIST);

    if (!APP_STEP_ITEM(gtk_list_item_get_item(slot))->is_pass)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    on_activate(APP_STEP_LIST(list), gtk_list_item_get_position(slot));
}

static void on_setup(AppStepList *self, GtkListItem *slot)
{
    GtkWidget *row = g_object_new(APP_TYPE_STEP_ROW, NULL);
    GtkGesture *click = gtk_gesture_click_new();

    g_signal_connect(click, "pressed", G_CALLBACK(on_row_pressed), slot);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(slot, row);
}

static void on_bind(AppStepList *self, GtkListItem *slot)
{
    g_hash_table_add(self->bound, slot);
    show_row(self, slot);
}

static void on_unbind(AppStepList *self, GtkListItem *slot)
{
    g_hash_table_remove(self->bound, slot);
}

/* All rows have one height, so the list's length says where each is. */
static void show_neighbours(AppStepList *self, guint row)
{
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->list));
    double height =
        gtk_adjustment_get_upper(scroll) / g_list_model_get_n_items(G_LIST_MODEL(self->model));

    gtk_adjustment_clamp_page(scroll, (row - 2.0) * height, (row + 4.0) * height);
}

/* Takes two frames: the list knows its new length only after it has been laid out. */
static gboolean scroll_to_current(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AppStepList *self = APP_STEP_LIST(widget);
    guint row = app_step_model_get_current_row(self->model);

    if (row != GTK_INVALID_LIST_POSITION && gtk_widget_get_mapped(widget)) {
        if (!self->scrolled) {
            gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", row);
            self->scrolled = gtk_widget_get_height(widget) > 0;
            return G_SOURCE_CONTINUE;
        }
        show_neighbours(self, row);
    }
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

static void queue_scroll(AppStepList *self)
{
    self->scrolled = FALSE;
    if (!self->scroll_tick)
        self->scroll_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_current, NULL, NULL);
}

/* ---- The filter ----------------------------------------------------------------------------- */

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint first;
    guint last;
    char *query;
    GArray *matches;
} Search;

static gpointer search_prepare(gpointer owner)
{
    AppStepList *self = owner;
    AppSession *session = app_pane_get_session(self);
    const char *query = gtk_editable_get_text(self->filter);

    if (!*query || !app_session_get_trace(session))
        return NULL;
    Search search = {
        .trace = phistep_trace_ref(app_session_get_trace(session)),
        .function = app_session_get_function(session),
        .first = self->n_searched + 1,
        .last = app_session_count_steps(session),
        .query = g_strdup(query),
        .matches =
            self->matches ? g_array_copy(self->matches) : g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return g_memdup2(&search, sizeof search);
}

static void search_work(gpointer job, GCancellable *cancellable)
{
    Search *search = job;

    app_search_steps(search->trace, search->function, search->first, search->last, search->query,
                     search->matches, cancellable);
}

static void search_finish(gpointer owner, gpointer job)
{
    AppStepList *self = owner;
    Search *search = job;
    g_autoptr(GArray) earlier = self->matches;

    self->matches = g_array_ref(search->matches);
    self->n_searched = search->last;
    app_step_model_set_matches(self->model, self->matches, earlier != NULL);
    gtk_widget_set_visible(self->no_match, self->matches->len == 0);
    show_rows(self);
}

static void search_free(gpointer job)
{
    Search *search = job;

    phistep_trace_unref(search->trace);
    g_array_unref(search->matches);
    g_free(search->query);
    g_free(search);
}

static void search_afresh(AppStepList *self)
{
    g_clear_pointer(&self->matches, g_array_unref);
    self->n_searched = 0;
    gtk_widget_set_visible(self->no_match, FALSE);
    app_jobs_restart(self->searches);
}

static void on_filter_changed(AppStepList *self)
{
    search_afresh(self);
    if (!*gtk_editable_get_text(self->filter)) {
        app_step_model_set_matches(self->model, NULL, FALSE);
        queue_scroll(self);
    }
}

/* Enter goes to the next match, and round to the first. */
static void on_filter_activate(AppStepList *self)
{
    AppSession *session = app_pane_get_session(self);
    guint i = 0;

    if (!self->matches || self->matches->len == 0)
        return;
    while (i < self->matches->len &&
           g_array_index(self->matches, guint, i) <= app_session_get_position(session))
        i++;
    app_session_seek(session, g_array_index(self->matches, guint, i % self->matches->len));
}

static void on_filter_stop(AppStepList *self)
{
    gtk_editable_set_text(self->filter, "");
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
}

void app_step_list_focus_filter(AppStepList *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void app_step_list_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppStepList *self = APP_STEP_LIST(pane);

    if (!self->model) {
        self->model = app_step_model_new(session);
        gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(self->model));
    }
    app_step_model_update(self->model, changes);
    if (changes & APP_CHANGED_FUNCTION)
        search_afresh(self);
    else if (changes & APP_CHANGED_STEPS)
        app_jobs_request(self->searches);
    if (changes & (APP_CHANGED_STEPS | APP_CHANGED_STEP))
        show_rows(self);
    if (changes & APP_CHANGED_STEP)
        queue_scroll(self);
}

static void app_step_list_dispose(GObject *object)
{
    g_clear_pointer(&APP_STEP_LIST(object)->searches, app_jobs_free);
    G_OBJECT_CLASS(app_step_list_parent_class)->dispose(object);
}

static void app_step_list_finalize(GObject *object)
{
    AppStepList *self = APP_STEP_LIST(object);

    g_clear_object(&self->model);
    g_clear_pointer(&self->matches, g_array_unref);
    g_hash_table_unref(self->bound);
    G_OBJECT_CLASS(app_step_list_parent_class)->finalize(object);
}

static void app_step_list_class_init(AppStepListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_step_list_dispose;
    G_OBJECT_CLASS(class)->finalize = app_step_list_finalize;
    APP_PANE_CLASS(class)->update = app_step_list_update;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("step-list"));
    gtk_widget_class_bind_template_child(widget_class, AppStepList, filter);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, list);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, no_match);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_stop);
}

static void app_step_list_init(AppStepList *self)
{
    static const AppJobKind search = {search_prepare, search_work, search_finish, search_free};

    self->bound = g_hash_table_new(NULL, NULL);
    self->searches = app_jobs_new(&search, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "map", G_CALLBACK(queue_scroll), NULL);
}
