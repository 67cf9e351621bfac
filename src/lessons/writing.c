#include "lessons/writing.h"

#include "config.h"
#include "files/source-names.h"

#include <glib/gi18n-lib.h>

enum { TEXT_WIDTH = 94 };

typedef struct {
    GString *file;
    const char *marker;
    gboolean moves_code;
} Writer;

/* ---- Naming a step ---- */

static void add_term(GString *query, const char *key, const char *word, const PhistepStep *step)
{
    gsize length = query->len;

    if (!word || !g_regex_match_simple("^[\\w.-]+$", word, 0, 0))
        return;
    g_string_append_printf(query, " %s%s", key, word);
    g_autoptr(PhistepQuery) narrower = phistep_query_new(query->str);
    if (!phistep_query_matches(narrower, step))
        g_string_truncate(query, length);
}

/* By what it does as far as that goes, and then by counting within its function, so that editing
 * another does not move the note. Rules differ between LLVMs. */
static char *dup_anchor(PhistepTrace *trace, const PhistepStep *step)
{
    GString *anchor = g_string_new(NULL);
    guint occurrence = 1;

    add_term(anchor, "function:", phistep_trace_get_function_name(trace, step->function), step);
    add_term(anchor, "pass:", step->pass ? step->pass->name : NULL, step);
    if (step->n_edits) {
        g_autofree char *name = phistep_row_dup_name(phistep_edit_get_row(step->edits));
        add_term(anchor, "edit:", phistep_edit_get_kind(step->edits), step);
        add_term(anchor, "value:", name, step);
    }
    if (!anchor->len)
        g_string_append(anchor, " pass:");

    g_autoptr(PhistepQuery) query = phistep_query_new(anchor->str);
    for (guint number = 1; number < step->number; number++)
        occurrence += phistep_query_matches(query, phistep_trace_get_step(trace, 0, number));
    if (occurrence > 1)
        g_string_append_printf(anchor, " #%u", occurrence);
    return g_strchug(g_string_free(anchor, FALSE));
}

/* ---- Comments ---- */

/* Every line of the user's goes through here, without line ends. */
static void add_comment(const Writer *writer, GString *out, const char *start, const char *text)
{
    g_autofree char *escaped = lesson_escape(text);
    g_autofree char *line = g_strconcat(writer->marker, start, escaped, NULL);

    g_string_append_printf(out, "%s\n", g_strchomp(line));
}

static void add_prose(const Writer *writer, GString *out, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);

    for (GStrv word = words; *word; word++) {
        /* Backticks alone on a line would open a code block. */
        if (line->len && line->len + strlen(*word) > TEXT_WIDTH && !lesson_is_fence(*word) &&
            !lesson_is_fence(line->str)) {
            add_comment(writer, out, "   ", line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len ? " " : "", *word);
    }
    add_comment(writer, out, "   ", line->str);
}

static char *dup_field(const Writer *writer, const char *key, const char *value, const char *body)
{
    GString *out = g_string_new(NULL);
    g_autofree char *start = g_strdup_printf(" %s: ", key);
    g_autofree char *one_line = g_strdelimit(g_strdup(value), "\r\n", ' ');
    g_auto(GStrv) lines = *body ? g_regex_split_simple("\r\n?|\n", body, 0, 0) : g_new0(char *, 1);
    gboolean in_code = FALSE;

    add_comment(writer, out, start, one_line);
    for (GStrv line = lines; *line; line++) {
        gboolean is_fence = lesson_is_fence(*line);
        if (in_code || is_fence)
            add_comment(writer, out, "   ", is_fence ? g_strstrip(*line) : *line);
        else
            add_prose(writer, out, *line);
        in_code ^= is_fence;
    }
    /* In C, a backslash at the end would draw the next line into the comment. */
    if (g_str_has_suffix(out->str, "\\\n") || g_str_has_suffix(out->str, "?\?/\n"))
        add_comment(writer, out, "", "");
    return g_string_free(out, FALSE);
}

/* ---- The file ---- */

static const char *skip_lines(const char *text, guint count)
{
    for (; count && *text; count--) {
        text += strcspn(text, "\r\n");
        text += g_str_has_prefix(text, "\r\n") ? 2 : *text != '\0';
    }
    return text;
}

static void replace_lines(Writer *writer, LessonSpan span, const char *field)
{
    const char *start = skip_lines(writer->file->str, span.first - 1);
    const char *end = skip_lines(start, span.last - span.first + 1);
    gssize at = start - writer->file->str;
    guint n_lines = 0;

    for (const char *line = field; *line; line = skip_lines(line, 1))
        n_lines++;
    for (const char *line = end; n_lines != span.last - span.first + 1 && *line;
         line = skip_lines(line, 1))
        writer->moves_code |= !strchr("\r\n", *line) && !g_str_has_prefix(line, writer->marker);
    g_string_insert(g_string_erase(writer->file, at, end - start), at, field);
}

/* The empty line keeps it apart from a comment or a backslash that the file ends with. */
static void append(Writer *writer, const char *field)
{
    while (*field && !g_str_has_suffix(writer->file->str, "\n\n"))
        g_string_append_c(writer->file, '\n');
    g_string_append(writer->file, field);
}

static const LessonNote *find_old_note(const NoteDraft *draft)
{
    g_autoptr(GArray) tied =
        draft->lesson && draft->step ? lesson_tie_notes(draft->lesson, draft->trace) : NULL;

    for (guint i = 0; tied && i < tied->len; i++) {
        if (g_array_index(tied, TiedNote, i).step == draft->step->number)
            return g_array_index(tied, TiedNote, i).note;
    }
    return NULL;
}

const char *note_draft_get_old_text(const NoteDraft *draft)
{
    const LessonNote *note = find_old_note(draft);

    if (draft->lesson && !draft->step)
        return draft->lesson->introduction;
    return note ? note->text : "";
}

static void start_lesson(Writer *writer, const NoteDraft *draft)
{
    const char *name = phistep_trace_get_function_name(draft->trace, draft->function);
    g_autofree char *title = dup_field(writer, "LESSON", draft->title, "");
    g_autofree char *passes =
        dup_field(writer, "PASSES", phistep_trace_get_pipeline(draft->trace), "");
    g_autofree char *function = name && *name ? dup_field(writer, "FUNCTION", name, "") : NULL;
    g_autofree char *all = g_strconcat(title, passes, function, NULL);

    append(writer, all);
}

static char *dup_note_field(const Writer *writer, const NoteDraft *draft, const LessonNote *old,
                            const char *text)
{
    if (!*text)
        return g_strdup("");
    if (!draft->step)
        return dup_field(writer, "INTRO", "", text);

    const Lesson *lesson = draft->lesson;
    g_autofree char *anchor = old ? g_strdup(old->anchor) : dup_anchor(draft->trace, draft->step);
    LessonRun runs = old                              ? old->runs
                     : lesson && lesson->bug_pipeline ? lesson_find_run(lesson, draft->trace)
                                                      : 0;
    const char *key = runs == LESSON_RUN_BUG     ? "BUG-STEP"
                      : runs == LESSON_RUN_FIXED ? "FIX-STEP"
                                                 : "STEP";
    return dup_field(writer, key, anchor, text);
}

static gboolean can_be_read(const NoteDraft *draft, const GString *file, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->str, file->len);
    g_autoptr(Lesson) lesson = lesson_read(bytes, draft->path, error);

    if (lesson && lesson_find_run(lesson, draft->trace))
        return TRUE;
    if (lesson || !*error)
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                            _("A lesson cannot have this pipeline."));
    return FALSE;
}

char *note_draft_write(const NoteDraft *draft, const char *file, gboolean *moves_code,
                       GError **error)
{
    const Lesson *lesson = draft->lesson;
    g_autoptr(GString) out = g_string_new(file);
    Writer writer = {out, source_name_find_language(draft->path) ? "//" : ";"};
    g_autofree char *text = g_strstrip(g_strdup(draft->text));
    const LessonNote *old = find_old_note(draft);
    g_autofree char *field = dup_note_field(&writer, draft, old, text);
    g_autofree char *title = dup_field(&writer, "LESSON", draft->title, "");
    gboolean renames = lesson && !g_str_equal(lesson->title, draft->title);
    LessonSpan span = old                      ? (LessonSpan){old->line, old->last_line}
                      : lesson && !draft->step ? lesson->introduction_span
                                               : (LessonSpan){0};

    if (!lesson)
        start_lesson(&writer, draft);
    /* From the bottom up, so that the spans hold. */
    if (renames && span.first && span.first < lesson->title_span.first)
        replace_lines(&writer, lesson->title_span, title);
    if (span.first)
        replace_lines(&writer, span, field);
    else
        append(&writer, field);
    if (renames && (!span.first || span.first > lesson->title_span.first))
        replace_lines(&writer, lesson->title_span, title);
    *moves_code = writer.moves_code && source_name_find_language(draft->path);
    return can_be_read(draft, out, error) ? g_strdup(out->str) : NULL;
}
