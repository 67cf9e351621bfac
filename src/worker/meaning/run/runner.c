#include "worker/meaning/run/runner.h"

enum { MOST_EVENTS = 1000 };

#define RUNNER(machine) ((Runner *)(machine))

void runner_stop(Runner *runner, Outcome outcome, const char *reason)
{
    if (runner->is_over)
        return;
    runner->is_over = true;
    runner->run.outcome = outcome;
    runner->run.reason = reason;
    runner->run.culprit = runner->node;
}

guint64 runner_decide(Runner *runner, const Lane *value, const char *reason_if_undefined)
{
    if (value->bits.taint || !term_is_never(value->poison)) {
        meaning_require_defined(&runner->machine, value, 1, reason_if_undefined);
        runner->run.path_is_chosen |= value->bits.taint != 0;
    }
    return term_words(&value->bits)[0];
}

RunEvent *runner_add_event(Runner *runner, const char *name, const Row *row, guint n_arguments,
                           const Lane *const *arguments)
{
    GArray *events = runner->run.events;
    Arena *arena = &runner->world->arena;

    if (runner->n_events++ >= MOST_EVENTS)
        return NULL;

    RunEvent event = {name, n_arguments, arena_new(arena, const Type *, n_arguments),
                      arena_new(arena, Lane *, n_arguments)};
    for (guint i = 0; i < n_arguments; i++) {
        event.types[i] = row->operands[i]->row->type;
        event.arguments[i] = world_copy(runner->world, arguments[i], event.types[i]->n_lanes);
    }
    g_array_append_val(events, event);
    return &g_array_index(events, RunEvent, events->len - 1);
}

/* ---- The machine ---- */

static Term choose(Machine *machine, ChoiceKind kind, guint width)
{
    Runner *runner = RUNNER(machine);

    runner->run.n_choices++;
    if (runner->choices > 1)
        return random_term(&runner->random, width);
    return runner->choices ? term_ones(width) : term_number(width, 0);
}

static void undefined_if(Machine *machine, Term condition, const char *reason)
{
    if (RUNNER(machine)->is_over)
        return;
    RUNNER(machine)->run.path_is_chosen |= condition.taint != 0;
    if (condition.bits)
        runner_stop(RUNNER(machine), OUTCOME_UNDEFINED, reason);
}

static void unsupported(Machine *machine, const char *what)
{
    runner_stop(RUNNER(machine), OUTCOME_UNSUPPORTED, what);
}

static void poison_if(Machine *machine, Term condition, const char *reason)
{
    if (condition.bits)
        RUNNER(machine)->poison_cause = reason;
}

static Lane address_of(Machine *machine, const Node *node)
{
    Lane address = world_address_of(RUNNER(machine)->world, node);

    memory_find(RUNNER(machine)->memory, &address); /* which notes its initializer at this step */
    return address;
}

static Term is_in_bounds(Machine *machine, const Lane *pointer, Term address)
{
    return memory_is_in_bounds(RUNNER(machine)->memory, pointer, address);
}

static Term is_dereferenceable(Machine *machine, const Lane *pointer, guint64 size)
{
    return memory_is_dereferenceable(RUNNER(machine)->memory, pointer, size);
}

static guint taint_of_comparison(Machine *machine, const Lane *a, const Lane *b, bool is_equality)
{
    return memory_taint_of_comparison(RUNNER(machine)->memory, a, b, is_equality);
}

static void load(Machine *machine, const Lane *pointer, const Type *type, Lane *result)
{
    memory_load(RUNNER(machine)->memory, pointer, type, result);
}

static void store(Machine *machine, const Lane *pointer, const Type *type, const Lane *value)
{
    memory_store(RUNNER(machine)->memory, pointer, type, value);
}

static void runner_free(gpointer data)
{
    Runner *runner = data;

    memory_free(runner->memory);
    g_string_free(runner->run.output, TRUE);
    g_array_unref(runner->run.events);
    g_hash_table_unref(runner->run.restraints);
    g_array_unref(runner->run.walk);
    g_free(runner);
}

Runner *runner_new(World *world, const RunRequest *request)
{
    Runner *runner = g_new(Runner, 1);

    *runner = (Runner){
        .machine = {choose, undefined_if, unsupported, poison_if, address_of, is_in_bounds,
                    is_dereferenceable, taint_of_comparison, load, store},
        .run = {.output = g_string_new(NULL),
                .events = g_array_new(FALSE, FALSE, sizeof(RunEvent)),
                .restraints = g_hash_table_new(g_str_hash, g_str_equal),
                .walk = g_array_new(FALSE, FALSE, sizeof(WalkEntry))},
        .world = world,
        .memory = memory_new(world, &runner->machine),
        .choices = request->choices,
        .random = request->choices,
        .fuel = request->fuel,
    };
    runner->run.memory = runner->memory;
    g_ptr_array_set_free_func(world->runs, runner_free);
    g_ptr_array_add(world->runs, runner);
    return runner;
}
