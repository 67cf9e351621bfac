#include "app/commands/comparer.h"

#include "app/commands/dialogs.h"

#include <glib/gi18n.h>

struct AppComparer {
    AppHost host;
    AppComparison *comparison;
};

static void take_file(gpointer self, const char *path)
{
    g_object_set(((AppComparer *)self)->comparison, "other-path", path, NULL);
}

static void choose_file(AppComparer *self)
{
    app_dialog_open(&self->host, take_file, self);
}

static void go_to_difference(AppComparer *self, int direction)
{
    g_action_group_change_action_state(G_ACTION_GROUP(self->host.window), "view",
                                       g_variant_new_string("compare"));
    if (self->comparison->baseline < APP_BASELINE_OTHER_SIDE_OF_FIX)
        app_workspace_tell(self->host.workspace, "%s",
                           _("Choose another run to compare with, above the graphs"));
    else
        app_comparison_go_to_difference(self->comparison, direction);
}

AppComparer *app_comparer_new(const AppHost *host, AppComparison *comparison)
{
    static const AppCommand commands[] = {
        {"compare-with-file", APP_NEEDS_FUNCTION, G_CALLBACK(choose_file)},
        {"next-difference", APP_NEEDS_FUNCTION, G_CALLBACK(go_to_difference), 1},
        {"previous-difference", APP_NEEDS_FUNCTION, G_CALLBACK(go_to_difference), -1},
        {0},
    };
    AppComparer *self = g_new(AppComparer, 1);

    *self = (AppComparer){*host, comparison};
    app_commands_add(host, commands, self);
    return self;
}
