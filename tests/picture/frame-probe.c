/* Preloaded into the window by window_frames.py. After each frame it appends to $PHISTEP_FRAMES the
 * microseconds of processor time that the window's thread has spent since the frame before: on the
 * key, the widgets, the painting and the copy to the screen. */
#include <gtk/gtk.h>
#include <stdio.h>

static gboolean on_painted(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                           gpointer log)
{
    static gint64 previous;
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);

    gint64 now = time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
    fprintf(log, "%" G_GINT64_FORMAT "\n", now - previous);
    fflush(log);
    previous = now;
    return TRUE;
}

static void watch_frames(gpointer unused)
{
    g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
    g_signal_add_emission_hook(g_signal_lookup("after-paint", GDK_TYPE_FRAME_CLOCK), 0, on_painted,
                               fopen(g_getenv("PHISTEP_FRAMES"), "ae"), NULL);
}

__attribute__((constructor)) static void start(void)
{
    g_unsetenv("LD_PRELOAD"); /* not for the worker */
    g_idle_add_once(watch_frames, NULL);
}
