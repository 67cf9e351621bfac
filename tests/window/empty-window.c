/* The least that a libadwaita application can show. benchmark.py times it beside Phistep. */
#include <adwaita.h>

static void activate(GtkApplication *application)
{
    GtkWindow *window = GTK_WINDOW(adw_application_window_new(application));

    gtk_window_set_default_size(window, 1400, 860);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(window), adw_header_bar_new());
    gtk_window_present(window);
}

int main(int argc, char **argv)
{
    g_autoptr(AdwApplication) application =
        adw_application_new("org.phistep.Empty", G_APPLICATION_NON_UNIQUE);

    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
