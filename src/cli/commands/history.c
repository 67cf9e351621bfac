#include "cli/commands/command.h"
#include "cli/report/step-format.h"

enum { MOST_VALUES_WITHOUT_FUNCTION = 64 };

static gboolean as_json;

static guint number_of(const PhistepEvent *event)
{
    return event->step ? event->step->number : 0;
}

/* Within a step, a value is made before it replaces another. */
static guint64 time_of(const PhistepEvent *event)
{
    return 2 * (guint64)number_of(event) + (event->kind > PHISTEP_EVENT_COPIED);
}

static int compare_events(gconstpointer first, gconstpointer second)
{
    guint64 time = time_of(*(const PhistepEvent *const *)first);
    guint64 other = time_of(*(const PhistepEvent *const *)second);

    return (time > other) - (time < other);
}

/* Several values can have had the name, and the history of one includes those of its copies, so
 * each value's events are taken from the first history that has them. They live in `histories`.
 * `fates` gets a line for each of those. */
static GPtrArray *merge_histories(PhistepTrace *trace, const GArray *values, GPtrArray *histories,
                                  GString *fates)
{
    g_autoptr(GHashTable) told_by = g_hash_table_new(NULL, NULL);
    GPtrArray *events = g_ptr_array_new();

    for (guint i = 0; i < values->len; i++) {
        PhistepId value = g_array_index(values, PhistepId, i);
        if (g_hash_table_contains(told_by, GUINT_TO_POINTER(value)))
            continue;

        GArray *history = phistep_trace_get_history(trace, value);
        g_autofree char *fate = phistep_history_dup_fate(trace, history, value);
        if (fate)
            g_string_append_printf(fates, "%s\n", fate);
        g_ptr_array_add(histories, history);
        for (guint k = 0; k < history->len; k++) {
            PhistepEvent *event = &g_array_index(history, PhistepEvent, k);
            gpointer key = GUINT_TO_POINTER(event->value);
            if ((g_hash_table_lookup(told_by, key) ?: history) == history) {
                g_hash_table_insert(told_by, key, history);
                g_ptr_array_add(events, event);
            }
        }
    }
    g_ptr_array_sort(events, compare_events);
    return events;
}

static gboolean share_heading(const PhistepEvent *first, const PhistepEvent *second)
{
    return first->step == second->step && first->function == second->function;
}

static void print_events(const Selection *selection, const GPtrArray *all)
{
    const PhistepEvent *const *events = (const PhistepEvent *const *)all->pdata;
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint start = 0, end = 0; start < all->len; start = end) {
        const PhistepEvent *event = events[start];
        while (end < all->len && share_heading(event, events[end]))
            end++;

        NumberedStep numbered = {
            .trace = selection->trace,
            .step = event->step,
            .function = selection->function || !event->step ? event->function : 0,
            .number = cli_number_step(selection, event->function, number_of(event)),
            .events = events + start,
            .n_events = end - start,
        };
        if (!as_json)
            format_events_text(&numbered, out);
        else if (event->step)
            format_step_json(&numbered, out);
    }
    cli_print(out->str, out->len);
}

static Status run(void)
{
    g_auto(Selection) selection = {0};

    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    g_autofree char *name = g_utf8_make_valid(cli_argument + (*cli_argument == '%'), -1);
    g_autoptr(GArray) values = phistep_trace_find_values(selection.trace, selection.function, name);
    if (values->len == 0)
        return cli_fail(
            selection.function
                ? _("No instruction, argument or block of this function is ever named %%%s.")
                : _("No instruction, argument or block is ever named %%%s."),
            name);
    if (!selection.function && values->len > MOST_VALUES_WITHOUT_FUNCTION)
        return cli_fail(_("%u values are named %%%s. Choose a function with -f."), values->len,
                        name);

    g_autoptr(GPtrArray) histories = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GString) fates = g_string_new("\n");
    progress_show(_("Following the value…"));

    g_autoptr(GPtrArray) events = merge_histories(selection.trace, values, histories, fates);
    progress_clear();
    print_events(&selection, events);
    if (!as_json)
        fputs(fates->str, stdout);
    return cli_finish(&selection);
}

const Command history_command = {
    .name = "history",
    .summary = N_("Follow a value: who made, changed, copied, replaced and deleted it"),
    .example = "phistep-cli history loop.ll %sum -p O2 -f main",
    .takes_input = TRUE,
    .argument = N_("VALUE"),
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object a line")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
