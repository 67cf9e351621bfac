#include "app/views/inspector/checks.h"

#include "analysis/fault.h"
#include "app/model/replayer.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 3

struct _AppChecks {
    AppPane parent_instance;

    GtkBox *lines;
    AppReplayer *replayer;
};

G_DEFINE_FINAL_TYPE(AppChecks, app_checks, APP_TYPE_PANE)

/* The violations, or NULL if the function has no body. */
static gpointer check(const AppReplay *replay)
{
    phistep_state_seek(replay->state, replay->position);
    const PhistepNode *function = phistep_state_lookup(replay->state, replay->function);
    return function && function->first_child ? phistep_state_check(replay->state, replay->function)
                                             : NULL;
}

static void add_line(AppChecks *self, const char *sign, const char *text, const char *style)
{
    g_autofree char *line = g_strconcat(sign, text, NULL);

    gtk_box_append(self->lines, app_label_new(line, style));
}

/* Broken SSA form is a fault only where the pass leaves it so. */
static gboolean is_at_fault(AppCursor *cursor, guint position)
{
    const PhistepFault *fault = app_cursor_get_fault(cursor);

    return position == 0 || (fault && fault->kind == PHISTEP_FAULT_MALFORMED &&
                             fault_is_present(fault, cursor->trace, cursor->function, position));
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

static void show_check(gpointer owner, gpointer result, guint position)
{
    g_autoptr(GArray) violations = result;
    AppChecks *self = owner;
    gboolean at_fault = is_at_fault(APP_PANE(self)->cursor, position);

    app_remove_children(self->lines);
    if (!violations)
        add_line(self, "", _("The function has no body at this step."), "dim-label");
    else if (violations->len)
        show_violations(self, violations, at_fault);
    else if (position == 0)
        add_line(self, "✓ ", _("The input is in SSA form"), "success");
    else if (at_fault)
        add_line(self, "✗ ", _("In SSA form, but LLVM’s verifier rejects it"), "error");
    else
        add_line(self, "✓ ", _("In SSA form after this rewrite"), "success");
}

static void request_check(AppChecks *self)
{
    app_replayer_request(self->replayer);
}

static void app_checks_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind kind = {check, show_check, (GDestroyNotify)g_array_unref};
    AppChecks *self = APP_CHECKS(pane);

    self->replayer = app_replayer_new(cursor, &kind, self);
    app_follow(cursor, "function", app_remove_children, self->lines);
    app_follow(cursor, "position complete", request_check, self);
}

static void app_checks_dispose(GObject *object)
{
    g_clear_pointer(&APP_CHECKS(object)->replayer, app_replayer_free);
    G_OBJECT_CLASS(app_checks_parent_class)->dispose(object);
}

static void app_checks_class_init(AppChecksClass *class)
{
    G_OBJECT_CLASS(class)->dispose = app_checks_dispose;
    APP_PANE_CLASS(class)->attach = app_checks_attach;
}

static void app_checks_init(AppChecks *self)
{
    self->lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->lines));
}
