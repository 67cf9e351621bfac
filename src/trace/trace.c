#include "trace/trace.h"

#include "trace/words.h"

static void function_free(gpointer data)
{
    TraceFunction *function = data;

    g_ptr_array_unref(function->names);
    g_ptr_array_unref(function->steps.kept);
    g_free(function);
}

static void later_annotation_free(gpointer data)
{
    PhistepAnnotation *annotation = data;

    g_free((char *)annotation->key);
    g_strfreev((char **)annotation->values);
    g_free(annotation);
}

PhistepTrace *trace_new(void)
{
    PhistepTrace *trace = g_atomic_rc_box_new0(PhistepTrace);

    g_mutex_init(&trace->lock);
    tree_init(&trace->head);
    trace->busy = g_ptr_array_new();
    trace->steps.kept = g_ptr_array_new();
    trace->passes = g_ptr_array_new();
    trace->notes = g_ptr_array_new();
    trace->chunks = g_array_new(FALSE, FALSE, sizeof(GOutputVector));
    trace->functions = g_hash_table_new_full(NULL, NULL, NULL, function_free);
    trace->defined = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    trace->demangled = g_hash_table_new(g_str_hash, g_str_equal);
    trace->brief_names = g_hash_table_new(g_str_hash, g_str_equal);
    trace->annotations = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    trace->later_annotations = g_ptr_array_new_with_free_func(later_annotation_free);
    return trace;
}

static void generation_free(gpointer generation)
{
    arena_clear(&((Generation *)generation)->arena);
    g_free(generation);
}

static void trace_clear(gpointer data)
{
    PhistepTrace *trace = data;

    if (trace->explainer)
        trace->free_explainer(trace->explainer);
    if (trace->copies)
        trace->free_copies(trace->copies);
    g_mutex_clear(&trace->lock);
    if (trace->keep == PHISTEP_KEEP_LATEST)
        tree_free_contents(&trace->head);
    tree_clear(&trace->head);
    g_queue_clear_full(&trace->generations, generation_free);
    g_ptr_array_unref(trace->busy);
    g_ptr_array_unref(trace->steps.kept);
    g_ptr_array_unref(trace->passes);
    g_ptr_array_unref(trace->notes);
    g_array_unref(trace->chunks);
    g_hash_table_unref(trace->functions);
    g_array_unref(trace->defined);
    g_hash_table_unref(trace->demangled);
    g_hash_table_unref(trace->brief_names);
    g_free(trace->source_text);
    g_clear_pointer(&trace->missed, g_array_unref);
    g_hash_table_unref(trace->annotations);
    g_ptr_array_unref(trace->later_annotations);
    request_clear(&trace->asked);
    g_strfreev(trace->input_command);
    g_strfreev(trace->unscreened_options);
    arena_clear(&trace->arena);
}

PhistepTrace *phistep_trace_ref(PhistepTrace *trace)
{
    return g_atomic_rc_box_acquire(trace);
}

void phistep_trace_unref(PhistepTrace *trace)
{
    g_atomic_rc_box_release_full(trace, trace_clear);
}

#define LOCK(trace)                                                                                \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(trace)->lock)

static TraceFunction *find_by_id(PhistepTrace *trace, PhistepId id)
{
    return g_hash_table_lookup(trace->functions, GUINT_TO_POINTER(id));
}

static gpointer last_of(const GPtrArray *array)
{
    return array->len > 0 ? array->pdata[array->len - 1] : NULL;
}

/* ---- Adding ---- */

void trace_name_function(PhistepTrace *trace, PhistepId id, const char *name, gboolean is_defined)
{
    TraceFunction *function = find_by_id(trace, id);

    if (!function) {
        function = g_new0(TraceFunction, 1);
        function->names = g_ptr_array_new_with_free_func(g_free);
        function->steps.kept = g_ptr_array_new();
        g_hash_table_insert(trace->functions, GUINT_TO_POINTER(id), function);
    }
    if (g_strcmp0(last_of(function->names), name) != 0)
        g_ptr_array_add(function->names, g_strdup(name));
    if (is_defined && !function->is_defined) {
        function->is_defined = TRUE;
        g_array_append_val(trace->defined, id);
    }
}

void trace_note_function(PhistepTrace *trace, const PhistepRow *row)
{
    g_autofree char *name = phistep_row_dup_name(row);

    if (!trace->only_function)
        trace_name_function(trace, row->id, name ?: "", row->flags & PHISTEP_ROW_DEFINITION);
}

static void list_step(PhistepTrace *trace, StepList *list, const PhistepStep *step)
{
    if (trace->keep == PHISTEP_KEEP_LATEST && list->kept->len == 0)
        g_ptr_array_add(trace->busy, list);
    g_ptr_array_add(list->kept, (gpointer)step);
}

static void list_step_under(PhistepTrace *trace, PhistepId id, const PhistepStep *step)
{
    TraceFunction *function = find_by_id(trace, id);

    if (function && step != trace->input && last_of(function->steps.kept) != step)
        list_step(trace, &function->steps, step);
}

void trace_add_step(PhistepTrace *trace, PhistepStep *step)
{
    LOCK(trace);
    PhistepId listed = 0;

    step->trace = trace;
    if (trace->input)
        list_step(trace, &trace->steps, step);
    else
        trace->input = step;
    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (edit->new_row && edit->new_row->level == PHISTEP_LEVEL_FUNCTION)
            trace_note_function(trace, edit->new_row);
        if (edit->function != listed)
            list_step_under(trace, listed = edit->function, step);
    }
    for (guint i = 0; i < step->n_debug_edits; i++) {
        if (step->debug_edits[i].function != listed)
            list_step_under(trace, listed = step->debug_edits[i].function, step);
    }
    if (step->function != listed)
        list_step_under(trace, step->function, step);
}

void trace_add_pass(PhistepTrace *trace, const PhistepPass *pass)
{
    LOCK(trace);
    g_ptr_array_add(trace->passes, (gpointer)pass);
}

void trace_add_note(PhistepTrace *trace, const PhistepPhrase *note)
{
    LOCK(trace);
    g_ptr_array_add(trace->notes, (gpointer)note);
}

void trace_add_demangled(PhistepTrace *trace, const char *name, const char *demangled,
                         const char *brief)
{
    LOCK(trace);
    g_hash_table_insert(trace->demangled, (gpointer)name, (gpointer)demangled);
    g_hash_table_insert(trace->brief_names, (gpointer)name, (gpointer)brief);
}

void trace_add_chunk(PhistepTrace *trace, const void *records, gsize size)
{
    LOCK(trace);
    g_array_append_vals(trace->chunks, &(GOutputVector){records, size}, 1);
}

gboolean trace_get_chunk(PhistepTrace *trace, guint index, GOutputVector *chunk)
{
    LOCK(trace);
    if (index < trace->chunks->len)
        *chunk = g_array_index(trace->chunks, GOutputVector, index);
    return index < trace->chunks->len;
}

void trace_set_fault(PhistepTrace *trace, const PhistepFault *fault)
{
    LOCK(trace);
    trace->fault = fault;
}

void trace_set_complete(PhistepTrace *trace)
{
    LOCK(trace);
    trace->is_complete = TRUE;
}

/* ---- Annotations ---- */

void trace_add_annotation(PhistepTrace *trace, const PhistepAnnotation *annotation)
{
    LOCK(trace);
    gpointer step = GUINT_TO_POINTER(annotation->step);

    if (!g_hash_table_contains(trace->annotations, step))
        g_hash_table_insert(trace->annotations, step, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(trace->annotations, step), (gpointer)annotation);
}

void phistep_trace_annotate(PhistepTrace *trace, const PhistepAnnotation *annotation)
{
    PhistepAnnotation *copy = g_memdup2(annotation, sizeof *annotation);

    copy->key = g_strdup(annotation->key ?: "");
    copy->values =
        (const char *const *)(g_strdupv((char **)annotation->values) ?: g_new0(char *, 1));
    trace_add_annotation(trace, copy);

    LOCK(trace);
    g_ptr_array_add(trace->later_annotations, copy);
}

static GPtrArray *copy_list(GPtrArray *list)
{
    GPtrArray *copy = g_ptr_array_new();

    if (list)
        g_ptr_array_extend(copy, list, NULL, NULL);
    return copy;
}

GPtrArray *phistep_trace_list_annotations(PhistepTrace *trace, guint number)
{
    LOCK(trace);
    return copy_list(g_hash_table_lookup(trace->annotations, GUINT_TO_POINTER(number)));
}

GPtrArray *trace_list_later_annotations(PhistepTrace *trace)
{
    LOCK(trace);
    return copy_list(trace->later_annotations);
}

/* ---- The run ---- */

gboolean trace_input_has_body(const PhistepTrace *trace)
{
    for (guint i = 0; i < trace->input->n_edits; i++) {
        if (trace->input->edits[i].new_row->level == PHISTEP_LEVEL_BLOCK)
            return TRUE;
    }
    return FALSE;
}

gboolean phistep_trace_is_complete(PhistepTrace *trace)
{
    LOCK(trace);
    return trace->is_complete;
}

gboolean phistep_trace_is_stopped(PhistepTrace *trace)
{
    return g_atomic_int_get(&trace->is_stopped);
}

const char *phistep_trace_get_input_name(PhistepTrace *trace)
{
    return trace->asked.request.path;
}

const char *phistep_trace_get_llvm_version(PhistepTrace *trace)
{
    return trace->llvm_version;
}

guint trace_get_llvm_major(const PhistepTrace *trace)
{
    return g_ascii_strtoull(trace->llvm_version, NULL, 10);
}

const char *phistep_trace_get_pipeline(PhistepTrace *trace)
{
    return trace->asked.request.pipeline;
}

char **phistep_trace_dup_notes(PhistepTrace *trace)
{
    LOCK(trace);
    char **notes = g_new0(char *, trace->notes->len + 1);

    for (guint i = 0; i < trace->notes->len; i++)
        notes[i] = phistep_phrase_dup_text(trace->notes->pdata[i]);
    return notes;
}

const PhistepFault *phistep_trace_get_fault(PhistepTrace *trace)
{
    LOCK(trace);
    return trace->fault;
}

/* ---- Functions ---- */

GArray *phistep_trace_list_functions(PhistepTrace *trace)
{
    LOCK(trace);
    return g_array_copy(trace->defined);
}

const char *phistep_trace_get_function_name(PhistepTrace *trace, PhistepId function)
{
    LOCK(trace);
    const TraceFunction *found = find_by_id(trace, function);
    return found ? last_of(found->names) : NULL;
}

const char *phistep_trace_demangle(PhistepTrace *trace, const char *name)
{
    LOCK(trace);
    return g_hash_table_lookup(trace->demangled, name);
}

#define MANGLED_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_$."

/* Appends the brief form of the name that starts here, if the trace knows one, and returns the
 * name's length. The inliner names a block after its callee, with ".exit" and maybe more. */
static gsize append_brief_name(PhistepTrace *trace, const char *at, gboolean is_local, GString *out)
{
    LOCK(trace);
    gsize length = strspn(at, *at == '?' ? MANGLED_CHARACTERS "?@" : MANGLED_CHARACTERS);

    length -= at[length - 1] == '.'; /* a sentence's */

    const char *end = is_local ? g_strstr_len(at, length, ".exit") : at + length;
    g_autofree char *name = end ? g_strndup(at, end - at) : NULL;
    const char *brief = name ? g_hash_table_lookup(trace->brief_names, name) : NULL;
    if (!brief)
        return 0;
    g_string_append_len(g_string_append(out, brief), end, at + length - end);
    return length;
}

char *trace_demangle_within(PhistepTrace *trace, const char *text)
{
    g_autoptr(GString) out = NULL;
    const char *copied = text;

    for (const char *at = text; (at = strpbrk(at, "_?")); at++) {
        if (at > text && !strchr("@%'\" (", at[-1]))
            continue;

        gboolean is_quoted = at - copied >= 2 && at[-1] == '"' && strchr("@%", at[-2]);
        gboolean is_local = at > text && at[-1 - is_quoted] == '%';
        if (is_local && at[1] != 'Z' && at[1] != 'R') /* rustc numbers its values so */
            continue;

        out = out ?: g_string_new(NULL);
        gsize kept = out->len;
        g_string_append_len(out, copied, at - copied - is_quoted);

        gsize length = append_brief_name(trace, at, is_local, out);
        if (length == 0) {
            g_string_truncate(out, kept);
            continue;
        }
        copied = at + length + (is_quoted && at[length] == '"');
        at = copied - 1;
    }
    return copied > text ? g_strconcat(out->str, copied, NULL) : NULL;
}

char *phistep_trace_dup_readable(PhistepTrace *trace, const char *text)
{
    return text ? trace_demangle_within(trace, text) ?: g_strdup(text) : NULL;
}

typedef enum {
    MATCH_NONE,
    MATCH_UNQUALIFIED, /* "parse" for "json::parse(char const*)" */
    MATCH_SOURCE_NAME, /* "json::parse" */
    MATCH_FORMER_NAME,
    MATCH_EXACT,
} Match;

static Match match_source_name(const char *demangled, const char *wanted)
{
    gsize length = strlen(wanted);
    Match best = MATCH_NONE;
    int depth = 0;

    for (const char *at = demangled; *at; at++) {
        gboolean starts_name = at == demangled || at[-1] == ' ';
        if (depth == 0 && (starts_name || at[-1] == ':') && strncmp(at, wanted, length) == 0 &&
            (strchr("(<[", at[length]) || g_str_has_prefix(at + length, "::h")))
            best = MAX(best, starts_name ? MATCH_SOURCE_NAME : MATCH_UNQUALIFIED);
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
    }
    return best;
}

static Match match_function(PhistepTrace *trace, const TraceFunction *function, const char *wanted)
{
    const char *name = last_of(function->names);
    const char *demangled = g_hash_table_lookup(trace->demangled, name);

    if (g_str_equal(name, wanted))
        return MATCH_EXACT;
    if (g_ptr_array_find_with_equal_func(function->names, wanted, g_str_equal, NULL))
        return MATCH_FORMER_NAME;
    return demangled && *wanted ? match_source_name(demangled, wanted) : MATCH_NONE;
}

static char *latest_name(PhistepTrace *trace, const GArray *ids, guint index)
{
    return last_of(find_by_id(trace, g_array_index(ids, PhistepId, index))->names);
}

/* As the source has them if `source_names` is given. */
static char *name_some(PhistepTrace *trace, const GArray *ids, GHashTable *source_names)
{
    enum { MOST = 8 };
    GString *names = g_string_new(NULL);

    for (guint i = 0; i < MIN(ids->len, MOST); i++) {
        const char *name = latest_name(trace, ids, i);
        const char *source_name = source_names ? g_hash_table_lookup(source_names, name) : NULL;
        g_string_append_printf(names, "%s%s", i ? ", " : "", source_name ?: name);
    }
    return g_string_free(g_string_append(names, ids->len > MOST ? ", …" : ""), FALSE);
}

/* LLVM names what it makes from a function after it, as in "_Z3fibv.resume". Such a part has the
 * same source name, but is not what that name means. */
static void drop_parts(PhistepTrace *trace, GArray *ids)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(names, latest_name(trace, ids, i));
    for (guint i = ids->len; i-- > 0;) {
        const char *name = latest_name(trace, ids, i);
        g_autofree char *stem = g_strndup(name, strcspn(name, "."));
        if (strchr(name, '.') && g_hash_table_contains(names, stem))
            g_array_remove_index(ids, i);
    }
}

PhistepId phistep_trace_find_function(PhistepTrace *trace, const char *name, GError **error)
{
    LOCK(trace);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    Match best = MATCH_UNQUALIFIED;

    for (guint i = 0; i < trace->defined->len; i++) {
        PhistepId id = g_array_index(trace->defined, PhistepId, i);
        Match match = match_function(trace, find_by_id(trace, id), name + (*name == '@'));
        if (match > best)
            g_array_set_size(found, 0);
        if (match >= best)
            g_array_append_val(found, id);
        best = MAX(best, match);
    }
    drop_parts(trace, found);
    if (found->len == 1 || best == MATCH_EXACT)
        return g_array_index(found, PhistepId, 0);

    g_autofree char *names = found->len > 0 ? name_some(trace, found, trace->demangled)
                                            : name_some(trace, trace->defined, trace->brief_names);
    g_autofree char *symbols = name_some(trace, found, NULL);
    if (found->len > 0)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_FUNCTION,
                    _("“%s” matches several functions: %s. Their symbols are: %s"), name, names,
                    symbols);
    else if (trace->defined->len > 0)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_FUNCTION,
                    _("No function with a body is named “%s”. The module defines: %s"), name,
                    names);
    else
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_FUNCTION,
                    _("No function with a body is named “%s”. The module defines none."), name);
    return 0;
}

/* ---- Steps and passes ---- */

PhistepId trace_narrow(const PhistepTrace *trace, PhistepId function)
{
    if (!trace->only_function || function == trace->only_function)
        return function;
    return function == PHISTEP_WHOLE_MODULE ? trace->only_function : G_MAXUINT32;
}

static const StepList *steps_of(PhistepTrace *trace, PhistepId id)
{
    static GPtrArray no_steps;
    static const StepList none = {&no_steps};

    id = trace_narrow(trace, id);
    if (id == PHISTEP_WHOLE_MODULE)
        return &trace->steps;
    const TraceFunction *function = find_by_id(trace, id);
    return function ? &function->steps : &none;
}

static gpointer numbered(const GPtrArray *array, guint number)
{
    return number >= 1 && number <= array->len ? array->pdata[number - 1] : NULL;
}

static const PhistepStep *step_in(const StepList *list, guint number)
{
    return number > list->n_forgotten ? numbered(list->kept, number - list->n_forgotten) : NULL;
}

static guint count_up_to(const StepList *list, guint number)
{
    const GPtrArray *steps = list->kept;
    guint low = 0;
    guint high = steps->len;

    if (high == 0 || ((const PhistepStep *)last_of(steps))->number <= number)
        return list->n_forgotten + high;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const PhistepStep *)steps->pdata[middle])->number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return list->n_forgotten + low;
}

static guint horizon(const PhistepTrace *trace)
{
    return trace->last_shown ?: G_MAXUINT;
}

void trace_hold_back(PhistepTrace *trace, guint last_shown)
{
    LOCK(trace);
    trace->last_shown = last_shown;
}

guint trace_locate_any_step(PhistepTrace *trace, PhistepId function, guint number)
{
    LOCK(trace);
    return count_up_to(steps_of(trace, function), number);
}

const PhistepStep *trace_get_any_step(PhistepTrace *trace, PhistepId function, guint step)
{
    LOCK(trace);
    return step_in(steps_of(trace, function), step);
}

guint phistep_trace_locate_step(PhistepTrace *trace, PhistepId function, guint number)
{
    LOCK(trace);
    return count_up_to(steps_of(trace, function), MIN(number, horizon(trace)));
}

guint phistep_trace_count_steps(PhistepTrace *trace, PhistepId function)
{
    return phistep_trace_locate_step(trace, function, G_MAXUINT);
}

const PhistepStep *phistep_trace_get_step(PhistepTrace *trace, PhistepId function, guint step)
{
    LOCK(trace);
    const PhistepStep *found = step_in(steps_of(trace, function), step);
    return found && found->number <= horizon(trace) ? found : NULL;
}

guint phistep_trace_count_passes(PhistepTrace *trace)
{
    LOCK(trace);
    return trace->passes->len;
}

const PhistepPass *phistep_trace_get_pass(PhistepTrace *trace, guint number)
{
    LOCK(trace);
    return numbered(trace->passes, number);
}

/* ---- Forgetting ---- */

gboolean trace_can_forget(const PhistepTrace *trace, guint first_kept)
{
    return trace->generations.length > 1 &&
           ((const Generation *)trace->generations.head->data)->last_step < first_kept;
}

static gboolean is_up_to(gpointer step, gpointer unused, gpointer last)
{
    return GPOINTER_TO_UINT(step) <= GPOINTER_TO_UINT(last);
}

static void forget_steps(PhistepTrace *trace, guint last)
{
    static const PhistepStep no_input;
    LOCK(trace);

    for (guint i = trace->busy->len; i-- > 0;) {
        StepList *list = trace->busy->pdata[i];
        guint count = count_up_to(list, last) - list->n_forgotten;
        g_ptr_array_remove_range(list->kept, 0, count);
        list->n_forgotten += count;
        if (list->kept->len == 0)
            g_ptr_array_remove_index_fast(trace->busy, i);
    }
    g_hash_table_foreach_remove(trace->annotations, is_up_to, GUINT_TO_POINTER(last));
    trace->input = &no_input;
}

void trace_forget(PhistepTrace *trace, guint first_kept)
{
    while (trace_can_forget(trace, first_kept)) {
        Generation *oldest = g_queue_pop_head(&trace->generations);
        forget_steps(trace, oldest->last_step);
        generation_free(oldest);
    }
    tree_shrink(&trace->head);
}

guint trace_copy_latest(PhistepTrace *trace, PhistepId function, Tree *tree)
{
    tree_copy_function(tree, &trace->head, function);
    return trace_locate_any_step(trace, function, G_MAXUINT);
}
