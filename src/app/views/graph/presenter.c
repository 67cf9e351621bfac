#include "app/views/graph/presenter.h"

#include "app/model/words.h"
#include "app/settings.h"

#include <glib/gi18n.h>

#define PATIENCE_MS 200
#define LARGEST_GAP 500.0 /* that a side of a comparison may have where the other has blocks */

struct _AppPresenter {
    GObject parent_instance;

    AppCanvas *canvas;
    AppCursor *cursor;
    AppComparison *comparison;
    AppWalker *walker;
    SceneOptions options;
    GArray *folded; /* the PhistepId of each folded loop's header */

    AppLayouts *layouts[APP_N_PANELS];
    AppLayouts *halves[APP_N_PANELS];   /* of one side each */
    AppPictureSpec shown[APP_N_PANELS]; /* the canvas's scenes keep their traces alive */
    AppArrival arrival;                 /* of the next picture, at least */
    PhistepId anchor;
    char *function_name;
    gboolean busy;
    guint busy_timer;
};

G_DEFINE_FINAL_TYPE(AppPresenter, app_presenter, G_TYPE_OBJECT)

static void set_busy(AppPresenter *self, gboolean busy)
{
    self->busy = busy;
    g_object_notify(G_OBJECT(self), "busy");
}

static void on_patience_over(gpointer self)
{
    APP_PRESENTER(self)->busy_timer = 0;
    set_busy(self, TRUE);
}

static void describe_picture(AppPresenter *self, const AppPictureSpec *spec)
{
    g_autofree char *name = app_words_function(spec->trace, spec->function);
    g_autofree char *label = g_strdup_printf(_("Graph of %s after rewrite %u"), name, spec->step);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label, -1);
}

static void show(AppPresenter *self, AppShowing showing)
{
    showing.arrival = MAX(showing.arrival, self->arrival);
    showing.anchor = self->anchor;
    self->arrival = APP_ARRIVAL_SAME_LAYOUT;
    self->anchor = 0;
    g_clear_handle_id(&self->busy_timer, g_source_remove);
    set_busy(self, FALSE);
    app_canvas_show(self->canvas, &showing);
    g_signal_emit_by_name(self, "shown");
}

/* The rival, or the step's own earlier side, goes in the other panel. */
static void show_step(AppPresenter *self, const AppPictureSpec *specs, ScenePlan *const *plans)
{
    const AppPictureSpec *own = &specs[APP_PANEL_MAIN];
    const Rival *rival = &self->comparison->rival;
    ScenePlan *plan = plans[APP_PANEL_MAIN];
    Scene *earlier = app_canvas_get_scene(self->canvas);
    gboolean two_sides = self->comparison->active && !rival->trace;
    AppShowing showing = {
        .scenes = {scene_new(plan, own->step, two_sides ? DIFF_SIDE_AFTER : DIFF_SIDE_BOTH)},
        .titles = {rival->own_title ?: _("After"), rival->title ?: _("Before")},
        .foreign = rival->trace && rival->trace != own->trace,
        .arrival = earlier && scene_is_of_plan(earlier, plan) ? APP_ARRIVAL_SAME_LAYOUT
                                                              : APP_ARRIVAL_NEW_LAYOUT,
    };

    memcpy(self->shown, specs, sizeof self->shown);
    if (rival->trace) {
        showing.scenes[APP_PANEL_OTHER] =
            scene_new(plans[APP_PANEL_OTHER], rival->step, DIFF_SIDE_BOTH);
    } else if (two_sides) {
        self->shown[APP_PANEL_OTHER] =
            (AppPictureSpec){own->trace, own->function, .step = own->from};
        showing.scenes[APP_PANEL_OTHER] =
            scene_new(plans[APP_PANEL_OTHER], own->step, DIFF_SIDE_BEFORE);
    }
    for (guint i = 0; i < APP_N_PANELS && showing.scenes[i]; i++)
        scene_set_walk(showing.scenes[i], self->walker->sides[i].walk, self->walker->moment);
    describe_picture(self, own);
    show(self, showing);
}

ExportRequest app_presenter_describe(AppPresenter *self)
{
    ExportRequest request = {
        self->cursor->trace,    self->cursor->function, app_comparison_get_from(self->comparison),
        self->cursor->position, self->options,          .rival = self->comparison->rival};

    if (self->cursor->at_result && !self->comparison->active)
        request.from = request.to;
    request.is_one_step = request.from + 1 == request.to;
    request.options.folded = (const PhistepId *)self->folded->data;
    request.options.n_folded = self->folded->len;
    if (self->walker->active && !self->walker->sides[APP_PANEL_MAIN].error)
        request.arguments = self->walker->arguments;
    request.recipe = self->walker->recipe;
    request.moment =
        self->walker->moment < self->walker->last_moment ? self->walker->moment : WALK_LAST_MOMENT;
    return request;
}

/* The column only grows, so that the blocks hold still from one walk to the next. */
static void make_room_for_values(AppPresenter *self)
{
    guint *columns = &self->options.value_columns;

    for (guint i = 0; i < APP_N_WALK_SIDES; i++)
        *columns = MAX(*columns, scene_count_value_columns(self->walker->sides[i].walk));
    if (!self->walker->active)
        *columns = 0;
}

/* The two sides of a change share its layout, unless that would leave one of them blank. */
static void lay_out_sides(AppPresenter *self, AppPictureSpec spec, ScenePlan **plans)
{
    static const SceneSides sides[] = {SCENE_SIDES_AFTER, SCENE_SIDES_BEFORE};
    ScenePlan *shared = plans[APP_PANEL_MAIN];
    SceneSides blank = scene_plan_find_blank_sides(shared, spec.step, LARGEST_GAP);

    for (guint i = 0; i < APP_N_PANELS; i++) {
        spec.only = sides[i];
        plans[i] = blank & sides[i] ? app_layouts_get(self->halves[i], &spec) : shared;
    }
}

static void refresh(gpointer presenter)
{
    AppPresenter *self = presenter;

    make_room_for_values(self);
    ExportRequest wanted = app_presenter_describe(self);
    const Rival *rival = &wanted.rival;
    AppPictureSpec specs[] = {
        {wanted.trace, wanted.function, wanted.from, wanted.to, wanted.options},
        {rival->trace, rival->function, rival->from, rival->step,
         rival_adapt_options(rival, wanted.trace, wanted.options)},
    };
    ScenePlan *plans[APP_N_PANELS] = {NULL};

    for (guint i = 0; i < APP_N_PANELS; i++) {
        if (specs[i].function)
            plans[i] = app_layouts_get(self->layouts[i], &specs[i]);
        else
            app_layouts_clear(self->layouts[i]);
    }
    if (self->comparison->active && !rival->trace && plans[APP_PANEL_MAIN])
        lay_out_sides(self, specs[APP_PANEL_MAIN], plans);
    if (!wanted.function) {
        memset(self->shown, 0, sizeof self->shown);
        show(self, (AppShowing){.arrival = APP_ARRIVAL_NEW_FUNCTION});
    } else if (plans[APP_PANEL_MAIN] && (plans[APP_PANEL_OTHER] || !self->comparison->active)) {
        show_step(self, specs, plans);
    } else if (!self->busy_timer) {
        self->busy_timer = g_timeout_add_once(PATIENCE_MS, on_patience_over, self);
    }
}

const AppPictureSpec *app_presenter_get_shown(AppPresenter *self, AppPanelId panel)
{
    return &self->shown[panel];
}

Scene *app_presenter_get_scene(AppPresenter *self)
{
    return self->arrival < APP_ARRIVAL_NEW_TRACE ? app_canvas_get_scene(self->canvas) : NULL;
}

/* Its index in `folded`, or the length of that. */
static guint find_fold(AppPresenter *self, PhistepId loop)
{
    guint i = 0;

    while (i < self->folded->len && g_array_index(self->folded, PhistepId, i) != loop)
        i++;
    return i;
}

gboolean app_presenter_is_folded(AppPresenter *self, PhistepId loop)
{
    return find_fold(self, loop) < self->folded->len;
}

void app_presenter_toggle_fold(AppPresenter *self, PhistepId loop)
{
    if (app_presenter_is_folded(self, loop))
        g_array_remove_index_fast(self->folded, find_fold(self, loop));
    else
        g_array_append_val(self->folded, loop);
    self->anchor = loop;
    refresh(self);
}

gboolean app_presenter_may_hide(AppPresenter *self, PhistepId row)
{
    return self->options.near && self->options.kept != row;
}

void app_presenter_spare(AppPresenter *self, PhistepId row)
{
    self->options.kept = row;
    refresh(self);
}

/* ---- Following the cursor ------------------------------------------------------------------- */

static void on_function_changed(AppPresenter *self)
{
    PhistepId function = self->cursor->function;
    g_autofree char *previous = self->function_name;

    for (guint i = 0; i < APP_N_PANELS; i++)
        app_layouts_clear(self->halves[i]);
    g_array_set_size(self->folded, 0);
    self->options.value_columns = 0;
    self->function_name = function ? app_words_function(self->cursor->trace, function) : NULL;
    self->arrival = MAX(self->arrival, g_strcmp0(previous, self->function_name) == 0
                                           ? APP_ARRIVAL_NEW_TRACE
                                           : APP_ARRIVAL_NEW_FUNCTION);
}

static void on_moved(AppPresenter *self)
{
    app_presenter_spare(self, 0);
}

static void follow_walk(AppPresenter *self)
{
    const Walk *walk = self->walker->sides[APP_PANEL_MAIN].walk;
    guint n_rows = walk ? walk_count_rows(walk, self->walker->moment) : 0;
    cairo_rectangle_t bounds;

    refresh(self);
    Scene *scene = app_presenter_get_scene(self);
    if (scene && walk && walk->rows->len &&
        scene_locate(scene, walk_get_row(walk, MAX(n_rows, 1) - 1)->row->id, &bounds))
        app_canvas_reveal(self->canvas, &bounds);
}

/* A layout from before the end has no room for the later steps, and its scene lacks the fault. */
static void on_complete(AppPresenter *self)
{
    if (self->cursor->complete && (app_layouts_drop_outgrown(self->layouts[APP_PANEL_MAIN]) ||
                                   app_cursor_get_fault(self->cursor)))
        refresh(self);
}

AppPresenter *app_presenter_new(AppCanvas *canvas, AppCursor *cursor, AppComparison *comparison,
                                AppWalker *walker)
{
    AppPresenter *self = g_object_new(APP_TYPE_PRESENTER, NULL);

    self->canvas = canvas;
    self->cursor = cursor;
    self->comparison = comparison;
    self->walker = walker;
    app_settings_keep("details", self, "details");
    app_settings_keep("mangled", self, "mangled");
    app_settings_keep("near", self, "near");
    app_follow(cursor, "function", on_function_changed, self);
    app_follow(cursor, "position", on_moved, self);
    app_follow(cursor, "complete", on_complete, self);
    g_signal_connect_object(comparison, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(walker, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(walker, "moved", G_CALLBACK(follow_walk), self, G_CONNECT_SWAPPED);
    return self;
}

/* Until it follows the cursor, a layout would only be thrown away by the next option. */
static void on_option_set(AppPresenter *self)
{
    if (self->function_name)
        refresh(self);
}

static void app_presenter_dispose(GObject *object)
{
    AppPresenter *self = APP_PRESENTER(object);

    for (guint i = 0; i < APP_N_PANELS; i++) {
        g_clear_pointer(&self->layouts[i], app_layouts_free);
        g_clear_pointer(&self->halves[i], app_layouts_free);
    }
    g_clear_pointer(&self->function_name, g_free);
    g_clear_pointer(&self->folded, g_array_unref);
    g_clear_handle_id(&self->busy_timer, g_source_remove);
    G_OBJECT_CLASS(app_presenter_parent_class)->dispose(object);
}

static void app_presenter_class_init(AppPresenterClass *class)
{
    const AppProperty properties[] = {
        {"details", G_TYPE_BOOLEAN, offsetof(AppPresenter, options.details),
         APP_WRITABLE(on_option_set)},
        {"mangled", G_TYPE_BOOLEAN, offsetof(AppPresenter, options.mangled),
         APP_WRITABLE(on_option_set)},
        {"near", G_TYPE_BOOLEAN, offsetof(AppPresenter, options.near), APP_WRITABLE(on_option_set)},
        {"busy", G_TYPE_BOOLEAN, offsetof(AppPresenter, busy)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_presenter_dispose;
    app_install_properties(class, properties);
    app_install_signal(class, "shown", G_TYPE_NONE);
}

static void app_presenter_init(AppPresenter *self)
{
    self->folded = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    for (guint i = 0; i < APP_N_PANELS; i++) {
        self->layouts[i] = app_layouts_new(refresh, self);
        self->halves[i] = app_layouts_new(refresh, self);
    }
}
