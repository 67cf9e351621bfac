#include "config.h"

#include "scene/export/series.h"

#include "scene/export/slides/slide.h"

#include <glib/gi18n-lib.h>

/* ---- Which figures -------------------------------------------------------------------------- */

static gboolean has_note(const ExportRequest *request, const PhistepStep *step)
{
    g_autofree char *note =
        request->notes ? tied_notes_dup_text(request->notes, step->number) : NULL;
    return note != NULL;
}

/* A step of another function is shown for its note; and if no function was named, for a match. */
static gboolean is_wanted(const ExportRequest *request, const PhistepQuery *query,
                          const PhistepStep *step, gboolean is_own)
{
    gboolean needs_note = request->only_noted || (!is_own && !(query && request->module_steps));

    return (!needs_note || has_note(request, step)) &&
           (!query || phistep_query_matches(query, step));
}

static void list_steps(const ExportRequest *request, GArray *stops)
{
    PhistepTrace *trace = request->trace;
    g_autoptr(PhistepQuery) query = request->match ? phistep_query_new(request->match) : NULL;
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    guint next_own = request->from + 1;

    for (guint i = 1; i <= n_steps; i++) {
        const PhistepStep *step = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, i);
        gboolean is_own = next_own <= request->to &&
                          phistep_trace_get_step(trace, request->function, next_own) == step;
        PhistepId function = is_own ? request->function : step->function;

        next_own += is_own;
        if (!function || !(is_own || export_request_spans(request, step->number)) ||
            !is_wanted(request, query, step, is_own))
            continue;

        guint to = phistep_trace_locate_step(trace, function, step->number);
        g_array_append_val(stops, ((Stop){STOP_CHANGE, function, MAX(to, 1) - 1, to}));
    }
}

GArray *series_list_stops(const ExportRequest *request, gboolean ends_in_result)
{
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    gboolean has_ends =
        !request->match && !request->only_noted && !(request->slides && request->is_one_step);

    if (has_ends)
        g_array_append_val(stops,
                           ((Stop){STOP_FIRST, request->function, request->from, request->from}));
    list_steps(request, stops);

    /* The introduction is the lesson's note on the input. */
    gboolean tells_lesson =
        request->only_noted && !request->match && !request->is_one_step && stops->len;
    if (tells_lesson && request->from == 0 && *request->lesson->introduction)
        g_array_prepend_val(stops, ((Stop){STOP_FIRST, request->function, 0, 0}));
    if ((has_ends || tells_lesson) && ends_in_result && request->from < request->to)
        g_array_append_val(stops,
                           ((Stop){STOP_RESULT, request->function, request->to, request->to}));
    return stops;
}

guint series_count_figures(const ExportRequest *request)
{
    Walk *const *walks = request->walks;

    if (!walks[0])
        return request->stops->len;
    return MAX(walks[0]->last_moment, walks[1] ? walks[1]->last_moment : 0) + 1;
}

/* ---- Limits --------------------------------------------------------------------------------- */

/* Near the change or on a slide few rows are drawn, but each figure still reads the function. */
static gint64 weigh_figure(const ExportRequest *request, gint64 n_rows)
{
    enum { FEW_ROWS = 100, READ_FOR_ONE_DRAWN = 40 };
    gint64 few = FEW_ROWS + n_rows / READ_FOR_ONE_DRAWN;

    if (request->slides)
        return few;
    if (request->walks[0]) /* a page's own lines cost as much as some rows */
        return FEW_ROWS + n_rows * (request->walks[1] ? 2 : 1);
    return request->options.near ? MIN(n_rows, few) : n_rows;
}

/* It only counts edits, so it is quick. */
static guint count_fitting_figures(const ExportRequest *request, gint64 max_rows)
{
    g_autoptr(PhistepState) state = phistep_state_new(request->trace, request->function);
    guint number = request->walks[0] ? request->to : request->from;
    gint64 n_rows = 0;

    phistep_state_seek(state, number);
    for (const PhistepNode *node = phistep_state_lookup(state, request->function); node;
         node = ir_next_node(node))
        n_rows++;
    if (request->walks[0])
        return max_rows / weigh_figure(request, n_rows);
    for (guint i = 0; i < request->stops->len; i++) {
        const Stop *stop = &g_array_index(request->stops, Stop, i);
        while (stop->function == request->function && number < stop->to) {
            const PhistepStep *step =
                phistep_trace_get_step(request->trace, request->function, ++number);
            for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
                n_rows += edit->function == request->function ? !edit->old_row - !edit->new_row : 0;
        }
        max_rows -= stop->kind == STOP_CHANGE ? weigh_figure(request, n_rows) : 0;
        if (max_rows < 0)
            return i;
    }
    return request->stops->len;
}

gboolean series_check_rows(const ExportRequest *request, gint64 max_rows, GError **error)
{
    enum { MAX_ROWS_ANEW = 2500000 }; /* where a figure reuses nothing of the one before */

    if (request->slides || request->walks[0] || request->options.near)
        max_rows = MIN(max_rows, MAX_ROWS_ANEW);
    return series_check_length(request, count_fitting_figures(request, max_rows), error);
}

static guint count_changes(const ExportRequest *request, guint n_figures)
{
    guint count = 0;

    for (guint i = 0; i < n_figures; i++)
        count += g_array_index(request->stops, Stop, i).kind == STOP_CHANGE;
    return count;
}

gboolean series_check_length(const ExportRequest *request, guint n_fitting, GError **error)
{
    guint n_figures = series_count_figures(request);

    if (n_fitting >= n_figures)
        return TRUE;
    if (request->walks[0]) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                    _("A series of %u moments is too large for this format, which has room for "
                      "%u. Choose arguments that make the call shorter."),
                    n_figures, n_fitting);
        return FALSE;
    }

    Spelling spelling = {request->trace, .mangled = request->options.mangled};
    g_autofree char *function = spelling_dup_function(&spelling, request->function);
    g_set_error(
        error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
        request->options.near || request->slides
            ? _("A series of %u rewrites of %s is too large for this format, which has room "
                "for the first %u. Choose a shorter range (--from and --to, or --pass).")
            : _("A series of %u rewrites of %s is too large for this format, which has room "
                "for the first %u. Choose a shorter range (--from and --to, or --pass), or "
                "only the neighbourhood of each change (--near)."),
        count_changes(request, n_figures), function, count_changes(request, n_fitting));
    return FALSE;
}

/* ---- Making the figures --------------------------------------------------------------------- */

typedef struct {
    const ExportRequest *request;
    FigureFunc func;
    gpointer user_data;
    GCancellable *cancellable;
} Showing;

static gboolean hand_over(const Showing *showing, Figure *figure, guint index, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(showing->cancellable, error))
        return FALSE;
    if (showing->request->progress)
        showing->request->progress(index, series_count_figures(showing->request));
    if (!showing->request->slides)
        return showing->func(figure, index, showing->user_data, error);

    g_autoptr(Slide) slide =
        slide_new(figure, &showing->request->options, showing->request->only_noted);
    gboolean done = TRUE;
    for (guint sheet = 0; done && sheet < slide_count_sheets(slide); sheet++) {
        Figure page = slide_get_sheet(slide, sheet);
        done = showing->func(&page, index, showing->user_data, error);
    }
    return done;
}

static gboolean show_moments(const Showing *showing, GError **error)
{
    const ExportRequest *request = showing->request;
    g_autoptr(Figure) figure = figure_new(request, showing->cancellable, error);

    for (guint moment = 0; figure && moment < series_count_figures(request); moment++) {
        figure->is_reused = TRUE;
        figure_show_moment(figure, request, moment);
        if (!hand_over(showing, figure, moment, error))
            return FALSE;
    }
    return figure != NULL;
}

/* As the window has it. `known` is the plan of the function's last step that was shown, or NULL. */
static ScenePlan *plan_stop(const Showing *showing, Stop stop, ScenePlan *known, GError **error)
{
    const ExportRequest *request = showing->request;
    SceneOptions options = request->options;

    if (stop.function != request->function)
        options.n_folded = options.kept = 0;
    if (stop.kind == STOP_RESULT || (stop.kind == STOP_FIRST && request->slides && stop.to > 0))
        return scene_plan_new_range(request->trace, stop.function, stop.to, stop.to, &options,
                                    showing->cancellable, error);
    if (!known || known->function != stop.function || known->since == known->last)
        return scene_plan_new(request->trace, stop.function, stop.to, &options,
                              showing->cancellable, error);
    return scene_plan_covers(known, stop.to)
               ? scene_plan_ref(known)
               : scene_plan_new_after(known, stop.to, &options, showing->cancellable, error);
}

static gboolean show_stops(const Showing *showing, GError **error)
{
    g_autoptr(Figure) figure = NULL;

    for (guint i = 0; i < showing->request->stops->len; i++) {
        Stop stop = g_array_index(showing->request->stops, Stop, i);
        g_autoptr(Figure) previous = g_steal_pointer(&figure);
        g_autoptr(ScenePlan) plan =
            plan_stop(showing, stop, previous ? previous->scenes[0]->plan : NULL, error);
        if (!plan)
            return FALSE;

        Scene *scene = scene_new(plan, stop.to, DIFF_SIDE_BOTH);
        if (previous)
            scene_inherit(scene, previous->scenes[0]);
        figure = figure_compose(showing->request, stop, NULL, scene);
        figure->is_reused = TRUE;
        if (!hand_over(showing, figure, i, error))
            return FALSE;
    }
    return TRUE;
}

gboolean series_foreach(const ExportRequest *request, FigureFunc func, gpointer user_data,
                        GCancellable *cancellable, GError **error)
{
    Showing showing = {request, func, user_data, cancellable};

    return (request->walks[0] ? show_moments : show_stops)(&showing, error);
}
