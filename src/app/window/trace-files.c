/* Saves what the library makes of the trace: the trace itself, or a fault's reproducer. */
#include "app/window/private.h"

#include "app/window/dialogs.h"
#include "app/window/task.h"
#include "app/words.h"
#include "files/save.h"

#include <glib/gi18n.h>

typedef struct {
    PhistepTrace *trace;
    char *path;
} Saving;

static gboolean write_trace(gpointer data, GError **error)
{
    const Saving *saving = data;

    return phistep_trace_save(saving->trace, saving->path, error);
}

static gboolean write_reproducer(gpointer data, GError **error)
{
    const Saving *saving = data;
    g_autoptr(GBytes) text = phistep_trace_reproduce(saving->trace, NULL, error);

    return text &&
           save_file(saving->path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
}

static void report(AppWindow *window, gpointer data)
{
    g_autofree char *name = g_filename_display_basename(((Saving *)data)->path);
    g_autofree char *text = g_strdup_printf(_("Saved %s"), name);

    app_window_tell(window, text);
}

static void saving_free(gpointer data)
{
    Saving *saving = data;

    phistep_trace_unref(saving->trace);
    g_free(saving->path);
    g_free(saving);
}

static void start(AppWindow *self, const AppTaskKind *kind, const char *path)
{
    Saving saving = {phistep_trace_ref(app_session_get_trace(self->session)), g_strdup(path)};

    app_task_start(self, kind, g_memdup2(&saving, sizeof saving));
}

static void save_trace_to(AppWindow *self, const char *path)
{
    static const AppTaskKind kind = {write_trace, report, saving_free};

    start(self, &kind, path);
}

static void save_reproducer_to(AppWindow *self, const char *path)
{
    static const AppTaskKind kind = {write_reproducer, report, saving_free};

    start(self, &kind, path);
}

void app_window_save_trace(AppWindow *self)
{
    g_autofree char *name = app_words_file_with(self->session, ".phitrace");

    app_dialog_save(self, _("Save the Trace"), NULL, name, save_trace_to);
}

void app_window_save_reproducer(AppWindow *self)
{
    g_autofree char *name = app_words_file_with(self->session, "-reproducer.ll");

    app_dialog_save(self, _("Save the Reproducer"), NULL, name, save_reproducer_to);
}
