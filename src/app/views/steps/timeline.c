#include "app/views/steps/timeline.h"

#include "app/model/words.h"
#include "app/widgets/marks.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 9.0F
#define TRACK_HEIGHT 12.0F
#define TICK_WIDTH 5.0F
#define NARROWEST_TICK 2.0F
#define PASS_GAP 3.0F
#define HANDLE_WIDTH 14.0F
#define HANDLE_HEIGHT 26.0F

struct _AppTimeline {
    AppPane parent_instance;
};

G_DEFINE_FINAL_TYPE(AppTimeline, app_timeline, APP_TYPE_PANE)

static float track_width(AppTimeline *self)
{
    return MAX(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN, 1);
}

static double pixels_per_step(AppTimeline *self)
{
    return track_width(self) / (double)MAX(APP_PANE(self)->cursor->n_steps, 1);
}

static float x_of(AppTimeline *self, double position)
{
    return roundf(MARGIN + position * pixels_per_step(self));
}

static guint position_at(AppTimeline *self, double x)
{
    double position = round((x - MARGIN) / pixels_per_step(self));

    return CLAMP(position, 0, APP_PANE(self)->cursor->n_steps);
}

static GskRoundedRect centred_box(AppTimeline *self, float left, float width, float height)
{
    float top = roundf((gtk_widget_get_height(GTK_WIDGET(self)) - height) / 2);
    GskRoundedRect box;

    gsk_rounded_rect_init_from_rect(&box, &GRAPHENE_RECT_INIT(left, top, width, height),
                                    MIN(width / 2, 5));
    return box;
}

static void fill_rounded(GtkSnapshot *snapshot, const GskRoundedRect *box, GdkRGBA color)
{
    gtk_snapshot_push_rounded_clip(snapshot, box);
    gtk_snapshot_append_color(snapshot, &color, &box->bounds);
    gtk_snapshot_pop(snapshot);
}

/* One segment for each pass. Passes too narrow to see are merged with the next. */
static void draw_track(AppTimeline *self, GtkSnapshot *snapshot)
{
    const GArray *passes = APP_PANE(self)->cursor->passes;
    GdkRGBA color = app_named_color(GTK_WIDGET(self), "timeline_track");
    float left = MARGIN - TICK_WIDTH, end = MARGIN + track_width(self) + TICK_WIDTH;

    for (guint i = 1; i <= MAX(passes->len, 1); i++) {
        gboolean is_last = i >= passes->len;
        float right =
            is_last ? end : x_of(self, g_array_index(passes, AppPassSteps, i).first - 0.5);
        if (!is_last && right - left < 4 * PASS_GAP)
            continue;
        GskRoundedRect box = centred_box(self, left, right - left, TRACK_HEIGHT);
        fill_rounded(snapshot, &box, color);
        left = right + PASS_GAP;
    }
}

static void draw_tick(AppTimeline *self, GtkSnapshot *snapshot, guint position, Mark mark,
                      float width, float height)
{
    GskRoundedRect box = centred_box(self, x_of(self, position) - floorf(width / 2), width, height);
    GdkRGBA color = app_named_color(GTK_WIDGET(self), app_mark_get_class(mark));

    gtk_snapshot_append_color(snapshot, &color, &box.bounds);
}

/* With more steps than there is room for, evenly spaced ones stand for the rest. */
static void draw_ticks(AppTimeline *self, GtkSnapshot *snapshot)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    const PhistepFault *fault = app_cursor_get_fault(cursor);
    guint count = cursor->n_steps;
    guint stride = ceil(2 * NARROWEST_TICK / pixels_per_step(self));
    float width = CLAMP(floor(pixels_per_step(self) / 2), NARROWEST_TICK, TICK_WIDTH);

    for (guint position = stride; position <= count; position += stride)
        draw_tick(self, snapshot, position, mark_of_step(app_cursor_get_step(cursor, position)),
                  width, stride > 1 ? TRACK_HEIGHT / 2 : TRACK_HEIGHT);
    if (!fault || count == 0)
        return;
    guint blamed = phistep_trace_locate_step(cursor->trace, cursor->function, fault->step);
    if (app_cursor_is_blamed(cursor, blamed))
        draw_tick(self, snapshot, blamed, MARK_FAULT, TICK_WIDTH, HANDLE_HEIGHT + 6);
}

static void draw_handle(AppTimeline *self, GtkSnapshot *snapshot)
{
    float x = x_of(self, APP_PANE(self)->cursor->position);
    GskRoundedRect box = centred_box(self, x - HANDLE_WIDTH / 2, HANDLE_WIDTH, HANDLE_HEIGHT);

    fill_rounded(snapshot, &box, app_named_color(GTK_WIDGET(self), "accent_bg_color"));
    fill_rounded(snapshot, gsk_rounded_rect_shrink(&box, 2, 2, 2, 2),
                 app_named_color(GTK_WIDGET(self), "view_bg_color"));
}

static void app_timeline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AppTimeline *self = APP_TIMELINE(widget);

    draw_track(self, snapshot);
    draw_ticks(self, snapshot);
    if (APP_PANE(self)->cursor->n_steps)
        draw_handle(self, snapshot);
}

static void on_drag(AppTimeline *self, double unused_x, double unused_y, GtkGesture *drag)
{
    double x, y;

    if (!gtk_gesture_get_point(drag, gtk_gesture_get_last_updated_sequence(drag), &x, &y))
        return;
    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-view", NULL);
    app_cursor_seek(APP_PANE(self)->cursor, position_at(self, x));
}

static gboolean app_timeline_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                           GtkTooltip *tooltip)
{
    guint position = position_at(APP_TIMELINE(widget), x);
    const PhistepStep *step = app_cursor_get_step(APP_PANE(widget)->cursor, position);

    if (!step)
        return FALSE;
    g_autofree char *summary = app_words_title(step);
    g_autofree char *text = g_strdup_printf("%u · %s\n%s", position, step->pass->name, summary);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void update(AppTimeline *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    g_autofree char *position = app_words_spoken_step(cursor);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Timeline"), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, (double)cursor->n_steps,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double)cursor->position,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, position, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void app_timeline_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "n-steps position complete", update, pane);
}

static void app_timeline_class_init(AppTimelineClass *class)
{
    APP_PANE_CLASS(class)->attach = app_timeline_attach;
    GTK_WIDGET_CLASS(class)->snapshot = app_timeline_snapshot;
    GTK_WIDGET_CLASS(class)->query_tooltip = app_timeline_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void app_timeline_init(AppTimeline *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
