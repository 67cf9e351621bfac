#include "app/views/side/declined-list.h"

#include "app/model/job.h"
#include "app/widgets/labels.h"
#include "app/widgets/list-rows.h"
#include "pipeline/syntax.h"

#include <glib/gi18n.h>

struct _AppDeclinedList {
    AppPane parent_instance;

    GtkLabel *status;
    GtkWidget *ask_button;
    GtkListView *list;
    GtkSingleSelection *selection;
    GtkStringList *items;

    AppJobs *jobs;
    GArray *missed;      /* PhistepMissed; NULL until they are known */
    gboolean is_sought;  /* for this function */
    gboolean is_allowed; /* to run again passes that write files */
};

G_DEFINE_FINAL_TYPE(AppDeclinedList, app_declined_list, APP_TYPE_PANE)

/* ---- Entries -------------------------------------------------------------------------------- */

static void show_entry(gpointer owner, GtkListItem *slot)
{
    AppDeclinedList *self = owner;
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepMissed *missed =
        &g_array_index(self->missed, PhistepMissed, gtk_list_item_get_position(slot));
    guint position = phistep_trace_locate_step(cursor->trace, cursor->function, missed->step);
    GtkWidget *summary = gtk_widget_get_first_child(gtk_list_item_get_child(slot));
    GtkWidget *place = gtk_widget_get_next_sibling(summary);
    g_autofree char *file = g_filename_display_basename(missed->source_file ?: "");
    g_autofree char *text = g_strdup_printf(
        /* Translators: a pass, a rewrite's number, and where in the source something was declined.
         */
        missed->source_line ? _("%s, after rewrite %u · %s:%u") : _("%s, after rewrite %u"),
        missed->pass->name, position, file, missed->source_line);

    app_label_fill(GTK_LABEL(summary), summary, missed->summary);
    app_label_fill(GTK_LABEL(place), place, text);
    gtk_label_set_selectable(GTK_LABEL(summary), FALSE);
    gtk_label_set_selectable(GTK_LABEL(place), FALSE);
}

static void on_setup(AppDeclinedList *self, GtkListItem *slot)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

    gtk_box_append(box, app_label_new("", NULL));
    gtk_box_append(box, app_label_new_remark(""));
    gtk_list_item_set_child(slot, GTK_WIDGET(box));
}

static void go_to_entry(AppDeclinedList *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    guint index = gtk_single_selection_get_selected(self->selection);

    if (index == GTK_INVALID_LIST_POSITION)
        return;
    const PhistepMissed *missed = &g_array_index(self->missed, PhistepMissed, index);
    app_cursor_go_to(cursor, cursor->function, missed->step);
    app_cursor_reveal(cursor, missed->row);
    app_cursor_pick_line(cursor, missed->source_file, missed->source_line);
}

static void on_activate(AppDeclinedList *self, guint index)
{
    if (index == gtk_single_selection_get_selected(self->selection))
        go_to_entry(self);
    else
        gtk_single_selection_set_selected(self->selection, index);
}

/* Takes `missed`, which may be NULL. */
static void set_entries(AppDeclinedList *self, GArray *missed)
{
    gtk_single_selection_set_selected(self->selection, GTK_INVALID_LIST_POSITION);
    app_rows_shrink(self->items, 0);
    g_clear_pointer(&self->missed, g_array_unref);
    self->missed = missed;
    app_rows_grow(self->items, missed ? missed->len : 0);
}

/* ---- The job -------------------------------------------------------------------------------- */

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    GArray *missed;
    GError *error;
} Search;

static gpointer search_prepare(gpointer owner)
{
    AppCursor *cursor = APP_PANE(owner)->cursor;
    Search search = {phistep_trace_ref(cursor->trace), cursor->function};

    return g_memdup2(&search, sizeof search);
}

static void search_work(gpointer job, GCancellable *cancellable)
{
    Search *search = job;

    search->missed =
        phistep_trace_list_missed(search->trace, search->function, cancellable, &search->error);
}

static void search_finish(gpointer owner, gpointer job)
{
    AppDeclinedList *self = owner;
    Search *search = job;
    guint count = search->missed ? search->missed->len : 0;
    g_autofree char *text =
        count ? g_strdup_printf(ngettext("%u remark on what a pass declined to do",
                                         "%u remarks on what passes declined to do", count),
                                count)
              : g_strdup(_("No pass says that it declined anything in this function."));

    app_label_fill(self->status, self->status, search->error ? search->error->message : text);
    set_entries(self, g_steal_pointer(&search->missed));
}

static void search_free(gpointer job)
{
    Search *search = job;

    g_clear_pointer(&search->missed, g_array_unref);
    g_clear_error(&search->error);
    phistep_trace_unref(search->trace);
    g_free(search);
}

/* ---- Following the cursor ------------------------------------------------------------------- */

static void update(AppDeclinedList *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;

    if (self->is_sought || !cursor->function || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    gboolean must_ask = cursor->complete && !self->is_allowed &&
                        pipeline_reaches_outside(phistep_trace_get_pipeline(cursor->trace));
    gtk_widget_set_visible(self->ask_button, must_ask);
    app_label_fill(self->status, self->status,
                   must_ask ? _("Asking runs the passes again, and these write files or open a "
                                "viewer.")
                   : cursor->complete ? _("Asking the passes…")
                                      : _("The passes are asked once the recording has ended."));
    self->is_sought = cursor->complete && !must_ask;
    if (self->is_sought)
        app_jobs_restart(self->jobs);
}

static void on_ask(AppDeclinedList *self)
{
    self->is_allowed = TRUE;
    update(self);
}

static void on_recording_changed(AppDeclinedList *self)
{
    self->is_allowed = FALSE;
}

static void on_function_changed(AppDeclinedList *self)
{
    app_jobs_cancel(self->jobs);
    set_entries(self, NULL);
    self->is_sought = FALSE;
}

static void app_declined_list_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "recording", on_recording_changed, pane);
    app_follow(cursor, "function", on_function_changed, pane);
    app_follow(cursor, "complete", update, pane);
    g_signal_connect_after(pane, "map", G_CALLBACK(update), NULL);
}

static gboolean app_declined_list_grab_focus(GtkWidget *widget)
{
    return app_rows_focus(APP_DECLINED_LIST(widget)->list);
}

static void app_declined_list_dispose(GObject *object)
{
    AppDeclinedList *self = APP_DECLINED_LIST(object);

    G_OBJECT_CLASS(app_declined_list_parent_class)->dispose(object);
    g_clear_pointer(&self->jobs, app_jobs_free);
    g_clear_pointer(&self->missed, g_array_unref);
}

static void app_declined_list_class_init(AppDeclinedListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_declined_list_dispose;
    widget_class->grab_focus = app_declined_list_grab_focus;
    APP_PANE_CLASS(class)->attach = app_declined_list_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("declined-list"));
    gtk_widget_class_bind_template_child(widget_class, AppDeclinedList, status);
    gtk_widget_class_bind_template_child(widget_class, AppDeclinedList, ask_button);
    gtk_widget_class_bind_template_child(widget_class, AppDeclinedList, list);
    gtk_widget_class_bind_template_child(widget_class, AppDeclinedList, selection);
    gtk_widget_class_bind_template_child(widget_class, AppDeclinedList, items);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_ask);
}

static void app_declined_list_init(AppDeclinedList *self)
{
    static const AppJobKind kind = {search_prepare, search_work, search_finish, search_free};

    self->jobs = app_jobs_new(&kind, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    app_rows_attach(self->list, show_entry, self);
    app_rows_set_model(self->list, GTK_SELECTION_MODEL(self->selection));
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(go_to_entry), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_activate), self);
}
