#include "app/marks.h"

/* The timeline asks for hundreds of steps a frame, and a bulk step has thousands of edits. */
#define EDITS_CONSIDERED 32

/* A style is both a class and a named colour in style.css. */
static const struct {
    const char *sign;
    const char *style;
} marks[] = {
    [APP_MARK_DECISION] = {"•", "mark_decision"}, [APP_MARK_INSERT] = {"+", "mark_insert"},
    [APP_MARK_ERASE] = {"−", "mark_erase"},       [APP_MARK_CHANGE] = {"~", "mark_change"},
    [APP_MARK_MOVE] = {"↕", "mark_move"},         [APP_MARK_SPILL] = {"↓", "mark_frame"},
    [APP_MARK_RELOAD] = {"↑", "mark_frame"},      [APP_MARK_FAULT] = {"✗", "mark_erase"},
};

AppMark app_mark_of_edit(const PhistepEdit *edit)
{
    static const AppMark by_action[] = {
        [PHISTEP_ACTION_INSERT] = APP_MARK_INSERT,
        [PHISTEP_ACTION_ERASE] = APP_MARK_ERASE,
        [PHISTEP_ACTION_CHANGE] = APP_MARK_CHANGE,
        [PHISTEP_ACTION_MOVE] = APP_MARK_MOVE,
    };

    if (edit->role != PHISTEP_ROLE_NONE)
        return edit->role == PHISTEP_ROLE_SPILL ? APP_MARK_SPILL : APP_MARK_RELOAD;
    return by_action[edit->action];
}

AppMark app_mark_of_step(const PhistepStep *step)
{
    guint seen = 0;

    for (guint i = 0; i < MIN(step->n_edits, EDITS_CONSIDERED); i++) {
        AppMark mark = app_mark_of_edit(&step->edits[i]);
        if (mark == APP_MARK_SPILL || mark == APP_MARK_RELOAD)
            return mark;
        seen |= 1U << mark;
    }
    if (!seen)
        return step->n_debug_edits ? APP_MARK_CHANGE : APP_MARK_DECISION;
    /* Users are changed on the way to most things, so that counts only when nothing else does. */
    seen &= ~(1U << APP_MARK_CHANGE);
    return __builtin_popcount(seen) == 1 ? (AppMark)__builtin_ctz(seen) : APP_MARK_CHANGE;
}

const char *app_mark_get_sign(AppMark mark)
{
    return marks[mark].sign;
}

const char *app_mark_get_style(AppMark mark)
{
    return marks[mark].style;
}

void app_mark_show(AppMark mark, GtkLabel *label)
{
    gtk_label_set_text(label, marks[mark].sign);
    if (!gtk_widget_has_css_class(GTK_WIDGET(label), marks[mark].style))
        gtk_widget_set_css_classes(GTK_WIDGET(label),
                                   (const char *[]){"sign", marks[mark].style, NULL});
}

GdkRGBA app_named_color(GtkWidget *widget, const char *name)
{
    GdkRGBA color = {0};

    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color);
    return color;
}

GdkRGBA app_mark_get_color(AppMark mark, GtkWidget *widget)
{
    return app_named_color(widget, marks[mark].style);
}
