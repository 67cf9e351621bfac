#include "analysis/align/visits.h"

#include "analysis/align/sequences.h"

static void add_visit(GArray *visits, GArray *keys, const PhistepPass *pass, guint first, guint end)
{
    /* An explained pass has its parameters in its name. */
    guint64 name = ir_hash_text(pass->name, strcspn(pass->name, "<"));

    g_array_append_val(visits, ((Visit){pass, first, end}));
    g_array_append_val(keys, ((SequenceKey){name, name + (end > first)}));
}

static GArray *list_visits(const Course *course, GArray *keys)
{
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    const PhistepStep *const *steps = (const PhistepStep *const *)course->steps->pdata;
    guint next_pass = 0;

    for (guint first = 0, end = 0;; first = end) {
        const PhistepPass *active = first < course->steps->len ? steps[first]->pass : NULL;

        for (; next_pass < course->passes->len; next_pass++) {
            const PhistepPass *idle = course->passes->pdata[next_pass];
            if (active && idle->number > active->number)
                break;
            if (idle != active)
                add_visit(visits, keys, idle, first, first);
        }
        if (!active)
            return visits;
        while (end < course->steps->len && steps[end]->pass == active)
            end++;
        add_visit(visits, keys, active, first, end);
    }
}

GArray *visits_pair(const Course *left)
{
    g_autoptr(GArray) left_keys = g_array_new(FALSE, FALSE, sizeof(SequenceKey));
    g_autoptr(GArray) right_keys = g_array_new(FALSE, FALSE, sizeof(SequenceKey));
    g_autoptr(GArray) left_visits = list_visits(left, left_keys);
    g_autoptr(GArray) right_visits = list_visits(left->counterpart, right_keys);
    g_autoptr(GArray) aligned = sequences_align(left_keys, right_keys);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(VisitPair));
    VisitPair pair = {0};

    for (guint i = 0; i < aligned->len; i++) {
        gboolean has_steps = FALSE;
        for (guint side = 0; side < 2; side++) {
            int index = g_array_index(aligned, SequencePair, i).index[side];
            Visit *visit = &pair.sides[side];
            *visit = index == SEQUENCE_GAP
                         ? (Visit){NULL, visit->end, visit->end}
                         : g_array_index(side ? right_visits : left_visits, Visit, index);
            has_steps |= visit->end > visit->first;
        }
        if (has_steps)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

/* Steps are counterparts by the forms of what they edit, or failing that by their rule. */
static GArray *list_step_keys(const Course *course, Visit visit)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(SequenceKey));

    for (guint i = visit.first; i < visit.end; i++) {
        const PhistepStep *step = course->steps->pdata[i];
        SequenceKey key = {.minor = ir_hash_text(step->rule, strlen(step->rule))};

        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
            key.major += ir_hash_mix(
                ir_forms_get(course->run->forms, phistep_edit_get_row(edit))->shape + edit->action);
        key.major = key.major ?: key.minor;
        g_array_append_val(keys, key);
    }
    return keys;
}

GArray *visits_pair_steps(const Course *left)
{
    const Course *courses[] = {left, left->counterpart};
    g_autoptr(GArray) visits = visits_pair(left);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(PhistepStepPair));

    for (guint i = 0; i < visits->len; i++) {
        const Visit *sides = g_array_index(visits, VisitPair, i).sides;
        g_autoptr(GArray) left_keys = list_step_keys(courses[0], sides[0]);
        g_autoptr(GArray) right_keys = list_step_keys(courses[1], sides[1]);
        g_autoptr(GArray) aligned = sequences_align(left_keys, right_keys);

        for (guint j = 0; j < aligned->len; j++) {
            PhistepStepPair pair = {0};
            for (guint side = 0; side < 2; side++) {
                int index = g_array_index(aligned, SequencePair, j).index[side];
                if (index != SEQUENCE_GAP)
                    pair.steps[side] = courses[side]->steps->pdata[sides[side].first + index];
            }
            g_array_append_val(pairs, pair);
        }
    }
    return pairs;
}
