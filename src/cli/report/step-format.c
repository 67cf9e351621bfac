#include "cli/report/step-format.h"

#include "analysis/marks.h"
#include "cli/report/json.h"

#include <glib/gi18n.h>

static const char *const role_names[] = {NULL, "spill", "reload"};

static gboolean is_selected(const NumberedStep *numbered, const PhistepEdit *edit)
{
    /* Globals and declarations belong to whoever needs them. */
    const PhistepRow *row = phistep_edit_get_row(edit);
    return !numbered->function || edit->function == numbered->function ||
           (row->level >= PHISTEP_LEVEL_FUNCTION && !(row->flags & PHISTEP_ROW_DEFINITION));
}

static PhistepId function_of(const NumberedStep *numbered)
{
    return numbered->function ?: numbered->step->function;
}

/* A step that is mainly about another function keeps the recorder's words, since a trace that was
 * read for this one alone could not explain it. */
static PhistepExplanation *explain(const NumberedStep *numbered)
{
    PhistepStep foreign = *numbered->step;

    foreign.trace = NULL;
    return phistep_step_explain(function_of(numbered) == foreign.function ? numbered->step
                                                                          : &foreign);
}

/* ---- Text ---- */

static void append_row(GString *out, char sign, const PhistepRow *row)
{
    g_string_append_c(g_string_append_c(g_string_append(out, "      "), sign), ' ');

    const char *at = row->text;
    for (const char *end = NULL; (end = strchr(at, '\n')); at = end + 1 + strspn(end + 1, " "))
        g_string_append_c(g_string_append_len(out, at, end - at), ' ');
    g_string_append(out, at);
    if (row->level == PHISTEP_LEVEL_BLOCK)
        g_string_append_c(out, ':');
}

static void append_edit_text(GString *out, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);

    append_row(out, mark_get_style(mark_of_edit(edit))->ascii_sign, row);
    if (row->level == PHISTEP_LEVEL_INSTRUCTION) {
        g_string_append(out, "    ; ");
        if (edit->role)
            g_string_append(g_string_append(out, role_names[edit->role]), ", ");
        if (edit->action == PHISTEP_ACTION_MOVE)
            g_string_append(g_string_append(out, edit->from.parent->text), " -> ");
        g_string_append(out, edit->to.parent->text);
    }
    g_string_append_c(out, '\n');
}

static void append_debug_edit_text(GString *out, const PhistepDebugEdit *edit)
{
    g_auto(GStrv) lines = g_strsplit(edit->new_text ?: edit->old_text ?: "", "\n", -1);

    for (GStrv line = lines; *line && **line; line++)
        g_string_append_printf(
            out, "      %c %s\n",
            mark_get_style(edit->new_text ? MARK_CHANGED : MARK_DELETED)->ascii_sign, *line);
}

/* `text` may be NULL. */
static void append_lines(GString *out, const char *text)
{
    for (const char *line = text; line && *line;) {
        gsize length = strcspn(line, "\n");
        g_string_append_len(g_string_append(out, "      "), line, length);
        g_string_append_c(out, '\n');
        line += length + (line[length] == '\n');
    }
}

static char *dup_function_name(const NumberedStep *numbered)
{
    return phistep_trace_dup_readable(
        numbered->trace, phistep_trace_get_function_name(numbered->trace, function_of(numbered)));
}

static void append_heading(GString *out, const NumberedStep *numbered, const char *title)
{
    const PhistepStep *step = numbered->step;
    g_autofree char *function = dup_function_name(numbered);
    const char *doubt = step->rule_is_inferred      ? _(", inferred")
                        : step->rule_may_be_inlined ? _(" or a rule inlined into it")
                                                    : "";

    g_string_append_printf(out, "%4u  %s%s%s [%s%s]", numbered->number, step->pass->name,
                           function ? " @" : "", function ?: "", step->rule, doubt);
    g_string_append_c(g_string_append(g_string_append_c(out, ' '), title), '\n');
    if (phistep_step_get_rule_place(step))
        g_string_append_printf(out, "      %s\n", phistep_step_get_rule_place(step));
}

void format_events_text(const NumberedStep *numbered, GString *out)
{
    g_autoptr(PhistepExplanation) explanation = numbered->step ? explain(numbered) : NULL;

    if (explanation) {
        append_heading(out, numbered, explanation->title);
    } else {
        g_autofree char *function = dup_function_name(numbered);
        g_string_append_printf(out, "%4u  @%s\n", 0, function);
    }
    for (guint i = 0; i < numbered->n_events; i++) {
        const PhistepEvent *event = numbered->events[i];
        g_string_append_printf(out, "      %s: %s\n", event->name, event->text);
        if (event->kind <= PHISTEP_EVENT_CHANGED && event->row->level != PHISTEP_LEVEL_BLOCK) {
            append_row(out, ' ', event->row);
            g_string_append_c(out, '\n');
        }
    }
}

void format_step_text(const NumberedStep *numbered, GString *out)
{
    const PhistepStep *step = numbered->step;
    g_autoptr(PhistepExplanation) explanation = explain(numbered);

    append_heading(out, numbered, explanation->title);
    for (const char *const *remark = step->remarks; *remark; remark++)
        append_lines(out, *remark);
    append_lines(out, explanation->pattern);
    append_lines(out, explanation->reason);
    for (guint i = 0; i < step->n_facts; i++) {
        g_autofree char *fact = phistep_phrase_dup_text(step->facts[i]);
        append_lines(out, fact);
    }
    append_lines(out, explanation->overview);
    for (guint i = 0; i < step->n_edits; i++) {
        if (is_selected(numbered, &step->edits[i]))
            append_edit_text(out, &step->edits[i]);
    }
    for (guint i = 0; step->n_edits == 0 && i < step->n_debug_edits; i++)
        append_debug_edit_text(out, &step->debug_edits[i]);
}

/* ---- JSON ---- */

static void json_phrase(GString *out, const char *key, const PhistepPhrase *phrase)
{
    g_autofree char *text = phistep_phrase_dup_text(phrase);

    if (text)
        json_string(out, key, text);
}

static void json_name(GString *out, const char *key, const PhistepRow *row)
{
    g_autofree char *name = phistep_row_dup_name(row);
    json_string(out, key, name);
}

static void json_edit(GString *out, const NumberedStep *numbered, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);
    gboolean is_placed =
        edit->action == PHISTEP_ACTION_INSERT || edit->action == PHISTEP_ACTION_MOVE;

    json_open(out, NULL, '{');
    json_string(out, "kind", phistep_edit_get_kind(edit));
    if (edit->role)
        json_string(out, "role", role_names[edit->role]);
    json_number(out, "id", row->id);
    if (edit->function && edit->function != function_of(numbered))
        json_string(out, "function",
                    phistep_trace_get_function_name(numbered->trace, edit->function));
    if (row->level < PHISTEP_LEVEL_FUNCTION)
        json_name(out, "block", row->level == PHISTEP_LEVEL_BLOCK ? row : edit->to.parent);
    if (row->level == PHISTEP_LEVEL_INSTRUCTION && edit->action == PHISTEP_ACTION_MOVE)
        json_name(out, "from_block", edit->from.parent);
    if (row->level < PHISTEP_LEVEL_FUNCTION && is_placed)
        json_string(out, "after", edit->to.previous ? edit->to.previous->text : NULL);
    if (edit->action == PHISTEP_ACTION_CHANGE)
        json_string(out, "old_text", edit->old_row->text);
    json_string(out, "text", row->text);
    g_string_append_c(out, '}');
}

static void json_debug_edits(GString *out, const PhistepStep *step)
{
    json_open(out, "debug_edits", '[');
    for (guint i = 0; i < step->n_debug_edits; i++) {
        json_open(out, NULL, '{');
        json_number(out, "id", step->debug_edits[i].instruction);
        json_string(out, "records", step->debug_edits[i].new_text);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void json_frame(GString *out, const PhistepStep *step)
{
    json_open(out, "frame", '{');
    json_string(out, "name", step->frame->name);
    if (step->field >= 0)
        json_number(out, "field", step->field);
    json_open(out, "fields", '[');
    for (guint i = 0; i < step->frame->n_fields; i++) {
        const PhistepField *field = &step->frame->fields[i];
        json_open(out, NULL, '{');
        json_string(out, "type", field->type);
        json_phrase(out, "holds", field->content);
        json_number(out, "offset", field->offset);
        json_number(out, "size", field->size);
        json_number(out, "alignment", field->alignment);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static void json_facts(GString *out, const PhistepStep *step)
{
    json_open(out, "facts", '[');
    for (guint i = 0; i < step->n_facts; i++)
        json_phrase(out, NULL, step->facts[i]);
    g_string_append_c(out, ']');
}

static void json_events(GString *out, const NumberedStep *numbered)
{
    json_open(out, "events", '[');
    for (guint i = 0; i < numbered->n_events; i++) {
        const PhistepEvent *event = numbered->events[i];
        json_open(out, NULL, '{');
        json_string(out, "kind", phistep_event_kind_to_string(event->kind));
        json_number(out, "id", event->value);
        json_string(out, "value", event->name);
        json_string(out, "text", event->text);
        if (event->other)
            json_number(out, "other_id", event->other);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void json_explanation(GString *out, const NumberedStep *numbered)
{
    g_autoptr(PhistepExplanation) explanation = explain(numbered);
    const char *const texts[][2] = {
        {"summary", explanation->title},     {"why", explanation->reason},
        {"entry", explanation->entry},       {"pattern", explanation->pattern},
        {"overview", explanation->overview},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (texts[i][1])
            json_string(out, texts[i][0], texts[i][1]);
    }
    if (explanation->is_bookkeeping)
        json_boolean(out, "bookkeeping", TRUE);
    if (explanation->serves)
        json_number(
            out, "serves",
            phistep_trace_locate_step(numbered->trace, numbered->function, explanation->serves));
}

void format_rule_json(const PhistepStep *step, GString *out)
{
    json_string(out, "rule", step->rule);
    if (step->rule_is_inferred)
        json_boolean(out, "rule_inferred", TRUE);
    if (step->rule_may_be_inlined)
        json_boolean(out, "rule_may_be_inlined", TRUE);
}

void format_step_json(const NumberedStep *numbered, GString *out)
{
    const PhistepStep *step = numbered->step;

    json_open(out, NULL, '{');
    json_number(out, "step", numbered->number);
    json_string(out, "pass", step->pass->name);
    json_string(out, "function",
                phistep_trace_get_function_name(numbered->trace, function_of(numbered)));
    format_rule_json(step, out);
    if (phistep_step_get_rule_place(step))
        json_string(out, "rule_place", phistep_step_get_rule_place(step));
    json_explanation(out, numbered);
    json_phrase(out, "point", step->point);
    if (step->n_facts > 0)
        json_facts(out, step);
    if (numbered->n_events > 0)
        json_events(out, numbered);
    json_open(out, "edits", '[');
    for (guint i = 0; i < step->n_edits; i++) {
        if (is_selected(numbered, &step->edits[i]))
            json_edit(out, numbered, &step->edits[i]);
    }
    g_string_append_c(out, ']');
    if (step->n_debug_edits > 0)
        json_debug_edits(out, step);
    if (step->frame)
        json_frame(out, step);
    if (step->source_file) {
        json_open(out, "source", '{');
        json_string(out, "file", step->source_file);
        json_number(out, "line", step->source_line);
        g_string_append_c(out, '}');
    }
    if (step->remarks[0])
        json_strings(out, "remarks", step->remarks);
    if (step->stack[0])
        json_strings(out, "stack", step->stack);
    if (step->places)
        json_strings(out, "places", step->places);
    g_string_append(out, "}\n");
}
