/* The graph's keys. ui/shortcuts.ui and docs/pictures.md list them for the user. */
#include "app/graph/view-private.h"

typedef struct {
    const char *keys;
    const char *action;
} Binding;

static const Binding anywhere[] = {
    {"<Control><Shift>f", "graph.find"},
    {"<Control>g", "graph.next-match"},
    {"<Control><Shift>g", "graph.previous-match"},
};

static const Binding in_the_graph[] = {
    {"slash|KP_Divide", "graph.find"},
    {"<Control>Down", "graph.next-row"},
    {"<Control>Up", "graph.previous-row"},
    {"<Control>Right", "graph.next-operand"},
    {"<Control>Left", "graph.previous-operand"},
    {"<Alt>Down", "graph.next-block"},
    {"<Alt>Up", "graph.previous-block"},
    {"Return|KP_Enter", "graph.definition"},
    {"u", "graph.next-use"},
    {"<Shift>u", "graph.previous-use"},
    {"f", "graph.fold"},
    {"d", "graph.dominators"},
    {"r", "graph.frontier"},
    {"l", "graph.live"},
};

static void bind(gpointer widget, const Binding *bindings, guint count, GtkShortcutScope scope)
{
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_shortcut_controller_set_scope(controller, scope);
    for (guint i = 0; i < count; i++)
        gtk_shortcut_controller_add_shortcut(
            controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[i].keys),
                                         gtk_named_action_new(bindings[i].action)));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
}

void app_graph_view_init_keys(AppGraphView *self)
{
    bind(self, anywhere, G_N_ELEMENTS(anywhere), GTK_SHORTCUT_SCOPE_GLOBAL);
    bind(self->canvas, in_the_graph, G_N_ELEMENTS(in_the_graph), GTK_SHORTCUT_SCOPE_LOCAL);
}
