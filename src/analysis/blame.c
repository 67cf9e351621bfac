#include "analysis/blame.h"

#include "ir/cfg.h"
#include "trace/trace.h"

enum {
    LONGEST_LAP = 4096,
    MIN_LAPS = 2,
};

/* One function, walked backwards from its last step to the start of a pass. */
typedef struct {
    PhistepTrace *trace;
    GHashTable *states;
    PhistepState *state; /* set by the first seek */
    PhistepId function;
    guint first; /* the function's last step before the pass */
    guint last;
} Replay;

static Replay replay_pass(PhistepTrace *trace, GHashTable *states, PhistepId function,
                          const PhistepPass *pass)
{
    return (Replay){trace,
                    states,
                    NULL,
                    function,
                    trace_locate_any_step(trace, function, pass ? pass->first_step - 1 : 0),
                    trace_locate_any_step(trace, function, G_MAXUINT)};
}

static void seek(Replay *replay, guint step)
{
    gpointer key = GUINT_TO_POINTER(replay->function);

    replay->state = g_hash_table_lookup(replay->states, key);
    if (!replay->state) {
        replay->state = phistep_state_new(replay->trace, replay->function);
        g_hash_table_insert(replay->states, key, replay->state);
    }
    state_seek_any_step(replay->state, step);
}

static const PhistepStep *step_at(const Replay *replay, guint step)
{
    return trace_get_any_step(replay->trace, replay->function, step);
}

/* ---- Malformed IR ---- */

static gboolean edits_row(const PhistepStep *step, PhistepId row)
{
    for (guint i = 0; i < step->n_edits; i++) {
        if (phistep_edit_get_row(&step->edits[i])->id == row)
            return TRUE;
    }
    return FALSE;
}

static gboolean has_violation(const GArray *violations, const PhistepViolation *wanted)
{
    for (guint i = 0; i < violations->len; i++) {
        const PhistepViolation *violation = &g_array_index(violations, PhistepViolation, i);
        if (violation->rule == wanted->rule && violation->row == wanted->row)
            return TRUE;
    }
    return FALSE;
}

/* If any of the errors is there after this step, keeps only those. */
static gboolean keep_older(Replay *replay, guint step, GPtrArray *lasting)
{
    guint n_older = 0;

    seek(replay, step);

    g_autoptr(GArray) violations = phistep_state_check(replay->state, replay->function);
    for (guint i = 0; i < lasting->len; i++) {
        if (has_violation(violations, lasting->pdata[i]))
            lasting->pdata[n_older++] = lasting->pdata[i];
    }
    if (n_older > 0)
        g_ptr_array_set_size(lasting, n_older);
    return n_older > 0;
}

/* Invalid states are normal inside a pass, so only an error that lasts to its end counts. Of those,
 * the oldest is the cause. Leaves in `lasting` what its step broke. Each look costs the function's
 * size, so far back it takes ever longer strides, and then shorter ones. */
static guint find_oldest_error(Replay *replay, GPtrArray *lasting)
{
    enum { SINGLE_STEPS = 64 };
    guint step = replay->last;
    guint stride = 1;
    gboolean has_overshot = FALSE;

    while (stride > 0 && step > replay->first + 1) {
        stride = MIN(stride, step - replay->first - 1);
        if (keep_older(replay, step - stride, lasting)) {
            step -= stride;
            stride *= has_overshot || replay->last - step < SINGLE_STEPS ? 1 : 2;
        } else {
            has_overshot = TRUE;
            stride /= 2;
        }
    }
    return step;
}

char *blame_malformed(PhistepTrace *trace, GHashTable *states, PhistepFault *fault)
{
    enum { MOST_FOLLOWED = 64 };
    Replay replay = replay_pass(trace, states, fault->function, fault->pass);

    /* Where verifying was put off, the error can be older than the last pass. */
    guint pass_start = replay.last > replay.first ? replay.first : 0;
    replay.first = 0;
    seek(&replay, replay.last);

    g_autoptr(GArray) violations = phistep_state_check(replay.state, fault->function);
    g_autoptr(GPtrArray) lasting = g_ptr_array_new();

    gboolean has_steps = replay.last > replay.first; /* if not, the input was already invalid */

    for (guint i = 0; i < MIN(violations->len, MOST_FOLLOWED); i++)
        g_ptr_array_add(lasting, &g_array_index(violations, PhistepViolation, i));
    if (lasting->len == 0 && has_steps) {
        guint step = replay.last;
        while (step > pass_start && !edits_row(step_at(&replay, step), fault->row))
            step--;
        fault->step = step_at(&replay, step > pass_start ? step : replay.last)->number;
    }
    if (lasting->len == 0)
        return NULL;
    if (has_steps)
        fault->step = step_at(&replay, find_oldest_error(&replay, lasting))->number;

    const PhistepViolation *cause = lasting->pdata[0];
    fault->row = cause->row;
    return g_strdup(cause->message);
}

/* ---- Cycles ---- */

static guint64 mix(guint64 hash, guint64 word)
{
    return (hash ^ word) * G_GUINT64_CONSTANT(0x100000001b3);
}

static guint64 mix_text(guint64 hash, const char *text, const char *end)
{
    for (; text < end; text++)
        hash = mix(hash, *text);
    return hash;
}

/* A pass that loops makes new values with new names on each lap, so locals count by position. */
static guint64 hash_structure(Replay *replay, guint step)
{
    seek(replay, step);

    const PhistepNode *function = phistep_state_lookup(replay->state, replay->function);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    guint64 hash = 1;

    for (const PhistepNode *node = function; node && (node = ir_next_node(node));) {
        g_ptr_array_add(rows, (gpointer)node->row);
        g_hash_table_insert(positions, GUINT_TO_POINTER(node->row->id),
                            GUINT_TO_POINTER(rows->len));
    }
    for (guint i = 0; i < rows->len; i++) {
        const PhistepRow *row = rows->pdata[i];
        const char *at = row->text + row->name_start + row->name_length;
        for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
            gpointer position = g_hash_table_lookup(positions, GUINT_TO_POINTER(ref->id));
            /* A virtual register has no row, and counts by where it first appears. */
            if (!position && row->dialect != 0 && ref->kind == PHISTEP_REF_VALUE &&
                row->text[ref->start] == '%') {
                position = GUINT_TO_POINTER(g_hash_table_size(positions) + 1);
                g_hash_table_insert(positions, GUINT_TO_POINTER(ref->id), position);
            }
            hash = mix_text(hash, at, row->text + ref->start);
            hash = mix(hash, position ? GPOINTER_TO_UINT(position) : (guint64)ref->id << 32);
            at = row->text + ref->start + ref->length;
        }
        hash = mix_text(hash, at, at + strlen(at) + 1);
    }
    return hash;
}

static gboolean look_alike(const Replay *replay, guint step, guint other)
{
    const PhistepStep *first = step_at(replay, step);
    const PhistepStep *second = step_at(replay, other);

    return first->rule == second->rule && first->n_edits == second->n_edits;
}

static int growth_of(const PhistepStep *step)
{
    int growth = 0;

    for (guint i = 0; i < step->n_edits; i++)
        growth += !step->edits[i].old_row - !step->edits[i].new_row;
    return growth;
}

/* In a cycle, whatever a lap changes or erases was itself edited in the laps just before. */
static gboolean reworks_own_edits(const Replay *replay, guint length)
{
    enum { MOST_CHECKED = 8 };
    guint n_checked = 0;

    for (guint step = replay->last; step > replay->last - length; step--) {
        const PhistepStep *latest = step_at(replay, step);
        for (guint i = 0; i < latest->n_edits && n_checked < MOST_CHECKED; i++) {
            const PhistepRow *old = latest->edits[i].old_row;
            guint earlier = step - 1;
            if (!old)
                continue;
            while (earlier + 2 * length >= step && earlier > replay->first &&
                   !edits_row(step_at(replay, earlier), old->id))
                earlier--;
            if (earlier + 2 * length < step || earlier == replay->first)
                return FALSE;
            n_checked++;
        }
    }
    return TRUE;
}

/* How many steps ago the function last had its present structure, by way of edits; or 0. Replaying
 * is dear, so the steps themselves must first look like laps. */
static guint find_lap_length(Replay *replay)
{
    enum { MOST_CANDIDATES = 16 };
    guint longest = MIN(LONGEST_LAP, (replay->last - replay->first) / MIN_LAPS);
    guint n_candidates = 0;
    guint n_edits = 0;
    int growth = 0;

    for (guint length = 1; length <= longest && n_candidates < MOST_CANDIDATES; length++) {
        const PhistepStep *newer = step_at(replay, replay->last - length + 1);
        growth += growth_of(newer);
        n_edits += newer->n_edits;
        if (growth != 0 || n_edits == 0 || !look_alike(replay, replay->last, replay->last - length))
            continue;
        n_candidates++;
        if (reworks_own_edits(replay, length) &&
            hash_structure(replay, replay->last) == hash_structure(replay, replay->last - length))
            return length;
    }
    return 0;
}

static gboolean comes_again(Replay *replay, guint step, guint distance)
{
    return hash_structure(replay, step) == hash_structure(replay, step + distance);
}

/* The earliest state that is on the lap. Comparing two costs the function's size, so the steps
 * themselves bound a binary search. */
static guint find_lap_start(Replay *replay, guint length)
{
    guint high = replay->last - length;
    guint low = high;

    while (low > replay->first && look_alike(replay, low, low + length))
        low--;
    for (guint tried = low; low < high; tried = low + (high - low) / 2) {
        if (comes_again(replay, tried, (replay->last - tried) / length * length))
            high = tried;
        else
            low = tried + 1;
    }
    /* Other rules may have made the first lap. */
    while (high > replay->first && comes_again(replay, high - 1, length))
        high--;
    return high;
}

guint blame_cycle(PhistepTrace *trace, GHashTable *states, PhistepFault *fault)
{
    guint n_steps = trace_locate_any_step(trace, PHISTEP_WHOLE_MODULE, G_MAXUINT);
    const PhistepStep *latest = trace_get_any_step(trace, PHISTEP_WHOLE_MODULE, n_steps);

    if (!latest->function)
        return 0;
    Replay replay = replay_pass(trace, states, latest->function, latest->pass);
    guint length = find_lap_length(&replay);
    if (length == 0)
        return 0;

    guint start = find_lap_start(&replay, length);
    if (replay.last - start < MIN_LAPS * length)
        return 0;
    fault->function = latest->function;
    fault->step = step_at(&replay, start + 1)->number;
    fault->last_step = step_at(&replay, start + length)->number;
    return (replay.last - start) / length;
}
