#include "app/steps/transport.h"

#include "app/steps/timeline.h"
#include "app/words.h"

#include <glib/gi18n.h>

struct _AppTransport {
    AppPane parent_instance;

    GtkButton *play;
    GtkLabel *position;
    GtkWidget *recording;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(AppTransport, app_transport, APP_TYPE_PANE)

static void show_position(AppTransport *self, AppSession *session)
{
    g_autofree char *text = app_words_position(session);
    guint count = app_session_count_steps(session);
    g_autofree char *longest = g_strdup_printf(_("Rewrite %u of %u"), count, count);
    g_autofree char *spoken = app_words_spoken_step(session);

    gtk_label_set_text(self->position, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->position), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spoken, -1);
    /* A label that grew with the number would move the timeline under the pointer. */
    gtk_label_set_width_chars(self->position, g_utf8_strlen(longest, -1));
}

static void show_progress(AppTransport *self, const PhistepProgress *progress)
{
    gtk_widget_set_visible(self->recording, progress != NULL);
    if (!progress)
        return;
    gtk_progress_bar_set_fraction(self->progress, progress->fraction);
    gtk_progress_bar_set_text(self->progress,
                              progress->pass ? progress->pass->name : _("Reading…"));
}

static void app_transport_update(AppPane *pane, AppSession *session, AppChanges changes)
{
    AppTransport *self = APP_TRANSPORT(pane);
    gboolean playing = app_session_is_playing(session);

    if (changes & (APP_CHANGED_STEP | APP_CHANGED_STEPS))
        show_position(self, session);
    show_progress(self, app_session_get_progress(session));
    if (!(changes & APP_CHANGED_STATUS))
        return;
    gtk_button_set_icon_name(self->play, playing ? "media-playback-pause-symbolic"
                                                 : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play),
                                playing ? _("Pause (Space)") : _("Play (Space)"));
}

static void app_transport_class_init(AppTransportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    APP_PANE_CLASS(class)->update = app_transport_update;
    g_type_ensure(APP_TYPE_TIMELINE);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("transport"));
    gtk_widget_class_bind_template_child(widget_class, AppTransport, play);
    gtk_widget_class_bind_template_child(widget_class, AppTransport, position);
    gtk_widget_class_bind_template_child(widget_class, AppTransport, recording);
    gtk_widget_class_bind_template_child(widget_class, AppTransport, progress);
}

static void app_transport_init(AppTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
