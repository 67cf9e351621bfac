/* Linked into a worker. If the current folder has a file "visit-every" with a number N, it visits
 * every Nth step in one run, and writes its module to "STEP.ll", or "STEP.refused". With
 * "count" after the number, the files are empty. */
#include "worker/llvm-ir/emit.h"
#include "worker/steps/visits.h"

static guint interval;
static gboolean only_counts;

static gboolean is_wanted(guint step)
{
    return step % interval == 0;
}

static void save_module(guint step, gboolean is_exact)
{
    g_autofree char *path = g_strdup_printf(is_exact ? "%u.ll" : "%u.refused", step);

    g_file_set_contents_full(path, is_exact && !only_counts ? emit_print_module() : "", -1, 0, 0600,
                             NULL);
}

__attribute__((constructor)) static void start_visiting(void)
{
    static const Visitor visitor = {is_wanted, save_module};
    g_autofree char *number = NULL;

    if (g_file_get_contents("visit-every", &number, NULL, NULL)) {
        interval = g_ascii_strtoull(number, NULL, 10);
        only_counts = g_str_has_suffix(number, "count");
        visits_set_visitor(&visitor);
    }
}
