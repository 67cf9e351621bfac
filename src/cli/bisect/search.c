/* In the middle of a pass the IR can be valid and yet not mean what it did, as when mem2reg has
 * deleted a store but not its loads. So the search first finds the pass, by the ends of passes
 * alone, and only then the step within it. */
#include "cli/bisect/search.h"

#include "cli/bisect/recording.h"

/* Of steps whose module cannot be emitted. Each attempt runs passes again. */
enum { MOST_REFUSALS_IN_A_ROW = 100 };

/* O2 makes about two steps for each instruction. */
enum { INSTRUCTIONS_PER_UNTESTED_STEP = 8 };

static Verdict try_step(Bisection *bisection, guint number)
{
    Verdict verdict = bisection->judge(number, bisection->data);

    if (verdict == VERDICT_PASSES)
        bisection->passing = number;
    if (verdict == VERDICT_FAILS)
        bisection->failing = number;
    phistep_trace_narrow_copies(bisection->trace, bisection->passing + 1,
                                bisection->failing ?: G_MAXUINT);
    return verdict;
}

/* ---- While the trace grows ---- */

static guint count_instructions(PhistepTrace *trace)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, PHISTEP_WHOLE_MODULE);
    guint count = 0;

    for (const PhistepNode *at = phistep_state_get_functions(state); at; at = at->next) {
        for (const PhistepNode *block = at->first_child; block; block = block->next) {
            for (const PhistepNode *row = block->first_child; row; row = row->next)
                count++;
        }
    }
    return count;
}

/* The first step from `number` on that a later pass follows, or 0. */
static guint await_end_of_pass(guint number)
{
    const PhistepStep *step = recording_await_step(number);
    const PhistepStep *next = step;

    while (next && next->pass == step->pass)
        next = recording_await_step(next->number + 1);
    return next ? next->number - 1 : 0;
}

/* The steps tried lie just after the worker's copies. They do not depend on how far the recording
 * has got, so that the same command gives the same answer. */
gboolean bisect_gallop(Bisection *bisection)
{
    guint number = count_instructions(bisection->trace) / INSTRUCTIONS_PER_UNTESTED_STEP;

    for (guint copy = PHISTEP_FIRST_COPY; !bisection->failing; copy *= 2) {
        if (copy < number)
            continue;
        number = await_end_of_pass(copy + 1);
        if (number == 0)
            break;
        if (try_step(bisection, number) == VERDICT_GIVE_UP)
            return FALSE;
    }
    return TRUE;
}

/* ---- Between two steps ---- */

static gboolean ends_pass(PhistepTrace *trace, const PhistepStep *step)
{
    const PhistepStep *next = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, step->number + 1);
    return !next || next->pass != step->pass;
}

static gboolean has_edits(PhistepTrace *trace, const PhistepStep *step)
{
    return step->n_edits > 0;
}

/* Replaying is far cheaper than emitting the module for LLVM's verifier. */
static gboolean breaks_ssa_form(PhistepTrace *trace, guint number, GHashTable *states)
{
    PhistepId function = phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, number)->function;
    PhistepState *state = g_hash_table_lookup(states, GUINT_TO_POINTER(function));

    if (!function)
        return FALSE;
    if (!state)
        g_hash_table_insert(states, GUINT_TO_POINTER(function),
                            state = phistep_state_new(trace, function));
    phistep_state_seek(state, phistep_trace_locate_step(trace, function, number));

    g_autoptr(GArray) violations = phistep_state_check(state, function);
    return violations->len > 0;
}

static GArray *list_suspects(const Bisection *bisection,
                             gboolean (*is_wanted)(PhistepTrace *trace, const PhistepStep *step))
{
    PhistepTrace *trace = bisection->trace;
    guint end = bisection->failing ?: phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE) + 1;
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint number = bisection->passing + 1; number < end; number++) {
        if (is_wanted(trace, phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, number)))
            g_array_append_val(suspects, number);
    }
    return suspects;
}

/* Untestable steps lie next to each other, so each miss moves further from the middle. */
static guint choose_index(guint n_suspects, guint64 n_misses)
{
    guint64 offset = n_misses * n_misses % n_suspects;
    return (n_suspects / 2 + (n_misses % 2 ? n_suspects - offset : offset)) % n_suspects;
}

static gboolean narrow(Bisection *bisection, GArray *suspects, GHashTable *states)
{
    guint n_misses = 0;
    guint n_refusals = 0;

    while (suspects->len > 0 && n_refusals < MOST_REFUSALS_IN_A_ROW) {
        guint index =
            bisection->failing ? choose_index(suspects->len, n_misses) : suspects->len - 1;
        guint number = g_array_index(suspects, guint, index);
        gboolean is_broken = breaks_ssa_form(bisection->trace, number, states);
        Verdict verdict = is_broken ? VERDICT_UNTESTABLE : try_step(bisection, number);

        n_misses = verdict == VERDICT_UNTESTABLE ? n_misses + 1 : 0;
        n_refusals = n_misses ? n_refusals + !is_broken : 0;
        switch (verdict) {
        case VERDICT_PASSES:
            g_array_remove_range(suspects, 0, index + 1);
            break;
        case VERDICT_FAILS:
            g_array_set_size(suspects, index);
            break;
        case VERDICT_UNTESTABLE:
            g_array_remove_index(suspects, index);
            break;
        case VERDICT_GIVE_UP:
            return FALSE;
        }
    }
    return TRUE;
}

gboolean bisect(Bisection *bisection)
{
    g_autoptr(GHashTable) states =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)phistep_state_free);
    g_autoptr(GArray) ends = list_suspects(bisection, ends_pass);

    if (!narrow(bisection, ends, states))
        return FALSE;

    g_autoptr(GArray) steps = list_suspects(bisection, has_edits);
    return narrow(bisection, steps, states);
}
