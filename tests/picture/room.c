#include "room.h"

#include "scene/arrange/arrange.h"
#include "scene/arrange/phases.h"

/* Whether `a` is on the left of `b`, and level with it. */
static gboolean is_left(const LayoutBox *a, const LayoutBox *b)
{
    return a && b && a->x < b->x && a->y < b->y + b->height && b->y < a->y + a->height;
}

static gboolean swaps(const ScenePlan *earlier, const ScenePlan *plan)
{
    for (guint a = 0; a < plan->blocks->len; a++) {
        for (guint b = 0; b < plan->blocks->len; b++) {
            if (is_left(plan_get_box(plan, a), plan_get_box(plan, b)) &&
                is_left(plan_get_box(earlier, plan_find_block(earlier, plan_block(plan, b)->id)),
                        plan_get_box(earlier, plan_find_block(earlier, plan_block(plan, a)->id))))
                return TRUE;
        }
    }
    return FALSE;
}

void room_measure(Room *room, PhistepTrace *trace, PhistepId function, guint stride)
{
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, 0, NULL, NULL, NULL);

    for (guint step = 1; step <= phistep_trace_count_steps(trace, function); step++) {
        gboolean is_small =
            step_count_cfg_edits(phistep_trace_get_step(trace, function, step), function) == 0;
        (*(is_small ? &room->n_small : &room->n_large))++;
        if (!scene_plan_covers(plan, step)) {
            g_autoptr(ScenePlan) known = plan;
            plan = scene_plan_new_after(known, step, NULL, NULL, NULL);
            room->n_small_moving += is_small;
            *(is_small ? &room->n_small_swapping : &room->n_large_swapping) += swaps(known, plan);
        }
        if (step % stride != 0)
            continue;

        g_autoptr(ScenePlan) fresh =
            scene_plan_new_range(trace, function, step - 1, step, NULL, NULL, NULL);
        double ratio =
            plan->bounds.width * plan->bounds.height / (fresh->bounds.width * fresh->bounds.height);
        if (ratio > 1.6)
            g_print(
                "@%s, step %u of the stretch from %u to %u: %.0f by %.0f for %.0f by %.0f, %.2f\n",
                phistep_trace_get_function_name(trace, function), step, plan->first, plan->last,
                plan->bounds.width, plan->bounds.height, fresh->bounds.width, fresh->bounds.height,
                ratio);
        g_array_append_val(room->ratios, ratio);
    }
}

static int compare_doubles(gconstpointer first, gconstpointer second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

double room_get_ratio(Room *room, double quantile)
{
    g_assert_cmpuint(room->ratios->len, >, 0);
    g_array_sort(room->ratios, compare_doubles);
    return g_array_index(room->ratios, double, (guint)(quantile * (room->ratios->len - 1)));
}
