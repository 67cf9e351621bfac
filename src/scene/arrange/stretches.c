/* Cuts a master plan's steps into stretches. Each is as long as it can be before room for all its
 * steps would leave too much of one step's picture empty. Laying out every step of the master would
 * be too slow, so areas are estimated here; arrange.c checks a stretch when it is asked for. */
#include "scene/arrange/phases.h"

#include <math.h>

enum { ROW_GAP = 44, BLOCK_GAP = 28, MARGINS = 40 };

/* By how much a stretch's area may exceed what its steps need: on average, and for any one. */
#define USUAL_EXCESS 1.22
#define WORST_EXCESS 1.31

/* One edge more or less can widen a picture by half, which no estimate foresees. So a step that
 * changes the CFG is a stretch by itself, in a function that is quick to lay out. */
enum { QUICK_BLOCKS = 300 };

/* Checking a stretch takes a layout for each step. Its work is counted in blocks, and so many lines
 * count as one. */
enum { CHECKED_BLOCKS = 100, CHECKED_LINES = 2000, LINES_PER_BLOCK = 25, MAX_CHECK_WORK = 8000 };

/* The steps so far of the stretch that is being made. */
typedef struct {
    BlockSize *room; /* by block */
    guint n_steps;
    double signature_width;
    double least; /* of the areas that they need */
    double sum_of_inverses;
} Stretch;

/* By place in the reading order: that of the first block that the master plan has below this one.
 */
static guint *find_blocks_below(const ScenePlan *plan)
{
    const guint *order = (const guint *)plan->reading_order->data;
    guint count = plan->reading_order->len;
    guint *below = g_new(guint, count + 1);

    for (guint i = 0; i < count; i++) {
        const LayoutBox *box = plan_get_box(plan, order[i]);
        below[i] = i + 1;
        while (below[i] < count && plan_get_box(plan, order[below[i]])->y < box->y + box->height)
            below[i]++;
    }
    return below;
}

/* A block takes its width until the first one below it, which starts where it ends. */
static double estimate_area(const ScenePlan *plan, const guint *below, const BlockSize *sizes,
                            double signature_width)
{
    guint count = plan->reading_order->len;
    g_autofree BlockSize *ended = g_new0(BlockSize, count + 1);
    double top = 0, width = 0, widest = 0;

    for (guint i = 0; i < count; i++) {
        BlockSize size = sizes[g_array_index(plan->reading_order, guint, i)];
        BlockSize *end = &ended[below[i]];
        top = MAX(top, ended[i].height);
        width -= ended[i].width;
        if (size.height == 0)
            continue;
        width += size.width + BLOCK_GAP;
        widest = MAX(widest, width);
        *end = (BlockSize){end->width + size.width + BLOCK_GAP,
                           MAX(end->height, top + size.height + ROW_GAP)};
    }
    return fmax(widest + plan->value_width + MARGINS, signature_width) *
           (fmax(top, ended[count].height) + MARGINS);
}

/* FALSE if the stretch is too loose with this step in it. */
static gboolean extend(const ScenePlan *plan, const guint *below, Stretch *stretch, double area)
{
    stretch->n_steps++;
    stretch->least = fmin(stretch->least, area);
    stretch->sum_of_inverses += 1 / area;

    double room = estimate_area(plan, below, stretch->room, stretch->signature_width);
    return room <= WORST_EXCESS * stretch->least &&
           room * stretch->sum_of_inverses <= USUAL_EXCESS * stretch->n_steps;
}

static gboolean stands_alone(const ScenePlan *plan, guint step)
{
    return step > 0 && plan->blocks->len <= QUICK_BLOCKS &&
           step_count_cfg_edits(phistep_trace_get_step(plan->spelling.trace, plan->function, step),
                                plan->function) > 0;
}

/* How many steps a stretch can have and still be checked at once; 0 in a large function. */
static guint count_checkable_steps(const ScenePlan *plan)
{
    guint n_lines = 0;

    for (guint i = 0; i < plan->blocks->len; i++)
        n_lines += (guint)(fmax(plan_block(plan, i)->height - TITLE_HEIGHT, 0) / LINE_HEIGHT);
    if (plan->blocks->len > CHECKED_BLOCKS || n_lines > CHECKED_LINES)
        return 0;
    return MAX_CHECK_WORK / (1 + plan->blocks->len + n_lines / LINES_PER_BLOCK);
}

void plan_cut_stretches(ScenePlan *plan)
{
    gsize size = (plan->blocks->len + 1) * sizeof(BlockSize);
    g_autofree BlockSize *needed = g_malloc0(size);
    g_autofree BlockSize *room = g_malloc0(size);
    g_autofree guint *below = find_blocks_below(plan);
    Stretch stretch = {room};
    guint longest = count_checkable_steps(plan);

    plan->checks_stretches = longest > 0;
    for (guint step = plan->first, next = 0; step <= plan->last; step++) {
        guint start = next;
        for (; next < plan->needs->len; next++) {
            const BlockNeed *need = &g_array_index(plan->needs, BlockNeed, next);
            if (need->step != step)
                break;
            needed[need->block] = need->during;
            block_size_grow(&room[need->block], need->during);
        }

        double signature_width = g_array_index(plan->signature_widths, double, step - plan->first);
        double area = estimate_area(plan, below, needed, signature_width);
        stretch.signature_width = fmax(stretch.signature_width, signature_width);
        if (step == plan->first || stands_alone(plan, step) || stands_alone(plan, step - 1) ||
            stretch.n_steps == longest || !extend(plan, below, &stretch, area)) {
            g_array_append_val(plan->stretches, step);
            stretch = (Stretch){memcpy(room, needed, size), 1, signature_width, area, 1 / area};
        }
        for (guint i = start; i < next; i++) {
            const BlockNeed *need = &g_array_index(plan->needs, BlockNeed, i);
            needed[need->block] = need->after;
            block_size_grow(&room[need->block], need->after);
        }
    }
}
