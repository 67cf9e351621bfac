/* What an outside call does out of the ordinary. A rewrite that moves something across a call is
 * often wrong only then. */
#include "worker/meaning/run/calls/calls.h"
#include "worker/meaning/run/claims.h"

enum { MOST_CALLS_PASSED_OVER = 3 };

static bool may_upset(const Call *call, Flags flags, UpsetKind kind)
{
    if (kind == UPSET_THROWS)
        return !(flags & FLAG_NOUNWIND);
    if (kind == UPSET_NEVER_RETURNS)
        return !(flags & FLAG_WILLRETURN);
    return kind == UPSET_OVERWRITES && call_is_unrestrained(call);
}

static Object *find_escaped(const Runner *runner)
{
    Object *object =
        runner->escaped.object.width ? memory_find(runner->memory, &runner->escaped) : NULL;

    return object && !object->is_freed && !object->is_asleep ? object : NULL;
}

static void settle_upset(const Call *call, Flags flags)
{
    static const UpsetKind kinds[] = {UPSET_THROWS, [3] = UPSET_OVERWRITES, [5] = UPSET_OVERWRITES,
                                      UPSET_NEVER_RETURNS};
    Runner *runner = call->runner;
    World *world = runner->world;
    UpsetKind kind = kinds[world->seed % G_N_ELEMENTS(kinds)];
    const Object *escaped = find_escaped(runner);

    if (!world->starts_program && world->n_runs == 1 && !world->upset.n_events &&
        runner->n_events > world->seed / G_N_ELEMENTS(kinds) % (MOST_CALLS_PASSED_OVER + 1) &&
        may_upset(call, flags, kind))
        world->upset = (Upset){kind, runner->n_events, call->name,
                               escaped && !escaped->is_exclusive && !escaped->forbidden &&
                                   !row_is_annotated(call->row, "tail")};
}

static void note_escapes(const Call *call)
{
    for (guint i = 0; call_is_unrestrained(call) && i < call->n_arguments; i++) {
        const Lane *pointer = call->arguments[i];
        if (call->row->operands[i]->row->type->kind == TYPE_POINTER &&
            pointer->object.bits & LOCAL_OBJECT && pointer->bits.taint == TAINT_ADDRESS &&
            term_is_never(pointer->poison) && !row_hinders_capture(call->row, i) &&
            !row_hinders_capture(call->callee, i) && !promises_of_argument(call->row, i)->byval &&
            !promises_of_argument(call->callee, i)->byval &&
            memory_is_dereferenceable(call->runner->memory, pointer, 1).bits)
            call->runner->escaped = *pointer;
    }
}

void call_upset(const Call *call, Flags flags)
{
    Runner *runner = call->runner;
    const Upset *upset = &runner->world->upset;

    settle_upset(call, flags);

    UpsetKind kind = upset->n_events == runner->n_events ? upset->kind : UPSET_NONE;
    runner->is_throwing = kind == UPSET_THROWS;
    if (kind == UPSET_NEVER_RETURNS)
        runner_stop(runner, OUTCOME_EXITED, call->name);
    if (kind == UPSET_OVERWRITES)
        memory_overwrite_shared(runner->memory);
    if (kind == UPSET_OVERWRITES && upset->reaches_allocation && find_escaped(runner))
        memory_set(runner->memory, &runner->escaped,
                   world_recall(runner->world, G_MAXUINT64, type_integer(8), NULL), 1);
    note_escapes(call);
}
