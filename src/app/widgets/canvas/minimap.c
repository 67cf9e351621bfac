#include "app/widgets/canvas/minimap.h"

#include "app/widgets/marks.h"

#include <math.h>

/* The map is stretched up to this much, or a very tall or wide function would be a hair. */
#define MOST_STRETCH 24.0
#define STRETCHED_SCALE 0.02
#define SMALLEST_FRAME 5.0

struct _AppMinimap {
    GtkWidget parent_instance;

    AppCanvas *canvas;
    cairo_surface_t *overview; /* kept, so that panning does not paint every block again */
    guint idle;
};

G_DEFINE_FINAL_TYPE(AppMinimap, app_minimap, GTK_TYPE_WIDGET)

/* From the picture's coordinates to the widget's. */
static cairo_matrix_t get_mapping(AppMinimap *self)
{
    cairo_rectangle_t picture = app_canvas_get_stage(self->canvas).picture;
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    double across = width / fmax(picture.width, 1), down = height / fmax(picture.height, 1);
    double least = fmin(across, down), most = CLAMP(STRETCHED_SCALE, least, least * MOST_STRETCH);
    cairo_matrix_t mapping = {.xx = fmin(across, most), .yy = fmin(down, most)};

    mapping.x0 = (width - picture.width * mapping.xx) / 2;
    return mapping;
}

static void paint_overview(AppMinimap *self, const cairo_matrix_t *mapping)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int scale = gtk_widget_get_scale_factor(widget);
    SceneStyle style = app_canvas_get_style(self->canvas);

    self->overview =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, gtk_widget_get_width(widget) * scale,
                                   gtk_widget_get_height(widget) * scale);
    cairo_surface_set_device_scale(self->overview, scale, scale);
    cairo_t *cr = cairo_create(self->overview);
    cairo_transform(cr, mapping);
    app_canvas_translate_to_scene(self->canvas, cr);
    scene_paint_overview(app_canvas_get_scene(self->canvas), cr, &style);
    cairo_destroy(cr);
}

static void paint_frame(AppMinimap *self, cairo_t *cr, const cairo_matrix_t *mapping)
{
    AppStage stage = app_canvas_get_stage(self->canvas);
    cairo_rectangle_t frame = app_camera_get_visible(app_canvas_get_camera(self->canvas), &stage);
    GdkRGBA color = app_named_color(GTK_WIDGET(self), "accent_color");

    frame = (cairo_rectangle_t){fmax(frame.x, 0), fmax(frame.y, 0),
                                fmin(frame.width, stage.picture.width),
                                fmin(frame.height, stage.picture.height)};
    cairo_matrix_transform_point(mapping, &frame.x, &frame.y);
    cairo_matrix_transform_distance(mapping, &frame.width, &frame.height);
    cairo_rectangle(cr, floor(frame.x) + 0.5, floor(frame.y) + 0.5,
                    fmax(floor(frame.width) - 1, SMALLEST_FRAME),
                    fmax(floor(frame.height) - 1, SMALLEST_FRAME));
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, 0.12);
    cairo_fill_preserve(cr);
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void app_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AppMinimap *self = APP_MINIMAP(widget);

    if (!app_canvas_get_scene(self->canvas))
        return;
    cairo_matrix_t mapping = get_mapping(self);
    if (!self->overview)
        paint_overview(self, &mapping);
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget),
                                                                gtk_widget_get_height(widget)));
    cairo_set_source_surface(cr, self->overview, 0, 0);
    cairo_paint(cr);
    paint_frame(self, cr, &mapping);
    cairo_destroy(cr);
}

static void on_drag(AppMinimap *self, double unused_x, double unused_y, GtkGesture *drag)
{
    AppCamera camera = app_canvas_get_camera(self->canvas);
    cairo_matrix_t mapping = get_mapping(self);

    gtk_gesture_get_point(drag, gtk_gesture_get_last_updated_sequence(drag), &camera.x, &camera.y);
    cairo_matrix_invert(&mapping);
    cairo_matrix_transform_point(&mapping, &camera.x, &camera.y);
    app_canvas_set_camera(self->canvas, camera);
}

static gboolean is_needed(AppMinimap *self)
{
    AppStage stage = app_canvas_get_stage(self->canvas);

    return gtk_widget_get_width(GTK_WIDGET(self->canvas)) > 0 &&
           !app_camera_can_hold(app_canvas_get_camera(self->canvas), &stage, &stage.picture);
}

/* This cannot flicker: a picture that did not fit fits even less beside the minimap, and one that
 * fitted beside it still fits without it. */
static gboolean show_if_needed(gpointer data)
{
    AppMinimap *self = data;

    self->idle = 0;
    gtk_widget_set_visible(data, is_needed(self));
    return G_SOURCE_REMOVE;
}

/* The canvas also moves while GTK is laying out, when no widget may come or go. */
static void on_moved(AppMinimap *self)
{
    if (!self->idle && is_needed(self) != gtk_widget_get_visible(GTK_WIDGET(self)))
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, show_if_needed, self, NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void forget_overview(AppMinimap *self)
{
    g_clear_pointer(&self->overview, cairo_surface_destroy);
}

void app_minimap_set_canvas(AppMinimap *self, AppCanvas *canvas)
{
    self->canvas = canvas;
    g_signal_connect_object(canvas, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "changed", G_CALLBACK(forget_overview), self,
                            G_CONNECT_SWAPPED);
}

static void app_minimap_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    forget_overview(APP_MINIMAP(widget));
}

static void app_minimap_dispose(GObject *object)
{
    g_clear_handle_id(&APP_MINIMAP(object)->idle, g_source_remove);
    forget_overview(APP_MINIMAP(object));
    G_OBJECT_CLASS(app_minimap_parent_class)->dispose(object);
}

static void app_minimap_class_init(AppMinimapClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_minimap_dispose;
    GTK_WIDGET_CLASS(class)->size_allocate = app_minimap_size_allocate;
    GTK_WIDGET_CLASS(class)->snapshot = app_minimap_snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "minimap");
}

static void app_minimap_init(AppMinimap *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
