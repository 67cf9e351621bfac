#include "app/widgets/marks.h"

#include <glib/gi18n.h>

const char *app_mark_get_class(Mark mark)
{
    static const char *const classes[N_MARKS] = {
        [MARK_SUBJECT] = "mark_decision", [MARK_INSERTED] = "mark_insert",
        [MARK_DELETED] = "mark_erase",    [MARK_CHANGED] = "mark_change",
        [MARK_MOVED_AWAY] = "mark_move",  [MARK_MOVED_HERE] = "mark_move",
        [MARK_SPILL] = "mark_frame",      [MARK_RELOAD] = "mark_frame",
        [MARK_FAULT] = "mark_erase",
    };

    return classes[mark];
}

void app_mark_show(Mark mark, GtkLabel *label)
{
    const char *class = app_mark_get_class(mark);

    gtk_label_set_text(label, mark_get_style(mark)->sign);
    if (!gtk_widget_has_css_class(GTK_WIDGET(label), class))
        gtk_widget_set_css_classes(GTK_WIDGET(label), (const char *[]){"sign", class, NULL});
}

const AppVerdictStyle *app_verdict_get_style(PhistepVerdict verdict)
{
    static const AppVerdictStyle styles[] = {
        [PHISTEP_VERDICT_UNKNOWN] = {"?", "dim-label", N_("Unknown")},
        [PHISTEP_VERDICT_PROVED] = {"✓", "success", N_("Proved")},
        [PHISTEP_VERDICT_TESTED] = {"≈", "accent", N_("Tested")},
        [PHISTEP_VERDICT_REFUTED] = {"✗", "error", N_("Refuted")},
    };
    return &styles[verdict];
}

GdkRGBA app_named_color(GtkWidget *widget, const char *name)
{
    GdkRGBA color = {0};

    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color);
    return color;
}

SceneTheme app_get_theme(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? SCENE_THEME_DARK
                                                                       : SCENE_THEME_LIGHT;
}
