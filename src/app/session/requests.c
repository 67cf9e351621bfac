/* What the user can ask a session to run, and how that is going. */
#include "app/session/run.h"

#include "lessons/outside.h"

/* What a saved trace names may not write files or start programs when it passes to another input.
 */
static char *dup_asked_pipeline(AppSession *self, const char *pipeline)
{
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);

    return self->is_inherited && g_str_equal(pipeline, self->pipeline)
               ? pipeline_keep_inside(pipeline, left_out)
               : g_strdup(pipeline);
}

void app_session_open(AppSession *self, AppSource *source, const AppOpening *opening)
{
    gboolean takes_own = opening->prefers_own || !opening->pipeline;
    int run_line = takes_own && !source->lesson ? 0 : APP_NO_RUN_LINE;
    const char *pipeline = takes_own ? app_source_get_pipeline(source, run_line) : NULL;
    gboolean explicit = opening->function || opening->step;
    AppRun *run = app_run_new(
        source, run_line,
        !explicit && source->lesson ? source->lesson->function : opening->function, opening->step);
    g_autofree char *asked = dup_asked_pipeline(self, opening->pipeline ?: "");

    run->explicit = explicit;
    replace_string(&self->pipeline, pipeline ?: asked);
    app_run_start(self, run);
}

void app_session_run_for(AppSession *self, const char *function, guint position)
{
    const char *shown =
        self->function ? phistep_trace_get_function_name(self->trace, self->function) : NULL;
    gboolean moves = function && g_strcmp0(function, shown) != 0;
    AppRun *run =
        app_run_new(self->source, self->run_line, moves ? function : shown, moves ? 0 : position);

    self->function_chosen |= function != NULL;
    run->asks_for_none = self->is_inherited;
    run->keeps_step = run->step && app_session_get_fault(self);
    app_run_start(self, run);
}

void app_session_run_again(AppSession *self, guint position)
{
    if (self->source)
        app_session_run_for(self, NULL, position);
}

void app_session_run_aside(AppSession *self, const char *pipeline,
                           const PhistepCallbacks *callbacks, gpointer data,
                           GCancellable *cancellable)
{
    app_run_source(self, self->source, self->run_line, pipeline, callbacks, data, cancellable);
}

gboolean app_session_is_opening(AppSession *self)
{
    return self->run && self->run->source != self->source;
}

void app_session_set_pipeline(AppSession *self, const char *pipeline)
{
    self->is_inherited = FALSE;
    replace_string(&self->pipeline, pipeline);
    app_session_run_again(self, 0);
}

int app_session_get_run_line(AppSession *self)
{
    return self->source && app_source_get_run(self->source, self->run_line) ? self->run_line
                                                                            : APP_NO_RUN_LINE;
}

void app_session_set_run_line(AppSession *self, int run_line)
{
    const OptRun *run = self->source ? app_source_get_run(self->source, run_line) : NULL;

    self->run_line = run_line;
    app_session_set_pipeline(self, run ? run->pipeline : self->pipeline);
}

PhistepRequest *app_session_get_options(AppSession *self)
{
    return &self->options;
}

void app_session_cancel(AppSession *self)
{
    if (self->run)
        g_cancellable_cancel(self->run->cancellable);
}

const char *app_session_get_pipeline(AppSession *self)
{
    return self->pipeline;
}

PhistepTrace *app_session_get_trace(AppSession *self)
{
    return self->trace;
}

gboolean app_session_was_cancelled(AppSession *self)
{
    return self->cancelled;
}

const PhistepProgress *app_session_get_progress(AppSession *self)
{
    return self->run ? &self->progress : NULL;
}

const char *app_session_get_error(AppSession *self)
{
    return self->error;
}

void app_session_set_error(AppSession *self, const char *message)
{
    replace_string(&self->error, message);
    app_session_emit(self, APP_CHANGED_STATUS);
}
