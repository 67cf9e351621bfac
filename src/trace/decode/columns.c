/* One walk over the fields serves both directions. Only rows and ids have code for each. */
#include "trace/decode/columns.h"

#include "phistep.h"
#include "trace/writer.h"

/* So that each direction gets a copy of the walk without the other's branches. */
#define WALK static inline __attribute__((always_inline))

enum { N_SLOTS = 8192, N_RECENT = 1024 };

/* How an id is told. Larger codes count back through the latest ids. */
enum { ID_NONE, ID_NEAR, ID_NEXT, ID_FROM_NEAR, ID_FROM_HIGHEST, ID_LATEST };

/* What follows a piece of a row's text. Larger ones are references, by their kind. */
enum { THEN_END, THEN_NAME, THEN_REFERENCE, N_THENS = 8 };

typedef struct {
    PhistepId id;
    guint32 told; /* how many ids had been when it last was */
    const guint8 *name;
    gsize length;
} Slot;

typedef struct {
    Reader fields;             /* splitting reads these, */
    GString **filled;          /* and writes here */
    Reader columns[N_COLUMNS]; /* joining reads these, */
    GString *records;          /* and writes here, */
    gsize size;                /* no more than this */
    GString *references;

    PhistepId row;
    PhistepId parent;
    PhistepId highest;
    guint32 n_told;
    PhistepId recent[N_RECENT];
    Slot slots[N_SLOTS];
} Coder;

/* ---- Numbers and strings ---- */

WALK Reader *source(Coder *coder, gboolean splits, Column column)
{
    return splits ? &coder->fields : &coder->columns[column];
}

WALK GString *sink(Coder *coder, gboolean splits, Column column)
{
    return splits ? coder->filled[column] : coder->records;
}

/* Each item of a list has a byte in the records, so this ends any loop. */
WALK gboolean is_sound(const Coder *coder, gboolean splits)
{
    return splits ? !coder->fields.damaged : coder->records->len <= coder->size;
}

WALK guint64 pass_number(Coder *coder, gboolean splits, Column column)
{
    guint64 number = read_number(source(coder, splits, column));

    put_number(sink(coder, splits, column), number);
    return number;
}

WALK void copy_bytes(GString *out, Reader *reader, guint64 count)
{
    if (reader_require(reader, count <= (gsize)(reader->end - reader->at))) {
        put_raw(out, reader->at, count);
        reader->at += count;
    }
}

/* In a column, a string has only its NUL. */
static inline const guint8 *read_to_nul(Reader *reader, gsize *length)
{
    const guint8 *start = reader->at;
    const guint8 *end = memchr(start, '\0', reader->end - start);

    *length = end ? end - start : 0;
    reader->at += reader_require(reader, end != NULL) ? *length + 1 : 0;
    return start;
}

WALK void pass_string(Coder *coder, gboolean splits, Column column)
{
    gsize length = 0;

    if (splits) {
        const char *text = read_bytes(&coder->fields, &length);
        put_raw(coder->filled[column], text, length + 1);
    } else {
        const guint8 *text = read_to_nul(&coder->columns[column], &length);
        put_bytes(coder->records, text, length);
    }
}

#define FOR_EACH_ITEM(column)                                                                      \
    for (guint64 left = pass_number(coder, splits, column); left > 0 && is_sound(coder, splits);   \
         left--)

WALK void pass_strings(Coder *coder, gboolean splits)
{
    FOR_EACH_ITEM(COLUMN_STEPS)
    pass_string(coder, splits, COLUMN_NAMES);
}

/* ---- Ids ---- */

static inline PhistepId note_id(Coder *coder, PhistepId id)
{
    Slot *slot = &coder->slots[id % N_SLOTS];

    if (slot->id != id)
        *slot = (Slot){id};
    slot->told = coder->n_told;
    coder->recent[coder->n_told++ % N_RECENT] = id;
    coder->highest = MAX(coder->highest, id);
    return id;
}

static PhistepId split_id(Coder *coder, Column column, PhistepId id, PhistepId near)
{
    const Slot *slot = &coder->slots[id % N_SLOTS];
    guint32 age = coder->n_told - 1 - slot->told;
    guint code = ID_LATEST + age;

    if (!id || id == near || id == near + 1) {
        code = !id ? ID_NONE : id == near ? ID_NEAR : ID_NEXT;
    } else if (slot->id != id || age >= N_RECENT) {
        guint64 from_near = distance_between(id, near);
        guint64 from_highest = distance_between(id, coder->highest);
        code = from_near <= from_highest ? ID_FROM_NEAR : ID_FROM_HIGHEST;
        put_number(coder->filled[COLUMN_DISTANCES], MIN(from_near, from_highest));
    }
    put_number(coder->filled[column], code);
    return id ? note_id(coder, id) : 0;
}

static inline PhistepId join_id(Coder *coder, Column column, PhistepId near)
{
    guint64 code = read_number(&coder->columns[column]);

    if (code >= ID_LATEST)
        return note_id(coder, coder->recent[(coder->n_told - 1 - (code - ID_LATEST)) % N_RECENT]);
    if (code <= ID_NEXT)
        return code == ID_NONE ? 0 : note_id(coder, near + (code == ID_NEXT));
    return note_id(coder, (code == ID_FROM_NEAR ? near : coder->highest) +
                              distance_of(read_number(&coder->columns[COLUMN_DISTANCES])));
}

/* A record has it as a running id from `base`, and a column tells it by `near`. */
WALK PhistepId pass_id(Coder *coder, gboolean splits, Column column, PhistepId *base,
                       PhistepId near)
{
    if (splits)
        return split_id(coder, column, read_running_id(&coder->fields, base), near);

    PhistepId id = join_id(coder, column, near);
    put_running_id(coder->records, id, base);
    return id;
}

/* ---- Rows: the text between their names, and each name only if its id had another ---- */

static void split_name(Coder *coder, PhistepId id, const char *name, gsize length)
{
    Slot *slot = &coder->slots[id % N_SLOTS];
    gboolean is_new =
        !slot->name || slot->length != length || memcmp(slot->name, name, length) != 0;

    if (slot->name)
        put_number(coder->filled[COLUMN_RENAMED], is_new);
    if (is_new) {
        put_raw(coder->filled[COLUMN_NAMES], slot->name = (const guint8 *)name,
                slot->length = length);
        put_number(coder->filled[COLUMN_NAMES], 0);
    }
}

static inline void join_name(Coder *coder, PhistepId id)
{
    Slot *slot = &coder->slots[id % N_SLOTS];

    if (!slot->name || read_number(&coder->columns[COLUMN_RENAMED]))
        slot->name = read_to_nul(&coder->columns[COLUMN_NAMES], &slot->length);
    put_raw(coder->records, slot->name, slot->length);
}

static void put_piece(Coder *coder, const char *text, gsize length, guint then)
{
    put_number(coder->filled[COLUMN_SHAPES], length * N_THENS + then);
    put_raw(coder->filled[COLUMN_SHAPES], text, length);
}

/* Where the first reference starts; else at `length`. */
static gsize peek_at_references(Reader fields, gsize length)
{
    if (read_number(&fields) == 0)
        return length;
    read_number(&fields);
    return read_number(&fields);
}

static void split_row(Coder *coder)
{
    Reader *fields = &coder->fields;
    guint64 kind = read_number(fields);
    gsize length = 0;
    const char *text = read_bytes(fields, &length);
    gsize name_start = read_at_most(fields, length);
    gsize at = name_start + read_at_most(fields, length - name_start);
    gboolean is_name_first = at > name_start ? at <= peek_at_references(*fields, length) : at == 0;

    put_number(coder->filled[COLUMN_SHAPES], 2 * kind + !is_name_first);
    if (!is_name_first) {
        put_number(coder->filled[COLUMN_SHAPES], name_start);
        put_number(coder->filled[COLUMN_SHAPES], at - name_start);
        at = 0;
    } else if (at > 0) {
        put_piece(coder, text, name_start, THEN_NAME);
        split_name(coder, coder->row, text + name_start, at - name_start);
    }

    gsize end = 0;
    for (guint count = read_count(fields); count > 0; count--) {
        guint64 number = read_number(fields);
        gsize start = end + read_at_most(fields, length - end);
        guint span = read_at_most(fields, (length - start) << 2 | 3);
        PhistepId base = (span & 3) == PHISTEP_REF_GLOBAL ? 0 : coder->row;
        if (fields->damaged)
            return;
        put_piece(coder, text + at, start - at, THEN_REFERENCE + (span & 3));

        PhistepId id = number ? base + distance_of(number - 1) : 0;
        split_name(coder, split_id(coder, COLUMN_REFERENCES, id, coder->row), text + start,
                   span >> 2);
        at = end = start + (span >> 2);
    }
    put_piece(coder, text + at, length - at, THEN_END);
}

static void join_row(Coder *coder)
{
    Reader *shapes = &coder->columns[COLUMN_SHAPES];
    GString *out = coder->records;
    GString *references = coder->references;
    guint64 kind = read_number(shapes);
    guint64 name_start = kind & 1 ? read_number(shapes) : 0;
    guint64 name_length = kind & 1 ? read_number(shapes) : 0;
    guint count = 0;

    put_number(out, kind / 2);
    put_number(out, 0);
    references->len = 0;

    gsize text = out->len;
    for (gsize end = text; is_sound(coder, FALSE);) {
        guint64 piece = read_number(shapes);
        guint then = piece % N_THENS;
        copy_bytes(out, shapes, piece / N_THENS);

        gsize start = out->len;
        if (then == THEN_END)
            break;
        if (then == THEN_NAME) {
            join_name(coder, coder->row);
            name_start = start - text;
            name_length = out->len - start;
            continue;
        }

        PhistepId id = join_id(coder, COLUMN_REFERENCES, coder->row);
        PhistepId base = then - THEN_REFERENCE == PHISTEP_REF_GLOBAL ? 0 : coder->row;
        join_name(coder, id);
        put_running_id(references, id, &base);
        put_number(references, start - end);
        put_number(references, (out->len - start) << 2 | (then - THEN_REFERENCE));
        end = out->len;
        count++;
    }
    put_length(out, text, out->len - text);
    put_number(out, 0);
    put_number(out, name_start);
    put_number(out, name_length);
    put_number(out, count);
    put_raw(out, references->str, references->len);
}

/* ---- Records ---- */

WALK void pass_numbers(Coder *coder, gboolean splits, guint count)
{
    for (; count > 0; count--)
        pass_number(coder, splits, COLUMN_STEPS);
}

WALK void pass_description(Coder *coder, gboolean splits)
{
    pass_numbers(coder, splits, 3);
    for (int i = 0; i < 3; i++) {
        if (pass_number(coder, splits, COLUMN_STEPS))
            pass_strings(coder, splits);
    }
    pass_numbers(coder, splits, 4);
    pass_strings(coder, splits);
    FOR_EACH_ITEM(COLUMN_STEPS)
    pass_number(coder, splits, COLUMN_RECORDS);
}

WALK void pass_edits(Coder *coder, gboolean splits, PhistepId first)
{
    PhistepId last = first;
    PhistepId last_parent = first;

    FOR_EACH_ITEM(COLUMN_KINDS)
    {
        PhistepAction action = pass_number(coder, splits, COLUMN_KINDS) & 3;
        PhistepId before = coder->row;
        coder->row = pass_id(coder, splits, COLUMN_ROWS, &last, before);
        if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_CHANGE)
            (splits ? split_row : join_row)(coder);
        if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_MOVE) {
            coder->parent = pass_id(coder, splits, COLUMN_PLACES, &last_parent, coder->parent);
            pass_id(coder, splits, COLUMN_PLACES, &(PhistepId){coder->row}, before);
        }
    }
}

WALK void pass_changes(Coder *coder, gboolean splits)
{
    pass_number(coder, splits, COLUMN_STEPS);

    PhistepId first = splits ? split_id(coder, COLUMN_ROWS, read_number(&coder->fields), coder->row)
                             : join_id(coder, COLUMN_ROWS, coder->row);
    PhistepId last = coder->row = first;
    if (!splits)
        put_number(coder->records, first);
    pass_edits(coder, splits, first);
    FOR_EACH_ITEM(COLUMN_STEPS)
    {
        pass_id(coder, splits, COLUMN_LINKS, &last, last);
        pass_number(coder, splits, COLUMN_RECORDS);
        pass_string(coder, splits, COLUMN_RECORDS);
    }

    PhistepId other = last = first;
    FOR_EACH_ITEM(COLUMN_KINDS)
    {
        guint64 kind = pass_number(coder, splits, COLUMN_KINDS);
        pass_id(coder, splits, COLUMN_LINKS, &last, last);
        if (kind == LINK_TO_CONSTANT)
            pass_string(coder, splits, COLUMN_NAMES);
        else
            pass_id(coder, splits, COLUMN_LINKS, &other, other);
    }
}

/* All but the fields that stay as they are. */
WALK void pass_fields(Coder *coder, gboolean splits, guint64 tag)
{
    if (tag == RECORD_STEP)
        pass_description(coder, splits);
    if (tag == RECORD_STEP || tag == RECORD_INPUT_PART)
        pass_changes(coder, splits);
}

gboolean columns_split(const guint8 *records, gsize size, GString *columns[N_COLUMNS])
{
    g_autofree Coder *coder = g_new0(Coder, 1);
    Reader *fields = &coder->fields;

    coder->filled = columns;
    for (Reader reader = {records, records + size}; reader.at < reader.end && !fields->damaged;) {
        guint64 tag = read_number(&reader);
        *fields = read_fields(&reader);
        put_number(columns[COLUMN_STEPS], tag);
        pass_fields(coder, TRUE, tag);
        put_number(columns[COLUMN_STEPS], fields->end - fields->at);
        copy_bytes(columns[COLUMN_RECORDS], fields, fields->end - fields->at);
    }

    Reader readers[N_COLUMNS];
    for (guint i = 0; i < N_COLUMNS; i++)
        readers[i] =
            (Reader){(guint8 *)columns[i]->str, (guint8 *)columns[i]->str + columns[i]->len};

    g_autofree guint8 *joined = columns_join(readers, size);
    return joined && memcmp(joined, records, size) == 0;
}

guint8 *columns_join(const Reader columns[N_COLUMNS], gsize size)
{
    enum { SLACK = 64 };
    g_autofree Coder *coder = g_new0(Coder, 1);
    g_autoptr(GString) references = coder->references = g_string_new(NULL);
    GString *out = coder->records = g_string_new(NULL);
    Reader *steps = &coder->columns[COLUMN_STEPS];
    gboolean is_damaged = FALSE;

    g_free(out->str); /* it would round the size up to a power of two */
    *out = (GString){allocate_in_advance(size + SLACK), 0, size + SLACK};
    coder->size = size;
    memcpy(coder->columns, columns, sizeof coder->columns);
    while (steps->at < steps->end && is_sound(coder, FALSE)) {
        guint64 tag = read_number(steps);
        gsize start = put_tag(out, tag);
        pass_fields(coder, FALSE, tag);
        copy_bytes(out, &coder->columns[COLUMN_RECORDS], read_number(steps));
        put_length(out, start, out->len - start);
    }
    for (guint i = 0; i < N_COLUMNS; i++)
        is_damaged |= coder->columns[i].damaged;
    return (guint8 *)g_string_free(out, is_damaged || out->len != size);
}
