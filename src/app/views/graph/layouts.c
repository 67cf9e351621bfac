#include "app/views/graph/layouts.h"

#include "app/model/job.h"

#define LAYOUTS_KEPT 6

typedef struct {
    AppPictureSpec spec;
    ScenePlan *plan;
    ScenePlan *known; /* while it is made: a plan for steps nearby, or NULL */
} Layout;

struct AppLayouts {
    void (*ready)(gpointer owner);
    gpointer owner;
    AppJobs *jobs;
    Layout *wanted;     /* or NULL */
    GQueue kept;        /* the last one used is first */
    guint fewest_known; /* the fewest steps that were recorded when one of them was begun */
};

static Layout *layout_new(const AppPictureSpec *spec)
{
    Layout *layout = g_memdup2(&(Layout){*spec}, sizeof(Layout));

    phistep_trace_ref(spec->trace);
    layout->spec.options.folded =
        g_memdup2(spec->options.folded, spec->options.n_folded * sizeof(PhistepId));
    return layout;
}

static void layout_free(gpointer data)
{
    Layout *layout = data;

    g_clear_pointer(&layout->plan, scene_plan_unref);
    g_clear_pointer(&layout->known, scene_plan_unref);
    phistep_trace_unref(layout->spec.trace);
    g_free((gpointer)layout->spec.options.folded);
    g_free(layout);
}

static gboolean is_range(const AppPictureSpec *spec)
{
    return spec->only || (spec->step > 0 && spec->from != spec->step - 1);
}

static gboolean is_same_subject(const AppPictureSpec *a, const AppPictureSpec *b)
{
    const SceneOptions *x = &a->options, *y = &b->options;

    return a->trace == b->trace && a->function == b->function && x->details == y->details &&
           x->mangled == y->mangled && x->near == y->near && x->kept == y->kept &&
           x->value_columns == y->value_columns && x->n_folded == y->n_folded &&
           (x->n_folded == 0 || memcmp(x->folded, y->folded, x->n_folded * sizeof(PhistepId)) == 0);
}

static int compare_layout(gconstpointer kept, gconstpointer sought)
{
    const Layout *layout = kept;
    const AppPictureSpec *spec = sought;

    return !(is_range(&layout->spec) == is_range(spec) && layout->spec.only == spec->only &&
             (!is_range(spec) || layout->spec.from == spec->from) &&
             scene_plan_covers(layout->plan, spec->step));
}

static guint count_steps(const AppPictureSpec *spec)
{
    return phistep_trace_count_steps(spec->trace, spec->function);
}

static const Layout *find_kept(AppLayouts *self, const AppPictureSpec *spec)
{
    GList *link = g_queue_find_custom(&self->kept, spec, compare_layout);
    return link ? link->data : NULL;
}

/* Moves `spec` to a step just outside `plan` that has no layout yet. FALSE if both have one. */
static gboolean find_neighbour(AppLayouts *self, const ScenePlan *plan, AppPictureSpec *spec)
{
    guint steps[] = {scene_plan_get_last(plan) + 1, scene_plan_get_first(plan) - 1};

    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        spec->step = steps[i];
        spec->from = MAX(steps[i], 1) - 1;
        if (steps[i] <= count_steps(spec) && !find_kept(self, spec))
            return TRUE;
    }
    return FALSE;
}

static gpointer prepare(gpointer owner)
{
    AppLayouts *self = owner;
    if (!self->wanted)
        return NULL;

    AppPictureSpec spec = self->wanted->spec;
    const Layout *found = find_kept(self, &spec), *latest = g_queue_peek_head(&self->kept);
    if (found && (is_range(&spec) || !find_neighbour(self, found->plan, &spec)))
        return NULL;

    Layout *layout = layout_new(&spec);
    if (latest)
        layout->known = scene_plan_ref((found ?: latest)->plan);
    self->fewest_known = MIN(self->fewest_known, count_steps(&spec));
    return layout;
}

static void work(gpointer job, GCancellable *cancellable)
{
    Layout *layout = job;
    const AppPictureSpec *spec = &layout->spec;

    if (is_range(spec))
        layout->plan =
            scene_plan_new_sides(spec->trace, spec->function, spec->from, spec->step,
                                 spec->only ?: SCENE_SIDES_ALL, &spec->options, cancellable, NULL);
    else if (layout->known)
        layout->plan =
            scene_plan_new_after(layout->known, spec->step, &spec->options, cancellable, NULL);
    else
        layout->plan = scene_plan_new(spec->trace, spec->function, spec->step, &spec->options,
                                      cancellable, NULL);
}

static void finish(gpointer owner, gpointer job)
{
    AppLayouts *self = owner;
    Layout *made = job, *layout = layout_new(&made->spec);
    gboolean was_missing = !find_kept(self, &self->wanted->spec);

    layout->plan = g_steal_pointer(&made->plan);
    g_queue_push_nth(&self->kept, layout, !was_missing);
    if (self->kept.length > LAYOUTS_KEPT)
        layout_free(g_queue_pop_tail(&self->kept));
    if (was_missing)
        self->ready(self->owner);
    else
        app_jobs_request(self->jobs);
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

ScenePlan *app_layouts_get(AppLayouts *self, const AppPictureSpec *spec)
{
    if (self->wanted && !is_same_subject(&self->wanted->spec, spec))
        app_layouts_clear(self);
    g_clear_pointer(&self->wanted, layout_free);
    self->wanted = layout_new(spec);

    GList *link = g_queue_find_custom(&self->kept, spec, compare_layout);
    app_jobs_request(self->jobs);
    if (!link)
        return NULL;
    g_queue_unlink(&self->kept, link);
    g_queue_push_head_link(&self->kept, link);
    return ((Layout *)link->data)->plan;
}

gboolean app_layouts_drop_outgrown(AppLayouts *self)
{
    gboolean outgrown = self->wanted && self->fewest_known < count_steps(&self->wanted->spec);

    if (outgrown)
        app_layouts_clear(self);
    return outgrown;
}
