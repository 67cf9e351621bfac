#include "app/views/header/pipeline-entry.h"

#include "app/model/job.h"
#include "app/widgets/choices.h"
#include "app/widgets/labels.h"
#include "pipeline/syntax.h"

#include <glib/gi18n.h>

struct _AppPipelineEntry {
    AppPane parent_instance;

    GtkEditable *entry;
    GtkMenuButton *options;
    GtkWidget *fix_box;
    GtkSwitch *before_fix;
    GtkPopover *popover;
    GtkListView *list;
    GtkSingleSelection *selection;

    gboolean setting_text;
    AppJobs *listing;
    GArray *passes;       /* PhistepPassInfo; NULL until the user types */
    guint llvm_version;   /* whose passes they are */
    GPtrArray *suggested; /* the PhistepPassInfo of each row */
    guint suggest_timer;
};

G_DEFINE_FINAL_TYPE(AppPipelineEntry, app_pipeline_entry, APP_TYPE_PANE)

static void hide_suggestions(AppPipelineEntry *self)
{
    g_clear_handle_id(&self->suggest_timer, g_source_remove);
    gtk_popover_popdown(self->popover);
}

static void set_text(AppPipelineEntry *self, const char *text)
{
    self->setting_text = TRUE;
    gtk_editable_set_text(self->entry, text);
    gtk_editable_set_position(self->entry, -1);
    self->setting_text = FALSE;
    hide_suggestions(self);
}

static void apply(AppPipelineEntry *self)
{
    g_autofree char *pipeline = g_strdup(gtk_editable_get_text(self->entry));

    hide_suggestions(self);
    app_workspace_set_pipeline(APP_PANE(self)->workspace, g_strstrip(pipeline));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
}

/* ---- Completion ----------------------------------------------------------------------------- */

static gboolean find_name(AppPipelineEntry *self, gsize *start, gsize *end)
{
    const char *text = gtk_editable_get_text(self->entry);
    const char *caret = g_utf8_offset_to_pointer(text, gtk_editable_get_position(self->entry));

    return pipeline_find_name(text, caret - text, start, end);
}

static void suggest_passes(AppPipelineEntry *self, const char *typed, gboolean as_prefix,
                           GtkStringList *names)
{
    for (guint i = 0; i < self->passes->len; i++) {
        PhistepPassInfo *pass = &g_array_index(self->passes, PhistepPassInfo, i);
        const char *found = strstr(pass->name, typed);
        if (found && (found == pass->name) == as_prefix) {
            g_ptr_array_add(self->suggested, pass);
            gtk_string_list_append(names, pass->name);
        }
    }
}

static void suggest(gpointer data)
{
    AppPipelineEntry *self = data;
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    gsize start, end;

    self->suggest_timer = 0;
    if (!self->passes) {
        app_jobs_request(self->listing);
        return;
    }
    gtk_single_selection_set_model(self->selection, NULL);
    g_ptr_array_set_size(self->suggested, 0);
    if (find_name(self, &start, &end) && start < end) {
        g_autofree char *typed = g_strndup(gtk_editable_get_text(self->entry) + start, end - start);
        suggest_passes(self, typed, TRUE, names);
        suggest_passes(self, typed, FALSE, names);
    }
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(names));
    gtk_widget_set_visible(GTK_WIDGET(self->popover), self->suggested->len > 0);
}

static void on_bind(AppPipelineEntry *self, GtkListItem *slot)
{
    const PhistepPassInfo *pass = self->suggested->pdata[gtk_list_item_get_position(slot)];

    app_choices_show(slot, pass->name, *pass->description ? _("explained") : pass->unit);
    if (*pass->description)
        gtk_widget_set_tooltip_text(gtk_list_item_get_child(slot), pass->description);
}

static void complete(AppPipelineEntry *self, guint row)
{
    const PhistepPassInfo *pass = self->suggested->pdata[row];
    g_autoptr(GString) text = g_string_new(gtk_editable_get_text(self->entry));
    gsize start, end;

    find_name(self, &start, &end);
    g_string_insert(g_string_erase(text, start, end - start), start, pass->name);
    set_text(self, text->str);
    gtk_editable_set_position(self->entry, g_utf8_strlen(text->str, start + strlen(pass->name)));
}

typedef struct {
    PhistepRequest request;
    GArray *passes;
} PassList;

static gpointer listing_prepare(gpointer owner)
{
    AppPipelineEntry *self = owner;

    return self->passes
               ? NULL
               : g_memdup2(&(PassList){{.llvm_version = self->llvm_version}}, sizeof(PassList));
}

static void listing_work(gpointer job, GCancellable *cancellable)
{
    PassList *listing = job;

    listing->passes = phistep_list_passes(&listing->request, cancellable, NULL);
}

static void listing_finish(gpointer owner, gpointer job)
{
    AppPipelineEntry *self = owner;

    self->passes = g_steal_pointer(&((PassList *)job)->passes);
    if (self->passes && !self->suggest_timer && gtk_widget_get_focus_child(GTK_WIDGET(self->entry)))
        suggest(self);
}

static void listing_free(gpointer job)
{
    g_clear_pointer(&((PassList *)job)->passes, g_array_unref);
    g_free(job);
}

/* ---- Typing --------------------------------------------------------------------------------- */

static void on_text_changed(AppPipelineEntry *self)
{
    const char *text = gtk_editable_get_text(self->entry);

    gtk_widget_set_sensitive(self->fix_box, pipeline_has_explained_pass(text));
    gtk_switch_set_active(self->before_fix, pipeline_is_before_fix(text));
    /* The caret has not moved yet. */
    if (!self->setting_text && !self->suggest_timer)
        self->suggest_timer = g_idle_add_once(suggest, self);
}

static gboolean on_key(AppPipelineEntry *self, guint key)
{
    gboolean suggesting = gtk_widget_get_visible(GTK_WIDGET(self->popover));
    guint row = gtk_single_selection_get_selected(self->selection);
    gboolean chosen = row != GTK_INVALID_LIST_POSITION;

    if (key == GDK_KEY_Escape && suggesting) {
        hide_suggestions(self);
    } else if (key == GDK_KEY_Escape) {
        set_text(self, APP_PANE(self)->workspace->pipeline);
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
    } else if (key == GDK_KEY_Tab && suggesting) {
        complete(self, chosen ? row : 0);
    } else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
        if (suggesting && chosen)
            complete(self, row);
        apply(self);
    } else {
        return suggesting && app_choices_move(self->list, key);
    }
    return TRUE;
}

static void on_before_fix(AppPipelineEntry *self)
{
    const char *text = gtk_editable_get_text(self->entry);
    gboolean before_fix = gtk_switch_get_active(self->before_fix);

    if (before_fix == pipeline_is_before_fix(text))
        return;
    g_autofree char *pipeline = pipeline_set_before_fix(text, before_fix);
    g_signal_handlers_block_by_func(self->entry, on_text_changed, self);
    set_text(self, pipeline);
    g_signal_handlers_unblock_by_func(self->entry, on_text_changed, self);
    apply(self);
}

/* Claimed, or the header bar would take the click to move the window. */
static void on_label_pressed(AppPipelineEntry *self, int n_press, double x, double y,
                             GtkGesture *click)
{
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate(GTK_WIDGET(self->before_fix));
}

/* ---- The menu of RUN lines and LLVM versions ------------------------------------------------ */

static void list_run_lines(GMenu *section, const GPtrArray *run_lines)
{
    for (guint i = 0; i < run_lines->len; i++) {
        const OptRun *line = run_lines->pdata[i];
        g_autofree char *options = g_strjoinv(" ", (char **)line->options->pdata);
        g_autofree char *words = g_strjoin(" ", line->pipeline, options, line->triple, NULL);
        /* Translators: a line of an LLVM test that begins with "RUN:", and the passes it runs. */
        g_autofree char *text =
            g_strdup_printf(_("RUN line %u: %s"), line->line, g_strstrip(words));
        app_menu_append(section, text, "win.run-line", g_variant_new_int32(i));
    }
    if (run_lines->len)
        app_menu_append(section, _("No RUN Line’s Target or Options"), "win.run-line",
                        g_variant_new_int32(APP_NO_RUN_LINE));
}

static void list_versions(GMenu *section)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();

    for (guint i = 0; i < versions->len; i++) {
        guint version = g_array_index(versions, guint, i);
        g_autofree char *text = g_strdup_printf("LLVM %u", version);
        app_menu_append(section, text, "win.llvm-version", g_variant_new_uint32(version));
    }
}

static void fill_options(GtkMenuButton *button, gpointer self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("menus"));
    const AppSource *source = APP_PANE(self)->workspace->document->source;

    if (source)
        list_run_lines(G_MENU(gtk_builder_get_object(builder, "run_lines")), source->run_lines);
    list_versions(G_MENU(gtk_builder_get_object(builder, "versions")));
    gtk_menu_button_set_menu_model(button,
                                   G_MENU_MODEL(gtk_builder_get_object(builder, "options")));
}

/* ---- The widget ----------------------------------------------------------------------------- */

void app_pipeline_entry_focus(AppPipelineEntry *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void on_llvm_version(AppPipelineEntry *self)
{
    guint version = APP_PANE(self)->workspace->options.llvm_version;

    if (version == self->llvm_version)
        return;
    self->llvm_version = version;
    app_jobs_cancel(self->listing);
    hide_suggestions(self);
    gtk_single_selection_set_model(self->selection, NULL);
    g_clear_pointer(&self->passes, g_array_unref);
}

static void show_pipeline(AppPipelineEntry *self)
{
    const char *pipeline = APP_PANE(self)->workspace->pipeline;

    set_text(self, pipeline);
    /* The header gives the entry what it asks for first, and the function's name what is left. */
    gtk_editable_set_max_width_chars(self->entry,
                                     *pipeline ? CLAMP(strlen(pipeline) + 2, 24, 44) : 32);
}

static void app_pipeline_entry_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(workspace, "llvm-version", on_llvm_version, pane);
    app_follow(workspace, "pipeline", show_pipeline, pane);
}

static void app_pipeline_entry_dispose(GObject *object)
{
    AppPipelineEntry *self = APP_PIPELINE_ENTRY(object);

    if (self->listing)
        gtk_widget_unparent(GTK_WIDGET(self->popover));
    g_clear_pointer(&self->listing, app_jobs_free);
    g_clear_handle_id(&self->suggest_timer, g_source_remove);
    G_OBJECT_CLASS(app_pipeline_entry_parent_class)->dispose(object);
}

static void app_pipeline_entry_finalize(GObject *object)
{
    AppPipelineEntry *self = APP_PIPELINE_ENTRY(object);

    g_clear_pointer(&self->passes, g_array_unref);
    g_ptr_array_unref(self->suggested);
    G_OBJECT_CLASS(app_pipeline_entry_parent_class)->finalize(object);
}

static void app_pipeline_entry_class_init(AppPipelineEntryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_pipeline_entry_dispose;
    G_OBJECT_CLASS(class)->finalize = app_pipeline_entry_finalize;
    APP_PANE_CLASS(class)->attach = app_pipeline_entry_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("pipeline-entry"));
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, entry);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, options);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, fix_box);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, before_fix);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, popover);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, list);
    gtk_widget_class_bind_template_child(widget_class, AppPipelineEntry, selection);
    gtk_widget_class_bind_template_callback(widget_class, app_choices_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, complete);
    gtk_widget_class_bind_template_callback(widget_class, hide_suggestions);
    gtk_widget_class_bind_template_callback(widget_class, on_text_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_before_fix);
    gtk_widget_class_bind_template_callback(widget_class, on_label_pressed);
}

static void app_pipeline_entry_init(AppPipelineEntry *self)
{
    static const AppJobKind listing = {listing_prepare, listing_work, listing_finish, listing_free};

    self->listing = app_jobs_new(&listing, self);
    self->suggested = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->options, fill_options, self, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->popover),
                          gtk_widget_get_parent(GTK_WIDGET(self->entry)));
}
