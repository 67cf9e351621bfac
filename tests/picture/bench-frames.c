/* Times what a window does for a frame. Prints a name and a median in milliseconds on each line.
 * Usage: bench-frames FILE FUNCTION PIPELINE */
#include "scene/draw/paint.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 1000, HEIGHT = 800, N_FRAMES = 101 };

typedef struct {
    ScenePlan *plan;
    Scene *scene;
    guint step;
    cairo_surface_t *surface;
    cairo_rectangle_t focus;
} Viewer;

static void paint(const Viewer *viewer, double dx, double dy, double zoom)
{
    cairo_t *cr = cairo_create(viewer->surface);

    scene_paint_background(cr, SCENE_THEME_LIGHT);
    cairo_translate(cr, WIDTH / 2.0 + dx, HEIGHT / 2.0 + dy);
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, -round(viewer->focus.x + viewer->focus.width / 2), -viewer->focus.y);
    scene_paint(viewer->scene, cr, &(SceneStyle){0});
    cairo_destroy(cr);
}

static void take_step(Viewer *viewer, guint frame)
{
    viewer->step = scene_plan_covers(viewer->plan, viewer->step + 1) ? viewer->step + 1 : 0;
    g_clear_pointer(&viewer->scene, scene_free);
    viewer->scene = scene_new(viewer->plan, viewer->step, DIFF_SIDE_BOTH);
    if (!scene_get_change_bounds(viewer->scene, NULL, &viewer->focus))
        scene_locate(viewer->scene, scene_get_focus_block(viewer->scene), &viewer->focus);
    paint(viewer, 0, 0, 1);
}

static void pan(Viewer *viewer, guint frame)
{
    paint(viewer, frame, -3.0 * frame, 1);
}

static void zoom(Viewer *viewer, guint frame)
{
    paint(viewer, 0, 0, pow(2, 1 - 2.0 * frame / N_FRAMES));
}

static void show_all(Viewer *viewer, guint frame)
{
    cairo_rectangle_t bounds = scene_get_bounds(viewer->scene);

    viewer->focus = (cairo_rectangle_t){0, bounds.height / 2, bounds.width, 0};
    paint(viewer, 0, 0, fmin(WIDTH / bounds.width, HEIGHT / bounds.height));
}

/* Microseconds of this thread's own time, which other programs disturb little. */
static gint64 now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static int compare_times(const void *a, const void *b)
{
    return (int)(*(const gint64 *)a - *(const gint64 *)b);
}

static void measure(const char *name, void (*draw_frame)(Viewer *, guint), Viewer *viewer)
{
    gint64 times[N_FRAMES];

    for (guint frame = 0; frame < N_FRAMES; frame++) {
        gint64 start = now();
        draw_frame(viewer, frame);
        times[frame] = now() - start;
    }
    qsort(times, N_FRAMES, sizeof *times, compare_times);

    gint64 median = times[N_FRAMES / 2];
    printf("%s %.3f\n", name, (double)median / 1000);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_return_val_if_fail(argc == 4, 2);

    g_autoptr(PhistepTrace) trace = phistep_run(
        &(PhistepRequest){.path = argv[1], .pipeline = argv[3]}, NULL, NULL, NULL, &error);
    PhistepId function = trace ? phistep_trace_find_function(trace, argv[2], &error) : 0;
    if (!function) {
        g_printerr("%s\n", error->message);
        return 2;
    }

    gint64 start = now();
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 0, NULL, NULL, NULL);
    printf("layout %.3f\n", (double)(now() - start) / 1000);

    Viewer viewer = {plan,
                     .surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT)};
    measure("step", take_step, &viewer);
    measure("pan", pan, &viewer);
    measure("zoom", zoom, &viewer);
    measure("whole", show_all, &viewer);
    scene_free(viewer.scene);
    cairo_surface_destroy(viewer.surface);
    return 0;
}
