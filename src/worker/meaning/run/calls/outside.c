/* Calls that leave the module. None is made. What one returns and writes is made up, in a way that
 * some real function could behave, and alike for all runs in a world. */
#include "worker/meaning/run/calls/calls.h"
#include "worker/worker.h"

enum { MOST_BYTES_SEEN = 64 };

static bool is_annotated(const Call *call, const char *name)
{
    return row_is_annotated(call->row, name) || row_is_annotated(call->callee, name);
}

/* What a function that only reads may go by. Two runs do not share the addresses of locals. */
static guint64 hash_arguments(const Call *call, guint *taint)
{
    guint64 hash = g_str_hash(call->name);

    for (guint i = 0; i < call->n_arguments; i++) {
        for (guint j = 0; j < call->row->operands[i]->row->type->n_lanes; j++) {
            const Lane *lane = &call->arguments[i][j];
            if (lane->object.width && lane->bits.taint == TAINT_ADDRESS)
                continue;
            if (lane->bits.taint || !term_is_never(lane->poison))
                *taint = TAINT_CHOICE;
            hash = hash_mix(hash, term_words(&lane->bits)[0]);
        }
    }
    return hash;
}

/* The callee is shown the bytes that an argument points to, and in some worlds overwrites one. */
static void share_memory(const Call *call, guint index, RunEvent *event)
{
    Runner *runner = call->runner;
    const Promises *own = promises_of_argument(call->row, index);
    const Promises *declared = promises_of_argument(call->callee, index);
    const Lane *pointer = call->arguments[index];
    Object *object = memory_find(runner->memory, pointer);
    guint64 offset = object ? pointer->bits.bits - object->base : 0;

    if (!object || object->is_freed || object->is_asleep || offset >= object->size ||
        !term_is_never(pointer->poison) || pointer->bits.taint & ~TAINT_ADDRESS)
        return;
    if (event && !own->no_reads && !declared->no_reads) {
        Sight *sight = &event->sights[index];
        *sight =
            (Sight){true, object->is_zeroed, offset, MIN(object->size - offset, MOST_BYTES_SEEN)};
        if (object->cells)
            sight->cells = memcpy(arena_new(&runner->world->arena, Cell, sight->size),
                                  object->cells + offset, sight->size * sizeof(Cell));
    }
    if (runner->world->seed % 2 && !object->is_constant && !own->no_writes &&
        !declared->no_writes && !own->byval) {
        guint64 key = hash_mix(hash_mix(G_MAXUINT, runner->n_events), index);
        memory_set(runner->memory, pointer, world_recall(runner->world, key, type_integer(8), NULL),
                   1);
    }
}

static void record(const Call *call)
{
    RunEvent *event =
        runner_add_event(call->runner, call->name, call->row, call->n_arguments, call->arguments);

    if (event)
        event->sights = arena_new(&call->runner->world->arena, Sight, call->n_arguments);
    for (guint i = 0; call_is_unrestrained(call) && i < call->n_arguments; i++) {
        if (call->row->operands[i]->row->type->kind == TYPE_POINTER)
            share_memory(call, i, event);
    }
}

/* A function in progress has promised to leave memory alone, and this call has not. */
static bool may_break_fence(const Fences *fences, Flags flags)
{
    return (fences->writing && !(flags & FLAG_NO_WRITES)) ||
           (fences->reading && !(flags & FLAG_NO_READS)) ||
           (fences->unless_passed && !(flags & FLAG_ARGUMENT_MEMORY) &&
            !(flags & FLAG_NO_READS && flags & FLAG_NO_WRITES));
}

static void note_restraint(const Call *call)
{
    static const char *const names[] = {"memory",   "readnone", "readonly",  "writeonly", "noalias",
                                        "returned", "captures", "nocapture", NULL};
    Runner *runner = call->runner;
    Restraint *restraint = g_hash_table_lookup(runner->run.restraints, call->name);
    guint64 hash = runner->memory->alias_tag != 0;

    for (guint i = 0; i < call->row->n_annotations; i++) {
        const Annotation *own = &call->row->annotations[i];
        if (g_strv_contains(names, own->name))
            hash = hash_mix(hash_mix(hash, own->place), own->identity);
    }
    if (!restraint) {
        restraint = arena_new(&runner->world->arena, Restraint, 1);
        *restraint = (Restraint){hash};
        g_hash_table_insert(runner->run.restraints, (gpointer)call->name, restraint);
    }
    restraint->all = hash_mix(restraint->all + 1, hash);
    restraint->is_mixed |= hash != restraint->first;
}

void call_outside(const Call *call)
{
    static const char *const doubtful[] = {"initializes",
                                           "dead_on_return",
                                           "allockind",
                                           "allocsize",
                                           "returns_twice",
                                           "sret",
                                           "vector-function-abi-variant"};
    Runner *runner = call->runner;
    const Type *type = call->row->type;
    Flags flags = call->row->flags | (call->callee ? call->callee->flags : 0);
    guint taint = 0;
    guint64 key = runner->n_events;

    for (guint i = 0; i < G_N_ELEMENTS(doubtful); i++) {
        if (is_annotated(call, doubtful[i]))
            runner->run.doubt = doubtful[i];
    }
    note_restraint(call);
    /* Such a call may go if what it writes is not read. */
    if (flags & FLAG_WILLRETURN && flags & FLAG_ARGUMENT_MEMORY && !(flags & FLAG_NO_WRITES))
        runner->run.doubt = "memory";
    if (may_break_fence(&runner->memory->fences, flags))
        runner->run.doubt = "memory";
    bool is_known = bridge_is_library_function(worker.module, call->name);
    if ((flags & FLAG_NO_WRITES || is_annotated(call, "speculatable")) &&
        !(flags & FLAG_NORETURN)) {
        key = hash_arguments(call, &taint);
    } else {
        record(call);
        if (!is_known)
            call_upset(call, flags);
    }
    if (runner->is_throwing || runner->is_over)
        return;
    if (flags & FLAG_NORETURN || g_str_equal(call->name, "abort")) {
        runner_stop(runner, OUTCOME_EXITED, call->name);
        return;
    }
    if (is_known)
        runner->run.doubt = call->name;

    const Promises *declared = call->callee ? call->callee->result_promises : NULL;
    const Promises *promises =
        declared && declared->noalias ? declared : call->row->result_promises ?: declared;
    const Lane *result = world_recall(runner->world, key, type, promises);
    Region *region =
        type->kind == TYPE_POINTER ? world_region(runner->world, result->object.bits) : NULL;
    if (region && promises && promises->noalias) {
        region->is_private = true;
        if (!region->is_exclusive)
            runner->run.doubt = "noalias";
    }
    for (guint i = 0; i < call->n_arguments; i++) {
        if (call->row->operands[i]->row->type == type &&
            (promises_of_argument(call->row, i)->is_returned ||
             promises_of_argument(call->callee, i)->is_returned))
            result = call->arguments[i];
    }
    for (guint i = 0; i < type->n_lanes; i++) {
        call->result[i] = result[i];
        call->result[i].bits.taint |= taint;
        call->result[i].poison.taint |= taint;
    }
}
