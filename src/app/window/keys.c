#include "app/window/keys.h"

typedef struct {
    const char *action;
    const char *keys[4];
} Binding;

static const Binding accelerators[] = {
    {"win.open", {"<Control>o"}},
    {"win.reload", {"<Control>r"}},
    {"win.export", {"<Control>e"}},
    {"win.copy-figure", {"<Control><Shift>c"}},
    {"win.focus-pipeline", {"<Control>l"}},
    {"win.choose-function", {"<Control>k"}},
    {"win.find", {"<Control>f"}},
    {"win.next-match", {"F3"}},
    {"win.previous-match", {"<Shift>F3"}},
    {"win.choose-lesson", {"F1"}},
    {"win.edit", {"<Control>4"}},
    {"win.write-note", {"<Control><Shift>n"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.save-trace", {"<Control><Shift>t"}},
    {"win.preferences", {"<Control>comma"}},
    {"win.view::graph", {"<Control>1"}},
    {"win.view::compare", {"<Control>2"}},
    {"win.view::text", {"<Control>3"}},
    {"win.zoom-in", {"<Control>plus", "<Control>equal"}},
    {"win.zoom-out", {"<Control>minus"}},
    {"win.zoom-fit", {"<Control>0"}},
    {"win.step-list", {"F9"}},
    {"win.source", {"<Shift>F9"}},
    {"win.focus-list::steps", {"<Control>5"}},
    {"win.focus-list::dominators", {"<Control>6"}},
    {"win.focus-list::declined", {"<Control>7"}},
    {"win.focus-source", {"<Control>8"}},
    {"win.present", {"F5"}},
    {"app.shortcuts", {"<Control>question"}},
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
};

/* These work wherever the focus is, except where text is typed or a menu is open. */
static const Binding plain_keys[] = {
    {"next", {"Right", "KP_Right"}},
    {"previous", {"Left", "KP_Left"}},
    {"next-pass", {"Page_Down", "KP_Page_Down"}},
    {"previous-pass", {"Page_Up", "KP_Page_Up"}},
    {"first", {"Home", "KP_Home"}},
    {"last", {"End", "KP_End"}},
    {"play", {"space"}},
    {"zoom-in", {"plus", "equal", "KP_Add"}},
    {"zoom-out", {"minus", "KP_Subtract"}},
    {"zoom-fit", {"0", "KP_0"}},
    {"next-note", {"n"}},
    {"previous-note", {"<Shift>n"}},
    {"skip-bookkeeping", {"b"}},
    {"next-difference", {"bracketright"}},
    {"previous-difference", {"bracketleft"}},
    {"paste", {"<Control>v"}},
    {"escape", {"Escape"}},
};

static gboolean focus_needs_key(GtkWindow *window, const char *action)
{
    GtkWidget *focus = gtk_window_get_focus(window);

    if (!focus || !gtk_widget_get_mapped(focus) || gtk_widget_has_css_class(focus, "reading"))
        return FALSE;
    if (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
        gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return TRUE;
    /* Space presses a button that was reached with Tab. */
    return g_str_equal(action, "play") && gtk_window_get_focus_visible(window) &&
           (GTK_IS_BUTTON(focus) || GTK_IS_SWITCH(focus) || GTK_IS_EXPANDER(focus) ||
            GTK_IS_LIST_BOX_ROW(focus));
}

/* The key is used up even when its action is disabled, or it would move the focus instead. */
static gboolean on_plain_key(GtkWidget *window, GVariant *arguments, gpointer action)
{
    if (focus_needs_key(GTK_WINDOW(window), action))
        return FALSE;
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
    return TRUE;
}

void app_keys_set_accelerators(GtkApplication *application)
{
    for (guint i = 0; i < G_N_ELEMENTS(accelerators); i++)
        gtk_application_set_accels_for_action(application, accelerators[i].action,
                                              accelerators[i].keys);
}

GtkEventController *app_keys_new_controller(void)
{
    GtkEventController *controller = gtk_shortcut_controller_new();

    for (guint i = 0; i < G_N_ELEMENTS(plain_keys); i++) {
        for (const char *const *key = plain_keys[i].keys; *key; key++)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(controller),
                gtk_shortcut_new(
                    gtk_shortcut_trigger_parse_string(*key),
                    gtk_callback_action_new(on_plain_key, (gpointer)plain_keys[i].action, NULL)));
    }
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    return controller;
}
