/* Preloaded by benchmark.py. Prints the monotonic clock and ends the program after its first frame,
 * or in Phistep after the first one with a picture: its canvas then has a label. */
#include <gtk/gtk.h>
#include <stdio.h>
#include <unistd.h>

static gboolean lacks_picture(GtkWidget *widget)
{
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), "AppCanvas"))
        return gtk_widget_get_width(widget) == 0 ||
               !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                                 GTK_ACCESSIBLE_PROPERTY_LABEL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (lacks_picture(child))
            return TRUE;
    }
    return FALSE;
}

static gboolean on_painted(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                           gpointer data)
{
    GtkWindow *window =
        gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));

    if (lacks_picture(GTK_WIDGET(window)))
        return TRUE;
    printf("%" G_GINT64_FORMAT "\n", g_get_monotonic_time());
    fflush(stdout);
    _exit(0);
}

__attribute__((constructor)) static void start(void)
{
    g_unsetenv("LD_PRELOAD"); /* not for the worker */
    g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
    g_signal_add_emission_hook(g_signal_lookup("after-paint", GDK_TYPE_FRAME_CLOCK), 0, on_painted,
                               NULL, NULL);
}
