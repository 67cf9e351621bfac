/* Whether a later run refines an earlier one. Only the earlier side's choices can explain a
 * difference: whatever the later one chose, it may really do. */
#include "worker/meaning/run/memory.h"
#include "worker/meaning/run/text.h"

enum { MOST_OUTPUT_SHOWN = 60 };

typedef struct {
    World *world;
    const Run *runs[2];
    Agreement agreement;
    char *sides[2];
    bool is_before_upset; /* what is being compared */
} Comparison;

/* A certain difference takes the place of a doubtful one. */
static bool is_news(const Comparison *comparison, Agreement agreement)
{
    return agreement != RUNS_AGREE && comparison->agreement != RUNS_DIFFER &&
           agreement != comparison->agreement;
}

static void report(Comparison *comparison, Agreement agreement, char *before, char *after)
{
    comparison->agreement = agreement;
    g_free(comparison->sides[0]);
    g_free(comparison->sides[1]);
    comparison->sides[0] = before;
    comparison->sides[1] = after;
}

static Agreement compare_lanes(const Type *type, const Lane *earlier, const Lane *later)
{
    guint taint = earlier->bits.taint;

    if (earlier->poison.bits)
        return RUNS_AGREE;
    if (later->poison.bits)
        return earlier->poison.taint ? RUNS_MAY_DIFFER : RUNS_DIFFER;
    if (taint & TAINT_WHOLLY_UNDEF || taint & later->bits.taint & TAINT_ADDRESS)
        return RUNS_AGREE;
    if (taint & TAINT_SURELY_NAN && !earlier->poison.taint) {
        if (!float_is_nan(later->bits, type->format).bits)
            return RUNS_DIFFER;
        if (later->bits.taint & TAINT_SURELY_NAN)
            return RUNS_AGREE;
    }
    if (term_eq(earlier->bits, later->bits).bits && !(later->bits.taint & TAINT_WHOLLY_UNDEF))
        return RUNS_AGREE;
    return taint || earlier->poison.taint ? RUNS_MAY_DIFFER : RUNS_DIFFER;
}

static Agreement worse(Agreement a, Agreement b)
{
    return a == RUNS_DIFFER || b == RUNS_AGREE ? a : b;
}

static Agreement compare_values(const Type *type, const Lane *earlier, const Lane *later)
{
    Agreement agreement = RUNS_AGREE;

    for (guint i = 0; i < type->n_lanes; i++)
        agreement = worse(agreement, compare_lanes(type->lanes[i].type, &earlier[i], &later[i]));
    return agreement;
}

static void compare_endings(Comparison *comparison)
{
    const Run *earlier = comparison->runs[0];
    const Run *later = comparison->runs[1];
    Agreement agreement = RUNS_AGREE;

    if (earlier->outcome != later->outcome)
        agreement = RUNS_DIFFER;
    else if (earlier->type != later->type || !earlier->value != !later->value)
        agreement = RUNS_MAY_DIFFER;
    else if (earlier->value)
        agreement = compare_values(earlier->type, earlier->value, later->value);
    if (is_news(comparison, agreement))
        report(comparison, agreement, run_describe(comparison->world, earlier),
               run_describe(comparison->world, later));
}

static char *describe_output(const GString *output, gsize start)
{
    g_autofree char *part = g_strndup(output->str + start, MOST_OUTPUT_SHOWN);
    g_autofree char *escaped = g_strescape(part, NULL);

    return g_strdup_printf("the output \"%s\"", escaped);
}

static void compare_output(Comparison *comparison)
{
    const GString *earlier = comparison->runs[0]->output;
    const GString *later = comparison->runs[1]->output;
    gsize start = 0; /* of the first line that differs, or of its last part */

    if (g_string_equal(earlier, later) || !is_news(comparison, RUNS_DIFFER))
        return;
    for (gsize i = 0; i < MIN(earlier->len, later->len) && earlier->str[i] == later->str[i]; i++) {
        if (earlier->str[i] == '\n' || i - start > MOST_OUTPUT_SHOWN / 2)
            start = i + 1;
    }
    report(comparison, RUNS_DIFFER, describe_output(earlier, start), describe_output(later, start));
}

/* ---- Memory ---- */

/* The stores into a variable of local linkage may go once nothing in the module reads it. */
static bool is_watched(const World *world, guint32 id)
{
    const Region *region = world_region(world, id);

    if (!region || !region->node)
        return !region || !region->is_private;
    return !(region->node->row->flags & FLAG_LOCAL) || world->watches_local_variables;
}

static char *describe_byte(World *world, const Lane *byte, guint32 id, guint64 offset,
                           const char *occasion)
{
    g_autofree char *value = world_print(world, type_integer(8), byte);
    GString *out = g_string_append(g_string_new(value), " at ");

    if (world_region(world, id))
        print_place(world, id, offset, out);
    else
        g_string_append_printf(out, "byte %" G_GUINT64_FORMAT " of an allocation", offset);
    if (occasion)
        g_string_append_printf(out, " when %s is called", occasion);
    return g_string_free(out, FALSE);
}

static void compare_cells(Comparison *comparison, const Cell *earlier, const Cell *later,
                          guint32 id, guint64 offset, const char *occasion)
{
    World *world = comparison->world;

    if (earlier->value == later->value && earlier->state == later->state)
        return;

    Lane bytes[] = {cells_read(earlier, type_integer(8)), cells_read(later, type_integer(8))};
    if (earlier->object == PADDED && later->object == PADDED)
        bytes[0].bits.taint = earlier->state & CELL_TAINT;
    Agreement agreement = compare_lanes(type_integer(8), &bytes[0], &bytes[1]);
    if (agreement == RUNS_DIFFER && !is_watched(world, id))
        agreement = RUNS_MAY_DIFFER;
    if (is_news(comparison, agreement))
        report(comparison, agreement, describe_byte(world, &bytes[0], id, offset, occasion),
               describe_byte(world, &bytes[1], id, offset, occasion));
}

static Object *find_object(const Comparison *comparison, guint side, guint32 id)
{
    Object *object = memory_region(comparison->runs[side]->memory, id);

    return object && object->former && comparison->is_before_upset ? object->former : object;
}

/* What a region held before the run wrote to it; false if that cannot be told. */
static bool find_first_cell(const Comparison *comparison, guint side, guint32 id, guint64 offset,
                            Cell *cell)
{
    Memory *memory = comparison->runs[side]->memory;
    Object *object = find_object(comparison, side, id);

    if (!object || offset >= object->size)
        return false;
    memory_fill(memory, object, offset, type_integer(8));
    if (!object->cells)
        return false;

    Cell last = object->cells[offset];
    object->cells[offset].state = object->cells[offset].value = 0;
    memory_fill(memory, object, offset, type_integer(8));
    *cell = object->cells[offset];
    object->cells[offset] = last;
    return true;
}

/* A cell that a side has not written stands for the one it started with. */
static void compare_written(Comparison *comparison, Cell *cells, guint32 id, guint64 offset,
                            const char *occasion)
{
    if (!((cells[0].state | cells[1].state) & CELL_WRITTEN))
        return;
    /* LLVM takes a store of undef for dead, though the cell may have held poison. */
    if (cells[0].state & TAINT_WHOLLY_UNDEF && !(cells[1].state & CELL_WRITTEN))
        return;
    for (guint side = 0; side < 2; side++) {
        if (cells[side].state & CELL_KNOWN)
            continue;
        if (!find_first_cell(comparison, side, id, offset, &cells[side]))
            return;
    }
    compare_cells(comparison, &cells[0], &cells[1], id, offset, occasion);
}

static void compare_region(Comparison *comparison, guint32 id)
{
    const Object *objects[] = {find_object(comparison, 0, id), find_object(comparison, 1, id)};
    const char *occasion = comparison->is_before_upset ? comparison->world->upset.callee : NULL;

    for (guint side = 0; side < 2 && !objects[0]->is_freed; side++) {
        for (guint64 i = objects[side]->first_written; i < objects[side]->end_written; i++) {
            Cell cells[] = {objects[0]->cells ? objects[0]->cells[i] : (Cell){0},
                            objects[1]->cells ? objects[1]->cells[i] : (Cell){0}};
            compare_written(comparison, cells, id, i, occasion);
        }
    }
}

/* ---- Events ---- */

static void compare_sights(Comparison *comparison, const RunEvent *earlier, const RunEvent *later,
                           guint index)
{
    const Sight *sights[] = {&earlier->sights[index], &later->sights[index]};
    guint32 id = earlier->arguments[index]->object.bits;
    const Region *region = world_region(comparison->world, id);

    if (!sights[0]->is_open || !sights[1]->is_open ||
        (region && id != later->arguments[index]->object.bits))
        return;
    for (guint i = 0; i < MIN(sights[0]->size, sights[1]->size); i++) {
        Cell cells[2] = {0};
        for (guint side = 0; side < 2; side++) {
            if (sights[side]->cells)
                cells[side] = ((const Cell *)sights[side]->cells)[i];
        }
        if (!region && !(cells[1].state & CELL_KNOWN) && !sights[1]->is_zeroed)
            cells[1].state = CELL_KNOWN | TAINT_UNDEF | TAINT_WHOLLY_UNDEF;
        compare_written(comparison, cells, id, sights[0]->offset + i, earlier->name);
    }
}

static Agreement compare_event(const RunEvent *earlier, const RunEvent *later)
{
    Agreement agreement = RUNS_AGREE;

    if (!earlier || !later || !g_str_equal(earlier->name, later->name))
        return RUNS_DIFFER;
    if (earlier->n_arguments != later->n_arguments)
        return RUNS_MAY_DIFFER;
    for (guint i = 0; i < earlier->n_arguments; i++) {
        const Type *type = earlier->types[i];
        agreement =
            worse(agreement, type == later->types[i]
                                 ? compare_values(type, earlier->arguments[i], later->arguments[i])
                                 : RUNS_MAY_DIFFER);
    }
    return agreement;
}

/* Returns false once the runs have parted, since all that they are told may differ from then on. */
static bool compare_events(Comparison *comparison)
{
    const GArray *lists[] = {comparison->runs[0]->events, comparison->runs[1]->events};
    const World *world = comparison->world;

    for (guint i = 0; i < MAX(lists[0]->len, lists[1]->len); i++) {
        const RunEvent *events[2];
        for (guint side = 0; side < 2; side++)
            events[side] = i < lists[side]->len ? &g_array_index(lists[side], RunEvent, i) : NULL;

        Agreement agreement = compare_event(events[0], events[1]);
        if (is_news(comparison, agreement))
            report(comparison, agreement,
                   events[0] ? print_event(comparison->world, events[0]) : g_strdup("no call"),
                   events[1] ? print_event(comparison->world, events[1]) : g_strdup("no call"));
        if (agreement != RUNS_AGREE)
            return false;
        comparison->is_before_upset = i < world->upset.n_events;
        for (guint j = 0; events[0]->sights && j < events[0]->n_arguments; j++)
            compare_sights(comparison, events[0], events[1], j);
        for (guint j = 0; i + 1 == world->upset.n_events && j < world->regions->len; j++) {
            if (memory_region(comparison->runs[0]->memory, FIRST_REGION + j)->former)
                compare_region(comparison, FIRST_REGION + j);
        }
    }
    comparison->is_before_upset = false;
    return true;
}

static bool are_restrained_alike(const Run *earlier, const Run *later)
{
    GHashTableIter all;
    gpointer name = NULL;
    const Restraint *first = NULL;

    g_hash_table_iter_init(&all, earlier->restraints);
    while (g_hash_table_iter_next(&all, &name, (gpointer *)&first)) {
        const Restraint *second = g_hash_table_lookup(later->restraints, name);
        if (second && first->all != second->all &&
            (first->is_mixed || second->is_mixed || first->first != second->first))
            return false;
    }
    return true;
}

static bool is_unfinished(const Run *run)
{
    return run->outcome == OUTCOME_LIMIT || run->outcome == OUTCOME_UNSUPPORTED;
}

Agreement runs_compare(World *world, const Run *earlier, const Run *later, char **before,
                       char **after)
{
    Comparison comparison = {world, {earlier, later}, RUNS_AGREE};

    if (earlier->outcome == OUTCOME_UNDEFINED)
        return RUNS_VACUOUS;
    if (is_unfinished(earlier) || is_unfinished(later))
        return RUNS_UNFINISHED;
    compare_endings(&comparison);
    compare_output(&comparison);
    if (compare_events(&comparison) && earlier->outcome != OUTCOME_EXITED) {
        for (guint i = 0; i < world->regions->len; i++)
            compare_region(&comparison, FIRST_REGION + i);
    }
    *before = comparison.sides[0];
    *after = comparison.sides[1];
    if (comparison.agreement == RUNS_DIFFER &&
        (earlier->path_is_chosen || earlier->doubt || later->doubt ||
         !are_restrained_alike(earlier, later)))
        return RUNS_MAY_DIFFER;
    return comparison.agreement;
}
