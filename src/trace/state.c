/* Replays a trace's edits, forwards and back. */
#include "trace/trace.h"
#include "trace/tree.h"

struct PhistepState {
    PhistepTrace *trace;
    PhistepId function;
    guint step;
    Tree tree;
};

static gboolean concerns(const PhistepState *state, PhistepId function)
{
    return state->function == PHISTEP_WHOLE_MODULE || state->function == function;
}

static void apply_step(PhistepState *state, const PhistepStep *step)
{
    for (guint i = 0; i < step->n_edits; i++) {
        if (concerns(state, step->edits[i].function))
            tree_apply(&state->tree, &step->edits[i]);
    }
    for (guint i = 0; i < step->n_debug_edits; i++) {
        const PhistepDebugEdit *edit = &step->debug_edits[i];
        if (concerns(state, edit->function))
            tree_slot(&state->tree, edit->instruction)->debug_records = edit->new_text;
    }
}

static void undo_step(PhistepState *state, const PhistepStep *step)
{
    for (guint i = step->n_debug_edits; i-- > 0;) {
        const PhistepDebugEdit *edit = &step->debug_edits[i];
        if (concerns(state, edit->function))
            tree_slot(&state->tree, edit->instruction)->debug_records = edit->old_text;
    }
    for (guint i = step->n_edits; i-- > 0;) {
        if (concerns(state, step->edits[i].function))
            tree_undo(&state->tree, &step->edits[i]);
    }
}

PhistepState *phistep_state_new(PhistepTrace *trace, PhistepId function)
{
    PhistepState *state = g_new0(PhistepState, 1);

    state->trace = phistep_trace_ref(trace);
    state->function = trace_narrow(trace, function);
    tree_init(&state->tree);
    if (trace->keep == PHISTEP_KEEP_LATEST)
        state->step = trace_copy_latest(trace, function, &state->tree);
    else
        apply_step(state, trace->input);
    return state;
}

void phistep_state_free(PhistepState *state)
{
    tree_clear(&state->tree);
    phistep_trace_unref(state->trace);
    g_free(state);
}

void state_seek_any_step(PhistepState *state, guint step)
{
    while (state->step < step)
        apply_step(state, trace_get_any_step(state->trace, state->function, ++state->step));
    while (state->step > step)
        undo_step(state, trace_get_any_step(state->trace, state->function, state->step--));
}

void phistep_state_seek(PhistepState *state, guint step)
{
    guint n_steps = phistep_trace_count_steps(state->trace, state->function);
    state_seek_any_step(state, MIN(step, n_steps));
}

guint phistep_state_get_step(const PhistepState *state)
{
    return state->step;
}

const PhistepNode *phistep_state_lookup(const PhistepState *state, PhistepId id)
{
    return tree_lookup(&state->tree, id);
}

const PhistepNode *phistep_state_get_functions(const PhistepState *state)
{
    return state->tree.functions;
}
