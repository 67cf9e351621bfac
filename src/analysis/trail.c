#include "analysis/trail.h"

#include "ir/constants.h"

typedef struct {
    guint64 ends;
    guint count;
} TakenEdge;

struct Trail {
    Walk *walk;
    const WalkedRow *first; /* the rows of the moment; NULL at the entry */
    const WalkedRow *last;
    GHashTable *latest;  /* WalkedRow, by the id of its row */
    GHashTable *entries; /* by block: the first WalkedRow of its latest visit */
    GHashTable *births;  /* the ids of the rows that bore poison */
    GHashTable *edges;   /* TakenEdge */
    PhistepId undefined; /* the row, or 0 */
};

static guint64 join_ends(PhistepId from, PhistepId to)
{
    return (guint64)from << 32 | to;
}

static void take_edge(Trail *trail, guint64 ends)
{
    TakenEdge *edge = g_hash_table_lookup(trail->edges, &ends);

    if (!edge)
        g_hash_table_add(trail->edges, edge = g_memdup2(&(TakenEdge){ends}, sizeof *edge));
    edge->count++;
}

Trail *trail_new(Walk *walk, guint moment)
{
    guint end = walk_count_rows(walk, moment);
    Trail *trail = g_new(Trail, 1);

    *trail = (Trail){
        .walk = walk_ref(walk),
        .latest = g_hash_table_new(NULL, NULL),
        .entries = g_hash_table_new(NULL, NULL),
        .births = g_hash_table_new(NULL, NULL),
        .edges = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
    };
    for (guint i = 0; i < end; i++) {
        const WalkedRow *row = trail->last = walk_get_row(walk, i);
        g_hash_table_insert(trail->latest, GUINT_TO_POINTER(row->row->id), (gpointer)row);
        if (i == 0 || row[-1].entry->to)
            g_hash_table_insert(trail->entries, GUINT_TO_POINTER(row->block->id), (gpointer)row);
        if (row->entry->poison_cause)
            g_hash_table_add(trail->births, GUINT_TO_POINTER(row->row->id));
        if (row->entry->to)
            take_edge(trail, join_ends(row->block->id, row->entry->to));
    }
    if (end > 0)
        trail->first =
            walk_get_row(walk, walk_count_rows(walk, MIN(moment, walk->last_moment) - 1));
    if (end > 0 && moment >= walk->last_moment && !walk->outcome->walk_is_cut &&
        walk->outcome->kind == PHISTEP_OUTCOME_UNDEFINED)
        trail->undefined = trail->last->row->id;
    return trail;
}

void trail_free(Trail *trail)
{
    g_hash_table_unref(trail->latest);
    g_hash_table_unref(trail->entries);
    g_hash_table_unref(trail->births);
    g_hash_table_unref(trail->edges);
    walk_unref(trail->walk);
    g_free(trail);
}

/* In a loop, the row that bore the poison which is now at work may have another value by now. */
static gboolean bore_current_poison(const Trail *trail, PhistepId id)
{
    int origin = trail->last->entry->poison_origin;

    return origin >= 0 && (guint)origin < trail->walk->rows->len &&
           walk_get_row(trail->walk, origin)->row->id == id;
}

TrailRow trail_get_row(const Trail *trail, PhistepId id)
{
    const WalkedRow *row = trail ? g_hash_table_lookup(trail->latest, GUINT_TO_POINTER(id)) : NULL;
    if (!row)
        return (TrailRow){0};

    const WalkedRow *visit = g_hash_table_lookup(trail->entries, GUINT_TO_POINTER(row->block->id));
    gboolean is_poison = row->value && ir_constant_has_poison(row->value);
    gboolean bore_poison = g_hash_table_contains(trail->births, GUINT_TO_POINTER(id)) &&
                           (is_poison || bore_current_poison(trail, id));
    Mark mark = bore_poison ? MARK_POISON : MARK_NONE;

    return (TrailRow){
        row->value, row->entry->from,    id == trail->undefined ? MARK_UNDEFINED : mark,
        is_poison,  row >= trail->first, row < visit};
}

gboolean trail_has_block(const Trail *trail, PhistepId block)
{
    return trail && g_hash_table_contains(trail->entries, GUINT_TO_POINTER(block));
}

guint trail_count_edge(const Trail *trail, PhistepId from, PhistepId to)
{
    const TakenEdge *edge =
        trail ? g_hash_table_lookup(trail->edges, &(guint64){join_ends(from, to)}) : NULL;
    return edge ? edge->count : 0;
}

gboolean trail_is_on_edge(const Trail *trail, PhistepId from, PhistepId to)
{
    const WalkedRow *row = trail ? trail->last : NULL;

    return row && ((row->block->id == from && row->entry->to == to) ||
                   (row->entry->from == from && row->block->id == to));
}

guint trail_list_marks(const Trail *trail)
{
    guint marks = 1U << MARK_PATH;
    GHashTableIter iter;
    gpointer id;

    if (!trail)
        return 0;
    g_hash_table_iter_init(&iter, trail->latest);
    while (g_hash_table_iter_next(&iter, &id, NULL))
        marks |= 1U << trail_get_row(trail, GPOINTER_TO_UINT(id)).mark;
    return marks;
}
