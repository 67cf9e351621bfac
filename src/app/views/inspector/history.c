#include "app/views/inspector/history.h"

#include "app/model/job.h"
#include "app/model/words.h"
#include "app/views/inspector/link.h"
#include "app/widgets/column.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

#define MOST_EVENTS 60

struct _AppHistory {
    AppPane parent_instance;

    GtkLabel *title;
    GtkBox *entries;
    GtkLabel *fate;
    GArray *chosen; /* the index of each event that is listed */
    AppJobs *jobs;
    PhistepId value;      /* whose history is shown or on its way */
    gboolean is_selected; /* by the user, who then sees its copies and originals too */
    gboolean is_partial;  /* it was asked for while recording */
};

G_DEFINE_FINAL_TYPE(AppHistory, app_history, APP_TYPE_PANE)

typedef struct {
    PhistepTrace *trace;
    PhistepId value;
    GArray *events;
    char *fate;
} Lookup;

static gpointer lookup_prepare(gpointer owner)
{
    AppHistory *self = owner;
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (!self->value)
        return NULL;
    self->is_partial = !cursor->complete;
    Lookup lookup = {phistep_trace_ref(cursor->trace), self->value};
    return g_memdup2(&lookup, sizeof lookup);
}

static void lookup_work(gpointer job, GCancellable *cancellable)
{
    Lookup *lookup = job;

    lookup->events = phistep_trace_get_history(lookup->trace, lookup->value);
    lookup->fate = phistep_history_dup_fate(lookup->trace, lookup->events, lookup->value);
}

static const PhistepEvent *event_at(const GArray *events, guint index)
{
    return &g_array_index(events, PhistepEvent, index);
}

/* An event of a copy or an original of the value gets a remark that names it, and its function
 * if that is another. */
static void add_event(GtkBox *entries, guint index, gpointer events)
{
    AppHistory *self = APP_HISTORY(gtk_widget_get_ancestor(GTK_WIDGET(entries), APP_TYPE_HISTORY));
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepEvent *event = event_at(events, g_array_index(self->chosen, guint, index));
    AppLinkTarget target = {event->function, event->step ? event->step->number : 0, event->value};
    g_autofree char *function = app_words_function(cursor->trace, event->function);
    /* Translators: a value and a function, such as "%sum in @main". */
    g_autofree char *remark =
        event->function == cursor->function
            ? g_strdup(event->name)
            : g_strdup_printf(C_("value in function", "%s in %s"), event->name, function);

    gtk_box_append(entries, app_link_new(cursor, target, event->text,
                                         event->value == self->value ? NULL : remark));
    app_link_mark_current(entries, cursor);
}

/* In time order. A value can be inlined all over the module, so the events of its copies and
 * originals get only the room that its own leave. Returns its first, or NULL. */
static const PhistepEvent *choose_events(AppHistory *self, const GArray *events, guint *count)
{
    const PhistepEvent *first = NULL;
    guint n_own = 0;

    for (guint i = 0; i < events->len; i++) {
        if (event_at(events, i)->value == self->value && n_own++ == 0)
            first = event_at(events, i);
    }
    guint room = self->is_selected ? MOST_EVENTS - MIN(n_own, MOST_EVENTS) : 0;
    g_array_set_size(self->chosen, 0);
    for (guint i = 0, n_others = 0; i < events->len; i++) {
        if (event_at(events, i)->value == self->value || n_others++ < room)
            g_array_append_val(self->chosen, i);
    }
    *count = self->is_selected ? events->len : n_own;
    return first;
}

static void lookup_finish(gpointer owner, gpointer job)
{
    AppHistory *self = owner;
    const Lookup *lookup = job;
    guint count;
    const PhistepEvent *first = choose_events(self, lookup->events, &count);

    gtk_widget_set_visible(GTK_WIDGET(self), first != NULL);
    if (!first)
        return;
    /* Translators: %s is a value or a block, such as "%sum" or "the store in %loop". */
    g_autofree char *title = g_strdup_printf(_("History of %s"), first->name);
    app_label_fill(self->title, self, title);
    app_label_fill(self->fate, self->fate, lookup->fate);
    app_column_fill(self->entries, count, MOST_EVENTS, add_event, g_array_ref(lookup->events),
                    (GDestroyNotify)g_array_unref);
}

static void lookup_free(gpointer job)
{
    Lookup *lookup = job;

    g_clear_pointer(&lookup->events, g_array_unref);
    g_free(lookup->fate);
    phistep_trace_unref(lookup->trace);
    g_free(lookup);
}

static PhistepId choose_value(AppCursor *cursor)
{
    const PhistepStep *step = app_cursor_get_current_step(cursor);

    if (cursor->selection)
        return cursor->selection;
    return step && step->n_subjects ? step->subjects[0] : 0;
}

static void on_function_changed(AppHistory *self)
{
    self->value = 0;
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    app_column_clear(self->entries);
    app_jobs_cancel(self->jobs);
}

static void update(AppHistory *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    PhistepId value = choose_value(cursor);
    gboolean is_selected = cursor->selection != 0;

    if (!value)
        gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    if (value != self->value || is_selected != self->is_selected) {
        self->is_selected = is_selected;
        self->value = value;
        app_column_clear(self->entries);
        app_label_fill(self->fate, self->fate, NULL);
        app_jobs_restart(self->jobs);
    } else if (self->is_partial && cursor->complete) {
        app_jobs_request(self->jobs);
    }
    app_link_mark_current(self->entries, cursor);
}

static void app_history_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "function", on_function_changed, pane);
    app_follow(cursor, "position selection complete", update, pane);
}

static void app_history_dispose(GObject *object)
{
    g_clear_pointer(&APP_HISTORY(object)->jobs, app_jobs_free);
    g_clear_pointer(&APP_HISTORY(object)->chosen, g_array_unref);
    G_OBJECT_CLASS(app_history_parent_class)->dispose(object);
}

static void app_history_class_init(AppHistoryClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_history_dispose;
    APP_PANE_CLASS(class)->attach = app_history_attach;
}

static void app_history_init(AppHistory *self)
{
    static const AppJobKind lookup = {lookup_prepare, lookup_work, lookup_finish, lookup_free};
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));

    self->jobs = app_jobs_new(&lookup, self);
    self->chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    self->title = GTK_LABEL(app_label_new("", "heading"));
    self->entries = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(box, GTK_WIDGET(self->title));
    self->fate = GTK_LABEL(app_label_new("", "dim-label"));
    gtk_box_append(box, GTK_WIDGET(self->fate));
    gtk_box_append(box, GTK_WIDGET(self->entries));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
