#include "analysis/walk.h"

#include "config.h"

#include "ir/constants.h"
#include "ir/row.h"

#include <glib/gi18n-lib.h>

enum { MOST_ROWS = 50000, MOST_PHIS_TOLD = 8, LONGEST_QUOTE = 100 };

const WalkedRow *walk_get_row(const Walk *walk, guint index)
{
    return &g_array_index(walk->rows, WalkedRow, index);
}

guint walk_count_rows(const Walk *walk, guint moment)
{
    return g_array_index(walk->ends, guint, MIN(moment, walk->last_moment));
}

/* ---- Calling -------------------------------------------------------------------------------- */

static GPtrArray *list_parameters(const PhistepRow *function)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(0, g_free, TRUE);

    for (IrOperand operand = {function}; ir_next_operand(&operand);) {
        if (operand.role == IR_ROLE_DEFINITION && operand.id != function->id)
            g_ptr_array_add(names, g_strndup(operand.text, operand.length));
    }
    return names;
}

static char *name_arguments(const PhistepNode *function, char **arguments, GError **error)
{
    if (!function || !function->first_child) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_FUNCTION,
                            _("The function has no body at this step."));
        return NULL;
    }

    g_autoptr(GPtrArray) names = list_parameters(function->row);
    if (g_strv_length(arguments) < names->len) {
        g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_FUNCTION,
                    _("Give values for %s, such as 17, true, poison, or fresh for a pointer."),
                    list);
        return NULL;
    }

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s%s = %s", i ? ", " : "", (char *)names->pdata[i],
                               arguments[i]);
    return g_string_free(text, FALSE);
}

/* The row that returns stands beside the result. */
static char *dup_value(const PhistepOutcome *outcome, guint index)
{
    const char *value = g_array_index(outcome->walk, PhistepWalkEntry, index).value;

    if (index + 1 == outcome->walk->len && !outcome->walk_is_cut && !outcome->has_exited)
        value = value ?: outcome->value;
    return value ? ir_dup_untyped_constant(value) : NULL;
}

static void read_rows(Walk *walk, const PhistepState *state)
{
    const GArray *entries = walk->outcome->walk;

    g_array_set_size(walk->ends, 1);
    for (guint i = 0; i < entries->len; i++) {
        const PhistepWalkEntry *entry = &g_array_index(entries, PhistepWalkEntry, i);
        const PhistepNode *node = phistep_state_lookup(state, entry->row);
        const PhistepNode *other = phistep_state_lookup(state, entry->from ?: entry->to);
        if (!node || !node->parent)
            break;

        WalkedRow row = {entry, node->row, node->parent->row, other ? other->row : NULL,
                         dup_value(walk->outcome, i)};
        g_array_append_val(walk->rows, row);
        if (row.value)
            walk->widest_value = MAX(walk->widest_value, g_utf8_strlen(row.value, -1));
        if (!entry->from || i + 1 == entries->len || !entry[1].from)
            g_array_append_val(walk->ends, walk->rows->len);
    }
    walk->last_moment = walk->ends->len - 1;
}

Walk *walk_new(PhistepTrace *trace, PhistepId function, guint position, const char *arguments,
               const char *recipe, GCancellable *cancellable, GError **error)
{
    const PhistepStep *step = phistep_trace_get_step(trace, function, position);
    g_autoptr(PhistepState) state = phistep_state_new(trace, function);
    g_autofree char *valid = g_utf8_make_valid(arguments, -1);
    g_auto(GStrv) each = ir_split_constants(valid);
    PhistepCall call = {function, step ? step->number : 0, (const char *const *)each, recipe,
                        MOST_ROWS};

    phistep_state_seek(state, position);
    g_autofree char *named = name_arguments(phistep_state_lookup(state, function), each, error);
    PhistepOutcome *outcome = named ? phistep_trace_call(trace, &call, cancellable, error) : NULL;
    if (!outcome)
        return NULL;

    Walk *walk = g_atomic_rc_box_new(Walk);
    *walk = (Walk){phistep_trace_ref(trace), outcome, g_steal_pointer(&named),
                   g_array_new(FALSE, FALSE, sizeof(WalkedRow)),
                   g_array_new(FALSE, TRUE, sizeof(guint))};
    read_rows(walk, state);
    return walk;
}

Walk *walk_ref(Walk *walk)
{
    return g_atomic_rc_box_acquire(walk);
}

static void walk_clear(Walk *walk)
{
    for (guint i = 0; i < walk->rows->len; i++)
        g_free(walk_get_row(walk, i)->value);
    g_array_unref(walk->rows);
    g_array_unref(walk->ends);
    g_free(walk->arguments);
    phistep_outcome_free(walk->outcome);
    phistep_trace_unref(walk->trace);
}

void walk_unref(Walk *walk)
{
    g_atomic_rc_box_release_full(walk, (GDestroyNotify)walk_clear);
}

/* ---- Words ---------------------------------------------------------------------------------- */

static char *dup_quote(const char *text)
{
    gboolean is_long = g_utf8_strlen(text, -1) > LONGEST_QUOTE;
    g_autofree char *start = is_long ? g_utf8_substring(text, 0, LONGEST_QUOTE) : g_strdup(text);

    return g_strconcat(g_strchomp(g_strdelimit(start, "\n", ' ')), is_long ? "…" : NULL, NULL);
}

static char *dup_name(const PhistepRow *row)
{
    return row->name_length ? g_strndup(row->text + row->name_start, row->name_length)
                            : dup_quote(row->text);
}

/* Takes `sentence`, and gives it a full stop if it has none. */
static void say(GString *out, char *sentence)
{
    g_autofree char *owned = sentence;

    g_string_append_printf(out, "%s%s%s", out->len ? " " : "", owned,
                           g_str_has_suffix(owned, ".") ? "" : ".");
}

static char *list_values(const WalkedRow *first, const WalkedRow *end)
{
    GString *list = g_string_new(NULL);

    for (const WalkedRow *row = first; row < end && row < first + MOST_PHIS_TOLD; row++) {
        g_autofree char *name = dup_name(row->row);
        g_autofree char *value = dup_quote(row->value ?: "");
        g_string_append_printf(list, "%s%s = %s", row > first ? ", " : "", name, value);
    }
    return g_string_free(g_string_append(list, end - first > MOST_PHIS_TOLD ? ", …" : ""), FALSE);
}

static char *describe_rows(const WalkedRow *first, const WalkedRow *end)
{
    g_autofree char *values = list_values(first, end);

    if (first->entry->from && first->other_block)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "On the edge from %s, the PHI takes its input: %s",
                        "On the edge from %s, the PHIs take their inputs at once: %s", end - first),
            first->other_block->text, values);
    if (first->other_block)
        return g_strdup_printf(_("Control goes from %s to %s"), first->block->text,
                               first->other_block->text);
    return first->row->name_length && first->value ? g_steal_pointer(&values)
                                                   : dup_quote(first->row->text);
}

static char *describe_outcome(const PhistepOutcome *outcome)
{
    g_autofree char *value = dup_quote(outcome->value ?: outcome->reason ?: "");

    if (outcome->kind == PHISTEP_OUTCOME_RETURNED)
        return g_strdup_printf(outcome->has_exited ? _("Ends the program: %s") : _("Returns %s"),
                               value);
    return g_strdup_printf(outcome->kind == PHISTEP_OUTCOME_UNDEFINED ? _("Undefined behaviour. %s")
                           : outcome->kind == PHISTEP_OUTCOME_LIMIT   ? _("Stopped at a limit. %s")
                                                                      : _("Not supported: %s"),
                           outcome->reason);
}

static void tell_poison(const Walk *walk, const WalkedRow *row, GString *out)
{
    int origin = row->entry->poison_origin;

    if (!row->entry->poison_cause && origin >= 0 && (guint)origin < walk->rows->len)
        row = walk_get_row(walk, origin);
    if (row->entry->poison_cause) {
        g_autofree char *name = dup_name(row->row);
        say(out,
            g_strdup_printf(_("The poison was born in %s. %s"), name, row->entry->poison_cause));
    }
}

char *walk_describe(const Walk *walk, guint moment)
{
    const PhistepOutcome *outcome = walk->outcome;
    guint end = walk_count_rows(walk, moment);
    gboolean has_ended = moment >= walk->last_moment;
    GString *out = g_string_new(NULL);

    if (has_ended)
        say(out, describe_outcome(outcome));
    else if (moment > 0)
        say(out, describe_rows(walk_get_row(walk, walk_count_rows(walk, moment - 1)),
                               walk_get_row(walk, end)));
    else
        say(out, g_strdup(_("The call begins")));
    if (has_ended && outcome->walk_is_cut)
        say(out, g_strdup_printf(_("The picture stops after the first %u rows"), end));
    else if (end > 0)
        tell_poison(walk, walk_get_row(walk, end - 1), out);
    if (has_ended && *outcome->output) {
        g_autofree char *output = dup_quote(outcome->output);
        say(out, g_strdup_printf(_("It printed “%s”"), output));
    }
    return g_string_free(out, FALSE);
}
