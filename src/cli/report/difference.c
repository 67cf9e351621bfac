#include "cli/report/difference.h"

#include "cli/report/json.h"
#include "cli/report/step-format.h"

enum { MOST_LINES = 12, MOST_DECLINED = 3, MOST_OTHERS = 2, MOST_RULES = 12 };

static const char *const side_keys[] = {"left", "right"};

static const char *name_function(const DifferenceReport *report, const PhistepId functions[2])
{
    PhistepSide side = functions[PHISTEP_LEFT] ? PHISTEP_LEFT : PHISTEP_RIGHT;
    return phistep_trace_get_function_name(report->sides[side]->trace, functions[side]);
}

static guint number_step(const DifferenceReport *report, const PhistepParting *parting,
                         PhistepSide side)
{
    return cli_number_step(report->sides[side], parting->functions[side], parting->numbers[side]);
}

/* What the pass that made no rewrite there has declined by then, that of this visit first. It does
 * not repeat itself, so an earlier visit may have said it. */
static GPtrArray *list_declined(const DifferenceReport *report, const PhistepParting *parting,
                                PhistepSide side)
{
    const GArray *all = report->missed[side];
    GPtrArray *summaries = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    const PhistepPass *pass = parting->passes[side];
    int n_there = 0;

    for (guint i = 0; all && pass && !parting->steps[side] && i < all->len; i++) {
        const PhistepMissed *missed = &g_array_index(all, PhistepMissed, i);
        if (!missed->pass || missed->pass->number > pass->number ||
            !g_str_equal(missed->pass->name, pass->name) ||
            missed->function != parting->functions[side] ||
            g_ptr_array_find_with_equal_func(summaries, missed->summary, g_str_equal, NULL))
            continue;
        g_ptr_array_insert(summaries, missed->pass == pass ? n_there++ : -1, missed->summary);
    }
    return summaries;
}

/* ---- Text ---- */

static void print_step(const DifferenceReport *report, const PhistepParting *parting,
                       PhistepSide side)
{
    g_autoptr(GString) text = g_string_new(NULL);

    format_step_text(&(NumberedStep){report->sides[side]->trace, parting->steps[side],
                                     parting->functions[side], number_step(report, parting, side)},
                     text);

    g_auto(GStrv) lines = g_strsplit(g_strstrip(text->str), "\n", -1);
    guint n_lines = g_strv_length(lines);
    guint n_shown = report->shows_all || n_lines <= MOST_LINES + 1 ? n_lines : MOST_LINES;
    printf(_("step %s\n"), lines[0]);
    for (guint i = 1; i < n_shown; i++)
        printf("   %s\n", lines[i]);
    if (n_shown < n_lines)
        printf(ngettext("         … and %u more line\n", "         … and %u more lines\n",
                        n_lines - n_shown),
               n_lines - n_shown);
}

static void print_side(const DifferenceReport *report, const PhistepParting *parting,
                       PhistepSide side)
{
    const PhistepPass *pass = parting->passes[side];
    g_autoptr(GPtrArray) declined = list_declined(report, parting, side);

    fputs(side == PHISTEP_LEFT ? _("  left:  ") : _("  right: "), stdout);
    if (parting->steps[side])
        print_step(report, parting, side);
    else if (pass)
        printf(_("after step %u, %s makes no such rewrite\n"), number_step(report, parting, side),
               pass->name);
    else
        printf(_("after step %u, %s does not run\n"), number_step(report, parting, side),
               parting->passes[!side]->name);
    for (guint i = 0; i < declined->len && (report->shows_all || i < MOST_DECLINED); i++)
        printf(_("         declined: %s\n"), (char *)declined->pdata[i]);
}

static void print_parting(const DifferenceReport *report, const PhistepDifference *difference,
                          const PhistepParting *parting)
{
    if (memcmp(parting->functions, difference->functions, sizeof parting->functions) != 0)
        printf(_("  They part in @%s, which it calls.\n"),
               name_function(report, parting->functions));
    if (parting->steps[PHISTEP_LEFT] || parting->steps[PHISTEP_RIGHT]) {
        print_side(report, parting, PHISTEP_LEFT);
        print_side(report, parting, PHISTEP_RIGHT);
    } else {
        puts(_("  The inputs differ."));
    }
}

static int compare_partings(gconstpointer a, gconstpointer b)
{
    return (int)((const PhistepParting *)b)->n_rows - (int)((const PhistepParting *)a)->n_rows;
}

/* A line for each of the few that explain most. */
static void print_other_partings(const DifferenceReport *report, const GArray *partings)
{
    g_autoptr(GArray) others = g_array_copy((GArray *)partings);

    g_array_remove_index(others, 0);
    g_array_sort(others, compare_partings);
    for (guint i = 0; i < MIN(others->len, MOST_OTHERS); i++) {
        const PhistepParting *parting = &g_array_index(others, PhistepParting, i);
        PhistepSide side = parting->steps[PHISTEP_LEFT] ? PHISTEP_LEFT : PHISTEP_RIGHT;
        const PhistepStep *step = parting->steps[side];
        g_autoptr(PhistepExplanation) explanation = step ? phistep_step_explain(step) : NULL;

        printf(ngettext("  also, for %u row: ", "  also, for %u rows: ", parting->n_rows),
               parting->n_rows);
        if (step)
            printf(side == PHISTEP_LEFT ? _("left step %u, %s: %s\n")
                                        : _("right step %u, %s: %s\n"),
                   number_step(report, parting, side), step->pass->name, explanation->title);
        else
            puts(_("the inputs differ"));
    }
    if (others->len > MOST_OTHERS)
        printf(_("  and %u more; see --all\n"), others->len - MOST_OTHERS);
}

static void print_difference(const DifferenceReport *report, const PhistepDifference *difference)
{
    const GArray *partings = difference->partings;
    const guint *n_rows = difference->n_rows;
    guint n_differing = difference->n_differing;

    printf("\n@%s: ", name_function(report, difference->functions));
    if (!n_rows[PHISTEP_LEFT] || !n_rows[PHISTEP_RIGHT])
        puts(n_rows[PHISTEP_LEFT] ? _("only the left result has it")
                                  : _("only the right result has it"));
    else
        printf(difference->n_only_in_detail == n_differing
                   ? ngettext("%u row differs in flags, attributes or order, of %u and %u\n",
                              "%u rows differ in flags, attributes or order, of %u and %u\n",
                              n_differing)
                   : ngettext("%u row differs; the left has %u and the right %u\n",
                              "%u rows differ; the left has %u and the right %u\n", n_differing),
               n_differing, n_rows[PHISTEP_LEFT], n_rows[PHISTEP_RIGHT]);
    for (guint i = 0; i < (report->shows_all ? partings->len : 1); i++) {
        const PhistepParting *parting = &g_array_index(partings, PhistepParting, i);
        if (partings->len > 1 && report->shows_all)
            printf(_("  Parting %u of %u, for %u of those rows:\n"), i + 1, partings->len,
                   parting->n_rows);
        print_parting(report, difference, parting);
    }
    if (!report->shows_all)
        print_other_partings(report, partings);
}

/* Of the rules that were lone in some function, those that the other side used in none. */
static void print_lone_rules(const DifferenceReport *report, const GPtrArray *differences,
                             PhistepSide side)
{
    const Selection *other = report->sides[!side];
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint n_steps = cli_function_name ? 0 : phistep_trace_count_steps(other->trace, 0);
    guint n_rules = 0;

    for (guint number = 1; number <= n_steps; number++)
        g_hash_table_add(seen, (gpointer)phistep_trace_get_step(other->trace, 0, number)->rule);
    for (guint i = 0; i < differences->len; i++) {
        const PhistepDifference *difference = differences->pdata[i];
        for (char **rule = difference->lone_rules[side]; *rule; rule++) {
            if (!g_hash_table_add(seen, *rule) || (++n_rules > MOST_RULES && !report->shows_all))
                continue;
            if (n_rules == 1)
                fputs(side == PHISTEP_LEFT ? _("Rules that fired only on the left:")
                                           : _("Rules that fired only on the right:"),
                      stdout);
            printf("%s %s", n_rules > 1 ? "," : "", *rule);
        }
    }
    if (n_rules > MOST_RULES && !report->shows_all)
        printf(_(" and %u more"), n_rules - MOST_RULES);
    if (n_rules > 0)
        putchar('\n');
}

static void print_outside_rows(const DifferenceReport *report)
{
    for (guint i = 0; report->outside_rows && i < report->outside_rows->len; i++)
        printf(
            i < report->n_functions_outside_rows
                ? _("%s@%s: the rows are alike, but not the types, attribute groups, metadata or "
                    "constant data that they name\n")
                : _("%s@%s: this global differs\n"),
            i ? "" : "\n", (char *)report->outside_rows->pdata[i]);
}

void differences_print(const DifferenceReport *report, const GPtrArray *differences)
{
    guint n_functions = differences->len + report->n_functions_outside_rows;

    for (guint i = 0; i < differences->len; i++)
        print_difference(report, differences->pdata[i]);
    print_outside_rows(report);
    putchar('\n');
    if (n_functions == 0)
        puts(_("No function ends differently."));
    else if (n_functions > 1)
        printf(ngettext("%u function ends differently.\n", "%u functions end differently.\n",
                        n_functions),
               n_functions);
    print_lone_rules(report, differences, PHISTEP_LEFT);
    print_lone_rules(report, differences, PHISTEP_RIGHT);
}

/* ---- JSON ---- */

static void add_side_json(const DifferenceReport *report, const PhistepParting *parting,
                          PhistepSide side, GString *out)
{
    const PhistepStep *step = parting->steps[side];
    g_autoptr(GPtrArray) declined = list_declined(report, parting, side);

    if (declined->len > 0)
        json_strings(out, "declined", (const char *const *)declined->pdata);
    if (!step) {
        json_string(out, side_keys[side], NULL);
        return;
    }

    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    json_open(out, side_keys[side], '{');
    json_number(out, "step", number_step(report, parting, side));
    json_string(out, "pass", step->pass->name);
    json_string(
        out, "function",
        phistep_trace_get_function_name(report->sides[side]->trace, parting->functions[side]));
    format_rule_json(step, out);
    json_string(out, "summary", explanation->title);
    if (explanation->reason)
        json_string(out, "why", explanation->reason);
    g_string_append_c(out, '}');
}

static void add_parting_json(const DifferenceReport *report, const PhistepParting *parting,
                             GString *out)
{
    add_side_json(report, parting, PHISTEP_LEFT, out);
    add_side_json(report, parting, PHISTEP_RIGHT, out);
    json_number(out, "explains", parting->n_rows);
}

void differences_print_json(const DifferenceReport *report, const GPtrArray *differences)
{
    for (guint i = 0; i < differences->len; i++) {
        const PhistepDifference *difference = differences->pdata[i];
        const GArray *partings = difference->partings;
        g_autoptr(GString) out = g_string_new("{");

        json_string(out, "function", name_function(report, difference->functions));
        add_parting_json(report, &g_array_index(partings, PhistepParting, 0), out);
        json_number(out, "differing_rows", difference->n_differing);
        json_number(out, "left_rows", difference->n_rows[PHISTEP_LEFT]);
        json_number(out, "right_rows", difference->n_rows[PHISTEP_RIGHT]);
        json_strings(out, "left_only_rules", (const char *const *)difference->lone_rules[0]);
        json_strings(out, "right_only_rules", (const char *const *)difference->lone_rules[1]);
        json_number(out, "partings", partings->len);
        if (report->shows_all) {
            json_open(out, "others", '[');
            for (guint j = 1; j < partings->len; j++) {
                json_open(out, NULL, '{');
                add_parting_json(report, &g_array_index(partings, PhistepParting, j), out);
                g_string_append_c(out, '}');
            }
            g_string_append_c(out, ']');
        }
        printf("%s}\n", out->str);
    }
    for (guint i = 0; report->outside_rows && i < report->outside_rows->len; i++) {
        g_autoptr(GString) out = g_string_new("{");
        const char *name = report->outside_rows->pdata[i];
        gboolean is_function = i < report->n_functions_outside_rows;

        json_string(out, "function", is_function ? name : NULL);
        if (!is_function)
            json_string(out, "global", name);
        json_string(out, "left", NULL);
        json_string(out, "right", NULL);
        json_number(out, "differing_rows", 0);
        printf("%s}\n", out->str);
    }
}
