#include "lessons/lesson.h"

#include "config.h"

#include <glib/gi18n-lib.h>

static guint find_step(const LessonNote *note, PhistepTrace *trace)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);

    if (!note->query)
        return fault ? fault->step : 0;

    g_autoptr(PhistepQuery) query = phistep_query_new(note->query);
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    guint n_matches = 0;
    guint last = 0;
    for (guint number = 1; number <= n_steps; number++) {
        if (!phistep_query_matches(query, phistep_trace_get_step(trace, 0, number)))
            continue;
        if (++n_matches == note->occurrence)
            return number;
        last = number;
    }
    return note->occurrence == LESSON_LAST_MATCH ? last : 0;
}

LessonRun lesson_find_run(const Lesson *lesson, PhistepTrace *trace)
{
    const char *pipeline = phistep_trace_get_pipeline(trace);

    if (g_strcmp0(pipeline, lesson->bug_pipeline) == 0)
        return LESSON_RUN_BUG;
    return g_str_equal(pipeline, lesson->pipeline) ? LESSON_RUN_FIXED : 0;
}

static int compare_steps(gconstpointer first, gconstpointer second)
{
    const TiedNote *a = first;
    const TiedNote *b = second;

    return (a->step > b->step) - (a->step < b->step);
}

GArray *lesson_tie_notes(const Lesson *lesson, PhistepTrace *trace)
{
    GArray *tied = g_array_new(FALSE, FALSE, sizeof(TiedNote));
    LessonRun run = lesson_find_run(lesson, trace);

    for (guint i = 0; i < lesson->notes->len; i++) {
        const LessonNote *note = &g_array_index(lesson->notes, LessonNote, i);
        if (note->runs & run)
            g_array_append_vals(tied, &(TiedNote){note, find_step(note, trace)}, 1);
    }
    g_array_sort(tied, compare_steps);
    return tied;
}

char *tied_notes_dup_text(GArray *tied, guint step)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; step && i < tied->len; i++) {
        const TiedNote *entry = &g_array_index(tied, TiedNote, i);
        if (entry->step == step)
            g_string_append_printf(text, "%s%s", text->len ? "\n\n" : "", entry->note->text);
    }
    return text->len ? g_strdup(text->str) : NULL;
}

char *lesson_describe_lost_note(const Lesson *lesson, const LessonNote *note)
{
    g_autofree char *name = g_filename_display_name(lesson->path);

    return g_strdup_printf(_("%s:%u:1: no step fits this note"), name, note->line);
}
