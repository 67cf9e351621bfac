#include "worker/meaning/run/world.h"

#include "worker/bridge/inspect.h"

enum {
    FIRST_ADDRESS = 0x10000000,
    REGION_ALIGNMENT = 4096,
    FRESH_ROOM_BEFORE = 1024,
    FRESH_ROOM_AFTER = 4096,
    MOST_FRESH_OBJECTS = 48,
    FIRST_SEED_WITH_POISON = 41, /* a witness without any is easier to follow */
    LARGEST_FRESH_OBJECT = 1 << 20,
};

World *world_new(guint64 seed, bool starts_program, const guint64 *favourites, guint n_favourites)
{
    World *world = g_new(World, 1);

    *world = (World){
        .seed = seed,
        .random = seed,
        .starts_program = starts_program,
        .favourites = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint64)), favourites,
                                          n_favourites),
        .regions = g_ptr_array_new(),
        .regions_by_node = g_hash_table_new(NULL, NULL),
        .fresh = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .next_address = FIRST_ADDRESS,
        .results = g_hash_table_new(NULL, NULL),
        .readings = g_array_new(FALSE, FALSE, sizeof(Reading)),
        .runs = g_ptr_array_new(),
        .terms_mark = terms_mark(),
    };
    return world;
}

void world_watch_local_variables(World *world)
{
    world->watches_local_variables = true;
}

void world_free(World *world)
{
    g_ptr_array_unref(world->runs);
    g_array_unref(world->favourites);
    g_ptr_array_unref(world->regions);
    g_hash_table_unref(world->regions_by_node);
    g_array_unref(world->fresh);
    g_hash_table_unref(world->results);
    g_array_unref(world->readings);
    arena_clear(&world->arena);
    terms_release(world->terms_mark);
    g_free(world);
}

Lane *world_copy(World *world, const Lane *value, guint n_lanes)
{
    Lane *copy = arena_new(&world->arena, Lane, n_lanes + !n_lanes);

    return value ? memcpy(copy, value, n_lanes * sizeof *value) : copy;
}

/* ---- Regions ---- */

Region *world_region(const World *world, guint32 id)
{
    return id - FIRST_REGION < world->regions->len ? world->regions->pdata[id - FIRST_REGION]
                                                   : NULL;
}

static guint32 add_region(World *world, Region region, guint64 alignment)
{
    alignment = MAX(alignment, REGION_ALIGNMENT);
    region.base =
        ((world->next_address + region.origin) / alignment + 1) * alignment - region.origin;
    world->next_address = region.base + region.size;
    g_ptr_array_add(world->regions,
                    memcpy(arena_new(&world->arena, Region, 1), &region, sizeof region));
    return FIRST_REGION + world->regions->len - 1;
}

static Lane point_at(const World *world, guint32 id, const Type *type, guint64 offset)
{
    const Region *region = world_region(world, id);

    return (Lane){term_number(type->width, region->base + region->origin + offset), TERM_FALSE,
                  term_number(OBJECT_WIDTH, id)};
}

Lane world_address_of(World *world, const Node *node)
{
    const Row *row = node->row;
    guint32 id = GPOINTER_TO_UINT(g_hash_table_lookup(world->regions_by_node, node));

    if (!id) {
        guint64 size = row->op == OP_VARIABLE ? row->inner_type->size : 0;
        if (row->op == OP_VARIABLE && !row->n_operands && !size)
            size = FRESH_ROOM_AFTER;
        id = add_region(world, (Region){node, .size = size}, row->alignment);
        g_hash_table_insert(world->regions_by_node, (gpointer)node, GUINT_TO_POINTER(id));
    }

    Lane address =
        point_at(world, id, row->type->kind == TYPE_POINTER ? row->type : type_pointer(), 0);
    address.bits.taint = row->flags & FLAG_UNNAMED_ADDR ? TAINT_ADDRESS : 0;
    return address;
}

static guint32 add_fresh_region(World *world, guint64 before, guint64 after, bool is_exclusive)
{
    Region region = {.number = world->fresh->len + 1,
                     .size = before + MIN(after, LARGEST_FRESH_OBJECT),
                     .origin = before,
                     .is_exclusive = is_exclusive};
    guint32 id = add_region(world, region, 0);

    g_array_append_val(world->fresh, id);
    return id;
}

Lane world_fresh_pointer(World *world, const Type *type)
{
    return point_at(world, add_fresh_region(world, 0, FRESH_ROOM_AFTER, false), type, 0);
}

/* ---- Making up values ---- */

Term random_term(guint64 *state, guint width)
{
    guint64 words[4];

    for (guint i = 0; i < (width > 64 ? G_N_ELEMENTS(words) : 1); i++)
        words[i] = next_random(state);
    return term_from_words(width, words, G_N_ELEMENTS(words));
}

static guint64 roll(World *world, guint64 n_sides)
{
    return next_random(&world->random) % n_sides;
}

static Term small_number(World *world, guint width, guint reach)
{
    return term_resize(term_number(64, roll(world, 2 * reach + 1) - reach), width, true);
}

/* Bugs gather at boundaries, and loops end soon on small numbers. */
static Term make_up_integer(World *world, guint width)
{
    guint kind = roll(world, 10);

    if (kind < 3 && world->favourites->len) {
        guint64 bits =
            g_array_index(world->favourites, guint64, roll(world, world->favourites->len));
        return term_add(term_resize(term_number(64, bits), width, true),
                        small_number(world, width, kind == 0));
    }
    if (kind < 4)
        return term_number(width, roll(world, kind % 2 ? 4 : 70));
    if (kind < 6)
        return small_number(world, width, kind % 2 ? 2 : 20);
    if (kind < 8) {
        guint power = kind % 2 ? width - 1 : roll(world, width);
        return term_add(term_binary(TERM_SHL, term_number(width, 1), term_number(width, power)),
                        small_number(world, width, 1));
    }
    Term bits = random_term(&world->random, width);
    return kind % 2 ? bits : term_binary(TERM_ASHR, bits, term_number(width, roll(world, width)));
}

static Term make_up_float(World *world, const Type *type)
{
    static const double notable[] = {0.0,
                                     -0.0,
                                     1,
                                     -1,
                                     0.5,
                                     -0.5,
                                     2,
                                     0.1,
                                     1.5,
                                     2.5,
                                     1e-40,
                                     3e38,
                                     1e16,
                                     5e-324,
                                     1.7e308,
                                     __builtin_inf(),
                                     -__builtin_inf(),
                                     __builtin_nan("")};
    guint kind = roll(world, 8);
    double number = kind < 4 ? notable[roll(world, G_N_ELEMENTS(notable))]
                             : ((double)roll(world, 2001) - 1000) / (kind % 2 ? 1 : 7);
    Term bits = {64};

    if (kind >= 6 && type->format != FLOAT_X87) {
        return kind == 6 && type->width <= 64 ? make_up_integer(world, type->width)
                                              : random_term(&world->random, type->width);
    }
    memcpy(&bits.bits, &number, sizeof number);
    return term_apply(TERM_FCONVERT, type->width, FLOAT_DOUBLE | type->format << 8, &bits, 1);
}

static Lane make_up_pointer(World *world, const Type *type, const Promises *promises)
{
    guint64 size = MAX(promises->dereferenceable, promises->dereferenceable_or_null);
    bool is_exclusive = promises->noalias || promises->byval;
    bool is_crowded = world->fresh->len >= MOST_FRESH_OBJECTS;
    guint kind = world->starts_program ? 8 : roll(world, 16);

    if ((kind == 0 || is_crowded) && !promises->nonnull && !promises->dereferenceable)
        return (Lane){term_number(type->width, 0), TERM_FALSE,
                      term_number(OBJECT_WIDTH, NO_OBJECT)};
    if (world->fresh->len && (is_crowded || (kind < 4 && !is_exclusive))) {
        guint32 id = g_array_index(world->fresh, guint32, roll(world, world->fresh->len));
        const Region *region = world_region(world, id);
        guint64 distance = MAX(promises->alignment, (guint64)4 << roll(world, 2));
        if (!region->is_exclusive)
            return point_at(world, id, type,
                            kind == 3                                 ? distance
                            : kind == 2 && distance <= region->origin ? -distance
                                                                      : 0);
    }

    /* Now and then it is barely aligned, or its object is small and starts with it. */
    guint64 skew =
        kind == 4 || kind == 5 ? MAX(promises->alignment, (guint64)1 << roll(world, 4)) : 0;
    bool is_small = kind == 6 || kind == 7;
    guint64 room = is_small ? (guint64)1 << roll(world, 7) : FRESH_ROOM_AFTER;
    guint32 id = add_fresh_region(world, is_small ? 0 : FRESH_ROOM_BEFORE, skew + MAX(size, room),
                                  is_exclusive);
    return point_at(world, id, type, skew);
}

static Lane make_up_scalar(World *world, const Type *type, const Promises *promises)
{
    if (type->kind == TYPE_POINTER)
        return make_up_pointer(world, type, promises);
    if (type->kind == TYPE_FLOAT)
        return lane_of(make_up_float(world, type));

    Term bits = make_up_integer(world, type->width);
    if (promises->n_ranges && promises->ranges->width == type->width) {
        Term span = term_sub(promises->ranges[1], promises->ranges[0]);
        if (!term_ult(term_sub(bits, promises->ranges[0]), span).bits)
            bits = term_add(promises->ranges[0], term_binary(TERM_UREM, bits, span));
    }
    return lane_of(bits);
}

Lane *world_make_up(World *world, const Type *type, const Promises *promises)
{
    Lane *value = world_copy(world, NULL, type->n_lanes);

    for (guint i = 0; i < type->n_lanes; i++)
        value[i] = make_up_scalar(world, type->lanes[i].type, promises ?: &(Promises){0});
    return value;
}

/* For memory and outside calls, which may hold and give poison. It goes by the key, so that a run
 * gets the same whether or not another came first and asked in another order. */
static Lane *make_up_input(World *world, guint64 key, const Type *type, const Promises *promises)
{
    world->random = hash_mix(hash_mix(0, world->seed), key);

    Lane *value = world_make_up(world, type, promises);
    if (world->seed >= FIRST_SEED_WITH_POISON && !world->starts_program && type->n_lanes &&
        !promises && !roll(world, 24))
        value[roll(world, type->n_lanes)].poison = TERM_TRUE;
    return value;
}

const Lane *world_recall(World *world, guint64 key, const Type *type, const Promises *promises)
{
    gpointer slot = GSIZE_TO_POINTER(hash_mix(hash_mix(1, key), GPOINTER_TO_SIZE(type)));
    Lane *value = g_hash_table_lookup(world->results, slot);

    if (!value) {
        value = make_up_input(world, key, type, promises);
        g_hash_table_insert(world->results, slot, value);
    }
    return value;
}

/* ---- Cells ---- */

void cells_write(Cell *cells, const Lane *lane, guint state, bool only_unknown)
{
    guint size = (lane->bits.width + 7) / 8;
    guint flip = types_are_big_endian();
    const guint64 *words = term_words(&lane->bits);
    guint32 object = lane->object.width     ? lane->object.bits
                     : lane->bits.width % 8 ? PADDED
                                            : NO_OBJECT;

    state |= CELL_KNOWN | (lane->bits.taint & CELL_TAINT) | (lane->poison.bits ? CELL_POISON : 0) |
             (lane->poison.taint ? CELL_POISON_IS_CHOSEN : 0);
    for (guint i = 0; i < size; i++) {
        Cell *cell = &cells[flip ? size - 1 - i : i];
        if (!only_unknown || !(cell->state & CELL_KNOWN))
            *cell = (Cell){words[i / 8] >> i % 8 * 8, state, cell->alias_tag, object};
    }
}

Lane cells_read(const Cell *cells, const Type *scalar)
{
    guint size = (scalar->width + 7) / 8;
    guint flip = types_are_big_endian();
    guint64 narrow = 0;
    guint64 *words = size > 8 ? g_new0(guint64, size / 8 + 1) : NULL;
    guint any = 0;
    guint all = G_MAXUINT;
    guint32 object = cells->object;

    for (guint i = 0; i < size; i++) {
        const Cell *cell = &cells[flip ? size - 1 - i : i];
        if (words)
            words[i / 8] |= (guint64)cell->value << i % 8 * 8;
        else
            narrow |= (guint64)cell->value << i * 8;
        any |= cell->state | (cell->object == PADDED && scalar->width % 8 == 0 ? TAINT_CHOICE : 0);
        all &= cell->state;
        object = cell->object == object && object != PADDED ? object : NO_OBJECT;
    }

    Lane lane = {
        words ? term_from_words(scalar->width, words, size / 8 + 1)
              : term_number(scalar->width, narrow),
        {1, any & CELL_POISON_IS_CHOSEN ? TAINT_CHOICE : 0, .bits = !!(any & CELL_POISON)}};
    lane.bits.taint = (any & CELL_TAINT & ~TAINT_WHOLLY_UNDEF) | (all & TAINT_WHOLLY_UNDEF);
    if (scalar->width < 64 && narrow > lane.bits.bits) /* it was not stored with this type */
        lane.bits.taint |= TAINT_CHOICE;
    if (scalar->kind == TYPE_POINTER)
        lane.object = term_number(OBJECT_WIDTH, object ?: narrow ? ANY_OBJECT : NO_OBJECT);
    if (words)
        g_free(words);
    return lane;
}

const Cell *world_read(World *world, guint32 id, bool is_overwritten, guint64 offset,
                       const Type *scalar)
{
    Region *region = world_region(world, id);
    Cell **all = &region->made_up[is_overwritten];
    guint n_known = 0;

    *all = *all ?: arena_adopt(&world->arena, g_new0(Cell, region->size));
    Cell *cells = *all + offset;
    for (guint i = 0; i < scalar->store_size; i++)
        n_known += !!(cells[i].state & CELL_KNOWN);
    if (n_known < scalar->store_size) {
        guint64 name = region->node ? region->node->id : -region->number;
        Lane *value = make_up_input(
            world, hash_mix(hash_mix(hash_mix(0, name), is_overwritten), offset), scalar, NULL);
        cells_write(cells, value, 0, true);
        *value = cells_read(cells, scalar);
        g_array_append_val(world->readings, ((Reading){id, offset, scalar, value, is_overwritten}));
    }
    return *all;
}
