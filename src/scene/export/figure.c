/* What a figure shows and says. */
#include "config.h"

#include "scene/export/figure.h"

#include "analysis/fault.h"

#include <glib/gi18n-lib.h>

enum { MAX_PASS_NAMES = 4 };

static const PhistepStep *get_step(const ExportRequest *request, guint step)
{
    return phistep_trace_get_step(request->trace, request->function, step);
}

static guint caption_number(const ExportRequest *request, guint step)
{
    return request->module_steps && step > 0 ? get_step(request, step)->number : step;
}

static char *take_printable(char *text)
{
    g_autofree char *owned = text;
    return text_dup_printable(owned);
}

static char *dup_pass_names(const ExportRequest *request, guint from, guint to)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    for (guint step = from + 1; step <= to && names->len <= MAX_PASS_NAMES; step++) {
        const PhistepPass *pass = get_step(request, step)->pass;
        if (pass && !g_ptr_array_find_with_equal_func(names, pass->name, g_str_equal, NULL))
            g_ptr_array_add(names, names->len < MAX_PASS_NAMES ? (char *)pass->name : "…");
    }
    return names->len > 0 ? g_strjoinv(", ", (char **)names->pdata) : g_strdup("");
}

static char *dup_title(const ExportRequest *request, const Scene *scene)
{
    const Diff *diff = scene->diff;
    g_autofree char *function = spelling_dup_function(&scene->plan->spelling, request->function);
    if (diff->from == diff->to)
        return g_steal_pointer(&function);

    g_autofree char *what = diff->step
                                ? spelling_dup_phrase(&scene->plan->spelling, diff->step->summary)
                                : dup_pass_names(request, diff->from, diff->to);
    return g_strdup_printf(diff->step ? _("%s: %s") : _("%s before and after %s"), function,
                           what ? what : "");
}

static char *dup_position(const ExportRequest *request, const Diff *diff)
{
    const PhistepStep *step = diff->step;
    guint last = caption_number(request, diff->to);

    if (diff->to == 0)
        return g_strdup(_("the input"));
    if (diff->from == diff->to)
        return g_strdup_printf(_("after rewrite %u"), last);
    if (!step)
        return g_strdup_printf(_("rewrites %u to %u"), caption_number(request, diff->from + 1),
                               last);

    g_autofree char *number = g_strdup_printf(_("rewrite %u"), last);
    g_autofree char *pass = dup_pass_names(request, diff->from, diff->to);
    return g_strjoin(" · ", pass, number, step->rule && *step->rule ? step->rule : NULL, NULL);
}

static char *dup_subtitle(const ExportRequest *request, const Scene *scene)
{
    g_autofree char *position = dup_position(request, scene->diff);
    guint n_left_out = scene->plan->n_left_out;

    if (request->walks[0] && *request->walks[0]->arguments) {
        g_autofree char *bare = position;
        position = g_strjoin(" · ", bare, request->walks[0]->arguments, NULL);
    }
    if (n_left_out == 0)
        return g_steal_pointer(&position);

    g_autofree char *remark =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block further away is left out",
                                    "%u blocks further away are left out", n_left_out),
                        n_left_out);
    return g_strjoin(" · ", position, remark, NULL);
}

static char *dup_fault(const Scene *scene)
{
    const ScenePlan *plan = scene->plan;
    const PhistepFault *fault = phistep_trace_get_fault(plan->spelling.trace);

    if (!fault_is_present(fault, plan->spelling.trace, plan->function, scene->diff->to))
        return NULL;
    return spelling_dup_prose(&plan->spelling, fault->message);
}

static void find_frame(Figure *figure, const ExportRequest *request, const Diff *diff)
{
    for (guint step = diff->to; step > 0 && !figure->frame; step--) {
        figure->frame = get_step(request, step)->frame;
        if (step <= diff->from + 1)
            break;
    }
    figure->field = diff->step ? diff->step->field : -1;
}

static void show_moment(Figure *figure, const ExportRequest *request, guint moment)
{
    for (guint i = 0; i < figure->n_scenes && request->walks[i]; i++) {
        g_autofree char *text = walk_describe(request->walks[i], moment);
        g_autofree char *named =
            figure->names[i] ? g_strdup_printf(_("%s: %s"), figure->names[i], text) : NULL;
        scene_set_walk(figure->scenes[i], request->walks[i], moment);
        g_free(figure->happenings[i]);
        figure->happenings[i] =
            spelling_dup_prose(&figure->scenes[i]->plan->spelling, named ?: text);
    }
    figure_measure(figure);
}

/* Takes the scenes. `left` may be NULL. */
static Figure *compose(const ExportRequest *request, Scene *left, Scene *scene)
{
    Figure *figure = g_new0(Figure, 1);
    gboolean is_rival = left && request->rival.trace;

    if (left) {
        figure->scenes[figure->n_scenes++] = left;
        figure->names[0] = text_dup_printable(is_rival ? request->rival.title : _("Before"));
        figure->names[1] = text_dup_printable(is_rival ? request->rival.own_title : _("After"));
    }
    figure->scenes[figure->n_scenes++] = scene;

    const Diff *diff = scene->diff;
    figure->title = take_printable(dup_title(request, scene));
    figure->subtitle = take_printable(dup_subtitle(request, scene));
    figure->reason =
        spelling_dup_phrase(&scene->plan->spelling, diff->step ? diff->step->why : NULL);
    figure->fault = dup_fault(scene);
    if (!figure->fault && is_rival)
        figure->fault = dup_fault(left);
    find_frame(figure, request, diff);
    show_moment(figure, request, request->moment);
    return figure;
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

Figure *figure_new(const ExportRequest *request, GCancellable *cancellable, GError **error)
{
    if (request->rival.trace)
        return compose_rivals(request, cancellable, error);

    g_autoptr(ScenePlan) plan =
        scene_plan_new_sides(request->trace, request->function, request->from, request->to,
                             SCENE_SIDES_APART, &request->options, cancellable, error);
    if (!plan)
        return NULL;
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
        g_free(figure->happenings[i]);
    }
    g_free(figure->title);
    g_free(figure->subtitle);
    g_free(figure->reason);
    g_free(figure->fault);
    g_free(figure);
}

static gboolean foreach_moment(const ExportRequest *request, FigureFunc func, gpointer user_data,
                               GCancellable *cancellable, GError **error)
{
    g_autoptr(Figure) figure = figure_new(request, cancellable, error);

    for (guint moment = 0; figure && moment <= export_request_get_last_index(request); moment++) {
        show_moment(figure, request, moment);
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !func(figure, moment, user_data, error))
            return FALSE;
    }
    return figure != NULL;
}

gboolean figure_foreach(const ExportRequest *request, FigureFunc func, gpointer user_data,
                        GCancellable *cancellable, GError **error)
{
    g_autoptr(ScenePlan) plan = NULL;

    if (request->walks[0])
        return foreach_moment(request, func, user_data, cancellable, error);
    for (guint step = request->from; step <= request->to; step++) {
        if (!plan || !scene_plan_covers(plan, step)) {
            g_autoptr(ScenePlan) known = plan;
            plan = known ? scene_plan_new_after(known, step, &request->options, cancellable, error)
                         : scene_plan_new(request->trace, request->function, step,
                                          &request->options, cancellable, error);
        }
        if (!plan || g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;

        g_autoptr(Figure) figure = compose(request, NULL, scene_new(plan, step, DIFF_SIDE_BOTH));
        if (!func(figure, step - request->from, user_data, error))
            return FALSE;
    }
    return TRUE;
}

gboolean series_check_length(const ExportRequest *request, guint n_fitting, GError **error)
{
    guint n_steps = export_request_get_last_index(request);

    if (n_fitting > n_steps)
        return TRUE;
    if (request->walks[0]) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                    _("A series of %u moments is too large for this format, which has room for "
                      "%u. Choose arguments that make the call shorter."),
                    n_steps + 1, n_fitting);
        return FALSE;
    }

    Spelling spelling = {request->trace, .mangled = request->options.mangled};
    g_autofree char *function = spelling_dup_function(&spelling, request->function);
    g_set_error(
        error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
        request->options.near
            ? _("A series of %u rewrites of %s is too large for this format, which has room "
                "for the first %u. Choose a shorter range (--from and --to, or --pass).")
            : _("A series of %u rewrites of %s is too large for this format, which has room "
                "for the first %u. Choose a shorter range (--from and --to, or --pass), or "
                "only the neighbourhood of each change (--near)."),
        n_steps, function, n_fitting - 1);
    return FALSE;
}
