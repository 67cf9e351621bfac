/* What the source's comments add to a trace: a lesson's notes, at their steps. */
#include "app/session/private.h"

#include <glib/gi18n.h>

const Lesson *app_session_get_lesson(AppSession *self)
{
    return self->source ? self->source->lesson : NULL;
}

void app_session_untie_notes(AppSession *self)
{
    g_clear_pointer(&self->notes, g_array_unref);
    g_clear_pointer(&self->noted, app_source_unref);
}

void app_session_tie_notes(AppSession *self)
{
    app_session_untie_notes(self);
    if (!self->source->lesson)
        return;
    self->noted = app_source_ref(self->source);
    self->notes = lesson_tie_notes(self->source->lesson, self->trace);
}

char *app_session_dup_note(AppSession *self, guint position)
{
    const PhistepStep *step = app_session_get_step(self, position);

    return self->notes && step ? tied_notes_dup_text(self->notes, step->number) : NULL;
}

const PhistepStep *app_session_find_note(AppSession *self, int direction)
{
    const PhistepStep *current = app_session_get_current_step(self);
    guint here = current ? current->number : 0, count = self->notes ? self->notes->len : 0;

    for (guint i = 0; i < count; i++) {
        guint number = g_array_index(self->notes, TiedNote, direction > 0 ? i : count - 1 - i).step;
        if (number && (direction > 0 ? number > here : number < here))
            return phistep_trace_get_step(self->trace, PHISTEP_WHOLE_MODULE, number);
    }
    return NULL;
}

void app_session_describe_comments(AppSession *self, GStrvBuilder *lines)
{
    const OptRun *run = app_source_get_run(self->source, self->run_line);

    if (self->source->mistake)
        g_strv_builder_add(lines, self->source->mistake);
    if (run && run->left_out->len) {
        g_autofree char *flags = g_strjoinv(" ", (char **)run->left_out->pdata);
        /* Translators: %s lists flags and passes from the "RUN:" comment of an LLVM test. */
        g_autofree char *text = g_strdup_printf(_("Left out of the RUN line: %s"), flags);
        g_strv_builder_add(lines, text);
    }
    for (guint i = 0; self->notes && i < self->notes->len; i++) {
        const TiedNote *tied = &g_array_index(self->notes, TiedNote, i);
        g_autofree char *text =
            tied->step ? NULL : lesson_describe_lost_note(self->noted->lesson, tied->note);
        if (text)
            g_strv_builder_add(lines, text);
    }
}
