#include "cli/interruption.h"

#include "cli/progress.h"

#include <glib-unix.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

static guint sources[G_N_ELEMENTS(signals)];
static void (*stop_work)(gpointer data);
static gpointer work;
static int caught;

static gboolean on_signal(gpointer number)
{
    caught = GPOINTER_TO_INT(number);
    stop_work(work);
    return G_SOURCE_CONTINUE;
}

void interruption_defer(void (*stop)(gpointer data), gpointer data)
{
    stop_work = stop;
    work = data;
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sources[i] = g_unix_signal_add(signals[i], on_signal, GINT_TO_POINTER(signals[i]));
    }
}

void interruption_allow(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_clear_handle_id(&sources[i], g_source_remove);
    if (caught) {
        progress_clear();
        raise(caught);
    }
}
