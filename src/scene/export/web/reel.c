#include "scene/export/web/reel.h"

enum { SHORTEST_COPY = 2, BYTES_PER_NUMBER = 5 };

struct Reel {
    GHashTable *numbers; /* by line: its number + 1 */
    GPtrArray *lines;    /* by number */
    GArray *places;      /* by number: where a recent text had it first */
    GArray *previous;    /* the numbers of the last text's lines */
    guint n_written;     /* lines that have occurred */
    gsize size;
};

Reel *reel_new(void)
{
    Reel reel = {g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new_with_free_func(g_free),
                 g_array_new(FALSE, TRUE, sizeof(guint)), g_array_new(FALSE, FALSE, sizeof(guint))};
    return g_memdup2(&reel, sizeof reel);
}

void reel_free(Reel *reel)
{
    g_hash_table_unref(reel->numbers);
    g_ptr_array_unref(reel->lines);
    g_array_unref(reel->places);
    g_array_unref(reel->previous);
    g_free(reel);
}

gsize reel_get_size(const Reel *reel)
{
    return reel->size;
}

static guint number_line(Reel *reel, const char *line)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reel->numbers, line));

    if (number == 0) {
        g_ptr_array_add(reel->lines, g_strdup(line));
        number = reel->lines->len;
        g_hash_table_insert(reel->numbers, reel->lines->pdata[number - 1],
                            GUINT_TO_POINTER(number));
        g_array_set_size(reel->places, number);
    }
    return number - 1;
}

/* Most lines come in the same order as in the previous text, which spares looking them up. */
static GArray *number_lines(Reel *reel, char *text)
{
    GArray *numbers = g_array_sized_new(FALSE, FALSE, sizeof(guint), reel->previous->len);
    const guint *previous = (const guint *)reel->previous->data;
    guint next = 0;

    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1, next++) {
        *end = '\0';
        gboolean follows =
            next < reel->previous->len && strcmp(line, reel->lines->pdata[previous[next]]) == 0;
        guint number = follows ? previous[next] : number_line(reel, line);
        if (!follows && g_array_index(reel->places, guint, number) > 0)
            next = g_array_index(reel->places, guint, number);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static guint count_common(const GArray *text, guint at, const GArray *previous, guint from)
{
    guint count = 0;

    while (at + count < text->len && from + count < previous->len &&
           g_array_index(text, guint, at + count) == g_array_index(previous, guint, from + count))
        count++;
    return count;
}

static void add_line(Reel *reel, JsonArray *items, guint number)
{
    if (number < reel->n_written) {
        json_array_add_int_element(items, number);
        return;
    }
    json_array_add_string_element(items, reel->lines->pdata[reel->n_written++]);
    reel->size += strlen(reel->lines->pdata[number]);
}

/* A copy goes on where the last one ended, or starts where the previous text had the same line. */
JsonArray *reel_add(Reel *reel, char *text)
{
    GArray *numbers = number_lines(reel, text);
    JsonArray *items = json_array_new();

    for (guint at = 0, from = 0, count; at < numbers->len; at += count, from += count) {
        guint number = g_array_index(numbers, guint, at);
        guint place = g_array_index(reel->places, guint, number);
        guint n_there = count_common(numbers, at, reel->previous, place);

        count = count_common(numbers, at, reel->previous, from);
        if (n_there > MAX(count, SHORTEST_COPY)) {
            count = n_there;
            from = place;
        }
        if (count < SHORTEST_COPY) {
            add_line(reel, items, number);
            count = 1;
            continue;
        }
        json_array_add_int_element(items, -(gint64)count);
        json_array_add_int_element(items, from);
    }
    for (guint at = numbers->len; at-- > 0;)
        g_array_index(reel->places, guint, g_array_index(numbers, guint, at)) = at;
    g_array_unref(reel->previous);
    reel->previous = numbers;
    reel->size += (gsize)json_array_get_length(items) * BYTES_PER_NUMBER;
    return items;
}
