#include "app/application.h"

#include "app/settings.h"
#include "app/widgets/pane.h"
#include "app/window/keys.h"
#include "app/window/preferences.h"
#include "app/window/window.h"
#include "config.h"
#include "files/installation.h"

#include <glib/gi18n.h>

#define LONGEST_DISPATCH (20 * G_TIME_SPAN_MILLISECOND)

struct _AppApplication {
    AdwApplication parent_instance;

    AppWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(AppApplication, app_application, ADW_TYPE_APPLICATION)

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GArray) llvms = phistep_list_llvm_versions();
    g_autofree char *versions = installation_describe("phistep", llvms);

    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Phistep", "application-icon", PHISTEP_APP_ID, "version", PHISTEP_VERSION,
                          "comments", _("Step through LLVM passes one rewrite at a time"),
                          "developer-name", _("The Phistep authors"), "license-type",
                          GTK_LICENSE_MIT_X11, "debug-info", versions,
                          /* Translators: who made the translation, for the About window. */
                          "translator-credits", _("translator-credits"), NULL);
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("shortcuts"));
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));

    gtk_window_set_transient_for(window, gtk_application_get_active_window(application));
    gtk_window_present(window);
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    GtkWindow *window = gtk_application_get_active_window(application);

    if (window)
        gtk_window_close(window);
}

/* A small input is recorded while GTK starts. Taking in its trace now puts it in the first frame.
 */
static void dispatch_pending_events(void)
{
    gint64 deadline = g_get_monotonic_time() + LONGEST_DISPATCH;

    while (g_main_context_iteration(NULL, FALSE) && g_get_monotonic_time() < deadline)
        ;
}

static void app_application_activate(GApplication *application)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));

    if (!window) {
        dispatch_pending_events();
        window = GTK_WINDOW(
            app_window_new(GTK_APPLICATION(application), APP_APPLICATION(application)->workspace));
    }
    gtk_window_present(window);
}

/* Libadwaita's own way is deprecated from 1.9, and the media queries that replace it need 1.8. */
static void follow_dark_style(GtkStyleProvider *dark)
{
    GdkDisplay *display = gdk_display_get_default();

    gtk_style_context_remove_provider_for_display(display, dark);
    if (adw_style_manager_get_dark(adw_style_manager_get_default()))
        gtk_style_context_add_provider_for_display(display, dark,
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

static void load_dark_style(GApplication *application)
{
    GtkCssProvider *dark = gtk_css_provider_new();

    gtk_css_provider_load_from_resource(dark, "/org/phistep/Phistep/dark.css");
    g_object_set_data_full(G_OBJECT(application), "dark-style", dark, g_object_unref);
    app_follow(adw_style_manager_get_default(), "dark", follow_dark_style, dark);
}

static void app_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"about", show_about},
        {"shortcuts", show_shortcuts},
        {"quit", quit},
    };

    G_APPLICATION_CLASS(app_application_parent_class)->startup(application);
    g_autoptr(GPropertyAction) style =
        g_property_action_new("style", adw_style_manager_get_default(), "color-scheme");
    app_settings_keep("style", adw_style_manager_get_default(), "color-scheme");
    g_action_map_add_action(G_ACTION_MAP(application), G_ACTION(style));
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    /* Otherwise GTK 4.8 cuts the top off text that lies between two pixels. */
    g_object_set(gtk_settings_get_default(), "gtk-hint-font-metrics", TRUE, NULL);
    load_dark_style(application);
    app_preferences_follow_font();
    app_keys_set_accelerators(GTK_APPLICATION(application));
    gtk_window_set_default_icon_name(PHISTEP_APP_ID);
}

static void app_application_class_init(AppApplicationClass *class)
{
    G_APPLICATION_CLASS(class)->startup = app_application_startup;
    G_APPLICATION_CLASS(class)->activate = app_application_activate;
}

static void app_application_init(AppApplication *self)
{
}

/* Each command gets a process of its own, with its own folder, plugins and standard input. */
AppApplication *app_application_new(AppWorkspace *workspace)
{
    AppApplication *self = g_object_new(APP_TYPE_APPLICATION, "application-id", PHISTEP_APP_ID,
                                        "flags", G_APPLICATION_NON_UNIQUE, NULL);

    self->workspace = workspace;
    return self;
}
