#include "app/views/graph/graph-view.h"

#include "app/settings.h"
#include "app/views/graph/compare-bar.h"
#include "app/views/graph/finder.h"
#include "app/views/graph/walk-bar.h"
#include "app/widgets/canvas/minimap.h"
#include "app/widgets/labels.h"

struct _AppGraphView {
    AppPane parent_instance;

    AppCompareBar *compare_bar;
    AppWalkBar *walk_bar;
    AppCanvas *canvas;
    AppMinimap *minimap;
    GtkWidget *busy;
    GtkWidget *tools;
    GtkWidget *source_button;
    GtkLabel *legend;
    GtkWidget *search_bar; /* a GtkSearchBar loses what is typed while it slides in */
    GtkEditable *search_entry;
    GtkLabel *match_count;

    gboolean presenting;
    char *font; /* a Pango description, whose size scales the zoom that a picture opens at; or "" */

    AppComparison *comparison;
    AppWalker *walker;
    AppPresenter *presenter;
    AppCaret *caret;
    AppFinder *finder;
};

G_DEFINE_FINAL_TYPE(AppGraphView, app_graph_view, APP_TYPE_PANE)

AppCanvas *app_graph_view_get_canvas(AppGraphView *self)
{
    return self->canvas;
}

GtkWidget *app_graph_view_get_source_button(AppGraphView *self)
{
    return self->source_button;
}

AppComparison *app_graph_view_get_comparison(AppGraphView *self)
{
    return self->comparison;
}

ExportRequest app_graph_view_describe(AppGraphView *self)
{
    ExportRequest request = app_presenter_describe(self->presenter);

    request.question = app_finder_describe(self->finder);
    return request;
}

AppPresenter *app_graph_view_get_presenter(AppGraphView *self)
{
    return self->presenter;
}

void app_graph_view_run_witness(AppGraphView *self, const PhistepJudgement *refutation)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepWitness *witness = refutation->witness;
    guint earlier =
        phistep_trace_locate_step(cursor->trace, refutation->function, witness->earlier_step);

    app_cursor_go_to(cursor, refutation->function, witness->later_step);
    app_compare_bar_choose(self->compare_bar, earlier);
    app_walker_run_witness(self->walker, witness);
}

/* ---- Keys. ui/shortcuts.ui and docs/pictures.md list them for the user. --------------------- */

typedef struct {
    const char *keys;
    const char *action;
} Binding;

static const Binding anywhere[] = {
    {"<Control><Shift>f", "graph.find"},
    {"<Control>g", "graph.next-match"},
    {"<Control><Shift>g", "graph.previous-match"},
};

static const Binding in_the_graph[] = {
    {"slash|KP_Divide", "graph.find"},
    {"<Control>Down", "graph.next-row"},
    {"<Control>Up", "graph.previous-row"},
    {"<Control>Right", "graph.next-operand"},
    {"<Control>Left", "graph.previous-operand"},
    {"<Alt>Down", "graph.next-block"},
    {"<Alt>Up", "graph.previous-block"},
    {"Return|KP_Enter", "graph.definition"},
    {"u", "graph.next-use"},
    {"<Shift>u", "graph.previous-use"},
    {"f", "graph.fold"},
    {"d", "graph.dominators"},
    {"r", "graph.frontier"},
    {"l", "graph.live"},
    {"p", "graph.phi-origin"},
    {"x", "graph.run"},
    {"period", "graph.next-moment"},
    {"comma", "graph.previous-moment"},
    {"less", "graph.first-moment"},
    {"greater", "graph.last-moment"},
};

static void bind(gpointer widget, const Binding *bindings, guint count, GtkShortcutScope scope)
{
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_shortcut_controller_set_scope(controller, scope);
    for (guint i = 0; i < count; i++)
        gtk_shortcut_controller_add_shortcut(
            controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[i].keys),
                                         gtk_named_action_new(bindings[i].action)));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
}

/* ---- The search bar ------------------------------------------------------------------------- */

static void start_finding(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AppGraphView *self = APP_GRAPH_VIEW(widget);

    gtk_widget_set_visible(self->search_bar, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
    gtk_editable_select_region(self->search_entry, 0, -1);
    app_finder_search(self->finder, gtk_editable_get_text(self->search_entry));
}

static void stop_finding(AppGraphView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    app_canvas_speak_caret(self->canvas);
    gtk_widget_set_visible(self->search_bar, FALSE);
    app_finder_search(self->finder, "");
}

static void on_typed(AppGraphView *self)
{
    app_finder_search(self->finder, gtk_editable_get_text(self->search_entry));
    app_finder_go_to_match(self->finder, 0);
}

static void on_previous_match(AppGraphView *self)
{
    app_finder_go_to_match(self->finder, -1);
}

static void on_next_match(AppGraphView *self)
{
    app_finder_go_to_match(self->finder, 1);
}

/* ---- The look ------------------------------------------------------------------------------- */

static double measure_font(const PangoFontDescription *font)
{
    static const double pixels_per_point = 96.0 / 72;
    double size = pango_units_to_double(pango_font_description_get_size(font));

    if (size == 0)
        return 1;
    size *= pango_font_description_get_size_is_absolute(font) ? 1 : pixels_per_point;
    return CLAMP(size / CODE_SIZE, 0.6, 2.5);
}

/* IR is set on a grid, where only a monospaced font can be read. NULL for the default. */
static const char *choose_family(AppGraphView *self, const PangoFontDescription *font)
{
    const char *name = pango_font_description_get_family(font);
    PangoFontMap *fonts =
        pango_context_get_font_map(gtk_widget_get_pango_context(GTK_WIDGET(self)));
    PangoFontFamily *family = name ? pango_font_map_get_family(fonts, name) : NULL;

    return family && pango_font_family_is_monospace(family) ? name : NULL;
}

static void apply_font(AppGraphView *self)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(self->font ?: "");

    app_canvas_set_font(self->canvas, choose_family(self, font), measure_font(font),
                        self->presenting);
}

/* A presentation keeps the tools only for the legend of an overlay. */
static void show_findings(AppGraphView *self)
{
    gboolean no_match;

    g_object_get(self->finder, "no-match", &no_match, NULL);
    app_set_css_class(self->search_entry, "error", no_match);
    gtk_widget_set_visible(self->tools, !self->presenting || app_finder_get_overlays(self->finder));
}

static void on_presenting_set(AppGraphView *self)
{
    apply_font(self);
    show_findings(self);
}

/* The old picture fades, so that it is not taken for this step's. */
static void on_busy(AppGraphView *self)
{
    gtk_widget_set_opacity(GTK_WIDGET(self->canvas), gtk_widget_get_visible(self->busy) ? 0.3 : 1);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void app_graph_view_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    AppGraphView *self = APP_GRAPH_VIEW(pane);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

    self->comparison = app_comparison_new(cursor);
    self->walker = app_walker_new(cursor, self->comparison);
    self->presenter = app_presenter_new(self->canvas, cursor, self->comparison, self->walker);
    app_walk_bar_set_walker(self->walk_bar, self->walker, G_ACTION_MAP(actions));
    self->caret = app_caret_new(self->presenter, self->canvas, cursor, G_ACTION_MAP(actions));
    self->finder =
        app_finder_new(self->presenter, self->canvas, self->caret, cursor, G_ACTION_MAP(actions));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", G_ACTION_GROUP(actions));
    app_compare_bar_set_comparison(self->compare_bar, self->comparison);
    g_object_bind_property(self->presenter, "busy", self->busy, "visible", 0);
    g_object_bind_property(self->finder, "legend", self->legend, "label", 0);
    g_object_bind_property(self->finder, "legend", self->legend, "tooltip-markup", 0);
    g_object_bind_property(self->finder, "match-count", self->match_count, "label", 0);
    g_signal_connect_swapped(self->finder, "notify", G_CALLBACK(show_findings), self);
    app_follow(self->busy, "visible", on_busy, self);
    g_settings_bind(app_get_settings(), "font", self, "font", G_SETTINGS_BIND_GET);
}

/* Actions may still hold these objects, but they must stop following the cursor. */
static void dispose_and_unref(gpointer object)
{
    g_object_run_dispose(object);
    g_object_unref(object);
}

static void app_graph_view_dispose(GObject *object)
{
    AppGraphView *self = APP_GRAPH_VIEW(object);

    adw_bin_set_child(ADW_BIN(self), NULL); /* the canvas borrows the findings */
    g_clear_pointer(&self->finder, dispose_and_unref);
    g_clear_object(&self->caret);
    g_clear_pointer(&self->presenter, dispose_and_unref);
    g_clear_object(&self->walker);
    g_clear_object(&self->comparison);
    g_clear_pointer(&self->font, g_free);
    G_OBJECT_CLASS(app_graph_view_parent_class)->dispose(object);
}

static void app_graph_view_class_init(AppGraphViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const AppProperty properties[] = {
        {"presenting", G_TYPE_BOOLEAN, offsetof(AppGraphView, presenting),
         APP_WRITABLE(on_presenting_set)},
        {"font", G_TYPE_STRING, offsetof(AppGraphView, font), APP_WRITABLE(apply_font)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_graph_view_dispose;
    APP_PANE_CLASS(class)->attach = app_graph_view_attach;
    app_install_properties(class, properties);
    g_type_ensure(APP_TYPE_CANVAS);
    g_type_ensure(APP_TYPE_COMPARE_BAR);
    g_type_ensure(APP_TYPE_MINIMAP);
    g_type_ensure(APP_TYPE_WALK_BAR);
    gtk_widget_class_install_action(widget_class, "graph.find", NULL, start_finding);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("graph-view"));
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, compare_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, walk_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, canvas);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, minimap);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, busy);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, tools);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, source_button);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, legend);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, search_bar);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, search_entry);
    gtk_widget_class_bind_template_child(widget_class, AppGraphView, match_count);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_next_match);
    gtk_widget_class_bind_template_callback(widget_class, on_previous_match);
    gtk_widget_class_bind_template_callback(widget_class, stop_finding);
}

static void app_graph_view_init(AppGraphView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    app_minimap_set_canvas(self->minimap, self->canvas);
    bind(self, anywhere, G_N_ELEMENTS(anywhere), GTK_SHORTCUT_SCOPE_GLOBAL);
    bind(self->canvas, in_the_graph, G_N_ELEMENTS(in_the_graph), GTK_SHORTCUT_SCOPE_LOCAL);
}
