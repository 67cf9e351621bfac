/* What a figure shows. */
#include "config.h"

#include "scene/export/figure.h"

#include "scene/export/caption.h"

#include <glib/gi18n-lib.h>

void figure_show_moment(Figure *figure, const ExportRequest *request, guint moment)
{
    for (guint i = 0; i < figure->n_scenes && request->walks[i]; i++)
        scene_set_walk(figure->scenes[i], request->walks[i], moment);
    caption_write(figure, request, moment);
}

static gboolean places_phi(const PhistepStep *step)
{
    g_autoptr(PhistepExplanation) explanation = step ? phistep_step_explain(step) : NULL;
    return explanation && explanation->phi;
}

/* NULL without overlays. Ids mean nothing in another trace. */
static SceneFindings *inquire(const ExportRequest *request, const Scene *scene, PhistepId block)
{
    ScenePlan *plan = scene->plan;
    SceneQuestion question = request->question;

    question.phi_origin &=
        scene->viewpoint.side != DIFF_SIDE_BEFORE && places_phi(scene->diff->step);
    if (plan->spelling.trace != request->trace ||
        !(question.overlays || question.subject || question.phi_origin || question.source_line))
        return NULL;
    question.step = scene->viewpoint.side == DIFF_SIDE_BEFORE ? scene->diff->from : scene->diff->to;
    question.block = block;
    question.mangled = request->options.mangled;
    return scene_findings_new(request->trace, plan->function, plan->state, &question);
}

Figure *figure_compose(const ExportRequest *request, Stop stop, Scene *left, Scene *scene)
{
    Figure *figure = g_new0(Figure, 1);
    const Rival *rival = &request->rival;

    figure->stop = stop;
    if (left) {
        figure->scenes[figure->n_scenes++] = left;
        figure->names[0] = text_dup_printable(rival->trace ? rival->title : _("Before"));
        figure->names[1] = text_dup_printable(rival->trace ? rival->own_title : _("After"));
    }
    figure->scenes[figure->n_scenes++] = scene;
    for (guint i = 0; i < figure->n_scenes; i++)
        figure->findings[i] = inquire(request, figure->scenes[i], scene_get_focus_block(scene));
    figure_show_moment(figure, request, request->moment);
    return figure;
}

static Figure *compose(const ExportRequest *request, Scene *left, Scene *scene)
{
    return figure_compose(
        request, (Stop){STOP_CHANGE, request->function, request->from, request->to}, left, scene);
}

static Scene *show_range(PhistepTrace *trace, PhistepId function, guint from, guint to,
                         SceneOptions options, GCancellable *cancellable, GError **error)
{
    g_autoptr(ScenePlan) plan =
        scene_plan_new_range(trace, function, from, to, &options, cancellable, error);
    return plan ? scene_new(plan, to, DIFF_SIDE_BOTH) : NULL;
}

static Figure *compose_rivals(const ExportRequest *request, GCancellable *cancellable,
                              GError **error)
{
    const Rival *rival = &request->rival;
    g_autoptr(Scene) left = show_range(rival->trace, rival->function, rival->from, rival->step,
                                       rival_adapt_options(rival, request->trace, request->options),
                                       cancellable, error);
    Scene *own = left ? show_range(request->trace, request->function, request->from, request->to,
                                   request->options, cancellable, error)
                      : NULL;

    return own ? compose(request, g_steal_pointer(&left), own) : NULL;
}

/* On the plan of both sides, unless that would leave this one mostly blank. */
static Scene *show_side(const ExportRequest *request, ScenePlan *shared, DiffSide side,
                        GCancellable *cancellable, GError **error)
{
    g_autoptr(ScenePlan) plan =
        scene_plan_find_blank_sides(shared, request->to, G_MAXDOUBLE) & 1U << side
            ? scene_plan_new_sides(request->trace, request->function, request->from, request->to,
                                   1U << side, &request->options, cancellable, error)
            : scene_plan_ref(shared);
    return plan ? scene_new(plan, request->to, side) : NULL;
}

/* Two panels of this size, on A4 either way up, have code of less than 6 points. */
static gboolean exceeds_page(const ScenePlan *plan)
{
    enum { SHORT_SIDE = 1400, LONG_SIDE = 2000 };
    double width = 2 * plan->bounds.width, height = plan->bounds.height;

    return MAX(width, height) > LONG_SIDE || MIN(width, height) > SHORT_SIDE;
}

Figure *figure_new(const ExportRequest *request, GCancellable *cancellable, GError **error)
{
    if (request->rival.trace)
        return compose_rivals(request, cancellable, error);

    g_autoptr(ScenePlan) plan =
        scene_plan_new_sides(request->trace, request->function, request->from, request->to,
                             SCENE_SIDES_APART, &request->options, cancellable, error);
    if (!plan)
        return NULL;
    if (request->fits_page && !request->options.near && exceeds_page(plan)) {
        ExportRequest near = *request;
        near.options.near = TRUE;
        return figure_new(&near, cancellable, error);
    }
    if (request->from == request->to)
        return compose(request, NULL, scene_new(plan, request->to, DIFF_SIDE_BOTH));

    g_autoptr(Scene) before = show_side(request, plan, DIFF_SIDE_BEFORE, cancellable, error);
    Scene *after = before ? show_side(request, plan, DIFF_SIDE_AFTER, cancellable, error) : NULL;
    return after ? compose(request, g_steal_pointer(&before), after) : NULL;
}

void figure_free(Figure *figure)
{
    for (guint i = 0; i < figure->n_scenes; i++) {
        scene_free(figure->scenes[i]);
        g_free(figure->names[i]);
        g_clear_pointer(&figure->findings[i], scene_findings_free);
    }
    caption_clear(figure);
    g_free(figure);
}
