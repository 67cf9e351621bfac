#include "app/inspector/checks.h"

#include "app/job.h"
#include "app/labels.h"
#include "app/replay.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 3

struct _AppChecks {
    AppPane parent_instance;

    GtkBox *lines;
    AppJobs *jobs;
    AppReplay *replay;
};

G_DEFINE_FINAL_TYPE(AppChecks, app_checks, APP_TYPE_PANE)

typedef struct {
    AppReplay *replay;
    GArray *violations; /* NULL if the function has no body */
} Check;

static gpointer check_prepare(gpointer owner)
{
    AppChecks *self = owner;
    Check check = {app_replay_take(&self->replay, app_pane_get_session(self))};

    return check.replay ? g_memdup2(&check, sizeof check) : NULL;
}

static void check_work(gpointer job, GCancellable *cancellable)
{
    Check *check = job;

    if (app_replay_seek(check->replay, check->replay->position))
        check->violations = phistep_state_check(check->replay->state, check->replay->function);
}

static void add_line(AppChecks *self, const char *sign, const char *text, const char *style)
{
    g_autofree char *line = g_strconcat(sign, text, NULL);

    gtk_box_append(self->lines, app_label_new(line, style));
}

/* Broken SSA form is a fault only where the pass leaves it so. */
static gboolean is_at_fault(AppSession *session, guint position)
{
    const PhistepFault *fault = app_session_get_fault(session);
    const PhistepStep *step = app_session_get_step(session, position);

    return !step ||
           (fault && fault->kind == PHISTEP_FAULT_MALFORMED &&
            fault->function == app_session_get_function(session) && step->number >= fault->step);
}

static void show_violations(AppChecks *self, const GArray *violations, gboolean at_fault)
{
    for (guint i = 0; i < MIN(violations->len, MOST_SHOWN); i++)
        add_line(self, at_fault ? "✗ " : "! ",
                 g_array_index(violations, PhistepViolation, i).message,
                 at_fault ? "error" : "warning");
    app_label_add_rest(self->lines, violations->len - MIN(violations->len, MOST_SHOWN));
    if (!at_fault)
        add_line(self, "", _("This is normal in the middle of a pass."), "dim-label");
}

static void check_finish(gpointer owner, gpointer job)
{
    AppChecks *self = owner;
    AppSession *session = app_pane_get_session(self);
    Check *check = job;
    guint position = check->replay->position;
    gboolean at_fault = is_at_fault(session, position);

    self->replay = g_steal_pointer(&check->replay);
    app_remove_children(self->lines);
    if (!check->violations)
        add_line(self, "", _("The function has no body at this step."), "dim-label");
    else if (check->violations->len)
        show_violations(self, check->violations, at_fault);
    else if (position == 0)
        add_line(self, "✓ ", _("The input is in SSA form"), "success");
    else if (at_fault)
        add_line(self, "✗ ", _("In SSA form, but LLVM’s verifier rejects it"), "error");
    else
        add_line(self, "✓ ", _("In SSA form after this rewrite"), "success");
}

static void check_free(gpointer job)
{
    Check *check = job;

    g_clear_pointer(&check->replay, app_replay_free);
    g_clear_pointer(&check->violations, g_array_unref);
    g_free(check);
}

static void app_checks_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppChecks *self = APP_CHECKS(pane);

    if (changes & APP_CHANGED_FUNCTION) {
        app_remove_children(self->lines);
        app_jobs_restart(self->jobs);
    } else if (changes & (APP_CHANGED_STEP | APP_CHANGED_STEPS)) {
        app_jobs_request(self->jobs);
    }
}

static void app_checks_dispose(GObject *object)
{
    g_clear_pointer(&APP_CHECKS(object)->jobs, app_jobs_free);
    g_clear_pointer(&APP_CHECKS(object)->replay, app_replay_free);
    G_OBJECT_CLASS(app_checks_parent_class)->dispose(object);
}

static void app_checks_class_init(AppChecksClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_checks_dispose;
    APP_PANE_CLASS(class)->update = app_checks_update;
}

static void app_checks_init(AppChecks *self)
{
    static const AppJobKind check = {check_prepare, check_work, check_finish, check_free};

    self->jobs = app_jobs_new(&check, self);
    self->lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->lines));
}
