#include "app/window/clang-flags.h"

#include "app/widgets/pane.h"
#include "files/shell.h"

/* As a shell splits them, but with nothing expanded. NULL if a quote is left open. */
static GStrv read_flags(GtkEditable *entry)
{
    g_autoptr(GError) error = NULL;
    GStrv flags = NULL;

    g_shell_parse_argv(gtk_editable_get_text(entry), NULL, &flags, &error);
    return g_error_matches(error, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING) ? g_new0(char *, 1)
                                                                             : flags;
}

static void on_changed(GtkEditable *entry, AdwMessageDialog *dialog)
{
    g_auto(GStrv) flags = read_flags(entry);

    adw_message_dialog_set_response_enabled(dialog, "apply", flags != NULL);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(GTK_WIDGET(entry)), flags == NULL);
}

static void on_apply(AdwMessageDialog *dialog, const char *response, AppWorkspace *workspace)
{
    g_auto(GStrv) flags = read_flags(
        GTK_EDITABLE(gtk_widget_get_first_child(adw_message_dialog_get_extra_child(dialog))));

    if (flags)
        app_workspace_set_compiler_flags(workspace, (const char *const *)flags);
}

void app_clang_flags_ask(const AppHost *host)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("clang-flags"));
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
    GtkEditable *entry = GTK_EDITABLE(gtk_builder_get_object(builder, "entry"));
    g_autoptr(GString) text = g_string_new(NULL);

    for (const char *const *flag = host->workspace->options.compiler_flags; flag && *flag; flag++) {
        g_autofree char *valid = g_utf8_make_valid(*flag, -1);
        shell_append_argument(text, "", valid);
    }
    gtk_editable_set_text(entry, g_strchug(text->str));
    g_signal_connect(entry, "changed", G_CALLBACK(on_changed), dialog);
    g_signal_connect(dialog, "response::apply", G_CALLBACK(on_apply), host->workspace);
    gtk_window_set_transient_for(dialog, host->window);
    gtk_window_present(dialog);
    gtk_widget_grab_focus(GTK_WIDGET(entry));
}
