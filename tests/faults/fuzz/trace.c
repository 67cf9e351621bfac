/* Opens a trace, and does with what it gets all that the window would. */
#include "fuzz.h"
#include "scene/draw/paint.h"
#include "scene/export/export.h"
#include "scene/navigate/findings.h"
#include "trace/decode/chunks.h"
#include "trace/decode/columns.h"
#include "trace/saved/index.h"
#include "trace/saved/packer.h"

#include <zstd.h>

enum { FIRST_RECORD = TRACE_PREAMBLE_SIZE + TRACE_CHUNK_HEADER_SIZE, MOST_SIZE = 1 << 20 };

enum { RECORDS, INDEX, N_PARTS };

static gboolean append_records(guint8 *records, gsize size, gpointer data)
{
    GByteArray **parts = data;
    GByteArray *part = parts[records && records[0] == RECORD_INDEX ? INDEX : RECORDS];

    g_byte_array_append(part, records, records ? size : 0);
    g_free(records);
    return records && part->len < MOST_SIZE;
}

static void renew_checksum(GByteArray *index, guint64 checksum)
{
    Reader reader = {index->data, index->data + index->len};
    gsize size = 0;

    read_number(&reader);
    reader = read_fields(&reader);

    const char *saved = read_bytes(&reader, &size);
    if (size == sizeof checksum)
        memcpy((char *)saved, &checksum, size);
}

static gsize put_chunk(guint8 *at, const GByteArray *records)
{
    guint32 size = GUINT32_TO_LE(records->len);

    memcpy(at, (guint32[]){size, size}, TRACE_CHUNK_HEADER_SIZE);
    memcpy(at + TRACE_CHUNK_HEADER_SIZE, records->data, records->len);
    return TRACE_CHUNK_HEADER_SIZE + records->len;
}

/* Stores the records as one chunk in columns, one of which is mutated. 0 if there is no room. */
static gsize put_mutated_columns(guint8 *at, gsize room, const GByteArray *records, Column mutated)
{
    enum { MOST_GROWTH = 64 };
    GString *columns[N_COLUMNS];
    gsize size = TRACE_CHUNK_HEADER_SIZE;

    for (guint i = 0; i < N_COLUMNS; i++)
        columns[i] = g_string_new(NULL);
    columns_split(records->data, records->len, columns);

    gsize length = columns[mutated]->len;
    GString *column = g_string_set_size(columns[mutated], length + MOST_GROWTH);
    column->len = LLVMFuzzerMutate((guint8 *)column->str, length, column->len);
    at[size++] = TRACE_COLUMNS_MARK;
    for (guint i = 0; i < N_COLUMNS; i++) {
        gsize n_stored = ZSTD_compress(at + size, room - size, columns[i]->str, columns[i]->len, 1);
        size = ZSTD_isError(n_stored) ? room : size + n_stored;
        g_string_free(columns[i], TRUE);
    }
    memcpy(at,
           (guint32[]){GUINT32_TO_LE(size - TRACE_CHUNK_HEADER_SIZE), GUINT32_TO_LE(records->len)},
           TRACE_CHUNK_HEADER_SIZE);
    return size < room ? size : 0;
}

/* Checksums would stop nearly every mutation, so most are made to the records or the index, which
 * are then stored as one plain chunk each, or to a column. A finding is thus a file that Phistep
 * opens. */
size_t LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t max_size, unsigned seed)
{
    g_autoptr(GByteArray) records = g_byte_array_new();
    g_autoptr(GByteArray) index = g_byte_array_new();

    if (size > FIRST_RECORD && seed % 32 != 0)
        chunks_unpack(data + TRACE_PREAMBLE_SIZE, size - TRACE_PREAMBLE_SIZE, append_records,
                      (GByteArray *[N_PARTS]){records, index});

    gsize n_taken = FIRST_RECORD + records->len + TRACE_CHUNK_HEADER_SIZE + index->len;
    if (records->len == 0 || n_taken > max_size)
        return LLVMFuzzerMutate(data, size, max_size);

    if (seed % 4 == 1)
        return TRACE_PREAMBLE_SIZE + put_mutated_columns(data + TRACE_PREAMBLE_SIZE,
                                                         max_size - TRACE_PREAMBLE_SIZE, records,
                                                         seed / 4 % N_COLUMNS);

    GByteArray *part = index->len > 0 && seed & 32 ? index : records;
    gsize length = part->len;
    g_byte_array_set_size(part, length + max_size - n_taken);
    g_byte_array_set_size(part, LLVMFuzzerMutate(part->data, length, part->len));
    size = TRACE_PREAMBLE_SIZE + put_chunk(data + TRACE_PREAMBLE_SIZE, records);
    if (index->len == 0)
        return size;
    renew_checksum(index, index_checksum(size, data, size));
    return size + put_chunk(data + size, index);
}

static void read_step(PhistepTrace *trace, const PhistepStep *step, gpointer unused)
{
    assert_text(step->rule);
    assert_text(step->pass->name);
    take_text(phistep_phrase_dup_text(step->summary));
    take_text(phistep_phrase_dup_text(step->why));
    take_text(phistep_phrase_dup_text(step->point));
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    assert_text(explanation->title);
    assert_text(explanation->reason);
    assert_text(explanation->pattern);
    assert_text(explanation->overview);
    for (guint i = 0; i < step->n_edits; i++) {
        assert_text(phistep_edit_get_kind(&step->edits[i]));
        take_text(phistep_row_dup_name(phistep_edit_get_row(&step->edits[i])));
    }
}

static char *print_state(const PhistepState *state)
{
    GString *text = g_string_new(NULL);

    for (const PhistepNode *node = phistep_state_get_functions(state); node; node = node->next)
        phistep_function_print(node, text);
    return g_string_free(text, FALSE);
}

static void replay(PhistepTrace *trace, PhistepId function, guint step)
{
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);

    phistep_state_seek(state, step);
    g_autofree char *before = print_state(state);
    g_array_unref(phistep_state_check(state, function));
    phistep_state_seek(state, G_MAXUINT);
    take_text(print_state(state));
    phistep_state_seek(state, step);
    g_autofree char *after = print_state(state);
    /* A function alone can differ, if its debug records claim to be another's. */
    g_assert_true(function != PHISTEP_WHOLE_MODULE || g_str_equal(before, after));
}

static void follow_values(PhistepTrace *trace, PhistepId function, const PhistepStep *step)
{
    g_autoptr(PhistepQuery) query = phistep_query_new("a value:%i block:entry op:load line:3");

    g_array_unref(phistep_trace_find_values(trace, function, "%sum"));
    if (!step)
        return;
    phistep_query_matches(query, step);
    for (guint i = 0; i < MIN(step->n_edits, 3); i++) {
        g_autoptr(GArray) events =
            phistep_trace_get_history(trace, phistep_edit_get_row(&step->edits[i])->id);
        for (guint j = 0; j < events->len; j++)
            assert_text(g_array_index(events, PhistepEvent, j).text);
    }
}

static void draw(PhistepTrace *trace, PhistepId function, guint step, guint choice)
{
    static const ExportFormat formats[] = {EXPORT_FORMAT_SVG, EXPORT_FORMAT_DOT};
    ExportRequest request = {
        .trace = trace,
        .function = function,
        .from = choice & 1 ? 0 : MAX(step, 1) - 1,
        .to = step,
        .options = {.details = (choice & 2) != 0, .near = (choice & 4) != 0},
    };
    ExportFormat format = formats[(choice & 8) != 0];
    g_autoptr(GBytes) figure = export_to_bytes(&request, format, NULL, NULL);
    gsize size = 0;
    const char *text = figure ? g_bytes_get_data(figure, &size) : "";

    g_assert_true(g_utf8_validate_len(text, size, NULL));
}

/* Moves the cursor about as the keys do, and returns what it ends on. */
static SceneHit wander(Scene *scene, guint choice)
{
    cairo_rectangle_t all;
    cairo_rectangle_t main = {0};
    SceneHit hit = {0};

    scene_get_change_bounds(scene, &all, &main);
    scene_hit_test(scene, main.x + main.width / 2, main.y + main.height / 2, &hit);
    g_array_unref(scene_list_rows(scene, &main, 8));
    for (SceneLocation location = hit.location; choice; choice /= 6) {
        location = scene_move(scene, location, choice % 3, choice % 2);
        take_text(scene_describe(scene, location));
        scene_visit(scene, location, &hit);
    }
    scene_find_definition(scene, hit.value);
    return hit;
}

static void paint(PhistepTrace *trace, PhistepId function, guint step, guint choice)
{
    g_autoptr(ScenePlan) plan = scene_plan_new(trace, function, step, NULL, NULL, NULL);
    g_autoptr(Scene) scene = scene_new(plan, step, DIFF_SIDE_BOTH);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    SceneHit hit = wander(scene, choice);
    SceneQuestion question = {step, hit.value, hit.location.block, choice % 8, "a"};
    g_autoptr(SceneFindings) findings = scene_findings_new(trace, function, state, &question);
    SceneStyle style = {.selected = {hit.value, hit.edge}, .findings = findings};
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 120);
    cairo_t *cr = cairo_create(surface);

    cairo_translate(cr, -hit.bounds.x, -hit.bounds.y);
    scene_paint(scene, cr, &style);
    scene_paint_overview(scene, cr, &style);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

/* Whatever was read whole is saved so that it has the same steps. */
static void save_again(PhistepTrace *trace)
{
    g_autoptr(Packer) packer = packer_new(trace->version, NULL);
    const Spool *file = packer_finish(packer, trace);
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->rest->str, file->rest->len);
    g_autoptr(PhistepTrace) again =
        file->n_spilled ? phistep_trace_ref(trace)
                        : phistep_run(&(PhistepRequest){.contents = bytes}, NULL, NULL, NULL, NULL);

    g_assert_cmpuint(phistep_trace_count_steps(again, PHISTEP_WHOLE_MODULE), ==,
                     phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE));
}

/* `choice` picks one function, step and way of drawing, since all of them would take long. */
static void browse(PhistepTrace *trace, const GError *error, gpointer data)
{
    guint choice = GPOINTER_TO_UINT(data);

    assert_text(error ? error->message : NULL);
    if (!trace)
        return;
    g_free(phistep_trace_dup_opt_command(trace));
    g_strfreev(phistep_trace_dup_notes(trace));
    phistep_trace_find_function(trace, "area", NULL);
    if (trace->keep != PHISTEP_KEEP_ALL)
        return;
    if (!error && !trace->only_function && choice % 3 == 0)
        save_again(trace);
    replay(trace, PHISTEP_WHOLE_MODULE, choice % 8);

    g_autoptr(GArray) functions = phistep_trace_list_functions(trace);
    if (functions->len == 0)
        return;

    PhistepId function =
        trace->only_function
            ?: g_array_index(functions, PhistepId, (choice >> 24) % functions->len);
    guint step = (choice >> 8) % (phistep_trace_count_steps(trace, function) + 1);
    replay(trace, function, step);
    follow_values(trace, function, phistep_trace_get_step(trace, function, step));
    if (choice & 16)
        draw(trace, function, step, choice);
    else
        paint(trace, function, step, choice);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    /* Anything else would go to LLVM. */
    if (size < TRACE_MAGIC_SIZE || memcmp(data, TRACE_MAGIC, TRACE_MAGIC_SIZE) != 0)
        return -1;

    g_autoptr(GBytes) contents = g_bytes_new_static(data, size);
    guint choice = g_bytes_hash(contents) * 2654435761U;
    PhistepRequest request = {.contents = contents,
                              .only_function = choice & 32 ? "total" : NULL,
                              .keep = choice % 5 == 0 ? PHISTEP_KEEP_LATEST : PHISTEP_KEEP_ALL};
    PhistepTrace *trace =
        phistep_run(&request, &(PhistepCallbacks){.step = read_step, .finished = browse},
                    GUINT_TO_POINTER(choice), NULL, NULL);
    g_clear_pointer(&trace, phistep_trace_unref);
    return 0;
}
