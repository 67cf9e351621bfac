#include "app/views/inspector/checks.h"

#include "analysis/fault.h"
#include "app/model/replayer.h"
#include "app/model/words.h"
#include "app/widgets/labels.h"
#include "ir/variables.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 3
#define MOST_NAMED 6

struct _AppChecks {
    AppPane parent_instance;

    GtkBox *lines;
    AppReplayer *replayer;
};

G_DEFINE_FINAL_TYPE(AppChecks, app_checks, APP_TYPE_PANE)

typedef struct {
    GArray *violations;
    char *unfinished; /* the names of the PHIs whose inputs do not match their edges */
    char *variables;  /* the names of those that are kept in memory */
    guint n_unfinished;
    guint n_variables;
    gboolean is_ssa; /* the function has to be */
} Check;

/* NULL if the function has no body. */
static gpointer check_function(const AppReplay *replay)
{
    phistep_state_seek(replay->state, replay->position);
    const PhistepNode *function = phistep_state_lookup(replay->state, replay->function);
    if (!function || !function->first_child)
        return NULL;

    GArray *violations = phistep_state_check(replay->state, replay->function);
    g_autoptr(GPtrArray) variables = ir_list_variables_in_memory(function);
    g_autoptr(GPtrArray) phis = g_ptr_array_new();
    for (guint i = 0; i < violations->len; i++) {
        const PhistepViolation *violation = &g_array_index(violations, PhistepViolation, i);
        if (violation->rule == PHISTEP_SSA_PHI_INPUTS)
            g_ptr_array_add(phis,
                            (gpointer)phistep_state_lookup(replay->state, violation->row)->row);
    }
    Check check = {violations,
                   app_words_names(replay->trace, phis, MOST_NAMED),
                   app_words_names(replay->trace, variables, MOST_NAMED),
                   phis->len,
                   variables->len,
                   ir_is_ssa(function->row)};
    return g_memdup2(&check, sizeof check);
}

static void check_free(gpointer data)
{
    Check *check = data;

    g_array_unref(check->violations);
    g_free(check->unfinished);
    g_free(check->variables);
    g_free(check);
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

/* Unless the pass is at fault, it is only halfway, and nothing here is a warning. */
static void show_violations(AppChecks *self, const Check *check, gboolean at_fault)
{
    guint count = 0;

    if (!at_fault && check->n_unfinished) {
        g_autofree char *text = g_strdup_printf(
            ngettext(
                "The PHI %s is still being built: its inputs do not match its edges yet.",
                "The PHIs %s are still being built: their inputs do not match their edges yet.",
                check->n_unfinished),
            check->unfinished);
        add_line(self, "", text, "dim-label");
    }
    for (guint i = 0; i < check->violations->len; i++) {
        const PhistepViolation *violation = &g_array_index(check->violations, PhistepViolation, i);
        if ((at_fault || violation->rule != PHISTEP_SSA_PHI_INPUTS) && count++ < MOST_SHOWN)
            add_line(self, at_fault ? "✗ " : "", violation->message,
                     at_fault ? "error" : "dim-label");
    }
    app_label_add_rest(self->lines, count - MIN(count, MOST_SHOWN));
    if (!at_fault && count)
        add_line(self, "", _("This is normal in the middle of a pass."), "dim-label");
}

static void show_variables(AppChecks *self, const Check *check)
{
    g_autofree char *text = g_strdup_printf(
        ngettext("%u variable is kept in memory (%s), where it needs no PHI. The pass mem2reg or "
                 "sroa turns it into values and PHIs.",
                 "%u variables are kept in memory (%s), where they need no PHIs. The pass mem2reg "
                 "or sroa turns them into values and PHIs.",
                 check->n_variables),
        check->n_variables, check->variables);

    add_line(self, "", text, NULL);
}

static void show_check(gpointer owner, gpointer result, guint position)
{
    Check *check = result;
    AppChecks *self = owner;
    gboolean at_fault = is_at_fault(APP_PANE(self)->cursor, position);

    app_remove_children(self->lines);
    if (!check) {
        add_line(self, "", _("The function has no body at this step."), "dim-label");
        return;
    }
    if (!check->is_ssa)
        add_line(self, "", _("SSA form is not checked in machine code."), "dim-label");
    else if (check->violations->len)
        show_violations(self, check, at_fault);
    else if (position == 0)
        add_line(self, "✓ ", _("The input is in SSA form"), "success");
    else if (at_fault)
        add_line(self, "✗ ", _("In SSA form, but LLVM’s verifier rejects it"), "error");
    else
        add_line(self, "✓ ", _("In SSA form after this rewrite"), "success");
    if (check->is_ssa && check->n_variables)
        show_variables(self, check);
    check_free(check);
}

static void request_check(AppChecks *self)
{
    app_replayer_request(self->replayer);
}

static void app_checks_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind kind = {check_function, show_check, check_free};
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
