#include "app/graph/layouts.h"

#include "app/job.h"

#define LAYOUTS_KEPT 6

typedef struct {
    AppSight sight;
    ScenePlan *run;
} Layout;

struct AppLayouts {
    void (*ready)(gpointer owner);
    gpointer owner;
    AppJobs *jobs;
    Layout *wanted;     /* or NULL */
    GQueue kept;        /* the last one used is first */
    guint fewest_known; /* the fewest steps that were recorded when one of them was begun */
};

static Layout *layout_new(const AppSight *sight)
{
    Layout *layout = g_memdup2(&(Layout){*sight}, sizeof(Layout));

    phistep_trace_ref(sight->trace);
    layout->sight.options.folded =
        g_memdup2(sight->options.folded, sight->options.n_folded * sizeof(PhistepId));
    return layout;
}

static void layout_free(gpointer data)
{
    Layout *layout = data;

    g_clear_pointer(&layout->run, scene_plan_unref);
    phistep_trace_unref(layout->sight.trace);
    g_free((gpointer)layout->sight.options.folded);
    g_free(layout);
}

static gboolean is_range(const AppSight *sight)
{
    return sight->step > 0 && sight->from != sight->step - 1;
}

static gboolean is_same_subject(const AppSight *a, const AppSight *b)
{
    const SceneOptions *x = &a->options, *y = &b->options;

    return a->trace == b->trace && a->function == b->function && x->details == y->details &&
           x->mangled == y->mangled && x->near == y->near && x->kept == y->kept &&
           x->n_folded == y->n_folded &&
           (x->n_folded == 0 || memcmp(x->folded, y->folded, x->n_folded * sizeof(PhistepId)) == 0);
}

static int compare_layout(gconstpointer kept, gconstpointer sought)
{
    const Layout *layout = kept;
    const AppSight *sight = sought;

    return !(is_range(&layout->sight) == is_range(sight) &&
             (!is_range(sight) || layout->sight.from == sight->from) &&
             scene_plan_covers(layout->run, sight->step));
}

static guint count_steps(const AppSight *sight)
{
    return phistep_trace_count_steps(sight->trace, sight->function);
}

static gpointer prepare(gpointer owner)
{
    AppLayouts *self = owner;

    if (!self->wanted || g_queue_find_custom(&self->kept, &self->wanted->sight, compare_layout))
        return NULL;
    self->fewest_known = MIN(self->fewest_known, count_steps(&self->wanted->sight));
    return layout_new(&self->wanted->sight);
}

static void work(gpointer job, GCancellable *cancellable)
{
    Layout *layout = job;
    const AppSight *sight = &layout->sight;

    if (is_range(sight))
        layout->run = scene_plan_new_range(sight->trace, sight->function, sight->from, sight->step,
                                           &sight->options, cancellable, NULL);
    else
        layout->run = scene_plan_new(sight->trace, sight->function, sight->step, &sight->options,
                                     cancellable, NULL);
}

static void finish(gpointer owner, gpointer job)
{
    AppLayouts *self = owner;
    Layout *made = job, *layout = layout_new(&made->sight);

    layout->run = g_steal_pointer(&made->run);
    g_queue_push_head(&self->kept, layout);
    if (self->kept.length > LAYOUTS_KEPT)
        layout_free(g_queue_pop_tail(&self->kept));
    self->ready(self->owner);
}

AppLayouts *app_layouts_new(void (*ready)(gpointer owner), gpointer owner)
{
    static const AppJobKind kind = {prepare, work, finish, layout_free};
    AppLayouts *self = g_new(AppLayouts, 1);

    *self = (AppLayouts){ready, owner, app_jobs_new(&kind, self), .fewest_known = G_MAXUINT};
    return self;
}

void app_layouts_clear(AppLayouts *self)
{
    g_queue_clear_full(&self->kept, layout_free);
    g_clear_pointer(&self->wanted, layout_free);
    self->fewest_known = G_MAXUINT;
    app_jobs_restart(self->jobs);
}

void app_layouts_free(AppLayouts *self)
{
    app_layouts_clear(self);
    app_jobs_free(self->jobs);
    g_free(self);
}

ScenePlan *app_layouts_get(AppLayouts *self, const AppSight *sight)
{
    if (self->wanted && !is_same_subject(&self->wanted->sight, sight))
        app_layouts_clear(self);
    g_clear_pointer(&self->wanted, layout_free);
    self->wanted = layout_new(sight);

    GList *link = g_queue_find_custom(&self->kept, sight, compare_layout);
    if (!link) {
        app_jobs_request(self->jobs);
        return NULL;
    }
    g_queue_unlink(&self->kept, link);
    g_queue_push_head_link(&self->kept, link);
    return ((Layout *)link->data)->run;
}

gboolean app_layouts_drop_outgrown(AppLayouts *self)
{
    gboolean outgrown = self->wanted && self->fewest_known < count_steps(&self->wanted->sight);

    if (outgrown)
        app_layouts_clear(self);
    return outgrown;
}
