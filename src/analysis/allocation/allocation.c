#include "config.h"

#include "analysis/allocation/allocation.h"

#include "ir/machine-notes.h"
#include "ir/machine-syntax.h"

#include <glib/gi18n-lib.h>

enum { MOST_PLACES = 120 };

typedef struct {
    Allocation *result;
    const AllocationNotes *notes;
    const PhistepStep *step; /* or NULL */
    GHashTable *kinds;       /* by an IrInterval: the index of its pressure */
    PhistepId subject;
    const char *subject_slot;
    const char *rival; /* the name of the register that evicts the subject */
} Survey;

static gint64 read_number(const char *text)
{
    return g_ascii_strtoll(text, NULL, 10);
}

/* ---- Pressure ---- */

static void clear_pressure(gpointer data)
{
    g_free(((AllocationPressure *)data)->counts);
}

static void add_pressure(Survey *survey, const IrInterval *interval, GPtrArray *sets)
{
    GArray *pressures = survey->result->pressures;
    NoteValues class = allocation_notes_find_class(survey->notes, interval->class_name ?: "");
    const char *set = class && *class[1] != '-' ? class[1] : interval->class_name ?: "_";
    guint capacity = class ? read_number(class[2]) : 0;
    guint index = sets->len;

    if (!g_ptr_array_find_with_equal_func(sets, set, g_str_equal, &index)) {
        g_ptr_array_add(sets, (gpointer)set);
        g_array_append_vals(
            pressures,
            &(AllocationPressure){class ? class[0] : set,
                                  .counts = g_new0(guint, survey->result->intervals->rows->len)},
            1);
    }
    g_hash_table_insert(survey->kinds, (gpointer)interval, GUINT_TO_POINTER(index));

    AllocationPressure *pressure = &g_array_index(pressures, AllocationPressure, index);
    if (class && (capacity > pressure->capacity ||
                  (capacity == pressure->capacity && g_str_has_prefix(pressure->name, class[0])))) {
        pressure->name = class[0];
        pressure->capacity = capacity;
    }
    for (guint i = 0; i < interval->segments->len; i++) {
        const IrSegment *segment = &g_array_index(interval->segments, IrSegment, i);
        for (guint place = segment->start; place < segment->end; place++) {
            pressure->counts[place]++;
            pressure->peak = MAX(pressure->peak, pressure->counts[place]);
        }
    }
}

/* ---- What the step is about ---- */

static const IrInterval *find_interval(const Survey *survey, PhistepId id)
{
    const GPtrArray *intervals = survey->result->intervals->intervals;

    for (guint i = 0; id && i < intervals->len; i++) {
        if (((IrInterval *)intervals->pdata[i])->id == id)
            return intervals->pdata[i];
    }
    return NULL;
}

/* The first instruction that the step inserts, or else that it changes or moves. */
static const PhistepRow *find_edited_row(const Survey *survey)
{
    const PhistepRow *found = NULL;

    for (guint i = 0; survey->step && i < survey->step->n_edits; i++) {
        const PhistepEdit *edit = &survey->step->edits[i];
        if (!edit->new_row || edit->new_row->level != PHISTEP_LEVEL_INSTRUCTION ||
            !g_hash_table_contains(survey->result->intervals->places,
                                   GUINT_TO_POINTER(edit->new_row->id)))
            continue;
        if (edit->action == PHISTEP_ACTION_INSERT)
            return edit->new_row;
        found = found ?: edit->new_row;
    }
    return found;
}

static const IrInterval *find_subject(const Survey *survey, const PhistepRow *edited)
{
    const IrInterval *found = find_interval(survey, survey->subject);

    for (guint i = 0; !found && survey->step && i < survey->step->n_links; i++) {
        const PhistepLink *link = &survey->step->links[i];
        found =
            find_interval(survey, link->kind == PHISTEP_LINK_REPLACED ? link->other : link->value);
    }
    for (IrOperand operand = {edited}; !found && edited && ir_next_operand(&operand);)
        found = find_interval(survey, operand.id);
    return found;
}

static const IrInterval *find_rival(const Survey *survey)
{
    const GPtrArray *intervals = survey->result->intervals->intervals;

    for (guint i = 0; survey->rival && i < intervals->len; i++) {
        if (g_str_equal(((IrInterval *)intervals->pdata[i])->name, survey->rival))
            return intervals->pdata[i];
    }
    return NULL;
}

/* Where the interval meets the most others of its kind, and among them any that evicts it. */
static guint find_tightest_place(const Survey *survey, const IrInterval *interval)
{
    const guint *counts = g_array_index(survey->result->pressures, AllocationPressure, 0).counts;
    const IrInterval *rival = find_rival(survey);
    guint best = G_MAXUINT;

    for (guint i = 0; i < interval->segments->len; i++) {
        const IrSegment *segment = &g_array_index(interval->segments, IrSegment, i);
        for (guint place = segment->start; place < MAX(segment->end, segment->start + 1); place++) {
            if ((best == G_MAXUINT || counts[place] > counts[best]) &&
                (!rival || ir_interval_overlaps(rival, place, place + 1)))
                best = place;
        }
    }
    return best;
}

/* ---- Lines ---- */

static const char *find_home(const Survey *survey, const IrInterval *interval)
{
    NoteValues home = allocation_notes_find_home(survey->notes, interval->id);
    return home && *home[1] ? home[1] : NULL;
}

/* Lower is nearer to the step. */
static guint rank_interval(const Survey *survey, const IrInterval *interval,
                           const IrInterval *subject)
{
    const Allocation *result = survey->result;

    if (interval == subject || g_strcmp0(interval->name, survey->rival) == 0)
        return 0;
    if (!ir_interval_overlaps(interval, result->start, result->end))
        return G_MAXUINT;
    if (g_hash_table_lookup(survey->kinds, interval))
        return 4;
    if (!ir_interval_overlaps(interval, result->focus, result->focus + 1))
        return 3;
    return find_home(survey, interval) ? 1 : 2;
}

/* In rows; 0 without a focus. An interval ends at the row that last reads it. */
static guint measure_distance(const IrInterval *interval, guint focus)
{
    guint least = G_MAXUINT;

    for (guint i = 0; i < interval->segments->len; i++) {
        const IrSegment *segment = &g_array_index(interval->segments, IrSegment, i);
        least = MIN(least, MAX(focus, segment->start) - MIN(focus, segment->end));
    }
    return focus == G_MAXUINT ? 0 : least;
}

typedef struct {
    const IrInterval *interval;
    guint rank;
    guint distance;
} Candidate;

static int compare_candidates(gconstpointer first, gconstpointer second)
{
    const Candidate *one = first;
    const Candidate *other = second;

    return one->rank != other->rank
               ? (int)one->rank - (int)other->rank
               : (one->distance > other->distance) - (one->distance < other->distance);
}

static int compare_lines(gconstpointer first, gconstpointer second)
{
    const GArray *one = ((AllocationLine *)first)->interval->segments;
    const GArray *other = ((AllocationLine *)second)->interval->segments;

    return (one->len ? (int)g_array_index(one, IrSegment, 0).start : 0) -
           (other->len ? (int)g_array_index(other, IrSegment, 0).start : 0);
}

static void choose_lines(const Survey *survey, const IrInterval *subject, guint most_lines)
{
    Allocation *result = survey->result;
    const GPtrArray *intervals = result->intervals->intervals;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    for (guint i = 0; i < intervals->len; i++) {
        const IrInterval *interval = intervals->pdata[i];
        Candidate candidate = {interval, rank_interval(survey, interval, subject),
                               measure_distance(interval, result->focus)};
        if (candidate.rank != G_MAXUINT)
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    for (guint i = 0; i < MIN(candidates->len, most_lines); i++) {
        const Candidate *chosen = &g_array_index(candidates, Candidate, i);
        AllocationLine line = {chosen->interval, find_home(survey, chosen->interval),
                               chosen->rank == 0};
        g_array_append_val(result->lines, line);
    }
    g_array_sort(result->lines, compare_lines);
    result->n_more_lines = intervals->len - result->lines->len;
}

static void survey_registers(Survey *survey, const PhistepRow *edited, guint most_lines)
{
    Allocation *result = survey->result;
    const IrIntervals *all = result->intervals;
    const IrInterval *subject = find_subject(survey, edited);
    g_autoptr(GPtrArray) sets = g_ptr_array_new();

    if (subject)
        add_pressure(survey, subject, sets);
    for (guint i = 0; i < all->intervals->len; i++) {
        if (all->intervals->pdata[i] != subject)
            add_pressure(survey, all->intervals->pdata[i], sets);
    }
    if (edited)
        result->focus =
            GPOINTER_TO_UINT(g_hash_table_lookup(all->places, GUINT_TO_POINTER(edited->id))) - 1;
    else if (subject)
        result->focus = find_tightest_place(survey, subject);
    if (all->rows->len > MOST_PLACES && result->focus != G_MAXUINT) {
        result->end = CLAMP(result->focus + MOST_PLACES / 2, MOST_PLACES, all->rows->len);
        result->start = result->end - MOST_PLACES;
    }
    choose_lines(survey, subject, most_lines);
}

/* ---- Slots ---- */

static void clear_slot(gpointer data)
{
    g_free(((AllocationSlot *)data)->content);
}

/* Once registers are rewritten, spill slots are handed out again. */
static char *describe_content(const Survey *survey, const char *name, const char *use)
{
    NoteValues tenant = allocation_notes_find_tenant(survey->notes, name);

    if (g_str_equal(use, MACHINE_SLOT_LOCAL))
        return g_strdup(_("a local"));
    if (g_str_equal(use, MACHINE_SLOT_FIXED))
        return g_strdup(_("a fixed place"));
    if (!g_str_equal(use, MACHINE_SLOT_SPILL))
        return g_strdup_printf(_("saved %s"), use);
    return tenant && survey->result->intervals->intervals->len > 0
               ? g_strdup_printf(_("spilled %s"), tenant[0])
               : g_strdup(_("spills"));
}

static int compare_slots(gconstpointer first, gconstpointer second)
{
    NoteValues one = first;
    NoteValues other = second;

    if (!*one[3] != !*other[3])
        return *one[3] ? -1 : 1;

    gint64 order =
        read_number(other[3]) - read_number(one[3]) ?: read_number(one[0]) - read_number(other[0]);
    return (order > 0) - (order < 0);
}

static gboolean names_slot(const PhistepRow *row, const char *name)
{
    for (const char *at = row ? row->text : ""; *name && (at = strstr(at, name)); at++) {
        if (strchr(" ,)", at[strlen(name)]))
            return TRUE;
    }
    return FALSE;
}

static void survey_slots(const Survey *survey, const PhistepRow *edited)
{
    g_autoptr(GList) slots = g_list_sort(allocation_notes_list_slots(survey->notes), compare_slots);
    const PhistepRow *replaced =
        survey->step && survey->step->n_edits ? survey->step->edits->old_row : NULL;

    for (const GList *link = slots; link; link = link->next) {
        NoteValues values = link->data;
        gint64 size = read_number(values[2]);
        if (size < 0)
            continue;
        AllocationSlot slot = {values[1], size ? values[2] : "", values[3],
                               describe_content(survey, values[1], values[4]),
                               g_strcmp0(values[1], survey->subject_slot) == 0 ||
                                   names_slot(edited, values[1]) ||
                                   names_slot(replaced, values[1])};
        g_array_append_val(survey->result->slots, slot);
    }
}

/* ---- The whole ---- */

/* Spares a function in LLVM IR its replay. */
static gboolean edits_only_llvm_ir(const PhistepStep *step)
{
    for (guint i = 0; step && i < step->n_edits; i++) {
        if (phistep_edit_get_row(&step->edits[i])->dialect != 0)
            return FALSE;
    }
    return step && step->n_edits > 0;
}

Allocation *allocation_new(AllocationNotes *notes, PhistepState *state, PhistepId function,
                           guint position, guint most_lines)
{
    const PhistepStep *step = allocation_notes_get_step(notes, position);

    if (edits_only_llvm_ir(step))
        return NULL;
    phistep_state_seek(state, position);

    IrIntervals *intervals = ir_intervals_new(phistep_state_lookup(state, function));
    if (!intervals)
        return NULL;

    Allocation *result = g_new(Allocation, 1);
    *result = (Allocation){intervals,
                           .end = intervals->rows->len,
                           .focus = G_MAXUINT,
                           .lines = g_array_new(FALSE, FALSE, sizeof(AllocationLine)),
                           .pressures = g_array_new(FALSE, FALSE, sizeof(AllocationPressure)),
                           .slots = g_array_new(FALSE, FALSE, sizeof(AllocationSlot))};
    g_array_set_clear_func(result->pressures, clear_pressure);
    g_array_set_clear_func(result->slots, clear_slot);

    allocation_notes_turn_to(notes, step);

    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    const PhistepAnnotation *decision = allocation_notes_find_own(notes, MACHINE_NOTE_REGISTER);
    const PhistepAnnotation *grounds = allocation_notes_find_own(notes, MACHINE_NOTE_GROUNDS);
    Survey survey = {result,
                     notes,
                     step,
                     kinds,
                     .subject = decision ? decision->row : 0,
                     .subject_slot = decision ? decision->values[1] : NULL,
                     .rival = grounds ? grounds->values[1] : NULL};
    const PhistepRow *edited = find_edited_row(&survey);

    if (!allocation_notes_is_renaming(notes))
        survey_registers(&survey, edited, most_lines);
    survey_slots(&survey, edited);
    return result;
}

void allocation_free(Allocation *allocation)
{
    ir_intervals_free(allocation->intervals);
    g_array_unref(allocation->lines);
    g_array_unref(allocation->pressures);
    g_array_unref(allocation->slots);
    g_free(allocation);
}

gboolean allocation_has_call_at(const Allocation *allocation, guint place)
{
    const PhistepRow *row = allocation->intervals->rows->pdata[place];

    return strstr(row->text, ", " MACHINE_NAMED_MASK) || strstr(row->text, ", " MACHINE_MASK);
}

guint allocation_find_first_slot(const Allocation *allocation, guint most_slots)
{
    guint count = allocation->slots->len;

    for (guint i = 0; count > most_slots && i < count; i++) {
        if (g_array_index(allocation->slots, AllocationSlot, i).is_subject)
            return MIN(i - MIN(i, most_slots / 2), count - most_slots);
    }
    return 0;
}
