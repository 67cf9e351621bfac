#include "app/views/side/source-view.h"

#include "app/model/job.h"
#include "app/model/replayer.h"
#include "app/views/editor/text-display.h"
#include "app/views/editor/text-loader.h"
#include "app/views/side/source-file.h"
#include "ir/cfg.h"

#include <glib/gi18n.h>

#define MOST_LIT_EDITS 500
#define DEFINES "defines"
#define EDITED "edited"
#define CHOSEN "chosen"

/* The function at the cursor's step. */
typedef struct {
    gboolean has_body;
    const char *file;
    GHashTable *rows; /* those with a line, by id */
} Rows;

struct _AppSourceView {
    AppPane parent_instance;

    GtkLabel *heading;
    GtkTextView *view; /* NULL until there is a text: GtkSourceView is slow to start */
    GtkTextBuffer *buffer;

    gboolean has_text;
    AppReplayer *replayer;
    Rows *rows; /* or NULL */
    AppJobs *jobs;
    AppSourceFile *file; /* or NULL */
    const char *wanted;  /* the name of the function's file; or NULL */
    gboolean is_known;   /* whether it has one */
    GCancellable *load;
    gboolean is_loaded;
    guint revealed; /* the line that was last brought into view */
};

G_DEFINE_FINAL_TYPE(AppSourceView, app_source_view, APP_TYPE_PANE)

/* ---- Lighting lines ------------------------------------------------------------------------- */

static gboolean is_ready(AppSourceView *self)
{
    return self->is_loaded && self->rows && self->file->trace == APP_PANE(self)->cursor->trace;
}

static void light_line(AppSourceView *self, guint line, const char *tag)
{
    GtkTextIter start, end;

    if (!line || !gtk_text_buffer_get_iter_at_line(self->buffer, &start, (int)line - 1))
        return;
    end = start;
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag_by_name(self->buffer, tag, &start, &end);
}

static void reveal_line(AppSourceView *self, guint line)
{
    GdkRectangle visible;
    GtkTextIter at;
    int y, height;

    if (!line || line == self->revealed)
        return;
    self->revealed = line;
    gtk_text_buffer_get_iter_at_line(self->buffer, &at, (int)line - 1);
    gtk_text_view_get_visible_rect(self->view, &visible);
    gtk_text_view_get_line_yrange(self->view, &at, &y, &height);
    if (height == 0 || y < visible.y || y + height > visible.y + visible.height)
        app_text_select_and_reveal(self->view, &at, &at);
    else
        gtk_text_buffer_place_cursor(self->buffer, &at);
}

/* A row that the step deletes is still drawn, and can be selected. */
static const PhistepRow *find_selected_row(AppSourceView *self, const PhistepStep *step)
{
    PhistepId id = APP_PANE(self)->cursor->selection;
    const PhistepRow *row = g_hash_table_lookup(self->rows->rows, GUINT_TO_POINTER(id));

    for (guint i = 0; id && !row && step && i < step->n_edits; i++)
        row = step->edits[i].old_row && step->edits[i].old_row->id == id ? step->edits[i].old_row
                                                                         : NULL;
    return row;
}

/* The least line of the function's rows that is not less than `least`; or 0. */
static guint find_line_from(AppSourceView *self, guint least)
{
    GHashTableIter iter;
    gpointer row;
    guint found = 0;

    g_hash_table_iter_init(&iter, self->rows->rows);
    while (g_hash_table_iter_next(&iter, NULL, &row)) {
        guint line = app_source_file_get_line(self->file, row);
        found = line >= least && (!found || line < found) ? line : found;
    }
    return found;
}

static void light_definitions(AppSourceView *self, const PhistepStep *step)
{
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);

    for (guint i = 0; i < MIN(explanation->definitions->len, MOST_LIT_EDITS); i++) {
        gpointer id = GUINT_TO_POINTER(g_array_index(explanation->definitions, PhistepId, i));
        light_line(self,
                   app_source_file_get_line(self->file, g_hash_table_lookup(self->rows->rows, id)),
                   DEFINES);
    }
}

/* Returns the step's main line, or 0. */
static guint light_edits(AppSourceView *self, const PhistepStep *step)
{
    guint main = g_strcmp0(step->source_file, self->file->name) == 0 ? step->source_line : 0;

    light_definitions(self, step);
    light_line(self, main, EDITED);
    for (guint i = 0; i < MIN(step->n_edits, MOST_LIT_EDITS); i++) {
        guint line = app_source_file_get_line(self->file, phistep_edit_get_row(&step->edits[i]));
        light_line(self, line, EDITED);
        main = main ?: line;
    }
    return main;
}

static void show_lines(AppSourceView *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepStep *step = cursor->at_result ? NULL : app_cursor_get_current_step(cursor);
    GtkTextIter start, end;

    if (!is_ready(self))
        return;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, DEFINES, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, EDITED, &start, &end);
    gtk_text_buffer_remove_tag_by_name(self->buffer, CHOSEN, &start, &end);

    guint edited = step ? light_edits(self, step) : 0;
    guint picked = g_strcmp0(cursor->line_file, self->file->name) == 0 ? cursor->line : 0;
    guint chosen = app_source_file_get_line(self->file, find_selected_row(self, step)) ?: picked;
    guint line = chosen ?: edited;
    g_autofree char *name = app_source_dup_name(self->file->text);
    /* Translators: a file's name, and a line in it. */
    g_autofree char *place = g_strdup_printf(_("%s, line %u"), name, line);
    light_line(self, chosen, CHOSEN);
    gtk_label_set_text(self->heading, line ? place : name);
    reveal_line(self, line ?: self->revealed ?: find_line_from(self, 1));
}

/* ---- Picking a line ------------------------------------------------------------------------- */

/* A line of another function leads there, unless it was inlined here. */
static void pick_line(AppSourceView *self, const GtkTextIter *at)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    guint line = gtk_text_iter_get_line(at) + 1;

    if (!is_ready(self))
        return;
    PhistepId owner =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->file->owners, GUINT_TO_POINTER(line)));
    if (owner && find_line_from(self, line) != line)
        app_cursor_set_function(cursor, owner);
    app_cursor_set_selection(cursor, 0);
    app_cursor_pick_line(cursor, self->file->name, line == cursor->line ? 0 : line);
}

static void on_pressed(AppSourceView *self, int n_press, double x, double y)
{
    GtkTextIter at;
    int line_y;

    gtk_text_view_window_to_buffer_coords(self->view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, NULL,
                                          &line_y);
    gtk_text_view_get_line_at_y(self->view, &at, line_y, NULL);
    if (n_press == 1)
        pick_line(self, &at);
}

static gboolean on_key(AppSourceView *self, guint key)
{
    GtkTextIter at;

    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return FALSE;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &at, gtk_text_buffer_get_insert(self->buffer));
    pick_line(self, &at);
    return TRUE;
}

void app_source_view_focus(AppSourceView *self)
{
    if (self->view)
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

/* ---- Loading the text ----------------------------------------------------------------------- */

static void create_view(AppSourceView *self)
{
    app_text_init();
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("source-view"));

    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(gtk_builder_get_object(builder, "content")));
    self->heading = GTK_LABEL(gtk_builder_get_object(builder, "heading"));
    self->view = GTK_TEXT_VIEW(gtk_builder_get_object(builder, "view"));
    self->buffer = gtk_text_view_get_buffer(self->view);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "click"), "pressed",
                             G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "keys"), "key-pressed",
                             G_CALLBACK(on_key), self);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_source_buffer_set_highlight_matching_brackets(GTK_SOURCE_BUFFER(self->buffer), FALSE);
    gtk_text_buffer_create_tag(self->buffer, DEFINES, "paragraph-background",
                               "rgba(145,65,172,0.25)", NULL);
    gtk_text_buffer_create_tag(self->buffer, EDITED, "paragraph-background",
                               "rgba(245,194,17,0.25)", NULL);
    gtk_text_buffer_create_tag(self->buffer, CHOSEN, "paragraph-background", "rgba(53,132,228,0.3)",
                               NULL);
    app_text_paint_last(self->view);
    app_text_follow_style(self->buffer);
}

static void set_has_text(AppSourceView *self, gboolean has_text)
{
    if (has_text == self->has_text)
        return;
    self->has_text = has_text;
    g_object_notify(G_OBJECT(self), "has-text");
}

static void on_loaded(GObject *buffer, GAsyncResult *result, gpointer data)
{
    AppSourceView *self = data;
    AppTextFormat format;

    /* The view may be gone then. */
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    self->is_loaded = app_text_load_finish(result, &format, NULL);
    self->revealed = 0;
    set_has_text(self, self->is_loaded);
    show_lines(self);
}

static void drop_file(AppSourceView *self)
{
    g_cancellable_cancel(self->load);
    g_clear_object(&self->load);
    g_clear_pointer(&self->file, app_source_file_free);
    self->is_loaded = FALSE;
}

typedef struct {
    PhistepTrace *trace;
    const char *name;
    AppSourceFile *file;
} Search;

static gpointer search_prepare(gpointer owner)
{
    AppSourceView *self = owner;

    if (!self->wanted)
        return NULL;
    Search search = {phistep_trace_ref(APP_PANE(self)->cursor->trace), self->wanted};
    return g_memdup2(&search, sizeof search);
}

static void search_work(gpointer job, GCancellable *cancellable)
{
    Search *search = job;

    search->file = app_source_file_new(search->trace, search->name);
}

static void search_finish(gpointer owner, gpointer job)
{
    AppSourceView *self = owner;

    drop_file(self);
    self->file = g_steal_pointer(&((Search *)job)->file);
    if (!self->file->text) {
        set_has_text(self, FALSE);
        return;
    }
    if (!self->view)
        create_view(self);
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    g_autofree char *name = app_source_dup_name(self->file->text);
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_language_manager_guess_language(languages, name, NULL)
            ?: gtk_source_language_manager_get_language(languages, "cpp"));
    self->load = g_cancellable_new();
    app_text_load_async(self->buffer, self->file->text, self->load, on_loaded, self);
}

static void search_free(gpointer job)
{
    Search *search = job;

    g_clear_pointer(&search->file, app_source_file_free);
    phistep_trace_unref(search->trace);
    g_free(search);
}

/* ---- Following the cursor ------------------------------------------------------------------- */

static gpointer rows_new(const AppReplay *replay)
{
    Rows rows = {.rows = g_hash_table_new(NULL, NULL)};

    phistep_state_seek(replay->state, replay->position);
    const PhistepNode *function = phistep_state_lookup(replay->state, replay->function);
    rows.has_body = function && function->first_child;
    rows.file = app_source_file_name_of(function);
    for (const PhistepNode *node = function; node && rows.file; node = ir_next_node(node)) {
        if (node->row->source_line)
            g_hash_table_insert(rows.rows, GUINT_TO_POINTER(node->row->id), (gpointer)node->row);
    }
    return g_memdup2(&rows, sizeof rows);
}

static void rows_free(gpointer rows)
{
    g_hash_table_unref(((Rows *)rows)->rows);
    g_free(rows);
}

/* The function keeps the first file that is found for it, whatever is inlined later. */
static void take_rows(gpointer owner, gpointer rows, guint position)
{
    AppSourceView *self = owner;

    g_clear_pointer(&self->rows, rows_free);
    self->rows = rows;
    if (!self->is_known) {
        self->is_known = self->rows->has_body;
        self->wanted = self->rows->file;
        if (!self->file || self->file->trace != APP_PANE(self)->cursor->trace ||
            g_strcmp0(self->file->name, self->wanted) != 0) {
            drop_file(self);
            app_jobs_restart(self->jobs);
        }
        if (!self->wanted)
            set_has_text(self, FALSE);
    }
    show_lines(self);
}

static void on_function_changed(AppSourceView *self)
{
    app_jobs_cancel(self->jobs);
    g_clear_pointer(&self->rows, rows_free);
    self->wanted = NULL;
    self->is_known = FALSE;
    self->revealed = 0;
}

static void request_rows(AppSourceView *self)
{
    if (!self->is_known || gtk_widget_get_mapped(GTK_WIDGET(self)))
        app_replayer_request(self->replayer);
}

static void app_source_view_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind replay = {rows_new, take_rows, rows_free};
    static const AppJobKind search = {search_prepare, search_work, search_finish, search_free};
    AppSourceView *self = APP_SOURCE_VIEW(pane);

    self->replayer = app_replayer_new(cursor, &replay, self);
    self->jobs = app_jobs_new(&search, self);
    app_follow(cursor, "function", on_function_changed, self);
    app_follow(cursor, "position", request_rows, self);
    app_follow(cursor, "selection line", show_lines, self);
    g_signal_connect_after(self, "map", G_CALLBACK(request_rows), NULL);
}

static void app_source_view_dispose(GObject *object)
{
    AppSourceView *self = APP_SOURCE_VIEW(object);

    drop_file(self);
    g_clear_pointer(&self->replayer, app_replayer_free);
    g_clear_pointer(&self->jobs, app_jobs_free);
    g_clear_pointer(&self->rows, rows_free);
    G_OBJECT_CLASS(app_source_view_parent_class)->dispose(object);
}

static void app_source_view_class_init(AppSourceViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_source_view_dispose;
    APP_PANE_CLASS(class)->attach = app_source_view_attach;
    app_install_properties(
        class,
        (AppProperty[]){{"has-text", G_TYPE_BOOLEAN, offsetof(AppSourceView, has_text)}, {0}});
}

static void app_source_view_init(AppSourceView *self)
{
}
