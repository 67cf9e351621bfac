#include "app/views/steps/step-list.h"

#include "app/model/job.h"
#include "app/views/steps/step-row.h"
#include "app/widgets/list-rows.h"

#include <glib/gi18n.h>

#define CONTEXT_ROWS 3

struct _AppStepList {
    AppPane parent_instance;

    GtkEditable *filter;
    GtkListView *list;
    GtkWidget *syntax;
    GtkWidget *match_bar;
    GtkLabel *match_count;

    AppStepModel *model;
    AppJobs *searches;
    GArray *matches; /* among the first n_searched steps; NULL before a search */
    guint n_searched;
    int wanted_match; /* the direction to go in once the search has caught up, or 0 */
};

G_DEFINE_FINAL_TYPE(AppStepList, app_step_list, APP_TYPE_PANE)

/* ---- Rows ----------------------------------------------------------------------------------- */

static void show_row(gpointer owner, GtkListItem *slot)
{
    app_step_row_show(APP_STEP_ROW(gtk_list_item_get_child(slot)), APP_PANE(owner)->workspace,
                      APP_STEP_LIST(owner)->model, gtk_list_item_get_item(slot));
}

static void on_activate(AppStepList *self, guint row)
{
    g_autoptr(AppStepItem) item = g_list_model_get_item(G_LIST_MODEL(self->model), row);

    if (item->is_pass) {
        app_step_model_toggle(self->model, item->index);
        app_rows_refresh(self->list);
    } else {
        app_cursor_seek(APP_PANE(self)->cursor, item->index);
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

static void reveal_current(AppStepList *self)
{
    app_rows_reveal(self->list, app_step_model_get_current_row(self->model), CONTEXT_ROWS);
}

/* ---- The filter ----------------------------------------------------------------------------- */

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint first;
    guint last;
    PhistepQuery *query;
    GArray *matches;
} Search;

static gpointer search_prepare(gpointer owner)
{
    AppStepList *self = owner;
    AppCursor *cursor = APP_PANE(self)->cursor;
    const char *query = gtk_editable_get_text(self->filter);

    if (!*query || !cursor->trace)
        return NULL;
    Search search = {
        .trace = phistep_trace_ref(cursor->trace),
        .function = cursor->function,
        .first = self->n_searched + 1,
        .last = cursor->n_steps,
        .query = phistep_query_new(query),
        .matches =
            self->matches ? g_array_copy(self->matches) : g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return g_memdup2(&search, sizeof search);
}

static void search_work(gpointer job, GCancellable *cancellable)
{
    Search *search = job;

    for (guint at = search->first; at <= search->last && !g_cancellable_is_cancelled(cancellable);
         at++) {
        if (phistep_query_matches(search->query,
                                  phistep_trace_get_step(search->trace, search->function, at)))
            g_array_append_val(search->matches, at);
    }
}

static void show_match_count(AppStepList *self)
{
    guint count = self->matches->len;
    g_autofree char *text =
        g_strdup_printf(ngettext("%u rewrite matches", "%u rewrites match", count), count);

    gtk_label_set_text(self->match_count, count ? text : _("No rewrite matches"));
    gtk_widget_set_visible(self->match_bar, TRUE);
}

/* Goes round at either end. */
static void go_to_wanted_match(AppStepList *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    guint count = self->matches->len, position = cursor->position;
    int direction = self->wanted_match;

    self->wanted_match = 0;
    if (!direction || count == 0)
        return;
    guint index = direction > 0 ? app_step_model_count_before(self->model, position + 1)
                                : app_step_model_count_before(self->model, position) + count - 1;
    app_cursor_seek(cursor, g_array_index(self->matches, guint, index % count));
}

static void search_finish(gpointer owner, gpointer job)
{
    AppStepList *self = owner;
    Search *search = job;
    g_autoptr(GArray) earlier = self->matches;

    self->matches = g_array_ref(search->matches);
    self->n_searched = search->last;
    app_step_model_set_matches(self->model, self->matches, earlier != NULL);
    show_match_count(self);
    app_rows_refresh(self->list);
    go_to_wanted_match(self);
}

static void search_free(gpointer job)
{
    Search *search = job;

    phistep_trace_unref(search->trace);
    g_array_unref(search->matches);
    phistep_query_free(search->query);
    g_free(search);
}

static void search_afresh(AppStepList *self)
{
    g_clear_pointer(&self->matches, g_array_unref);
    self->n_searched = 0;
    self->wanted_match = 0;
    app_jobs_restart(self->searches);
}

static void show_syntax(AppStepList *self)
{
    gtk_widget_set_visible(self->syntax, !*gtk_editable_get_text(self->filter));
}

static void hide_syntax(AppStepList *self)
{
    gtk_widget_set_visible(self->syntax, FALSE);
}

static void on_filter_changed(AppStepList *self)
{
    hide_syntax(self);
    search_afresh(self);
    if (!*gtk_editable_get_text(self->filter)) {
        gtk_widget_set_visible(self->match_bar, FALSE);
        app_step_model_set_matches(self->model, NULL, FALSE);
        reveal_current(self);
    }
}

gboolean app_step_list_go_to_match(AppStepList *self, int direction)
{
    if (!*gtk_editable_get_text(self->filter))
        return FALSE;
    self->wanted_match = direction;
    if (self->matches)
        go_to_wanted_match(self);
    return TRUE;
}

static void on_filter_activate(AppStepList *self)
{
    app_step_list_go_to_match(self, 1);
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

static void search_new_steps(AppStepList *self)
{
    app_jobs_request(self->searches);
}

static void app_step_list_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    AppStepList *self = APP_STEP_LIST(pane);

    self->model = app_step_model_new(cursor);
    app_rows_set_model(self->list, GTK_SELECTION_MODEL(self->model));
    app_follow(cursor, "function", search_afresh, self);
    app_follow(cursor, "n-steps", search_new_steps, self);
    app_follow(cursor, "n-steps position complete", app_rows_refresh, self->list);
    app_follow(cursor, "position", reveal_current, self);
    g_signal_connect_object(workspace->verdicts, "changed", G_CALLBACK(app_rows_refresh),
                            self->list, G_CONNECT_SWAPPED);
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
    G_OBJECT_CLASS(app_step_list_parent_class)->finalize(object);
}

static void app_step_list_class_init(AppStepListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_step_list_dispose;
    G_OBJECT_CLASS(class)->finalize = app_step_list_finalize;
    APP_PANE_CLASS(class)->attach = app_step_list_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("step-list"));
    gtk_widget_class_bind_template_child(widget_class, AppStepList, filter);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, list);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, syntax);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, match_bar);
    gtk_widget_class_bind_template_child(widget_class, AppStepList, match_count);
    gtk_widget_class_bind_template_callback(widget_class, show_syntax);
    gtk_widget_class_bind_template_callback(widget_class, hide_syntax);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_stop);
}

static void app_step_list_init(AppStepList *self)
{
    static const AppJobKind search = {search_prepare, search_work, search_finish, search_free};

    self->searches = app_jobs_new(&search, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    app_rows_attach(self->list, show_row, self);
    g_signal_connect(self, "map", G_CALLBACK(reveal_current), NULL);
}
