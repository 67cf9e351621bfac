#include "app/commands/command.h"

static void on_activate(GObject *action, GVariant *parameter, gpointer target)
{
    const AppCommand *command = g_object_get_data(action, "command");

    if (parameter)
        ((void (*)(gpointer, GVariant *))command->activate)(target, parameter);
    else
        ((void (*)(gpointer, int))command->activate)(target, command->argument);
}

void app_commands_add(const AppHost *host, const AppCommand *commands, gpointer target)
{
    for (const AppCommand *command = commands; command->name; command++) {
        g_autoptr(GSimpleAction) action =
            command->is_switch
                ? g_simple_action_new_stateful(command->name, NULL, g_variant_new_boolean(FALSE))
                : g_simple_action_new(command->name, (const GVariantType *)command->parameter_type);
        g_object_set_data(G_OBJECT(action), "command", (gpointer)command);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), target);
        g_action_map_add_action(G_ACTION_MAP(host->window), G_ACTION(action));
    }
}

static AppNeeds find_what_is_met(AppWorkspace *workspace)
{
    AppCursor *cursor = workspace->cursor;
    const AppSource *source = workspace->document->source;
    guint position = cursor->position, count = cursor->n_steps;
    gboolean is_modified = workspace->document->modified;
    gboolean is_pending = workspace->pending != NULL;

    return (source ? APP_NEEDS_SOURCE : 0) |
           (is_modified || (source && !source->has_file) ? APP_NEEDS_UNSAVED : 0) |
           (is_pending ? APP_NEEDS_PENDING : 0) | (cursor->trace ? APP_NEEDS_TRACE : 0) |
           (app_cursor_get_fault(cursor) ? APP_NEEDS_FAULT : 0) |
           (workspace->verdicts->refutation ? APP_NEEDS_REFUTATION : 0) |
           (cursor->lesson ? APP_NEEDS_LESSON : 0) | (cursor->function ? APP_NEEDS_FUNCTION : 0) |
           (is_pending || count ? APP_NEEDS_STEPS : 0) | (position ? APP_NEEDS_EARLIER_STEP : 0) |
           (is_pending || (count && !cursor->at_result) ? APP_NEEDS_LATER_STEP : 0);
}

void app_commands_update(const AppHost *host)
{
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(host->window));
    AppNeeds met = find_what_is_met(host->workspace);

    for (char **name = names; *name; name++) {
        gpointer action = g_action_map_lookup_action(G_ACTION_MAP(host->window), *name);
        const AppCommand *command = g_object_get_data(action, "command");
        if (command)
            g_simple_action_set_enabled(action, (command->needs & ~met) == 0);
    }
}
