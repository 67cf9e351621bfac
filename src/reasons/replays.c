#include "reasons/replays.h"

#include "trace/trace.h"

enum { MOST_KEPT = 16 };

typedef struct {
    guint first;
    guint end;
} EditRange;

struct Replays {
    PhistepTrace *trace;
    GHashTable *inputs; /* by function, the EditRange of the input that builds it */
    GMutex lock;
    GQueue idle; /* the latest used first */
};

Replays *replays_new(PhistepTrace *trace)
{
    Replays *replays = g_new0(Replays, 1);
    EditRange *range = NULL;

    replays->trace = trace;
    replays->inputs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_mutex_init(&replays->lock);
    for (guint i = 0; trace->keep == PHISTEP_KEEP_ALL && i < trace->input->n_edits; i++) {
        const PhistepEdit *edit = &trace->input->edits[i];
        gpointer function = GUINT_TO_POINTER(edit->function);
        if (!range || edit->function != edit[-1].function)
            range = g_hash_table_lookup(replays->inputs, function);
        if (!range) {
            range = g_memdup2(&(EditRange){i}, sizeof *range);
            g_hash_table_insert(replays->inputs, function, range);
        }
        range->end = i + 1;
    }
    return replays;
}

static void replay_free(gpointer data)
{
    Replay *replay = data;

    tree_clear(&replay->tree);
    g_free(replay);
}

void replays_free(Replays *replays)
{
    g_queue_clear_full(&replays->idle, replay_free);
    g_hash_table_unref(replays->inputs);
    g_mutex_clear(&replays->lock);
    g_free(replays);
}

static void apply_edits(Replay *replay, const PhistepStep *step, EditRange range)
{
    for (guint i = range.first; i < range.end; i++) {
        if (step->edits[i].function == replay->function)
            tree_apply(&replay->tree, &step->edits[i]);
    }
}

static Replay *replay_new(const Replays *replays, PhistepId function)
{
    Replay *replay = g_new0(Replay, 1);
    const EditRange *range = g_hash_table_lookup(replays->inputs, GUINT_TO_POINTER(function));

    replay->function = function;
    tree_init(&replay->tree);
    if (range)
        apply_edits(replay, replays->trace->input, *range);
    else if (replays->trace->keep == PHISTEP_KEEP_LATEST)
        replay->n_applied = trace_copy_latest(replays->trace, function, &replay->tree);
    return replay;
}

static void seek(Replay *replay, PhistepTrace *trace, guint n_steps)
{
    while (replay->n_applied < n_steps) {
        const PhistepStep *step = trace_get_any_step(trace, replay->function, ++replay->n_applied);
        apply_edits(replay, step, (EditRange){0, step->n_edits});
    }
    while (replay->n_applied > n_steps) {
        const PhistepStep *step = trace_get_any_step(trace, replay->function, replay->n_applied--);
        for (guint i = step->n_edits; i-- > 0;) {
            if (step->edits[i].function == replay->function)
                tree_undo(&replay->tree, &step->edits[i]);
        }
    }
}

/* A sweep and a reader elsewhere in one function each come to have their own. */
static Replay *take_nearest(Replays *replays, PhistepId function, guint n_steps)
{
    enum { FURTHEST_OF_ONE = 4096 };
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&replays->lock);
    Replay *nearest = NULL;
    guint least = G_MAXUINT;
    guint n_found = 0;

    for (const GList *link = replays->idle.head; link && least > 1; link = link->next) {
        Replay *replay = link->data;
        guint distance = MAX(replay->n_applied, n_steps) - MIN(replay->n_applied, n_steps);
        n_found += replay->function == function;
        if (replay->function == function && distance < least) {
            nearest = replay;
            least = distance;
        }
    }
    if (n_found == 1 && least > FURTHEST_OF_ONE)
        return NULL;
    g_queue_remove(&replays->idle, nearest);
    return nearest;
}

Replay *replays_take(Replays *replays, const PhistepStep *step)
{
    guint n_steps = trace_locate_any_step(replays->trace, step->function, step->number - 1);
    Replay *replay =
        take_nearest(replays, step->function, n_steps) ?: replay_new(replays, step->function);

    seek(replay, replays->trace, n_steps);
    return replay;
}

void replays_give_back(Replays *replays, Replay *replay)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&replays->lock);

    g_queue_push_head(&replays->idle, replay);
    if (replays->idle.length > MOST_KEPT)
        replay_free(g_queue_pop_tail(&replays->idle));
}
