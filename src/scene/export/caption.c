#include "config.h"

#include "scene/export/caption.h"

#include "analysis/fault.h"
#include "scene/draw/legend.h"
#include "scene/export/tables/allocation-table.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_PASS_NAMES = 4,
    MAX_DETAILS_ON_A_SLIDE = 3,
    MAX_SOURCE_COLUMNS = 160,
    MAX_SOURCE_LINES = 20,
    TAB_COLUMNS = 4,
};

typedef struct {
    Figure *figure;
    const ExportRequest *request;
    const Scene *scene; /* the last */
    const Spelling *spelling;
    const Diff *diff;
    PhistepExplanation *explanation; /* if the diff is of one step */
} Caption;

static const PhistepStep *get_step(const Caption *caption, guint step)
{
    return phistep_trace_get_step(caption->request->trace, caption->figure->stop.function, step);
}

guint caption_number_step(const ExportRequest *request, PhistepId function, guint step)
{
    return request->module_steps && step > 0
               ? phistep_trace_get_step(request->trace, function, step)->number
               : step;
}

static guint number_step(const Caption *caption, guint step)
{
    return caption_number_step(caption->request, caption->figure->stop.function, step);
}

/* ---- Titles --------------------------------------------------------------------------------- */

static char *dup_pass_names(const Caption *caption, guint from, guint to)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    for (guint step = from + 1; step <= to && names->len <= MAX_PASS_NAMES; step++) {
        const PhistepPass *pass = get_step(caption, step)->pass;
        if (pass && !g_ptr_array_find_with_equal_func(names, pass->name, g_str_equal, NULL))
            g_ptr_array_add(names, names->len < MAX_PASS_NAMES ? (char *)pass->name : "…");
    }
    return names->len > 0 ? g_strjoinv(", ", (char **)names->pdata) : g_strdup("");
}

static gboolean opens_lesson(const Caption *caption)
{
    const Figure *figure = caption->figure;
    return caption->request->lesson && figure->stop.kind == STOP_FIRST && figure->stop.to == 0;
}

static char *dup_title(const Caption *caption)
{
    const Diff *diff = caption->diff;
    g_autofree char *function =
        spelling_dup_function(caption->spelling, caption->figure->stop.function);

    if (opens_lesson(caption))
        return g_strdup(caption->request->lesson->title);
    if (caption->figure->stop.kind == STOP_RESULT)
        return g_strdup_printf(_("%s: %s"), function, _("the result"));
    if (diff->from == diff->to)
        return g_steal_pointer(&function);

    g_autofree char *what = diff->step
                                ? spelling_dup_prose(caption->spelling, caption->explanation->title)
                                : dup_pass_names(caption, diff->from, diff->to);
    return g_strdup_printf(diff->step ? _("%s: %s") : _("%s before and after %s"), function,
                           what ? what : "");
}

static char *dup_position(const Caption *caption)
{
    const Diff *diff = caption->diff;
    const PhistepStep *step = diff->step;
    guint last = number_step(caption, diff->to);

    if (diff->to == 0)
        return g_strdup(_("the input"));
    if (diff->from == diff->to)
        return g_strdup_printf(_("after rewrite %u"), last);
    if (!step)
        return g_strdup_printf(_("rewrites %u to %u"), number_step(caption, diff->from + 1), last);

    g_autofree char *number = g_strdup_printf(_("rewrite %u"), last);
    g_autofree char *pass = dup_pass_names(caption, diff->from, diff->to);
    const char *doubt = step->rule_is_inferred      ? _(", inferred")
                        : step->rule_may_be_inlined ? _(" or a rule inlined into it")
                                                    : "";
    gboolean says_more = step->rule && *step->rule && g_strcmp0(step->rule, pass) != 0;
    g_autofree char *rule = says_more ? g_strconcat(step->rule, doubt, NULL) : NULL;
    return g_strjoin(" · ", pass, number, rule, NULL);
}

static char *dup_subtitle(const Caption *caption)
{
    const Walk *walk = caption->request->walks[0];
    g_autofree char *position = dup_position(caption);
    guint n_left_out = caption->scene->plan->n_left_out;

    if (walk && *walk->arguments) {
        g_autofree char *bare = position;
        position = g_strjoin(" · ", bare, walk->arguments, NULL);
    }
    if (n_left_out == 0)
        return g_steal_pointer(&position);

    g_autofree char *remark =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block further away is left out",
                                    "%u blocks further away are left out", n_left_out),
                        n_left_out);
    return g_strjoin(" · ", position, remark, NULL);
}

/* ---- Paragraphs ----------------------------------------------------------------------------- */

static void paragraph_clear(Paragraph *paragraph)
{
    g_free(paragraph->text);
}

static void add_inked(Figure *figure, ParagraphKind kind, Ink ink, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ?: "", "\n", -1);

    for (GStrv line = lines; *line; line++) {
        if (**line)
            g_array_append_val(figure->paragraphs,
                               ((Paragraph){kind, ink, text_dup_printable(*line)}));
    }
}

static void caption_add(Figure *figure, ParagraphKind kind, const char *text)
{
    add_inked(figure, kind,
              kind == PARAGRAPH_FAULT    ? INK_DELETED
              : kind == PARAGRAPH_DETAIL ? INK_DIM
                                         : INK_TEXT,
              text);
}

/* With its names spelt as in the picture. */
static void add_spelt(const Caption *caption, ParagraphKind kind, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ?: "", "\n", -1);

    for (GStrv line = lines; *line; line++) {
        g_autofree char *spelt = spelling_dup_prose(caption->spelling, *line);
        caption_add(caption->figure, kind, spelt);
    }
}

static void add_note(const Caption *caption, const char *text)
{
    g_autoptr(GArray) lines = lesson_split_text(text);

    for (guint i = 0; i < lines->len; i++) {
        const LessonLine *line = &g_array_index(lines, LessonLine, i);
        g_autoptr(GString) shown = g_string_new(*line->text ? line->text : " ");
        g_string_replace(shown, "\t", "    ", 0);
        caption_add(caption->figure, line->is_code ? PARAGRAPH_LISTING : PARAGRAPH_NOTE,
                    shown->str);
    }
}

/* A figure of a range has the notes of all its steps, each with its number. TRUE if there are any.
 */
static gboolean add_notes(const Caption *caption)
{
    const ExportRequest *request = caption->request;
    const Diff *diff = caption->diff;
    guint n_earlier = caption->figure->paragraphs->len;
    gboolean is_range = !diff->step || (!request->stops && !request->is_one_step);

    if (opens_lesson(caption))
        add_note(caption, request->lesson->introduction);
    for (guint i = 0; request->notes && diff->from < diff->to && i < request->notes->len; i++) {
        const TiedNote *tied = &g_array_index(request->notes, TiedNote, i);
        gboolean is_own = diff->step && tied->step == diff->step->number;
        if (is_own)
            add_note(caption, tied->note->text);
        if (is_own || !is_range || !export_request_spans(request, tied->step))
            continue;

        PhistepId function = phistep_trace_get_step(request->trace, 0, tied->step)->function;
        g_autofree char *name = spelling_dup_function(caption->spelling, function);
        guint number = caption_number_step(
            request, function, phistep_trace_locate_step(request->trace, function, tied->step));
        /* A fence must start its line. */
        g_autofree char *note = g_strconcat(g_str_has_prefix(tied->note->text, "```\n") ? "\n" : "",
                                            tied->note->text, NULL);
        g_autofree char *text = g_strdup_printf(_("%s, rewrite %u: %s"), name, number, note);
        add_note(caption, text);
    }
    return caption->figure->paragraphs->len > n_earlier;
}

static void add_happenings(const Caption *caption, guint moment)
{
    const Figure *figure = caption->figure;

    for (guint i = 0; i < figure->n_scenes && caption->request->walks[i]; i++) {
        g_autofree char *text = walk_describe(caption->request->walks[i], moment);
        g_autofree char *named =
            figure->names[i] ? g_strdup_printf(_("%s: %s"), figure->names[i], text) : NULL;
        add_spelt(caption, PARAGRAPH_PROSE, named ?: text);
    }
}

/* The facts and the overview. A slide has room for only the first few. */
static void add_details(const Caption *caption)
{
    GArray *paragraphs = caption->figure->paragraphs;
    guint limit = paragraphs->len + MAX_DETAILS_ON_A_SLIDE;

    for (guint i = 0; i < caption->diff->step->n_facts; i++) {
        g_autofree char *fact = phistep_phrase_dup_text(caption->diff->step->facts[i]);
        add_spelt(caption, PARAGRAPH_DETAIL, fact);
    }
    add_spelt(caption, PARAGRAPH_DETAIL, caption->explanation->overview);
    if (caption->request->slides && paragraphs->len > limit) {
        guint n_more = paragraphs->len - limit;
        g_autofree char *more =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "… %u more", "… %u more", n_more), n_more);
        g_array_set_size(paragraphs, limit);
        caption_add(caption->figure, PARAGRAPH_DETAIL, more);
    }
}

/* With spaces for tabs. NULL if the trace does not have that file or line. */
static char *dup_source_line(PhistepTrace *trace, const char *file, guint line)
{
    const char *text = g_strcmp0(file, phistep_trace_get_input_name(trace)) == 0
                           ? phistep_trace_get_source_text(trace)
                           : NULL;

    for (; text && line > 1; line--)
        text = (text = strchr(text, '\n')) ? text + 1 : NULL;
    if (!text)
        return NULL;

    g_autofree char *valid = g_utf8_make_valid(text, strcspn(text, "\r\n"));
    GString *out = g_string_new(NULL);
    const char *at = valid;
    for (guint column = 0; *at && column < MAX_SOURCE_COLUMNS; column++) {
        g_string_append_unichar(out, *at == '\t' ? ' ' : g_utf8_get_char(at));
        if (*at != '\t' || (column + 1) % TAB_COLUMNS == 0)
            at = g_utf8_next_char(at);
    }
    return g_string_free(g_string_append(out, *at ? "…" : ""), FALSE);
}

/* No row comes from a function's head. It is the nearest line above with a "(", unless another
 * function ends first. Without one, this is `first`. */
static guint find_head(PhistepTrace *trace, const char *file, guint first)
{
    for (guint line = first; line > 0 && first - line < MAX_SOURCE_LINES; line--) {
        g_autofree char *code = dup_source_line(trace, file, line);
        if (!code || (line < first && strchr(code, '}')))
            break;
        if (strchr(code, '(') && (line < first || *code != ' '))
            return line;
    }
    return first;
}

/* The lines that the function's rows come from, and its head, if they are few. */
static void add_source(const Caption *caption)
{
    PhistepTrace *trace = caption->request->trace;
    const char *file = phistep_trace_get_input_name(trace);
    ScenePlan *plan = caption->scene->plan;
    guint first = G_MAXUINT, last = 0;

    for (const PhistepNode *node = plan_seek(plan, 0); node; node = ir_next_node(node)) {
        if (node->row->source_line && g_strcmp0(node->row->source_file, file) == 0) {
            first = MIN(first, node->row->source_line);
            last = MAX(last, node->row->source_line);
        }
    }
    if (last == 0 || last - first >= MAX_SOURCE_LINES)
        return;

    g_autofree char *next = dup_source_line(trace, file, last + 1);
    last += next && *next == '}';
    for (guint line = find_head(trace, file, first); line <= last; line++) {
        g_autofree char *code = dup_source_line(trace, file, line);
        g_autofree char *text = g_strdup_printf("%*u %s", last < 100 ? 2 : 4, line, code ?: "");
        caption_add(caption->figure, PARAGRAPH_SOURCE, text);
    }
}

static void add_source_line(const Caption *caption, const char *file, guint line)
{
    if (!file || !line)
        return;

    g_autofree char *name = g_filename_display_basename(file);
    g_autofree char *code = dup_source_line(caption->request->trace, file, line);
    g_autofree char *text =
        g_strdup_printf("%s:%u%s%s", name, line, code ? ": " : "", code ? g_strchug(code) : "");
    add_inked(caption->figure, PARAGRAPH_CODE, INK_CONSTANT, text);
}

/* On a slide, a lesson's note takes the place of the reason. */
static void add_explanation(const Caption *caption, gboolean has_note)
{
    const PhistepExplanation *explanation = caption->explanation;
    const PhistepStep *step = caption->diff->step;

    add_spelt(caption, PARAGRAPH_CODE, explanation->pattern);
    if (!has_note || !caption->request->slides) {
        add_spelt(caption, PARAGRAPH_PROSE, explanation->reason);
        add_details(caption);
    }
    if (!has_note && !explanation->reason && step->pass && caption->request->stops &&
        phistep_describe_pass(step->pass->name)) {
        g_autofree char *text =
            g_strdup_printf(_("%s: %s"), step->pass->name, phistep_describe_pass(step->pass->name));
        caption_add(caption->figure, PARAGRAPH_DETAIL, text);
    }
    add_source_line(caption, step->source_file, step->source_line);
}

static void add_keys(const Caption *caption)
{
    const SceneQuestion *question = &caption->request->question;
    g_autoptr(GArray) items =
        legend_list(caption->figure->findings[caption->figure->n_scenes - 1], question->overlays);

    for (guint i = 0; i < items->len; i++) {
        const LegendItem *item = &g_array_index(items, LegendItem, i);
        g_autofree char *text = g_strjoin(" ", item->sign, item->text, NULL);
        add_inked(caption->figure, PARAGRAPH_KEY, item->ink, text);
    }
    if (!caption->diff->step || caption->diff->step->source_line != question->source_line)
        add_source_line(caption, question->source_file, question->source_line);
}

static gboolean add_fault(const Caption *caption, const Scene *scene)
{
    const ScenePlan *plan = scene->plan;
    const PhistepFault *fault = phistep_trace_get_fault(plan->spelling.trace);

    if (!fault_is_present(fault, plan->spelling.trace, plan->function, scene->diff->to))
        return FALSE;

    g_autofree char *text = spelling_dup_prose(&plan->spelling, fault->message);
    caption_add(caption->figure, PARAGRAPH_FAULT, text);
    return TRUE;
}

/* ---- Tables --------------------------------------------------------------------------------- */

static Table tabulate_frame(const Spelling *spelling, const PhistepFrame *frame, int chosen)
{
    static const Ink inks[] = {INK_CONSTANT, INK_DIM, INK_DIM, INK_TEXT};
    const char *headings[] = {_("field"), _("offset"), _("type"), _("holds")};
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        g_ptr_array_add(cells, g_strdup(headings[i]));
    for (guint i = 0; i < frame->n_fields; i++) {
        const PhistepField *field = &frame->fields[i];
        g_autofree char *content = spelling_dup_phrase(spelling, field->content);
        g_ptr_array_add(cells, g_strdup_printf("%u", i));
        g_ptr_array_add(cells, g_strdup_printf("%" G_GUINT64_FORMAT, field->offset));
        g_ptr_array_add(cells, spelling_dup_name(spelling, field->type, strlen(field->type)));
        g_ptr_array_add(cells, g_strdup(content ? content : ""));
    }
    return (Table){_("Coroutine frame"), G_N_ELEMENTS(headings), inks, cells, chosen + 1};
}

/* That of the latest of the figure's steps that has one. */
static Table find_table(const Caption *caption)
{
    const Diff *diff = caption->diff;

    for (guint step = diff->to; step > 0; step--) {
        const PhistepFrame *frame = get_step(caption, step)->frame;
        if (frame)
            return tabulate_frame(caption->spelling, frame, diff->step ? diff->step->field : -1);
        if (step <= diff->from + 1)
            break;
    }
    return allocation_table_new(caption->request->trace, caption->figure->stop.function, diff->to);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static char *take_printable(char *text)
{
    g_autofree char *owned = text;
    return text_dup_printable(owned);
}

void caption_write(Figure *figure, const ExportRequest *request, guint moment)
{
    const Scene *scene = figure->scenes[figure->n_scenes - 1];
    g_autoptr(PhistepExplanation) explanation =
        scene->diff->step ? phistep_step_explain(scene->diff->step) : NULL;
    Caption caption = {figure, request, scene, &scene->plan->spelling, scene->diff, explanation};

    caption_clear(figure);
    figure->title = take_printable(dup_title(&caption));
    figure->subtitle = take_printable(dup_subtitle(&caption));
    figure->table = find_table(&caption);
    figure->paragraphs = g_array_new(FALSE, FALSE, sizeof(Paragraph));
    g_array_set_clear_func(figure->paragraphs, (GDestroyNotify)paragraph_clear);
    add_happenings(&caption, moment);

    gboolean has_note = add_notes(&caption);
    if ((figure->stop.kind == STOP_FIRST && figure->stop.to == 0) ||
        figure->stop.kind == STOP_RESULT)
        add_source(&caption);
    if (explanation)
        add_explanation(&caption, has_note);
    if (!add_fault(&caption, scene) && request->rival.trace)
        add_fault(&caption, figure->scenes[0]);
    add_keys(&caption);
}

void caption_clear(Figure *figure)
{
    g_clear_pointer(&figure->title, g_free);
    g_clear_pointer(&figure->subtitle, g_free);
    g_clear_pointer(&figure->paragraphs, g_array_unref);
    g_clear_pointer(&figure->table.cells, g_ptr_array_unref);
}
