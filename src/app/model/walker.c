#include "app/model/walker.h"

#include "app/model/properties.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(AppWalker, app_walker, G_TYPE_OBJECT)

static void side_clear(AppWalkSide *side)
{
    g_clear_pointer(&side->trace, phistep_trace_unref);
    g_clear_pointer(&side->walk, walk_unref);
    g_clear_pointer(&side->error, g_free);
}

static AppWalkSide side_new(PhistepTrace *trace, PhistepId function, guint position)
{
    return (AppWalkSide){trace ? phistep_trace_ref(trace) : NULL, function, position};
}

static char *describe_side(AppWalker *self, const AppWalkSide *side)
{
    return side->walk ? walk_describe(side->walk, self->moment)
                      : g_strdup(side->error ?: _("Running…"));
}

static void update_caption(AppWalker *self)
{
    const Rival *rival = &self->comparison->rival;
    g_autofree char *own = describe_side(self, &self->sides[0]);
    g_autofree char *other = describe_side(self, &self->sides[1]);
    g_autofree char *both = g_strdup_printf("%s: %s\n%s: %s", rival->title ?: _("Before"), other,
                                            rival->own_title ?: _("After"), own);
    gboolean is_one = !self->sides[1].trace || (!self->sides[0].walk && g_str_equal(own, other));

    app_update_string(self, "caption", &self->caption, is_one ? own : both);
}

/* New walks are shown at their end. */
static void announce(AppWalker *self)
{
    self->last_moment = 0;
    for (guint i = 0; i < APP_N_WALK_SIDES; i++) {
        if (self->sides[i].walk)
            self->last_moment = MAX(self->last_moment, self->sides[i].walk->last_moment);
    }
    self->moment = self->last_moment;
    update_caption(self);
    g_signal_emit_by_name(self, "changed");
}

void app_walker_seek(AppWalker *self, guint moment)
{
    if (MIN(moment, self->last_moment) == self->moment)
        return;
    self->moment = MIN(moment, self->last_moment);
    update_caption(self);
    g_signal_emit_by_name(self, "moved");
}

/* ---- The job -------------------------------------------------------------------------------- */

typedef struct {
    AppWalkSide sides[APP_N_WALK_SIDES];
    char *arguments;
    char *recipe;
} Calls;

static gpointer prepare(gpointer owner)
{
    AppWalker *self = owner;

    if (!self->sides[0].trace)
        return NULL;
    Calls calls = {.arguments = g_strdup(self->arguments), g_strdup(self->recipe)};
    for (guint i = 0; i < APP_N_WALK_SIDES; i++)
        calls.sides[i] =
            side_new(self->sides[i].trace, self->sides[i].function, self->sides[i].position);
    return g_memdup2(&calls, sizeof calls);
}

static void work(gpointer job, GCancellable *cancellable)
{
    Calls *calls = job;

    for (AppWalkSide *side = calls->sides; side < calls->sides + APP_N_WALK_SIDES && side->trace;
         side++) {
        g_autoptr(GError) error = NULL;
        side->walk = walk_new(side->trace, side->function, side->position, calls->arguments,
                              calls->recipe, cancellable, &error);
        side->error = error ? g_utf8_make_valid(error->message, -1) : NULL;
    }
}

static void finish(gpointer owner, gpointer job)
{
    AppWalker *self = owner;
    Calls *calls = job;

    for (guint i = 0; i < APP_N_WALK_SIDES; i++) {
        self->sides[i].walk = g_steal_pointer(&calls->sides[i].walk);
        self->sides[i].error = g_steal_pointer(&calls->sides[i].error);
    }
    announce(self);
}

static void calls_free(gpointer job)
{
    Calls *calls = job;

    for (guint i = 0; i < APP_N_WALK_SIDES; i++)
        side_clear(&calls->sides[i]);
    g_free(calls->arguments);
    g_free(calls->recipe);
    g_free(calls);
}

/* ---- Following the cursor ------------------------------------------------------------------- */

static void choose_sides(AppWalker *self)
{
    AppCursor *cursor = self->cursor;
    const Rival *rival = &self->comparison->rival;

    for (guint i = 0; i < APP_N_WALK_SIDES; i++)
        side_clear(&self->sides[i]);
    if (!self->active || !cursor->function)
        return;
    self->sides[0] = side_new(cursor->trace, cursor->function, cursor->position);
    if (rival->trace)
        self->sides[1] = side_new(rival->trace, rival->function, rival->step);
    else if (self->comparison->active)
        self->sides[1] =
            side_new(cursor->trace, cursor->function, app_comparison_get_from(self->comparison));
}

/* The old walks go at once, since they would be wrong in the new picture. There is no signal:
 * whoever shows the picture follows the cursor too. */
static void follow_picture(AppWalker *self)
{
    choose_sides(self);
    app_jobs_restart(self->jobs);
    self->moment = self->last_moment = 0;
    update_caption(self);
}

static void restart(AppWalker *self)
{
    follow_picture(self);
    announce(self);
}

static void on_arguments_set(AppWalker *self)
{
    g_clear_pointer(&self->recipe, g_free);
    restart(self);
}

/* Another file starts without a walk, unless it is a lesson that has arguments. */
static void on_function_changed(AppWalker *self)
{
    AppSource *source = self->cursor->recording ? self->cursor->recording->source : NULL;

    g_clear_pointer(&self->recipe, g_free);
    if (!source || app_source_is_same_file(self->source, source))
        return;
    g_clear_pointer(&self->source, app_source_unref);
    self->source = app_source_ref(source);

    const char *arguments = source->lesson ? source->lesson->arguments : NULL;
    app_update_string(self, "arguments", &self->arguments, arguments ?: "");
    self->active = arguments != NULL;
    g_object_notify(G_OBJECT(self), "active");
}

void app_walker_run_witness(AppWalker *self, const PhistepWitness *witness)
{
    g_autofree char *arguments = g_strjoinv(", ", witness->arguments);

    app_update_string(self, "arguments", &self->arguments, arguments);
    g_free(self->recipe);
    self->recipe = g_strdup(witness->recipe);
    g_object_set(self, "active", TRUE, NULL);
}

AppWalker *app_walker_new(AppCursor *cursor, AppComparison *comparison)
{
    AppWalker *self = g_object_new(APP_TYPE_WALKER, NULL);

    self->cursor = cursor;
    self->comparison = comparison;
    app_follow(cursor, "function", on_function_changed, self);
    app_follow(cursor, "position", follow_picture, self);
    g_signal_connect_object(comparison, "changed", G_CALLBACK(follow_picture), self,
                            G_CONNECT_SWAPPED);
    return self;
}

static void app_walker_dispose(GObject *object)
{
    AppWalker *self = APP_WALKER(object);

    g_clear_pointer(&self->jobs, app_jobs_free);
    for (guint i = 0; i < APP_N_WALK_SIDES; i++)
        side_clear(&self->sides[i]);
    g_clear_pointer(&self->source, app_source_unref);
    g_clear_pointer(&self->arguments, g_free);
    g_clear_pointer(&self->recipe, g_free);
    g_clear_pointer(&self->caption, g_free);
    G_OBJECT_CLASS(app_walker_parent_class)->dispose(object);
}

static void app_walker_class_init(AppWalkerClass *class)
{
    const AppProperty properties[] = {
        {"active", G_TYPE_BOOLEAN, offsetof(AppWalker, active), APP_WRITABLE(restart)},
        {"arguments", G_TYPE_STRING, offsetof(AppWalker, arguments),
         APP_WRITABLE(on_arguments_set)},
        {"caption", G_TYPE_STRING, offsetof(AppWalker, caption)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_walker_dispose;
    app_install_properties(class, properties);
    app_install_signal(class, "changed", G_TYPE_NONE);
    app_install_signal(class, "moved", G_TYPE_NONE);
}

static void app_walker_init(AppWalker *self)
{
    static const AppJobKind kind = {prepare, work, finish, calls_free};

    self->arguments = g_strdup("");
    self->jobs = app_jobs_new(&kind, self);
}
