#include "app/text-view.h"

#include "app/job.h"
#include "app/listing.h"

#include <gtksourceview/gtksource.h>

#define N_MARKS (APP_MARK_FAULT + 1)

struct _AppTextView {
    AppPane parent_instance;

    GtkTextView *view;
    GtkTextBuffer *buffer;

    GtkTextTag *tags[N_MARKS];
    AppJobs *jobs;
    AppReplay *replay;
    AppListing *shown;
    guint chase_tick;
};

G_DEFINE_FINAL_TYPE(AppTextView, app_text_view, APP_TYPE_PANE)

static GtkTextIter line_start(AppTextView *self, guint line)
{
    GtkTextIter iter;

    gtk_text_buffer_get_iter_at_line(self->buffer, &iter, line);
    return iter;
}

static guint count_lines(const char *text, gsize length)
{
    guint count = 0;

    for (gsize i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

static gboolean starts_line(const GString *text, gsize at)
{
    return at == 0 || text->str[at - 1] == '\n';
}

/* Replaces only the lines that differ, so that the rest keep their place and their colours. */
static void replace_text(AppTextView *self, const GString *old, const GString *new)
{
    gsize shorter = MIN(old->len, new->len), head = 0, tail = 0;

    while (head < shorter && old->str[head] == new->str[head])
        head++;
    while (!starts_line(new, head))
        head--;
    while (head + tail < shorter && old->str[old->len - tail - 1] == new->str[new->len - tail - 1])
        tail++;
    while (tail && !(starts_line(old, old->len - tail) && starts_line(new, new->len - tail)))
        tail--;
    GtkTextIter start = line_start(self, count_lines(old->str, head));
    GtkTextIter end = line_start(self, count_lines(old->str, old->len - tail));
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, new->str + head, new->len - head - tail);
}

static void tag_marks(AppTextView *self, const AppListing *listing, gboolean on)
{
    for (guint i = 0; i < listing->marks->len; i++) {
        const AppListingMark *span = &g_array_index(listing->marks, AppListingMark, i);
        GtkTextIter start = line_start(self, span->first_line);
        GtkTextIter end = line_start(self, span->first_line + span->n_lines);
        (on ? gtk_text_buffer_apply_tag
            : gtk_text_buffer_remove_tag)(self->buffer, self->tags[span->mark], &start, &end);
    }
}

/* Returns FALSE if the cursor's line is out of view, with where to scroll to. */
static gboolean is_cursor_visible(AppTextView *self, double *scroll)
{
    GtkTextIter cursor;
    GdkRectangle visible;
    int top, height;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    gtk_text_view_get_visible_rect(self->view, &visible);
    gtk_text_view_get_line_yrange(self->view, &cursor, &top, &height);
    *scroll = top - 0.35 * visible.height;
    return height > 0 && top >= visible.y && top + height <= visible.y + visible.height;
}

/* GTK measures a long text over several frames, and a line moves until those above it are done. */
static gboolean chase_cursor(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AppTextView *self = APP_TEXT_VIEW(widget);
    double scroll;

    if (is_cursor_visible(self, &scroll) || !gtk_widget_get_mapped(widget)) {
        self->chase_tick = 0;
        return G_SOURCE_REMOVE;
    }
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), scroll);
    return G_SOURCE_CONTINUE;
}

static void reveal_line(AppTextView *self, guint line)
{
    GtkTextIter iter = line_start(self, line);

    gtk_text_buffer_place_cursor(self->buffer, &iter);
    if (!self->chase_tick)
        self->chase_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), chase_cursor, NULL, NULL);
}

/* ---- The job -------------------------------------------------------------------------------- */

typedef struct {
    AppReplay *replay;
    AppListing *listing;
} Print;

static gpointer print_prepare(gpointer owner)
{
    AppTextView *self = owner;

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return NULL;
    Print print = {app_replay_take(&self->replay, app_pane_get_session(self))};
    return print.replay ? g_memdup2(&print, sizeof print) : NULL;
}

static void print_work(gpointer job, GCancellable *cancellable)
{
    Print *print = job;

    print->listing = app_listing_new(print->replay);
}

static void print_finish(gpointer owner, gpointer job)
{
    AppTextView *self = owner;
    Print *print = job;
    AppListing *old = self->shown;

    self->replay = g_steal_pointer(&print->replay);
    self->shown = print->listing;
    print->listing = old;
    if (old)
        tag_marks(self, old, FALSE);
    replace_text(self, old ? old->text : &(GString){""}, self->shown->text);
    tag_marks(self, self->shown, TRUE);
    if (self->shown->marks->len)
        reveal_line(self, g_array_index(self->shown->marks, AppListingMark, 0).first_line);
    else if (!old)
        reveal_line(self, 0);
}

static void print_free(gpointer job)
{
    Print *print = job;

    g_clear_pointer(&print->replay, app_replay_free);
    g_clear_pointer(&print->listing, app_listing_free);
    g_free(print);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void apply_style(AppTextView *self)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    if (!self->tags[0])
        return;
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
    for (AppMark mark = 0; mark < N_MARKS; mark++) {
        GdkRGBA color = app_mark_get_color(mark, GTK_WIDGET(self));
        color.alpha = 0.16F;
        g_object_set(self->tags[mark], "paragraph-background-rgba", &color, NULL);
    }
}

/* Reading the language and style files waits until the view is first shown. */
static void set_up_buffer(AppTextView *self)
{
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();

    for (AppMark mark = 0; mark < N_MARKS; mark++)
        self->tags[mark] = gtk_text_buffer_create_tag(self->buffer, NULL, "strikethrough",
                                                      mark == APP_MARK_ERASE, NULL);
    gtk_source_language_manager_prepend_search_path(languages,
                                                    "resource:///org/phistep/Phistep/languages/");
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer),
                                   gtk_source_language_manager_get_language(languages, "llvm-ir"));
    apply_style(self);
}

static void on_map(AppTextView *self)
{
    if (!self->tags[0])
        set_up_buffer(self);
    app_jobs_request(self->jobs);
}

void app_text_view_focus(AppTextView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void app_text_view_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppTextView *self = APP_TEXT_VIEW(pane);

    if (changes & APP_CHANGED_FUNCTION) {
        g_clear_pointer(&self->shown, app_listing_free);
        g_clear_pointer(&self->replay, app_replay_free);
        gtk_text_buffer_set_text(self->buffer, "", 0);
        app_jobs_restart(self->jobs);
    } else if (changes & APP_CHANGED_STEP) {
        app_jobs_request(self->jobs);
    }
}

static void app_text_view_dispose(GObject *object)
{
    AppTextView *self = APP_TEXT_VIEW(object);

    g_clear_pointer(&self->jobs, app_jobs_free);
    g_clear_pointer(&self->replay, app_replay_free);
    g_clear_pointer(&self->shown, app_listing_free);
    G_OBJECT_CLASS(app_text_view_parent_class)->dispose(object);
}

static void app_text_view_class_init(AppTextViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_text_view_dispose;
    APP_PANE_CLASS(class)->update = app_text_view_update;
    gtk_source_init();
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("text-view"));
    gtk_widget_class_bind_template_child(widget_class, AppTextView, view);
    gtk_widget_class_bind_template_child(widget_class, AppTextView, buffer);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
}

static void app_text_view_init(AppTextView *self)
{
    static const AppJobKind print = {print_prepare, print_work, print_finish, print_free};

    self->jobs = app_jobs_new(&print, self);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(apply_style), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
