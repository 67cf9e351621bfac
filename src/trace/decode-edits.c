#include "trace/decode-edits.h"

static PhistepId read_id(const EditReader *source)
{
    return read_at_most(source->reader, source->highest_id);
}

gboolean id_has_level(const GByteArray *levels, PhistepId id, PhistepLevel level)
{
    return id < levels->len && levels->data[id] == 1 + level;
}

/* An id keeps its level for life, also if its row is erased and comes back. */
static void note_level(const EditReader *source, const PhistepRow *row)
{
    GByteArray *levels = source->levels;
    guint n_known = levels->len;

    if (row->id >= n_known)
        memset(g_byte_array_set_size(levels, row->id + 1)->data + n_known, 0,
               row->id + 1 - n_known);
    reader_require(source->reader,
                   !levels->data[row->id] || id_has_level(levels, row->id, row->level));
    levels->data[row->id] = 1 + row->level;
}

static gboolean is_ascii_text(const char *text, gsize length)
{
    guint8 bad = 0;

    for (gsize i = 0; i < length; i++)
        bad |= (guint8)(text[i] - 1) >= 0x7f;
    return !bad;
}

static const PhistepRow *read_row(const EditReader *source, PhistepId id)
{
    Reader *reader = source->reader;
    PhistepRow *row = arena_new(source->arena, PhistepRow, 1);
    guint kind = read_at_most(reader, 0x3ffff);
    gsize length = 0;

    row->id = id;
    row->level = kind & 3;
    row->flags = kind >> 2;
    row->dialect = kind >> 10;
    note_level(source, row);
    row->text = read_bytes(reader, &length);
    reader_require(reader, is_ascii_text(row->text, length));
    row->name_start = read_at_most(reader, length);
    row->name_length = read_at_most(reader, length - row->name_start);
    row->n_refs = read_count(reader);

    PhistepRef *refs = arena_new(source->arena, PhistepRef, row->n_refs);
    gsize end = 0;
    for (guint i = 0; i < row->n_refs; i++) {
        refs[i].id = read_id(source);
        refs[i].start = end + read_at_most(reader, length - end);
        guint span = read_at_most(reader, (length - refs[i].start) << 2 | 3);
        refs[i].length = span >> 2;
        refs[i].kind = span & 3;
        end = refs[i].start + refs[i].length;
    }
    row->refs = refs;
    return row;
}

static PhistepPlace place_of(const PhistepNode *parent, const PhistepNode *previous)
{
    return (PhistepPlace){parent ? parent->row : NULL, previous ? previous->row : NULL};
}

static PhistepId function_of(const PhistepRow *row, const PhistepNode *parent)
{
    if (!parent)
        return row->level == PHISTEP_LEVEL_FUNCTION ? row->id : 0;
    return (parent->parent ?: parent)->row->id;
}

/* Sets `to`, and returns the function that is there. */
static PhistepId read_destination(const EditReader *source, PhistepEdit *edit)
{
    const PhistepRow *row = edit->new_row;
    const PhistepNode *parent = tree_lookup(source->head, read_id(source));
    PhistepId previous_id = read_id(source);
    const PhistepNode *previous = tree_lookup(source->head, previous_id);
    gboolean is_nested = row->level < PHISTEP_LEVEL_FUNCTION;

    reader_require(source->reader,
                   is_nested ? parent && parent->row->level == row->level + 1 : !parent);
    reader_require(source->reader, !previous_id || (previous && previous_id != row->id &&
                                                    previous->parent == parent &&
                                                    previous->row->level == row->level));
    edit->to = place_of(parent, previous);
    return function_of(row, parent);
}

static void read_edit(const EditReader *source, PhistepEdit *edit)
{
    Reader *reader = source->reader;
    guint kind = read_at_most(reader, PHISTEP_ROLE_RELOAD << 2 | 3);
    PhistepId id = read_id(source);
    const PhistepNode *node = tree_lookup(source->head, id);

    edit->action = kind & 3;
    edit->role = kind >> 2;
    if (!reader_require(reader, id && !node == (edit->action == PHISTEP_ACTION_INSERT)))
        return;
    if (!node) {
        edit->new_row = read_row(source, id);
        edit->function = read_destination(source, edit);
        edit->from = edit->to;
        return;
    }
    edit->old_row = node->row;
    edit->from = edit->to = place_of(node->parent, node->previous);
    edit->function = function_of(node->row, node->parent);
    if (edit->action == PHISTEP_ACTION_ERASE) {
        reader_require(reader, !node->first_child);
    } else if (edit->action == PHISTEP_ACTION_CHANGE) {
        edit->new_row = read_row(source, id);
    } else {
        edit->new_row = node->row;
        reader_require(reader, read_destination(source, edit) == edit->function);
    }
}

static void read_debug_edit(const EditReader *source, PhistepDebugEdit *edit)
{
    edit->instruction = read_id(source);
    edit->function = read_id(source);
    if (!id_has_level(source->levels, edit->function, PHISTEP_LEVEL_FUNCTION))
        edit->function = 0;

    const char *text = read_string(source->reader, source->arena);
    PhistepNode *node = tree_slot(source->head, edit->instruction);
    edit->old_text = node->debug_records;
    edit->new_text = node->debug_records = *text ? text : NULL;
}

void decode_edits(const EditReader *source, PhistepStep *step)
{
    step->n_edits = read_count(source->reader);

    PhistepEdit *edits = arena_new(source->arena, PhistepEdit, step->n_edits);
    for (guint i = 0; i < step->n_edits; i++) {
        read_edit(source, &edits[i]);
        if (source->reader->damaged)
            return;
        tree_apply(source->head, &edits[i]);
    }
    step->edits = edits;
    step->n_debug_edits = read_count(source->reader);

    PhistepDebugEdit *debug_edits = arena_new(source->arena, PhistepDebugEdit, step->n_debug_edits);
    for (guint i = 0; i < step->n_debug_edits; i++)
        read_debug_edit(source, &debug_edits[i]);
    step->debug_edits = debug_edits;
}
