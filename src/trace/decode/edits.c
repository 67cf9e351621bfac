#include "trace/decode/edits.h"

#include "trace/format.h"
#include "trace/words.h"

static inline PhistepId add_distance(const EditReader *source, PhistepId base, guint64 distance)
{
    guint64 id = base + distance_of(distance);

    return reader_require(source->reader, id > 0 && id <= MIN(source->highest_id, G_MAXUINT32)) ? id
                                                                                                : 0;
}

static inline PhistepId resolve_id(const EditReader *source, guint64 number, PhistepId base)
{
    if (number > 0 && source->version >= 3)
        return add_distance(source, base, number - 1);
    return reader_require(source->reader, number <= MIN(source->highest_id, G_MAXUINT32)) ? number
                                                                                          : 0;
}

static inline PhistepId read_id(const EditReader *source, PhistepId base)
{
    return resolve_id(source, read_number(source->reader), base);
}

static inline PhistepId read_next_id(const EditReader *source, PhistepId *base)
{
    PhistepId id = read_id(source, *base);

    *base = id ?: *base;
    return id;
}

gboolean id_has_level(const GByteArray *levels, PhistepId id, PhistepLevel level)
{
    return id < levels->len && levels->data[id] == 1 + level;
}

gboolean id_set_level(GByteArray *levels, PhistepId id, PhistepLevel level)
{
    guint n_known = levels->len;

    if (id >= n_known)
        memset(g_byte_array_set_size(levels, id + 1)->data + n_known, 0, id + 1 - n_known);
    levels->data[id] = levels->data[id] ?: 1 + level;
    return id_has_level(levels, id, level);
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
    PhistepRow *row = &(PhistepRow){0};
    guint kind = read_at_most(reader, G_MAXUINT);
    gsize length = 0;

    row->id = id;
    row->level = kind & 3;
    row->flags = kind >> 2;
    row->dialect = kind >> 10;
    reader_require_known(reader, kind >> 10 < N_DIALECTS,
                         N_("the trace has rows in a dialect that needs a newer Phistep"));
    reader_require(reader, id_set_level(source->levels, id, row->level));
    row->text = read_bytes(reader, &length);
    reader_require(reader, is_ascii_text(row->text, length));
    row->name_start = read_at_most(reader, length);
    row->name_length = read_at_most(reader, length - row->name_start);
    row->n_refs = read_count(reader);

    gsize size = sizeof *row + row->n_refs * sizeof(PhistepRef);
    row = memcpy(source->head_owns_rows ? g_malloc(size + length + 1)
                                        : arena_allocate(source->arena, size),
                 row, sizeof *row);
    if (source->head_owns_rows)
        row->text = memcpy((char *)row + size, row->text, length + 1);

    PhistepRef *refs = (PhistepRef *)(row + 1);
    gsize end = 0;
    for (guint i = 0; i < row->n_refs; i++) {
        guint64 number = read_number(reader);
        refs[i].start = end + read_at_most(reader, length - end);
        guint span = read_at_most(reader, (length - refs[i].start) << 2 | 3);
        refs[i].length = span >> 2;
        refs[i].kind = span & 3;
        refs[i].id = resolve_id(source, number, refs[i].kind == PHISTEP_REF_GLOBAL ? 0 : id);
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
static PhistepId read_destination(EditReader *source, PhistepEdit *edit)
{
    const PhistepRow *row = edit->new_row;
    const PhistepNode *parent =
        tree_lookup(source->head, read_next_id(source, &source->last_parent));
    PhistepId previous_id = read_id(source, row->id);
    const PhistepNode *previous = tree_lookup(source->head, previous_id);
    gboolean is_nested = row->level < PHISTEP_LEVEL_FUNCTION;

    if (source->excerpt && !is_nested && !previous)
        previous_id = 0; /* it is not followed */
    reader_require(source->reader,
                   is_nested ? parent && parent->row->level == row->level + 1 : !parent);
    reader_require(source->reader, !previous_id || (previous && previous_id != row->id &&
                                                    previous->parent == parent &&
                                                    previous->row->level == row->level));
    edit->to = place_of(parent, previous);
    return function_of(row, parent);
}

static void read_edit(EditReader *source, PhistepEdit *edit)
{
    Reader *reader = source->reader;
    guint kind = read_at_most(reader, PHISTEP_ROLE_RELOAD << 2 | 3);
    PhistepId id = read_next_id(source, &source->last_id);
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

static void skip_row(Reader *reader)
{
    read_number(reader);
    read_bytes(reader, &(gsize){0});
    read_number(reader);
    read_number(reader);
    for (guint64 n_numbers = 3 * (guint64)read_count(reader); n_numbers > 0; n_numbers--)
        read_number(reader);
}

/* Moves past the next edit if the excerpt does not follow its row. */
static gboolean skip_unfollowed_edit(EditReader *source)
{
    Reader reader = *source->reader;
    EditReader ahead = *source;

    ahead.reader = &reader;

    PhistepAction action = read_number(&reader) & 3;
    PhistepId id = read_next_id(&ahead, &ahead.last_id);
    PhistepId parent = 0;
    if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_CHANGE)
        skip_row(&reader);
    if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_MOVE) {
        parent = read_next_id(&ahead, &ahead.last_parent);
        read_number(&reader);
    }

    const PhistepNode *node = tree_lookup(source->head, parent ?: id);
    PhistepId owner = (node ? function_of(node->row, node->parent) : 0) ?: parent ?: id;
    if (reader.damaged || excerpt_follows(source->excerpt, owner, source->step))
        return FALSE;
    *source->reader = reader;
    source->last_id = ahead.last_id;
    source->last_parent = ahead.last_parent;
    return TRUE;
}

/* Returns whether it is kept: an excerpt leaves out only those of the input. */
static gboolean read_debug_edit(const EditReader *source, PhistepId *last, PhistepDebugEdit *edit)
{
    edit->instruction = read_next_id(source, last);
    edit->function = read_id(source, 0);
    if (!id_has_level(source->levels, edit->function, PHISTEP_LEVEL_FUNCTION))
        edit->function = 0;

    const char *text = read_string(source->reader, source->arena);
    if (source->excerpt && source->step == 0 &&
        !excerpt_follows(source->excerpt, edit->function, source->step))
        return FALSE;

    PhistepNode *node = tree_slot(source->head, edit->instruction);
    edit->old_text = node->debug_records;
    if (source->head_owns_rows) {
        arena_adopt(source->arena, (gpointer)edit->old_text);
        text = *text ? g_strdup(text) : text;
    }
    edit->new_text = node->debug_records = *text ? text : NULL;
    return TRUE;
}

static gpointer make_room(const EditReader *source, GArray *list, gsize item_size, guint count)
{
    if (!list)
        return arena_allocate(source->arena, item_size * count);

    /* An excerpt fills little of it, and memory that is not touched is free. */
    guint length = list->len;
    return g_array_set_size(g_array_set_size(list, length + count + 1), length)->data +
           length * item_size;
}

void decode_edits(EditReader *source, PhistepStep *step)
{
    guint count = read_count(source->reader);
    PhistepEdit *edits = make_room(source, source->input_edits, sizeof *edits, count);

    source->last_id = source->last_parent = source->first_id;
    for (step->edits = edits; count > 0; count--) {
        if (source->excerpt && skip_unfollowed_edit(source))
            continue;

        PhistepEdit *edit = memset(&edits[step->n_edits], 0, sizeof *edit);
        read_edit(source, edit);
        reader_require(source->reader,
                       !source->input_edits || edit->action == PHISTEP_ACTION_INSERT);
        if (source->head_owns_rows && edit->old_row != edit->new_row)
            arena_adopt(source->arena,
                        (gpointer)(source->reader->damaged ? edit->new_row : edit->old_row));
        if (source->reader->damaged)
            return;
        tree_apply(source->head, edit);
        step->n_edits++;
    }
    count = read_count(source->reader);

    PhistepDebugEdit *debug_edits =
        make_room(source, source->input_debug_edits, sizeof *debug_edits, count);
    PhistepId last = source->first_id;
    for (step->debug_edits = debug_edits; count > 0; count--)
        step->n_debug_edits += read_debug_edit(source, &last, &debug_edits[step->n_debug_edits]);
    if (source->input_edits) {
        g_array_set_size(source->input_edits, source->input_edits->len + step->n_edits);
        g_array_set_size(source->input_debug_edits,
                         source->input_debug_edits->len + step->n_debug_edits);
    }
}

/* Lines come in the order of their edits. An excerpt lacks some of those. */
void decode_lines(const EditReader *source, const PhistepStep *step, const GPtrArray *symbols)
{
    const PhistepEdit *edit = step->edits;
    const PhistepEdit *end = edit + step->n_edits;
    PhistepId last = source->first_id;
    guint32 line = 0;

    for (guint count = read_count(source->reader); count > 0; count--) {
        const PhistepNode *node = tree_lookup(source->head, read_next_id(source, &last));
        const char *file = symbols->pdata[read_at_most(source->reader, symbols->len - 1)];

        line += distance_of(read_number(source->reader));
        while (node && edit < end && (edit->new_row != node->row || edit->old_row == node->row))
            edit++;
        if (node && edit < end) {
            ((PhistepRow *)node->row)->source_file = file;
            ((PhistepRow *)node->row)->source_line = line;
        }
    }
}

void decode_fill_in_source(PhistepStep *step)
{
    for (guint i = 0; i < step->n_edits && !step->source_line; i++) {
        const PhistepRow *row = phistep_edit_get_row(&step->edits[i]);
        step->source_file = row->source_file;
        step->source_line = row->source_line;
    }
}

/* Version 2 has no number for "none", since a link needs none. */
static PhistepId read_linked_id(const EditReader *source, PhistepId *base)
{
    return *base =
               add_distance(source, *base, read_number(source->reader) - (source->version >= 3));
}

const PhistepLink *decode_links(const EditReader *source, PhistepLink *last, guint *n_links)
{
    *n_links = read_count(source->reader);

    PhistepLink *links = *n_links ? arena_new(source->arena, PhistepLink, *n_links) : NULL;
    for (guint i = 0; i < *n_links; i++) {
        guint kind = read_at_most(source->reader, LINK_TO_CONSTANT);
        links[i].kind = MIN(kind, PHISTEP_LINK_REPLACED);
        links[i].value = read_linked_id(source, &last->value);
        if (kind == LINK_TO_CONSTANT)
            links[i].constant = read_string(source->reader, source->arena);
        else
            links[i].other = read_linked_id(source, &last->other);
    }
    return links;
}
