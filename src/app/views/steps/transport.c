#include "app/views/steps/transport.h"

#include "app/model/words.h"
#include "app/views/steps/timeline.h"

#include <glib/gi18n.h>

struct _AppTransport {
    AppPane parent_instance;

    GtkButton *play;
    GtkLabel *position;
    GtkWidget *recording;
};

G_DEFINE_FINAL_TYPE(AppTransport, app_transport, APP_TYPE_PANE)

static void show_position(AppTransport *self)
{
    AppCursor *cursor = APP_PANE(self)->cursor;
    g_autofree char *text = app_words_position(cursor);
    guint count = cursor->n_steps;
    g_autofree char *longest = g_strdup_printf(_("Rewrite %u of %u"), count, count);
    g_autofree char *spoken = app_words_spoken_step(cursor);

    gtk_label_set_text(self->position, cursor->at_result ? _("Result") : text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->position), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spoken, -1);
    /* A label that grew with the number would move the timeline under the pointer. */
    gtk_label_set_width_chars(self->position, g_utf8_strlen(longest, -1));
}

static void show_pending(AppTransport *self)
{
    gtk_widget_set_visible(self->recording, APP_PANE(self)->workspace->pending != NULL);
}

static void show_playing(AppTransport *self)
{
    gboolean playing = APP_PANE(self)->cursor->playing;

    gtk_button_set_icon_name(self->play, playing ? "media-playback-pause-symbolic"
                                                 : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play),
                                playing ? _("Pause (Space)") : _("Play (Space)"));
}

static void app_transport_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(cursor, "n-steps position", show_position, pane);
    app_follow(cursor, "playing", show_playing, pane);
    app_follow(workspace, "pending", show_pending, pane);
}

static void app_transport_class_init(AppTransportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->attach = app_transport_attach;
    g_type_ensure(APP_TYPE_TIMELINE);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("transport"));
    gtk_widget_class_bind_template_child(widget_class, AppTransport, play);
    gtk_widget_class_bind_template_child(widget_class, AppTransport, position);
    gtk_widget_class_bind_template_child(widget_class, AppTransport, recording);
}

static void app_transport_init(AppTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
