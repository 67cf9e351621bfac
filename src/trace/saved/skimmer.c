#include "trace/saved/skimmer.h"

#include "trace/format.h"
#include "trace/judge.h"

/* All that is kept of a row. Rows that differ only in their names have the same weight. */
typedef union {
    struct {
        PhistepId owner;
        guint32 weight : 30;
        guint32 is_function : 1;
        guint32 is_shared : 1;
    };
    gpointer packed;
} Trait;

G_STATIC_ASSERT(sizeof(Trait) == sizeof(gpointer));

/* What a step did to the total weight of one owner. */
typedef struct {
    PhistepId owner;
    guint32 gain;
} Change;

void skimmer_init(Skimmer *skimmer, PhistepTrace *named)
{
    *skimmer = (Skimmer){.owners = g_array_new(FALSE, FALSE, sizeof(guint64)),
                         .named = named,
                         .rows = g_hash_table_new(NULL, NULL),
                         .changes = g_array_new(FALSE, FALSE, sizeof(Change))};
}

void skimmer_clear(Skimmer *skimmer)
{
    g_array_unref(skimmer->owners);
    g_hash_table_unref(skimmer->rows);
    g_array_unref(skimmer->changes);
}

static Trait look_up(const Skimmer *skimmer, PhistepId id)
{
    return (Trait){.packed = g_hash_table_lookup(skimmer->rows, GUINT_TO_POINTER(id))};
}

/* ---- Cycles ---- */

void skimmer_start_pass(Skimmer *skimmer)
{
    g_array_set_size(skimmer->changes, 0);
    skimmer->n_steps_in_pass = 0;
}

/* A function that is in a cycle has the same weight after each lap. */
static gboolean may_be_in_cycle(const Skimmer *skimmer, PhistepId function)
{
    g_autofree guint32 *gains = g_new0(guint32, skimmer->changes->len + 1); /* of the latest N */
    gsize count = 0;

    for (guint i = skimmer->changes->len; i-- > 0;) {
        const Change *change = &g_array_index(skimmer->changes, Change, i);
        if (change->owner == function) {
            gains[count + 1] = gains[count] + change->gain;
            count++;
        }
    }
    for (gsize length = 1; length * (LAPS_OF_A_CYCLE - 1) <= count; length++) {
        gsize back = length;
        while (back <= count && gains[back] == 0)
            back += length;
        if (back >= MAX(length * LAPS_OF_A_CYCLE, STEPS_OF_A_CYCLE))
            return TRUE;
    }
    return FALSE;
}

/* It looks when the judge would. */
static gboolean needs_judge(const Skimmer *skimmer, PhistepId function)
{
    guint n_steps = skimmer->n_steps_in_pass;

    return n_steps >= MOST_STEPS_IN_PASS || skimmer->n_steps > MOST_STEPS ||
           (n_steps >= STEPS_OF_A_CYCLE && (n_steps & (n_steps - 1)) == 0 &&
            may_be_in_cycle(skimmer, function));
}

/* ---- Owners ---- */

/* An owner is listed again if edits come back to it. That is rare, and does no harm. */
static void add_owner(Skimmer *skimmer, PhistepId id, gboolean is_shared, guint32 gain)
{
    GArray *owners = skimmer->owners;
    guint64 owner = 2 * (guint64)id + (is_shared ? OWNER_IS_SHARED : 0);
    guint64 last = owners->len > 0 ? g_array_index(owners, guint64, owners->len - 1) : 0;

    if (!id)
        return;
    if (last != owner)
        g_array_append_val(owners, owner);
    if (last / 2 != id)
        g_array_append_val(skimmer->changes, ((Change){id}));
    g_array_index(skimmer->changes, Change, skimmer->changes->len - 1).gain += gain;
}

static gboolean is_one_owner(const GArray *owners)
{
    for (guint i = 1; i < owners->len; i++) {
        if (g_array_index(owners, guint64, i) / 2 != g_array_index(owners, guint64, 0) / 2)
            return FALSE;
    }
    return TRUE;
}

/* ---- Fields ---- */

static void skip_strings(Reader *reader)
{
    for (guint count = read_count(reader); count > 0; count--)
        read_bytes(reader, &(gsize){0});
}

static void skip_numbers(Reader *reader, guint count)
{
    for (; count > 0; count--)
        read_number(reader);
}

/* From after the step's function to its flags. */
static void skip_description(Reader *reader)
{
    skip_numbers(reader, 2);
    for (int i = 0; i < 3; i++) {
        if (read_number(reader))
            skip_strings(reader);
    }
    skip_numbers(reader, 4);
    skip_strings(reader);
    skip_numbers(reader, read_count(reader));
}

/* Sets all but the owner. */
static Trait read_row(Skimmer *skimmer, Reader *reader, PhistepRow *row)
{
    guint kind = read_number(reader);
    gsize length = 0;

    row->level = kind & 3;
    row->flags = kind >> 2;
    row->text = read_bytes(reader, &length);
    row->name_start = read_at_most(reader, length);
    row->name_length = read_at_most(reader, length - row->name_start);

    guint32 at = row->name_start + row->name_length;
    guint32 end = 0;
    guint32 weight = 1;
    for (guint count = read_count(reader); count > 0; count--) {
        read_number(reader);

        guint32 start = end + read_number(reader);
        weight = (weight + (start > at ? start - at : 0)) * 0x9e3779b1;
        at = end = start + (read_number(reader) >> 2);
    }
    if (row->level < PHISTEP_LEVEL_FUNCTION)
        return (Trait){.weight = (weight + length - at) * 0x9e3779b1 >> 2};

    gboolean is_defined = (row->flags & PHISTEP_ROW_DEFINITION) != 0;
    if (row->level == PHISTEP_LEVEL_FUNCTION && skimmer->named && kind >> 10 < N_DIALECTS) {
        row->dialect = kind >> 10;
        trace_note_function(skimmer->named, row);
    }
    return (Trait){.is_function = row->level == PHISTEP_LEVEL_FUNCTION, .is_shared = !is_defined};
}

/* Globals and declarations are shown with any function. */
static void read_edit(Skimmer *skimmer, Reader *reader, PhistepId *last_id, PhistepId *last_parent)
{
    PhistepAction action = read_number(reader) & 3;
    PhistepRow row = {.id = read_running_id(reader, last_id)};
    Trait old = action == PHISTEP_ACTION_INSERT ? (Trait){0} : look_up(skimmer, row.id);
    gboolean has_row = action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_CHANGE;
    Trait new = has_row ? read_row(skimmer, reader, &row) : old;

    new.owner = old.owner;
    if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_MOVE) {
        PhistepId parent = read_running_id(reader, last_parent);
        read_number(reader);
        new.owner = parent ? look_up(skimmer, parent).owner : row.id;
    }
    if (action == PHISTEP_ACTION_ERASE)
        new.weight = 0;
    if (has_row)
        g_hash_table_insert(skimmer->rows, GUINT_TO_POINTER(row.id), new.packed);
    else if (action == PHISTEP_ACTION_ERASE && !old.is_function) /* steps may still name that */
        g_hash_table_remove(skimmer->rows, GUINT_TO_POINTER(row.id));
    skimmer->input_has_body |= skimmer->n_steps == 0 && row.level == PHISTEP_LEVEL_BLOCK;
    add_owner(skimmer, new.owner, new.is_shared, (guint32)new.weight - old.weight);
}

/* Debug edits are shown with any function if a step has no others, which is why a step that has
 * others must keep one. */
static void read_changes(Skimmer *skimmer, Reader fields, PhistepId function)
{
    read_number(&fields);

    PhistepId last_id = read_number(&fields);
    PhistepId last_parent = last_id;
    guint n_edits = read_count(&fields);
    GArray *owners = g_array_set_size(skimmer->owners, 0);
    guint64 first_edited = 0;

    add_owner(skimmer, function, FALSE, 0);
    for (guint i = 0; i < n_edits; i++) {
        read_edit(skimmer, &fields, &last_id, &last_parent);
        if (i == 0 && owners->len > 0)
            first_edited = g_array_index(owners, guint64, owners->len - 1) / 2;
    }

    guint n_debug_edits = read_count(&fields);
    if (n_debug_edits > 0)
        add_owner(skimmer, first_edited, TRUE, 0);
    for (; n_debug_edits > 0; n_debug_edits--) {
        read_number(&fields);

        PhistepId owner = read_running_id(&fields, &(PhistepId){0});
        read_bytes(&fields, &(gsize){0});
        add_owner(skimmer, look_up(skimmer, owner).is_function ? owner : 0, n_edits == 0, 0);
    }
    /* A pass can make and delete a function within one step, so that it never has a row. */
    if (function && owners->len > 0 && !look_up(skimmer, function).is_function)
        g_array_remove_index(owners, 0);
    if (owners->len > 1 && is_one_owner(owners))
        g_array_set_size(owners, 1);
}

void skimmer_read_input_part(Skimmer *skimmer, Reader fields)
{
    read_changes(skimmer, fields, 0);
}

/* The end of the input has no owners, since every reader needs it. */
void skimmer_read_step(Skimmer *skimmer, Reader fields)
{
    PhistepId function = read_number(&fields);

    skip_description(&fields);
    read_changes(skimmer, fields, function);
    if (skimmer->n_steps == 0)
        g_array_set_size(skimmer->owners, 0);
    skimmer->n_steps++;
    skimmer->n_steps_in_pass++;
    skimmer->needs_judge = skimmer->needs_judge || needs_judge(skimmer, function);
}
