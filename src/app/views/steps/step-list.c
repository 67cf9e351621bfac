#include "app/views/steps/step-list.h"

#include "app/model/job.h"
#include "app/views/steps/step-row.h"
#include "app/widgets/list-rows.h"

#include <glib/gi18n.h>

#define CONTEXT_ROWS 3
#define MOST_FOLDED 20000 /* steps are looked at for bookkeeping, since each must be explained */
#define LONGEST_SEARCH (100 * G_TIME_SPAN_MILLISECOND) /* before what it has found is listed */

struct _AppStepList {
    AppPane parent_instance;

    GtkEditable *filter;
    GtkListView *list;
    GtkWidget *syntax;
    GtkWidget *match_bar;
    GtkLabel *match_count;

    AppStepModel *model;
    AppJobs *searches;
    char *line_query; /* what picking a line put in the filter; or NULL */
    guint n_searched;
    gboolean is_of_lesson; /* when the search began */
    int wanted_match;      /* the direction to go in once the search has caught up, or 0 */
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
    } else if (app_step_model_count_folded(self->model, item->index)) {
        app_step_model_toggle_fold(self->model, item->index);
    }
    app_rows_refresh(self->list);
    if (!item->is_pass)
        app_cursor_seek(APP_PANE(self)->cursor, item->index);
}

static void toggle_fold(GtkWidget *widget, const char *action, GVariant *position)
{
    app_step_model_toggle_fold(APP_STEP_LIST(widget)->model, g_variant_get_uint32(position));
    app_rows_refresh(APP_STEP_LIST(widget)->list);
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

/* ---- Choosing the steps to list: the filter's matches, or all that are not folded -------------
 */

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint first;
    guint last;
    PhistepQuery *query; /* or NULL */
    gboolean folds;
    GArray *chosen;
} Search;

static gboolean is_filtered(AppStepList *self)
{
    return *gtk_editable_get_text(self->filter) != '\0';
}

static gpointer search_prepare(gpointer owner)
{
    AppStepList *self = owner;
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (!cursor->trace)
        return NULL;
    Search search = {
        .trace = phistep_trace_ref(cursor->trace),
        .function = cursor->function,
        .first = self->n_searched + 1,
        .last = cursor->n_steps,
        .query = is_filtered(self) ? phistep_query_new(gtk_editable_get_text(self->filter)) : NULL,
        .folds = !cursor->lesson, /* any step may have a note */
        .chosen = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    return g_memdup2(&search, sizeof search);
}

static gboolean is_listed(const Search *search, guint position)
{
    if (!search->query && (!search->folds || position == 1 || position > MOST_FOLDED))
        return TRUE;
    const PhistepStep *step = phistep_trace_get_step(search->trace, search->function, position);
    if (search->query)
        return phistep_query_matches(search->query, step);
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    return !explanation->is_bookkeeping ||
           phistep_trace_get_step(search->trace, search->function, position - 1)->pass !=
               step->pass;
}

static void search_work(gpointer job, GCancellable *cancellable)
{
    gint64 deadline = g_get_monotonic_time() + LONGEST_SEARCH;
    Search *search = job;

    for (guint at = search->first; at <= search->last; at++) {
        if (is_listed(search, at))
            g_array_append_val(search->chosen, at);
        if (g_get_monotonic_time() > deadline)
            search->last = at;
    }
}

static gboolean has_caught_up(AppStepList *self)
{
    return self->n_searched > 0 && self->n_searched == APP_PANE(self)->cursor->n_steps;
}

static void show_match_count(AppStepList *self)
{
    guint count = app_step_model_get_added(self->model)->len;
    g_autofree char *text =
        g_strdup_printf(ngettext("%u rewrite matches", "%u rewrites match", count), count);
    gboolean is_behind = self->n_searched < APP_PANE(self)->cursor->n_steps;

    gtk_label_set_text(self->match_count, count       ? text
                                          : is_behind ? _("Searching…")
                                                      : _("No rewrite matches"));
    gtk_widget_set_visible(self->match_bar, is_filtered(self));
}

/* Goes round at either end, once the search has got there. */
static void go_to_wanted_match(AppStepList *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    const GArray *matches = app_step_model_get_added(self->model);
    guint count = matches->len, position = cursor->position;
    int direction = self->wanted_match;

    if (!direction || self->n_searched == 0)
        return;
    guint index = direction > 0 ? app_step_model_count_before(self->model, position + 1)
                                : app_step_model_count_before(self->model, position) - 1;
    if (!has_caught_up(self) && (index >= count || self->n_searched < position))
        return;
    self->wanted_match = 0;
    if (count)
        app_cursor_seek(cursor, g_array_index(matches, guint, (index + count) % count));
}

static void search_finish(gpointer owner, gpointer job)
{
    AppStepList *self = owner;
    AppCursor *cursor = APP_PANE(self)->cursor;
    const Search *search = job;

    if (search->first == 1)
        app_step_model_clear(self->model, search->query != NULL);
    app_step_model_add(self->model, search->chosen, search->last);
    self->n_searched = search->last;
    if (self->n_searched < cursor->n_steps)
        app_jobs_request(self->searches);
    show_match_count(self);
    app_rows_refresh(self->list);
    if (search->first <= MAX(cursor->position, 1) && cursor->position <= search->last)
        reveal_current(self);
    go_to_wanted_match(self);
}

static void search_free(gpointer job)
{
    Search *search = job;

    phistep_trace_unref(search->trace);
    g_array_unref(search->chosen);
    g_clear_pointer(&search->query, phistep_query_free);
    g_free(search);
}

static void search_afresh(AppStepList *self)
{
    self->n_searched = 0;
    self->wanted_match = 0;
    self->is_of_lesson = APP_PANE(self)->cursor->lesson != NULL;
    app_jobs_restart(self->searches);
}

/* A file's first note makes it a lesson. */
static void unfold_lesson(AppStepList *self)
{
    if (APP_PANE(self)->cursor->lesson && !self->is_of_lesson)
        search_afresh(self);
}

/* ---- The filter ----------------------------------------------------------------------------- */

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
    if (self->line_query && !strstr(gtk_editable_get_text(self->filter), self->line_query)) {
        g_clear_pointer(&self->line_query, g_free);
        app_cursor_pick_line(APP_PANE(self)->cursor, NULL, 0);
    }
}

static void follow_line(AppStepList *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    g_autofree char *old = g_steal_pointer(&self->line_query);

    if (!cursor->line) {
        if (old)
            gtk_editable_set_text(self->filter, "");
        return;
    }
    /* A word of the filter cannot hold a space. */
    g_autofree char *file = g_filename_display_basename(cursor->line_file);
    char *query = strpbrk(file, " \t\r\n") ? g_strdup_printf("line:%u", cursor->line)
                                           : g_strdup_printf("line:%s:%u", file, cursor->line);
    gtk_editable_set_text(self->filter, query);
    self->line_query = query;
}

gboolean app_step_list_go_to_match(AppStepList *self, int direction)
{
    if (!is_filtered(self))
        return FALSE;
    self->wanted_match = direction;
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

const char *app_step_list_get_filter(AppStepList *self)
{
    return is_filtered(self) ? gtk_editable_get_text(self->filter) : NULL;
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
    app_follow(cursor, "complete", unfold_lesson, self);
    app_follow(cursor, "line", follow_line, self);
    app_follow(cursor, "n-steps position complete", app_rows_refresh, self->list);
    app_follow(cursor, "position", reveal_current, self);
    g_signal_connect_object(workspace->verdicts, "changed", G_CALLBACK(app_rows_refresh),
                            self->list, G_CONNECT_SWAPPED);
}

static gboolean app_step_list_grab_focus(GtkWidget *widget)
{
    return app_rows_focus(APP_STEP_LIST(widget)->list);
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
    g_free(self->line_query);
    G_OBJECT_CLASS(app_step_list_parent_class)->finalize(object);
}

static void app_step_list_class_init(AppStepListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_step_list_dispose;
    G_OBJECT_CLASS(class)->finalize = app_step_list_finalize;
    widget_class->grab_focus = app_step_list_grab_focus;
    APP_PANE_CLASS(class)->attach = app_step_list_attach;
    gtk_widget_class_install_action(widget_class, "steps.fold", "u", toggle_fold);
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
