#include "app/views/inspector/allocation.h"

#include "analysis/allocation/allocation.h"
#include "app/model/replayer.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

enum { MOST_LINES = 24, MOST_SLOTS = 16, MOST_PRESSURES = 3, PRESSURE_HEIGHT = 44 };

struct _AppAllocation {
    AppPane parent_instance;

    GtkBox *sections;
    AppReplayer *replayer;
    Allocation *shown; /* what the charts draw */
};

G_DEFINE_FINAL_TYPE(AppAllocation, app_allocation, APP_TYPE_PANE)

/* ---- Charts, which run from left to right through the function's rows ---- */

typedef struct {
    const Allocation *allocation;
    const AllocationLine *line; /* one of these two */
    const AllocationPressure *pressure;
} Chart;

static void set_ink(cairo_t *cr, GtkDrawingArea *area, double alpha)
{
    GdkRGBA colour;

#if GTK_CHECK_VERSION(4, 10, 0) && GDK_VERSION_MAX_ALLOWED >= GDK_VERSION_4_10
    gtk_widget_get_color(GTK_WIDGET(area), &colour);
#else
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &colour);
#endif
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, alpha);
}

static void draw_interval(const Chart *chart, GtkDrawingArea *area, cairo_t *cr, double height)
{
    const GArray *segments = chart->line->interval->segments;

    for (guint i = 0; i < segments->len; i++) {
        const IrSegment *segment = &g_array_index(segments, IrSegment, i);
        cairo_rectangle(cr, segment->start, height / 2 - 4, MAX(segment->end - segment->start, 0.4),
                        8);
    }
    set_ink(cr, area, chart->line->home || chart->line->is_subject ? 0.9 : 0.4);
    cairo_fill(cr);
}

/* What rises above the line does not fit. */
static void draw_pressure(const Chart *chart, GtkDrawingArea *area, cairo_t *cr, double height)
{
    const AllocationPressure *pressure = chart->pressure;
    double unit = height / (MAX(pressure->peak, pressure->capacity) + 1);

    for (guint place = chart->allocation->start; place < chart->allocation->end; place++)
        cairo_rectangle(cr, place, height, 1, -unit * pressure->counts[place]);
    set_ink(cr, area, 0.45);
    cairo_fill(cr);
    if (pressure->capacity)
        cairo_rectangle(cr, 0, height - unit * pressure->capacity, chart->allocation->end, 1);
    set_ink(cr, area, 1);
    cairo_fill(cr);
}

/* A call is why a value may be spilled although registers are to spare. */
static void draw_calls(const Allocation *allocation, GtkDrawingArea *area, cairo_t *cr,
                       double scale, int height)
{
    for (guint place = allocation->start; scale >= 1 && place < allocation->end; place++) {
        if (!allocation_has_call_at(allocation, place))
            continue;
        for (int y = 0; y < height; y += 4)
            cairo_rectangle(cr, place, y, 1 / scale, 2);
    }
    set_ink(cr, area, 0.7);
    cairo_fill(cr);
}

static void draw_chart(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Chart *chart = data;
    const Allocation *allocation = chart->allocation;
    double scale = (double)MAX(width, 1) / (allocation->end - allocation->start);

    cairo_scale(cr, scale, 1);
    cairo_translate(cr, -(double)allocation->start, 0);
    for (guint place = allocation->start; place < allocation->end; place++) {
        const PhistepRow *row = allocation->intervals->rows->pdata[place];
        if (row->level == PHISTEP_LEVEL_BLOCK && scale >= 1)
            cairo_rectangle(cr, place, 0, 1 / scale, height);
        if (place == allocation->focus)
            cairo_rectangle(cr, place, 0, MAX(1, 3 / scale), height);
    }
    set_ink(cr, area, 0.18);
    cairo_fill(cr);
    draw_calls(allocation, area, cr, scale, height);
    (chart->line ? draw_interval : draw_pressure)(chart, area, cr, height);
}

static GtkWidget *new_chart(Chart chart, const char *style)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "content-height",
                                   chart.pressure ? PRESSURE_HEIGHT : 0, "css-classes",
                                   (const char *[]){style, NULL}, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_chart,
                                   g_memdup2(&chart, sizeof chart), g_free);
    return area;
}

/* ---- Tables ---- */

static GtkGrid *add_section(AppAllocation *self, const char *title, const char *tip)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "tooltip-text", tip, NULL);

    gtk_box_append(self->sections, app_label_new(title, "heading"));
    gtk_box_append(self->sections, grid);
    return GTK_GRID(grid);
}

static void add_cell(GtkGrid *grid, int column, int row, const char *text, const char *style)
{
    enum { MOST_CHARACTERS = 18 };

    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_LABEL, "label", text, "css-classes",
                                 (const char *[]){"code", style, NULL}, "xalign", 0.0F, "ellipsize",
                                 PANGO_ELLIPSIZE_END, "max-width-chars", MOST_CHARACTERS, NULL),
                    column, row, 1, 1);
}

static void add_pressure(GtkGrid *grid, int row, const Allocation *allocation,
                         const AllocationPressure *pressure)
{
    const char *style = pressure->capacity && pressure->peak > pressure->capacity ? "error" : NULL;
    g_autofree char *text =
        pressure->capacity
            ? g_strdup_printf(_("%s: up to %u live at once, for %u registers"), pressure->name,
                              pressure->peak, pressure->capacity)
            : g_strdup_printf(_("%s: up to %u live at once"), pressure->name, pressure->peak);

    gtk_grid_attach(grid, app_label_new(text, style), 0, row, 3, 1);
    gtk_grid_attach(grid, new_chart((Chart){allocation, .pressure = pressure}, style), 2, row + 1,
                    1, 1);
}

static gboolean is_in_view(const Allocation *allocation, const AllocationPressure *pressure)
{
    for (guint place = allocation->start; place < allocation->end; place++) {
        if (pressure->counts[place] > 0)
            return TRUE;
    }
    return FALSE;
}

static void show_registers(AppAllocation *self, const Allocation *allocation)
{
    GtkGrid *grid = add_section(
        self, _("Live intervals"),
        _("From left to right, the function’s rows; a thin line starts each block, a "
          "dotted one is a call, which overwrites many registers, and a band marks this "
          "step. Values that are already in physical registers are not counted."));
    int row = 0;

    for (guint i = 0; i < allocation->pressures->len && row < 2 * MOST_PRESSURES; i++) {
        const AllocationPressure *pressure =
            &g_array_index(allocation->pressures, AllocationPressure, i);
        if (i > 0 && !is_in_view(allocation, pressure))
            continue;
        add_pressure(grid, row, allocation, pressure);
        row += 2;
    }
    for (guint i = 0; i < allocation->lines->len; i++, row++) {
        const AllocationLine *line = &g_array_index(allocation->lines, AllocationLine, i);
        const char *style = line->is_subject ? "accent" : NULL;
        add_cell(grid, 0, row, line->interval->name, style);
        add_cell(grid, 1, row, line->home ?: "–", line->home ? style : "dim-label");
        gtk_grid_attach(grid, new_chart((Chart){allocation, line}, style), 2, row, 1, 1);
    }
    app_label_add_rest(self->sections, allocation->n_more_lines);
}

static void show_slots(AppAllocation *self, const Allocation *allocation)
{
    GtkGrid *grid = add_section(self, _("Stack frame"),
                                _("Each slot, its offset from the stack pointer before the call, "
                                  "its size in bytes, and what it holds"));
    guint first = allocation_find_first_slot(allocation, MOST_SLOTS);
    guint count = MIN(allocation->slots->len, MOST_SLOTS);
    const char *headings[] = {_("slot"), _("offset"), _("size"), _("holds")};

    for (int column = 0; column < (int)G_N_ELEMENTS(headings); column++)
        add_cell(grid, column, 0, headings[column], "dim-label");
    for (int row = 1; row <= (int)count; row++) {
        const AllocationSlot *slot =
            &g_array_index(allocation->slots, AllocationSlot, first + row - 1);
        const char *style = slot->is_subject ? "accent" : NULL;
        g_autofree char *size = *slot->size ? g_strdup_printf(_("%s B"), slot->size) : NULL;
        add_cell(grid, 0, row, slot->name, style);
        add_cell(grid, 1, row, *slot->offset ? slot->offset : "–",
                 *slot->offset ? style : "dim-label");
        add_cell(grid, 2, row, size ?: "?", "dim-label");
        add_cell(grid, 3, row, slot->content, style);
    }
    app_label_add_rest(self->sections, allocation->slots->len - count);
}

/* ---- The pane ---- */

static gpointer new_notes(PhistepTrace *trace, PhistepId function)
{
    return allocation_notes_new(trace, function);
}

static gpointer survey(const AppReplay *replay)
{
    return allocation_new(replay->memo, replay->state, replay->function, replay->position,
                          MOST_LINES);
}

static void clear(AppAllocation *self)
{
    app_remove_children(self->sections);
    g_clear_pointer(&self->shown, allocation_free);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void show(gpointer owner, gpointer result, guint position)
{
    AppAllocation *self = owner;

    clear(self);
    self->shown = result;
    if (result && self->shown->lines->len > 0)
        show_registers(self, result);
    if (result && self->shown->slots->len > 0)
        show_slots(self, result);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           gtk_widget_get_first_child(GTK_WIDGET(self->sections)) != NULL);
}

static void request(AppAllocation *self)
{
    app_replayer_request(self->replayer);
}

static void app_allocation_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind kind = {survey, show, (GDestroyNotify)allocation_free, new_notes,
                                       (GDestroyNotify)allocation_notes_free};
    AppAllocation *self = APP_ALLOCATION(pane);

    self->replayer = app_replayer_new(cursor, &kind, self);
    app_follow(cursor, "function", clear, self);
    app_follow(cursor, "position complete", request, self);
}

static void app_allocation_dispose(GObject *object)
{
    g_clear_pointer(&APP_ALLOCATION(object)->replayer, app_replayer_free);
    G_OBJECT_CLASS(app_allocation_parent_class)->dispose(object);
    g_clear_pointer(&APP_ALLOCATION(object)->shown, allocation_free);
}

static void app_allocation_class_init(AppAllocationClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_allocation_dispose;
    APP_PANE_CLASS(class)->attach = app_allocation_attach;
}

static void app_allocation_init(AppAllocation *self)
{
    self->sections = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->sections));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
