#include "app/commands/reproducer.h"

#include "app/commands/dialogs.h"
#include "files/save.h"

#include <glib/gi18n.h>

#define PROGRESS_INTERVAL_MS 400

enum { OF_STEP = 1 << 0, REDUCED = 1 << 1 };

struct AppReproducer {
    AppHost host;
    int kind; /* that the open file dialog is for */
};

typedef struct {
    GtkWindow *window;
    PhistepTrace *trace;
    PhistepReproduction reproduction;
    char *path;
    PhistepRequest inputs; /* that `path` must not be */
    GCancellable *cancellable;
    gboolean is_saved;
    guint n_tries; /* these two are atomic */
    guint n_lines;
    guint timer;
    GtkWidget *dialog; /* weak */
} Making;

/* ---- Progress ---- */

static void note_progress(guint n_tries, guint n_lines, gpointer data)
{
    Making *making = data;

    g_atomic_int_set(&making->n_tries, n_tries);
    g_atomic_int_set(&making->n_lines, n_lines);
}

static void open_dialog(Making *making)
{
    GtkWidget *dialog = adw_message_dialog_new(
        making->window, making->reproduction.reduces ? _("Reducing") : _("Making the Reproducer"),
        _("Trying the pass on its own…"));

    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "cancel", _("_Cancel"));
    adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog),
                                       g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
    g_object_set(dialog, "modal", FALSE, "destroy-with-parent", TRUE, NULL);
    g_signal_connect_object(dialog, "response", G_CALLBACK(g_cancellable_cancel),
                            making->cancellable, G_CONNECT_SWAPPED);
    g_set_weak_pointer(&making->dialog, dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* What is quick is done before there is a dialog. */
static gboolean show_progress(gpointer data)
{
    Making *making = data;
    guint n_lines = g_atomic_int_get(&making->n_lines);

    if (g_cancellable_is_cancelled(making->cancellable))
        return G_SOURCE_CONTINUE;
    if (!making->dialog)
        open_dialog(making);
    if (n_lines)
        adw_message_dialog_format_body(ADW_MESSAGE_DIALOG(making->dialog),
                                       _("Lines left: %u\nModules tried: %u"), n_lines,
                                       (guint)g_atomic_int_get(&making->n_tries));
    return G_SOURCE_CONTINUE;
}

/* ---- The task ---- */

static gboolean make(gpointer data, GError **error)
{
    Making *making = data;
    g_autoptr(GBytes) text =
        save_check_path(making->path, &making->inputs, error)
            ? phistep_trace_make_reproducer(making->trace, &making->reproduction,
                                            making->cancellable, error)
            : NULL;

    if (g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_error(error);
        return TRUE;
    }
    making->is_saved = text && save_file(making->path, g_bytes_get_data(text, NULL),
                                         g_bytes_get_size(text), error);
    return making->is_saved;
}

static void report(const AppHost *host, gpointer data)
{
    const Making *making = data;
    g_autofree char *name = g_filename_display_basename(making->path);

    if (making->is_saved)
        app_workspace_tell(host->workspace, _("Saved %s"), name);
}

static void making_free(gpointer data)
{
    Making *making = data;
    GtkWidget *dialog = making->dialog;

    g_source_remove(making->timer);
    g_clear_weak_pointer(&making->dialog);
    if (dialog) {
        app_dialog_leave_parent(GTK_WINDOW(dialog));
        gtk_window_destroy(GTK_WINDOW(dialog));
    }
    phistep_trace_unref(making->trace);
    g_object_unref(making->cancellable);
    g_free((gpointer)making->inputs.path);
    g_free(making->path);
    g_free(making);
}

static void save_to(gpointer reproducer, const char *path)
{
    static const AppTaskKind kind = {make, report, making_free};
    const AppReproducer *self = reproducer;
    AppWorkspace *workspace = self->host.workspace;
    const AppSource *source = workspace->document->source;
    const PhistepStep *step = app_cursor_get_current_step(workspace->cursor);

    if (self->kind & OF_STEP && !step) /* the file was recorded again meanwhile */
        return;

    Making *making = g_new(Making, 1);
    *making = (Making){
        self->host.window,
        phistep_trace_ref(workspace->cursor->trace),
        {self->kind & OF_STEP ? step->number : 0, (self->kind & REDUCED) != 0, note_progress,
         making},
        g_strdup(path),
        workspace->options,
        g_cancellable_new(),
        .timer = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, making),
    };
    making->inputs.path = source->has_file ? g_strdup(source->path) : NULL;
    /* Nobody would see that it goes on for minutes. */
    g_signal_connect_object(making->window, "unrealize", G_CALLBACK(g_cancellable_cancel),
                            making->cancellable, G_CONNECT_SWAPPED);
    app_host_start_task(&self->host, &kind, making);
}

static void ask_for_file(AppReproducer *self, int kind)
{
    g_autofree char *name = app_source_suggest_name(
        self->host.workspace->document->source, kind & REDUCED ? "-reduced.ll" : "-reproducer.ll");

    self->kind = kind;
    app_dialog_save(&self->host, _("Save the Reproducer"), NULL, name, save_to, self);
}

AppReproducer *app_reproducer_new(const AppHost *host)
{
    static const AppCommand commands[] = {
        {"save-reproducer", APP_NEEDS_FAULT, G_CALLBACK(ask_for_file)},
        {"reduce-fault", APP_NEEDS_FAULT, G_CALLBACK(ask_for_file), REDUCED},
        {"reproduce-step", APP_NEEDS_EARLIER_STEP, G_CALLBACK(ask_for_file), OF_STEP},
        {"reduce-step", APP_NEEDS_EARLIER_STEP, G_CALLBACK(ask_for_file), OF_STEP | REDUCED},
        {0},
    };
    AppReproducer *self = g_new(AppReproducer, 1);

    *self = (AppReproducer){*host};
    app_commands_add(host, commands, self);
    return self;
}
