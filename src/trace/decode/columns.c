/* One walk over the fields serves both directions. Only rows and ids have code for each. */
#include "trace/decode/columns.h"

#include "phistep.h"
#include "trace/writer.h"

/* So that each direction gets a copy of the walk without the other's branches. */
#define WALK static inline __attribute__((always_inline))

enum { N_SLOTS = 8192, N_RECENT = 1024, LEAST_LEAP = 64, MOST_DIGITS = 9 };

/* Stands for the digits at the end of a name. UTF-8 never has it. */
enum { SUFFIX_MARK = 0xff };

/* How an id is told. Larger codes count back through the latest ids. */
enum { ID_NONE, ID_NEAR, ID_NEXT, ID_FROM_NEAR, ID_FROM_HIGHEST, ID_FROM_FAR, ID_LATEST };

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
    PhistepId far; /* where the last leap went */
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

/* Each item of a list takes a byte of this column, so this ends any loop. */
WALK gboolean is_sound(Coder *coder, gboolean splits, Column column)
{
    return !source(coder, splits, column)->damaged &&
           (splits || coder->records->len <= coder->size);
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

#define FOR_EACH_ITEM(column_of_count, column)                                                     \
    for (guint64 left = pass_number(coder, splits, column_of_count);                               \
         left > 0 && is_sound(coder, splits, column); left--)

WALK void pass_strings(Coder *coder, gboolean splits)
{
    FOR_EACH_ITEM(COLUMN_STEPS, COLUMN_NAMES)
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

static inline PhistepId get_base(const Coder *coder, guint code, PhistepId near)
{
    return code == ID_FROM_NEAR ? near : code == ID_FROM_HIGHEST ? coder->highest : coder->far;
}

static inline PhistepId go_distance(Coder *coder, guint code, PhistepId near, guint64 distance)
{
    PhistepId id = get_base(coder, code, near) + distance_of(distance);

    if (code == ID_FROM_FAR || distance >= LEAST_LEAP)
        coder->far = id;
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
        guint64 least = G_MAXUINT64;
        for (guint from = ID_FROM_NEAR; from <= ID_FROM_FAR; from++) {
            guint64 distance = distance_between(id, get_base(coder, from, near));
            code = distance < least ? from : code;
            least = MIN(least, distance);
        }
        put_number(coder->filled[COLUMN_DISTANCES], least);
        go_distance(coder, code, near, least);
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
    return note_id(coder,
                   go_distance(coder, code, near, read_number(&coder->columns[COLUMN_DISTANCES])));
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
    for (gsize end = text; is_sound(coder, FALSE, COLUMN_SHAPES);) {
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
    FOR_EACH_ITEM(COLUMN_STEPS, COLUMN_RECORDS)
    pass_number(coder, splits, COLUMN_RECORDS);
}

WALK void pass_edits(Coder *coder, gboolean splits, PhistepId first)
{
    PhistepId last = first;
    PhistepId last_parent = first;

    FOR_EACH_ITEM(COLUMN_KINDS, COLUMN_KINDS)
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
    FOR_EACH_ITEM(COLUMN_STEPS, COLUMN_LINKS)
    {
        pass_id(coder, splits, COLUMN_LINKS, &last, last);
        pass_number(coder, splits, COLUMN_RECORDS);
        pass_string(coder, splits, COLUMN_RECORDS);
    }

    PhistepId other = last = first;
    FOR_EACH_ITEM(COLUMN_KINDS, COLUMN_KINDS)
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

/* ---- Suffixes: LLVM counts up both its unnamed values and those whose name is taken ---- */

static void split_suffixes(GString *names, GString *suffixes)
{
    guint32 last[2] = {0};
    char *out = names->str;

    for (const char *name = out, *end = NULL; name < names->str + names->len; name = end + 1) {
        const char *digits = end = memchr(name, '\0', names->str + names->len - name);
        while (*name == '%' && end - digits < MOST_DIGITS && g_ascii_isdigit(digits[-1]))
            digits--;
        while (digits + 1 < end && *digits == '0')
            digits++;

        guint32 number = 0;
        for (const char *at = digits; at < end; at++)
            number = 10 * number + (*at - '0');
        out = (char *)memmove(out, name, digits - name) + (digits - name);
        if (digits < end) {
            guint32 *base = &last[out[-1] == '%'];
            put_number(suffixes, distance_between(number, *base));
            *base = number;
            *out++ = (char)SUFFIX_MARK;
        }
        *out++ = '\0';
    }
    names->len = out - names->str;
}

static void put_decimal(GString *out, guint32 number)
{
    char digits[sizeof "4294967295"];
    char *at = digits + sizeof digits;

    do
        *--at = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    put_raw(out, at, digits + sizeof digits - at);
}

/* Names are a part of the records, so it gives up past their size. */
static GString *join_suffixes(Reader names, Reader *suffixes, gsize size)
{
    GString *out = g_string_sized_new(MIN(size, 2 * (gsize)(names.end - names.at)));
    guint32 last[2] = {0};

    for (const guint8 *mark = NULL; reader_require(suffixes, out->len <= size) &&
                                    (mark = memchr(names.at, SUFFIX_MARK, names.end - names.at));
         names.at = mark + 1) {
        put_raw(out, names.at, mark - names.at);

        guint32 *base = &last[mark > names.at && mark[-1] == '%'];
        put_decimal(out, *base += distance_of(read_number(suffixes)));
    }
    put_raw(out, names.at, names.end - names.at);
    return out;
}

/* ---- Chunks ---- */

static Reader read_all_of(const GString *bytes)
{
    return (Reader){(guint8 *)bytes->str, (guint8 *)bytes->str + bytes->len};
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
    split_suffixes(columns[COLUMN_NAMES], columns[COLUMN_SUFFIXES]);

    Reader readers[N_COLUMNS];
    for (guint i = 0; i < N_COLUMNS; i++)
        readers[i] = read_all_of(columns[i]);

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

    g_autoptr(GString) names =
        join_suffixes(columns[COLUMN_NAMES], &coder->columns[COLUMN_SUFFIXES], size);
    coder->columns[COLUMN_NAMES] = read_all_of(names);
    while (steps->at < steps->end && is_sound(coder, FALSE, COLUMN_STEPS)) {
        guint64 tag = read_number(steps);
        gsize start = put_tag(out, tag);
        pass_fields(coder, FALSE, tag);
        copy_bytes(out, &coder->columns[COLUMN_RECORDS], read_number(steps));
        put_length(out, start, out->len - start);
    }
    for (guint i = 0; i < N_COLUMNS; i++)
        is_damaged |= coder->columns[i].damaged || coder->columns[i].at < coder->columns[i].end;
    return (guint8 *)g_string_free(out, is_damaged || out->len != size);
}
