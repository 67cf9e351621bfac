#include "worker/pipeline/pass-list.h"

#include "worker/worker.h"

/* "Module passes with params:" gives "module". Analyses and machine passes give NULL. */
static const char *unit_of_heading(const char *heading)
{
    static const char *const units[] = {"module", "cgscc", "function", "loop"};

    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strncasecmp(heading, units[i], strlen(units[i])) == 0 &&
            strstr(heading, " passes"))
            return units[i];
    }
    return NULL;
}

char *pass_list_describe(void)
{
    GString *list = g_string_new(NULL);
    g_autofree char *printed = bridge_print_pass_names();
    g_auto(GStrv) lines = g_strsplit(printed, "\n", -1);
    const char *unit = NULL;

    for (const ExplainedPass *const *pass = explained_passes; *pass; pass++)
        g_string_append_printf(list, "%s\t%s\tbefore-fix\t%s\n", (*pass)->name,
                               (*pass)->run_on_module ? "module" : "function",
                               (*pass)->description);
    for (GStrv line = lines; *line; line++) {
        if (**line != ' ') {
            unit = unit_of_heading(*line);
        } else if (unit) {
            char *name = g_strstrip(*line);
            /* Some names have brackets of their own, such as print<loops>. */
            char *parameters = g_str_has_prefix(name, "print<") ? NULL : strchr(name, '<');
            if (parameters) {
                *parameters++ = '\0';
                parameters[strlen(parameters) - 1] = '\0';
            }
            g_string_append_printf(list, "%s\t%s\t%s\t\n", name, unit, parameters ?: "");
        }
    }
    return g_string_free(g_string_append(list, "llc\tmodule\tO0;O1;O2;O3\t\n"), FALSE);
}

char *pass_list_suggest(const char *name)
{
    g_autofree char *list = pass_list_describe();
    g_auto(GStrv) lines = g_strsplit(list, "\n", -1);
    guint best_distance = MAX(2, strlen(name) / 3) + 1;
    const char *best = NULL;

    for (GStrv line = lines; *line && **line; line++) {
        *strchr(*line, '\t') = '\0';
        guint distance = bridge_edit_distance(name, *line);
        if (distance < best_distance) {
            best_distance = distance;
            best = *line;
        }
    }
    return g_strdup(best);
}

gboolean pass_list_has_machine_pass(const char *name)
{
    g_autofree char *printed = bridge_print_pass_names();
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern =
        g_strdup_printf("^Machine .*passes.*\\n(?: .*\\n)*? +%s(<|$)", escaped);

    return g_regex_match_simple(pattern, printed, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}
