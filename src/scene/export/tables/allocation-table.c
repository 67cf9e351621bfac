#include "config.h"

#include "scene/export/tables/allocation-table.h"

#include "analysis/allocation/allocation.h"
#include "scene/text/metrics.h"

#include <glib/gi18n-lib.h>

enum { MOST_LINES = 20, MOST_SLOTS = 20, BAR_COLUMNS = 20 };

/* The places that one character of a bar stands for. */
static IrSegment get_stretch(const Allocation *allocation, guint column)
{
    guint64 length = allocation->end - allocation->start;
    guint start = allocation->start + column * length / BAR_COLUMNS;

    return (IrSegment){start,
                       MAX(start + 1, allocation->start + (column + 1) * length / BAR_COLUMNS)};
}

static char *draw_interval(const Allocation *allocation, const IrInterval *interval)
{
    GString *bar = g_string_new(NULL);

    for (guint column = 0; column < BAR_COLUMNS; column++) {
        IrSegment stretch = get_stretch(allocation, column);
        g_string_append(bar,
                        ir_interval_overlaps(interval, stretch.start, stretch.end) ? "━" : "·");
    }
    return g_string_free(bar, FALSE);
}

static char *draw_pressure(const Allocation *allocation, const AllocationPressure *pressure)
{
    static const char *const heights[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    guint top = MAX(MAX(pressure->peak, pressure->capacity), 1);
    GString *bar = g_string_new(NULL);

    for (guint column = 0; column < BAR_COLUMNS; column++) {
        IrSegment stretch = get_stretch(allocation, column);
        guint most = 0;
        for (guint place = stretch.start; place < stretch.end; place++)
            most = MAX(most, pressure->counts[place]);
        g_string_append(bar, heights[(most * (G_N_ELEMENTS(heights) - 1) + top - 1) / top]);
    }
    return g_string_free(bar, FALSE);
}

static Table tabulate_intervals(const Allocation *allocation)
{
    static const Ink inks[] = {INK_TEXT, INK_CONSTANT, INK_DIM};
    const AllocationPressure *pressure =
        &g_array_index(allocation->pressures, AllocationPressure, 0);
    Table table = {_("Pressure and live intervals"), G_N_ELEMENTS(inks), inks,
                   g_ptr_array_new_with_free_func(g_free)};

    g_ptr_array_add(table.cells, g_strdup(pressure->name));
    /* Translators: the most values that are live at once, and the registers that there are. */
    g_ptr_array_add(table.cells,
                    pressure->capacity
                        ? g_strdup_printf(_("%u live, %u fit"), pressure->peak, pressure->capacity)
                        : g_strdup_printf("%u", pressure->peak));
    g_ptr_array_add(table.cells, draw_pressure(allocation, pressure));
    for (guint i = 0; i < allocation->lines->len; i++) {
        const AllocationLine *line = &g_array_index(allocation->lines, AllocationLine, i);
        g_ptr_array_add(table.cells, g_strdup(line->interval->name));
        g_ptr_array_add(table.cells, g_strdup(line->home ?: ""));
        g_ptr_array_add(table.cells, draw_interval(allocation, line->interval));
        table.chosen = line->is_subject ? i + 1 : table.chosen;
    }
    return table;
}

static Table tabulate_slots(const Allocation *allocation)
{
    static const Ink inks[] = {INK_CONSTANT, INK_DIM, INK_DIM, INK_TEXT};
    const char *headings[] = {_("slot"), _("offset"), _("size"), _("holds")};
    Table table = {_("Stack frame"), G_N_ELEMENTS(inks), inks,
                   g_ptr_array_new_with_free_func(g_free)};
    guint first = allocation_find_first_slot(allocation, MOST_SLOTS);

    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        g_ptr_array_add(table.cells, g_strdup(headings[i]));
    for (guint i = first; i < MIN(allocation->slots->len, first + MOST_SLOTS); i++) {
        const AllocationSlot *slot = &g_array_index(allocation->slots, AllocationSlot, i);
        const char *cells[] = {slot->name, slot->offset, slot->size, slot->content};
        for (guint j = 0; j < G_N_ELEMENTS(cells); j++)
            g_ptr_array_add(table.cells, text_dup_printable(cells[j]));
        table.chosen = slot->is_subject ? i - first + 1 : table.chosen;
    }
    if (allocation->slots->len > MOST_SLOTS)
        table.title = _("Part of the stack frame");
    return table;
}

Table allocation_table_new(PhistepTrace *trace, PhistepId function, guint step)
{
    static const char *const on_registers[] = {"register-coalescer", "greedy", "regallocbasic",
                                               NULL};
    static const char *const on_slots[] = {"regallocfast", "stack-slot-coloring", "prologepilog",
                                           NULL};
    const char *pass = step ? phistep_trace_get_step(trace, function, step)->pass->name : "";

    if (!g_strv_contains(on_registers, pass) && !g_strv_contains(on_slots, pass))
        return (Table){0};

    PhistepState *state = phistep_state_new(trace, function);
    g_autoptr(AllocationNotes) notes = allocation_notes_new(trace, function);
    g_autoptr(Allocation) allocation = allocation_new(notes, state, function, step, MOST_LINES);
    phistep_state_free(state);
    if (allocation && g_strv_contains(on_registers, pass) && allocation->lines->len > 0)
        return tabulate_intervals(allocation);
    return allocation && allocation->slots->len > 0 ? tabulate_slots(allocation) : (Table){0};
}
