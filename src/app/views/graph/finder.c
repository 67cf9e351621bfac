#include "app/views/graph/finder.h"

#include "app/model/job.h"
#include "app/views/graph/legend.h"
#include "app/widgets/marks.h"

#include <glib/gi18n.h>

static const struct {
    const char *name; /* of its property and its action */
    SceneOverlays flag;
} overlays[] = {
    {"dominators", SCENE_OVERLAY_DOMINATORS},
    {"frontier", SCENE_OVERLAY_FRONTIER},
    {"live", SCENE_OVERLAY_LIVE},
};

/* What is found in one panel. Its state goes on to the next, which then replays less. */
typedef struct {
    PhistepTrace *trace; /* NULL if there is nothing to ask */
    PhistepId function;
    SceneQuestion question;
    PhistepState *state;
    SceneFindings *findings;
} Inquiry;

typedef void (*Move)(AppFinder *self, int distance);

struct _AppFinder {
    GObject parent_instance;

    AppPresenter *presenter;
    AppCanvas *canvas;
    AppCaret *caret;
    AppCursor *cursor;
    gboolean is_on[G_N_ELEMENTS(overlays)];
    gboolean phi_origin;
    gboolean places_phi; /* the step in view does, and that is to be shown */
    char *sought;

    AppJobs *jobs;
    Inquiry answered[APP_N_PANELS];
    gboolean was_asked; /* again, since the last job began */
    gboolean is_late;   /* the findings answer an earlier question */
    char *legend;
    char *match_count;
    gboolean no_match;
    Move move; /* waits until the findings are up to date */
    int distance;
};

G_DEFINE_FINAL_TYPE(AppFinder, app_finder, G_TYPE_OBJECT)

SceneOverlays app_finder_get_overlays(AppFinder *self)
{
    SceneOverlays flags = 0;

    for (guint i = 0; i < G_N_ELEMENTS(overlays); i++)
        flags |= self->is_on[i] ? overlays[i].flag : 0;
    return flags;
}

/* The index of the caret's row, or -1. */
static int find_caret(AppFinder *self, const GArray *locations)
{
    PhistepId row = app_canvas_get_caret(self->canvas).row;

    for (guint i = 0; i < locations->len; i++) {
        if (g_array_index(locations, SceneLocation, i).row == row)
            return (int)i;
    }
    return -1;
}

static char *count_matches(AppFinder *self, const GArray *matches)
{
    int at = find_caret(self, matches);

    return at >= 0
               ? g_strdup_printf(_("%d of %u"), at + 1, matches->len)
               : g_strdup_printf(ngettext("%u match", "%u matches", matches->len), matches->len);
}

static void show_findings(AppFinder *self)
{
    const SceneFindings *own = self->answered[APP_PANEL_MAIN].findings;
    const SceneFindings *both[] = {own, self->answered[APP_PANEL_OTHER].findings};
    g_autofree char *count = own && own->sought ? count_matches(self, own->matches) : NULL;
    g_autofree char *legend =
        app_legend_dup_markup(own, app_finder_get_overlays(self), app_get_theme());

    app_canvas_set_findings(self->canvas, both);
    self->no_match = count && own->matches->len == 0;
    g_object_notify(G_OBJECT(self), "no-match");
    app_update_string(self, "match-count", &self->match_count, count ?: "");
    app_update_string(self, "legend", &self->legend, legend);
}

/* It borrows its trace and its text. */
static Inquiry describe_inquiry(AppFinder *self, AppPanelId panel)
{
    Scene *scene = app_canvas_get_scene(self->canvas);
    const AppPictureSpec *own = app_presenter_get_shown(self->presenter, APP_PANEL_MAIN);
    const AppPictureSpec *shown = app_presenter_get_shown(self->presenter, panel);
    gboolean foreign = shown->trace != own->trace;
    SceneQuestion question = {
        .step = shown->step,
        .subject = foreign ? 0 : app_canvas_get_selection(self->canvas),
        .block = scene ? scene_get_focus_block(scene) : 0,
        .overlays = foreign ? 0 : app_finder_get_overlays(self),
        .sought = self->sought,
        .mangled = own->options.mangled,
        .phi_origin = self->places_phi && panel == APP_PANEL_MAIN,
        .source_line = shown->trace == self->cursor->trace ? self->cursor->line : 0,
        .source_file = self->cursor->line_file,
    };
    gboolean asks = question.subject || question.overlays || question.sought ||
                    question.phi_origin || question.source_line;

    return (Inquiry){asks ? shown->trace : NULL, shown->function, question};
}

SceneQuestion app_finder_describe(AppFinder *self)
{
    SceneQuestion question = describe_inquiry(self, APP_PANEL_MAIN).question;

    question.subject = question.overlays ? question.subject : 0;
    question.sought = NULL;
    question.phi_origin = self->phi_origin;
    return question;
}

static void inquiry_clear(Inquiry *inquiry)
{
    g_clear_pointer(&inquiry->findings, scene_findings_free);
    g_clear_pointer(&inquiry->state, phistep_state_free);
    g_clear_pointer(&inquiry->trace, phistep_trace_unref);
    g_clear_pointer((char **)&inquiry->question.sought, g_free);
}

static gboolean step_places_phi(AppFinder *self)
{
    const AppPictureSpec *own = app_presenter_get_shown(self->presenter, APP_PANEL_MAIN);
    const PhistepStep *step =
        own->trace ? phistep_trace_get_step(own->trace, own->function, own->step) : NULL;
    g_autoptr(PhistepExplanation) explanation = step ? phistep_step_explain(step) : NULL;

    return explanation && explanation->phi && !self->cursor->at_result;
}

/* Findings of the same function stay on the canvas until the next are there. */
static void inquire(AppFinder *self)
{
    self->places_phi = self->phi_origin && step_places_phi(self);
    self->is_late = self->was_asked = describe_inquiry(self, APP_PANEL_MAIN).trace != NULL;
    for (guint i = 0; i < APP_N_PANELS; i++) {
        Inquiry wanted = describe_inquiry(self, i), *last = &self->answered[i];
        gboolean same_function =
            wanted.trace == last->trace && (!last->trace || wanted.function == last->function);
        if (!self->is_late || !same_function) {
            inquiry_clear(last);
            app_jobs_cancel(self->jobs);
        }
    }
    app_jobs_request(self->jobs);
    show_findings(self);
}

void app_finder_search(AppFinder *self, const char *text)
{
    g_free(self->sought);
    self->sought = *text ? g_strdup(text) : NULL;
    self->move = NULL;
    inquire(self);
}

/* ---- Moving among the findings -------------------------------------------------------------- */

static void try_move(AppFinder *self)
{
    Move move = self->move;

    if (!move || self->is_late)
        return;
    self->move = NULL;
    if (self->answered[APP_PANEL_MAIN].findings)
        move(self, self->distance);
}

/* Key presses that come faster than the findings add up. */
static void queue_move(AppFinder *self, Move move, int distance)
{
    self->distance = distance + (self->move == move ? self->distance : 0);
    self->move = move;
    try_move(self);
}

/* Wraps around. If the caret is on none of them, the first is next and the last is previous. */
static SceneLocation pick(AppFinder *self, const GArray *locations, int distance)
{
    int at = find_caret(self, locations), count = (int)locations->len;

    if (count == 0)
        return (SceneLocation){0};
    at = at < 0 && distance <= 0 ? distance : at + distance;
    return g_array_index(locations, SceneLocation, (at % count + count) % count);
}

static void move_to_match(AppFinder *self, int distance)
{
    app_caret_go_to(self->caret,
                    pick(self, self->answered[APP_PANEL_MAIN].findings->matches, distance), 0);
}

static void move_to_use(AppFinder *self, int distance)
{
    SceneLocation row = pick(self, self->answered[APP_PANEL_MAIN].findings->uses, distance),
                  operand = row;
    PhistepId value = app_canvas_get_selection(self->canvas);
    SceneHit hit;

    if (!row.row)
        return;
    do
        operand.operand++;
    while (scene_visit(app_canvas_get_scene(self->canvas), operand, &hit) && hit.location.operand &&
           hit.value != value);
    app_caret_go_to(self->caret, hit.location.operand ? operand : row, value);
}

/* A selection has the view already. */
static void move_to_line(AppFinder *self, int distance)
{
    const GArray *rows = self->answered[APP_PANEL_MAIN].findings->line_rows;
    SceneHit hit;

    for (guint i = 0; i < rows->len && !self->cursor->selection; i++) {
        if (scene_visit(app_canvas_get_scene(self->canvas), g_array_index(rows, SceneLocation, i),
                        &hit)) {
            app_canvas_reveal(self->canvas, &hit.bounds);
            break;
        }
    }
}

static void on_line_picked(AppFinder *self)
{
    self->move = self->cursor->line ? move_to_line : NULL;
    inquire(self);
}

void app_finder_go_to_match(AppFinder *self, int distance)
{
    queue_move(self, move_to_match, distance);
}

static void on_go(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *name = g_action_get_name(G_ACTION(action));

    queue_move(self, g_str_has_suffix(name, "use") ? move_to_use : move_to_match,
               g_str_has_prefix(name, "next") ? 1 : -1);
}

/* ---- The job, which is an Inquiry for each panel -------------------------------------------- */

static gpointer prepare(gpointer finder)
{
    AppFinder *self = finder;
    Inquiry *job = self->is_late ? g_new0(Inquiry, APP_N_PANELS) : NULL;

    self->was_asked = FALSE;
    for (guint i = 0; job && i < APP_N_PANELS; i++) {
        job[i] = describe_inquiry(self, i);
        job[i].question.sought = g_strdup(self->sought);
        job[i].state = g_steal_pointer(&self->answered[i].state);
        if (job[i].trace)
            phistep_trace_ref(job[i].trace);
    }
    return job;
}

static void work(gpointer job, GCancellable *cancellable)
{
    for (Inquiry *each = job; each < (Inquiry *)job + APP_N_PANELS && each->trace; each++) {
        each->state = each->state ?: phistep_state_new(each->trace, each->function);
        each->findings =
            scene_findings_new(each->trace, each->function, each->state, &each->question);
    }
}

static void finish(gpointer finder, gpointer job)
{
    AppFinder *self = finder;

    for (guint i = 0; i < APP_N_PANELS; i++) {
        Inquiry old = self->answered[i];
        self->answered[i] = ((Inquiry *)job)[i];
        ((Inquiry *)job)[i] = old;
    }
    self->is_late = self->was_asked;
    show_findings(self);
    try_move(self);
}

static void job_free(gpointer job)
{
    for (guint i = 0; i < APP_N_PANELS; i++)
        inquiry_clear((Inquiry *)job + i);
    g_free(job);
}

/* ---- The object ----------------------------------------------------------------------------- */

AppFinder *app_finder_new(AppPresenter *presenter, AppCanvas *canvas, AppCaret *caret,
                          AppCursor *cursor, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {"next-match", on_go},
        {"previous-match", on_go},
        {"next-use", on_go},
        {"previous-use", on_go},
    };
    AppFinder *self = g_object_new(APP_TYPE_FINDER, NULL);

    self->presenter = presenter;
    self->canvas = canvas;
    self->caret = caret;
    self->cursor = cursor;
    self->phi_origin = TRUE;
    app_add_property_actions(actions, self, "phi-origin");
    app_follow(cursor, "line", on_line_picked, self);
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
    for (guint i = 0; i < G_N_ELEMENTS(overlays); i++)
        app_add_property_actions(actions, self, overlays[i].name);
    g_signal_connect_object(presenter, "shown", G_CALLBACK(inquire), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "selected", G_CALLBACK(inquire), self, G_CONNECT_SWAPPED);
    app_follow(adw_style_manager_get_default(), "dark", show_findings, self);
    return self;
}

static void app_finder_dispose(GObject *object)
{
    for (guint i = 0; i < APP_N_PANELS; i++)
        inquiry_clear(&APP_FINDER(object)->answered[i]);
    g_clear_pointer(&APP_FINDER(object)->jobs, app_jobs_free);
    g_clear_pointer(&APP_FINDER(object)->sought, g_free);
    g_clear_pointer(&APP_FINDER(object)->legend, g_free);
    g_clear_pointer(&APP_FINDER(object)->match_count, g_free);
    G_OBJECT_CLASS(app_finder_parent_class)->dispose(object);
}

static void app_finder_class_init(AppFinderClass *class)
{
    const AppProperty properties[] = {
        {"phi-origin", G_TYPE_BOOLEAN, offsetof(AppFinder, phi_origin), APP_WRITABLE(inquire)},
        {"legend", G_TYPE_STRING, offsetof(AppFinder, legend)},
        {"match-count", G_TYPE_STRING, offsetof(AppFinder, match_count)},
        {"no-match", G_TYPE_BOOLEAN, offsetof(AppFinder, no_match)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_finder_dispose;
    app_install_properties(class, properties);
    for (guint i = 0; i < G_N_ELEMENTS(overlays); i++)
        app_install_properties(
            class, (AppProperty[]){{overlays[i].name, G_TYPE_BOOLEAN, offsetof(AppFinder, is_on[i]),
                                    APP_WRITABLE(inquire)},
                                   {0}});
}

static void app_finder_init(AppFinder *self)
{
    static const AppJobKind kind = {prepare, work, finish, job_free};

    self->jobs = app_jobs_new(&kind, self);
}
