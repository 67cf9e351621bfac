#include "app/window/preferences.h"

#include "app/settings.h"
#include "app/widgets/pane.h"

/* The rows of the style's drop-down. */
static const char *const styles[] = {"default", "force-light", "force-dark"};

static void on_style_chosen(AdwComboRow *row)
{
    g_action_group_change_action_state(
        G_ACTION_GROUP(g_application_get_default()), "style",
        g_variant_new_string(styles[adw_combo_row_get_selected(row)]));
}

static void bind_style(AdwComboRow *row)
{
    g_autofree char *style = g_settings_get_string(app_get_settings(), "style");

    for (guint i = 0; i < G_N_ELEMENTS(styles); i++) {
        if (g_str_equal(style, styles[i]))
            adw_combo_row_set_selected(row, i);
    }
    g_signal_connect(row, "notify::selected", G_CALLBACK(on_style_chosen), NULL);
}

static gboolean is_monospace(const PangoFontFamily *family, const PangoFontFace *face,
                             gpointer data)
{
    return pango_font_family_is_monospace((PangoFontFamily *)family);
}

static gboolean show_font(GValue *value, GVariant *setting, gpointer data)
{
    const char *font = g_variant_get_string(setting, NULL);

    g_value_set_string(value, *font ? font : "Monospace 11");
    return TRUE;
}

static void reset_font(void)
{
    g_settings_reset(app_get_settings(), "font");
}

static void bind_font(GtkBuilder *builder)
{
    GObject *button = gtk_builder_get_object(builder, "font");

    gtk_font_chooser_set_filter_func(GTK_FONT_CHOOSER(button), is_monospace, NULL, NULL);
    g_settings_bind_with_mapping(app_get_settings(), "font", button, "font",
                                 G_SETTINGS_BIND_DEFAULT, show_font, NULL, NULL, NULL);
    g_signal_connect(gtk_builder_get_object(builder, "reset_font"), "clicked",
                     G_CALLBACK(reset_font), NULL);
}

/* The limits shown are the workspace's, which the command line may have given. */
static void bind_limit(GtkBuilder *builder, const char *key, guint value)
{
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(gtk_builder_get_object(builder, key)), value);
}

static gboolean take_limit(GtkBuilder *builder, const char *key, guint *limit)
{
    GtkSpinButton *button = GTK_SPIN_BUTTON(gtk_builder_get_object(builder, key));
    guint old = *limit;

    gtk_spin_button_update(button);
    *limit = gtk_spin_button_get_value_as_int(button);
    if (*limit != old)
        app_settings_store(key, g_variant_new_uint32(*limit));
    return *limit != old;
}

/* A pass that a limit stopped gets another try. */
static gboolean on_close(GtkWindow *dialog, GtkBuilder *builder)
{
    AppWorkspace *workspace = g_object_get_data(G_OBJECT(dialog), "workspace");
    PhistepRequest *options = &workspace->options;
    const PhistepFault *fault = app_cursor_get_fault(workspace->cursor);
    gboolean changed = take_limit(builder, "timeout", &options->timeout);

    changed |= take_limit(builder, "memory-limit", &options->memory_limit);
    if (changed && (fault ? fault->kind == PHISTEP_FAULT_TIMEOUT : workspace->error != NULL))
        app_workspace_restart(workspace);
    return FALSE;
}

void app_preferences_show(const AppHost *host)
{
    GtkBuilder *builder = gtk_builder_new_from_resource(APP_UI("preferences"));
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "preferences"));
    const PhistepRequest *options = &host->workspace->options;

    bind_style(ADW_COMBO_ROW(gtk_builder_get_object(builder, "style")));
    bind_font(builder);
    bind_limit(builder, "timeout", options->timeout);
    bind_limit(builder, "memory-limit", options->memory_limit);
    g_object_set_data(G_OBJECT(dialog), "workspace", host->workspace);
    g_signal_connect(dialog, "close-request", G_CALLBACK(on_close), builder);
    g_signal_connect_swapped(dialog, "unrealize", G_CALLBACK(g_object_unref), builder);
    gtk_window_set_transient_for(dialog, host->window);
    gtk_window_present(dialog);
}

static char *describe_in_css(const char *font)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_from_string(font);
    g_autofree char *family =
        g_strdup(pango_font_description_get_family(description) ?: "monospace");
    int size = pango_font_description_get_size(description) / PANGO_SCALE;

    g_strdelimit(family, "\"\\\n\r\f", ' ');
    return g_strdup_printf(".code, .listing, .ir { font-family: \"%s\", monospace; } .listing, .ir "
                           "{ font-size: %dpt; }",
                           family, size > 0 ? size : 11);
}

static void apply_font(void)
{
    static GtkCssProvider *provider;
    g_autofree char *font = g_settings_get_string(app_get_settings(), "font");
    g_autofree char *css = *font ? describe_in_css(font) : g_strdup("");

    if (!provider && !*font)
        return;
    if (!provider) {
        provider = gtk_css_provider_new();
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(provider),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
    }
    gtk_css_provider_load_from_data(provider, css, -1);
}

void app_preferences_follow_font(void)
{
    g_signal_connect(app_get_settings(), "changed::font", G_CALLBACK(apply_font), NULL);
    apply_font();
}
