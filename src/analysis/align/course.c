#include "analysis/align/course.h"

#include "analysis/align/symbols.h"
#include "trace/trace.h"

/* A pass over many functions that runs no more often than this is taken to see the whole module. */
enum { MOST_MODULE_VISITS = 16 };

Course *run_find_course(const Run *run, PhistepId function)
{
    return g_hash_table_lookup(run->by_id, GUINT_TO_POINTER(function));
}

guint64 run_get_key(const Run *run, PhistepId global)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(run->keys, GUINT_TO_POINTER(global)));
}

/* ---- One run ---- */

static Course *add_course(Run *run)
{
    Course course = {run, .input = g_ptr_array_new(), .steps = g_ptr_array_new(),
                     .passes = g_ptr_array_new()};

    g_ptr_array_add(run->courses, g_memdup2(&course, sizeof course));
    return run->courses->pdata[run->courses->len - 1];
}

static void course_free(gpointer data)
{
    Course *course = data;

    g_ptr_array_unref(course->input);
    g_ptr_array_unref(course->steps);
    g_ptr_array_unref(course->passes);
    g_free(course);
}

static void add_once(GPtrArray *list, gconstpointer element)
{
    if (list->len == 0 || list->pdata[list->len - 1] != element)
        g_ptr_array_add(list, (gpointer)element);
}

/* A function that is replaced gives up its name first, and is left with a number. */
static const char *get_lasting_name(PhistepTrace *trace, PhistepId id)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&trace->lock);
    const TraceFunction *function = g_hash_table_lookup(trace->functions, GUINT_TO_POINTER(id));
    guint index = function->names->len - 1;

    while (index > 0 && g_ascii_isdigit(*(char *)function->names->pdata[index]))
        index--;
    return function->names->pdata[index];
}

static void list_courses(Run *run)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(run->trace);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < functions->len; i++) {
        PhistepId id = g_array_index(functions, PhistepId, i);
        const char *name = get_lasting_name(run->trace, id);
        Course *course = g_hash_table_lookup(by_name, name) ?: add_course(run);

        course->function = id;
        g_hash_table_insert(by_name, (gpointer)name, course);
        g_hash_table_insert(run->by_id, GUINT_TO_POINTER(id), course);
    }
}

static void note_step(const Run *run, PhistepId function, const PhistepStep *step)
{
    Course *course = run_find_course(run, function);

    if (course && step->number > 0)
        add_once(course->steps, step);
}

static void sort_edits(Run *run, const PhistepStep *step, Symbols *symbols)
{
    PhistepId function = step->function;
    gboolean is_input = step == run->trace->input;

    note_step(run, function, step);
    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        Course *course = is_input ? run_find_course(run, edit->function) : NULL;

        if (course)
            g_ptr_array_add(course->input, (gpointer)edit);
        if (edit->function != function)
            note_step(run, function = edit->function, step);
        if (edit->new_row && (is_input || edit->new_row->level >= PHISTEP_LEVEL_FUNCTION))
            symbols_note(symbols, edit, is_input);
    }
}

/* A trace does not say which functions a call-graph pass saw. They are those that the passes just
 * before and after it ran on. */
static void sort_passes(Run *run)
{
    guint n_passes = phistep_trace_count_passes(run->trace);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) between = g_ptr_array_new();
    Course *previous = NULL;

    for (guint number = 1; number <= n_passes; number++) {
        const PhistepPass *pass = phistep_trace_get_pass(run->trace, number);
        if (pass->function)
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, pass->name));
        g_hash_table_insert(counts, (gpointer)pass->name, GUINT_TO_POINTER(count + 1));
    }
    for (guint number = 1; number <= n_passes; number++) {
        const PhistepPass *pass = phistep_trace_get_pass(run->trace, number);
        Course *course = run_find_course(run, pass->function);

        if (course) {
            if (course != previous)
                g_ptr_array_extend(course->passes, between, NULL, NULL);
            g_ptr_array_set_size(between, 0);
            add_once((previous = course)->passes, pass);
        } else if (GPOINTER_TO_SIZE(g_hash_table_lookup(counts, pass->name)) > MOST_MODULE_VISITS) {
            add_once(between, pass);
            if (previous)
                add_once(previous->passes, pass);
        } else if (!pass->function) {
            for (guint i = 0; i < run->courses->len; i++)
                add_once(((Course *)run->courses->pdata[i])->passes, pass);
        }
    }
}

static void run_init(Run *run, PhistepTrace *trace, IrForms *forms, Symbols *symbols)
{
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);

    *run = (Run){phistep_trace_ref(trace), forms, g_ptr_array_new_with_free_func(course_free),
                 g_hash_table_new(NULL, NULL)};
    list_courses(run);
    sort_edits(run, trace->input, symbols);
    for (guint number = 1; number <= n_steps; number++)
        sort_edits(run, phistep_trace_get_step(trace, PHISTEP_WHOLE_MODULE, number), symbols);
    sort_passes(run);
}

/* ---- Counterparts ---- */

static void join(Course *left, Course *right)
{
    left->counterpart = right;
    right->counterpart = left;
}

static void join_courses(Run runs[2])
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < runs[0].courses->len; i++) {
        Course *left = runs[0].courses->pdata[i];
        g_hash_table_insert(by_key, GSIZE_TO_POINTER(run_get_key(&runs[0], left->function)), left);
    }
    for (guint i = 0; i < runs[1].courses->len; i++) {
        Course *right = runs[1].courses->pdata[i];
        Course *left =
            g_hash_table_lookup(by_key, GSIZE_TO_POINTER(run_get_key(&runs[1], right->function)));
        join(left && !left->counterpart ? left : add_course(&runs[0]), right);
    }
    for (guint i = 0; i < runs[0].courses->len; i++) {
        if (!((Course *)runs[0].courses->pdata[i])->counterpart)
            join(runs[0].courses->pdata[i], add_course(&runs[1]));
    }
}

void runs_init(Run runs[2], PhistepTrace *left, PhistepTrace *right)
{
    IrForms *forms = ir_forms_new(trace_get_llvm_major(left) != trace_get_llvm_major(right));
    g_autoptr(Symbols) left_symbols = symbols_new(forms);
    g_autoptr(Symbols) right_symbols = symbols_new(forms);

    run_init(&runs[0], left, forms, left_symbols);
    run_init(&runs[1], right, forms, right_symbols);
    runs[0].keys = symbols_give_keys(left_symbols, right_symbols);
    runs[1].keys = symbols_give_keys(right_symbols, left_symbols);
    join_courses(runs);
}

void runs_clear(Run runs[2])
{
    ir_forms_free(runs[0].forms);
    for (Run *run = runs; run < runs + 2; run++) {
        g_ptr_array_unref(run->courses);
        g_hash_table_unref(run->by_id);
        g_hash_table_unref(run->keys);
        phistep_trace_unref(run->trace);
    }
}
