#include "cli/commands/command.h"
#include "cli/report/json.h"
#include "cli/report/step-format.h"
#include "files/shell.h"
#include "lessons/lesson.h"

enum { TEXT_WIDTH = 80 };

static gboolean as_json;
static gboolean before_fix;
static char *lesson_to_run;

/* ---- The list ---- */

static char *dup_steps_command(const Lesson *lesson, const char *pipeline)
{
    g_autofree char *path = g_filename_display_name(lesson->path);
    GString *command = g_string_new("phistep-cli steps");

    shell_append_argument(command, "", path);
    shell_append_argument(command, "-p ", pipeline);
    return g_string_free(command, FALSE);
}

static void print_entry(const Lesson *lesson)
{
    const char *pipelines[] = {lesson->pipeline, lesson->bug_pipeline, NULL};

    printf("%-16s %s\n", lesson->name, lesson->title);
    for (const char **pipeline = pipelines; *pipeline; pipeline++) {
        g_autofree char *command = dup_steps_command(lesson, *pipeline);
        printf("    %s\n", command);
    }
}

static void print_json_entry(const Lesson *lesson)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *path = g_filename_display_name(lesson->path);
    g_autofree char *command = dup_steps_command(lesson, lesson->pipeline);

    json_open(out, NULL, '{');
    json_string(out, "name", lesson->name);
    json_string(out, "title", lesson->title);
    json_string(out, "introduction", lesson->introduction);
    json_string(out, "part", lesson->part);
    json_string(out, "path", path);
    json_string(out, "pipeline", lesson->pipeline);
    json_string(out, "before_fix_pipeline", lesson->bug_pipeline);
    json_string(out, "function", lesson->function);
    json_string(out, "command", command);
    printf("%s}\n", out->str);
}

static Status list(void)
{
    g_auto(GStrv) mistakes = NULL;
    g_autoptr(GPtrArray) lessons = lessons_list(&mistakes);
    g_autofree char *folder = lessons_dup_user_folder();

    for (guint i = 0; i < lessons->len; i++) {
        const char *heading = lessons_get_heading(lessons, i);
        if (heading && !as_json)
            printf("%s# %s\n", i ? "\n" : "", heading);
        (as_json ? print_json_entry : print_entry)(lessons->pdata[i]);
    }
    if (!as_json)
        cli_note(_("\n“phistep-cli lessons --run NAME” gives the steps with their notes.\n"
                   "Your own lessons go in %s."),
                 folder);
    for (GStrv mistake = mistakes; *mistake; mistake++)
        cli_note("%s", *mistake);
    return *mistakes ? STATUS_BAD_INPUT : STATUS_DONE;
}

/* ---- One lesson ---- */

static void append_paragraph(GString *out, const char *margin, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    glong column = 0;

    g_string_append(out, margin);
    for (GStrv word = words; *word; word++) {
        glong length = g_utf8_strlen(*word, -1);
        if (column > 0 && column + length > TEXT_WIDTH) {
            g_string_append_printf(out, "\n%s", margin);
            column = 0;
        }
        g_string_append_printf(out, "%s%s", column ? " " : "", *word);
        column += length + 1;
    }
    g_string_append_c(out, '\n');
}

static void append_wrapped(GString *out, const char *margin, const char *text)
{
    g_autoptr(GArray) lines = lesson_split_text(text);

    for (guint i = 0; i < lines->len; i++) {
        const LessonLine *line = &g_array_index(lines, LessonLine, i);
        if (i > 0 && line->opens)
            g_string_append_printf(out, "%s\n", margin);
        if (line->is_code)
            g_string_append_printf(out, "%s    %s\n", margin, line->text);
        else
            append_paragraph(out, margin, line->text);
    }
}

static void print_step(const NumberedStep *numbered, const char *note)
{
    g_autoptr(GString) out = g_string_new(NULL);

    (as_json ? format_step_json : format_step_text)(numbered, out);
    if (note && as_json) {
        json_string(g_string_truncate(out, out->len - strlen("}\n")), "note", note);
        g_string_append(out, "}\n");
    } else if (note) {
        append_wrapped(g_string_append_c(out, '\n'), "    | ", note);
        g_string_append_c(out, '\n');
    }
    fputs(out->str, stdout);
}

static void print_introduction(const Lesson *lesson)
{
    g_autoptr(GString) out = g_string_new(NULL);

    append_wrapped(out, "", lesson->introduction);
    printf("%s\n\n%s\n", lesson->title, out->str);
}

static gboolean report_lost_notes(const Lesson *lesson, GArray *tied)
{
    guint n_lost = 0;

    for (; n_lost < tied->len && g_array_index(tied, TiedNote, n_lost).step == 0; n_lost++) {
        g_autofree char *message =
            lesson_describe_lost_note(lesson, g_array_index(tied, TiedNote, n_lost).note);
        cli_note("%s", message);
    }
    return n_lost > 0;
}

static Status teach(const Lesson *lesson)
{
    g_auto(Selection) selection = {0};

    if (cli_request.pipeline)
        return cli_fail(_("A lesson brings its own pipeline. For another, use “steps”."));
    if (before_fix && !lesson->bug_pipeline)
        return cli_fail(_("The lesson “%s” is not about a bug, so it has no --before-fix."),
                        lesson->name);
    cli_request.path = lesson->path;
    cli_request.pipeline = before_fix ? lesson->bug_pipeline : lesson->pipeline;
    if (!cli_run(&selection, NULL))
        return STATUS_BAD_INPUT;

    g_autoptr(GArray) tied = lesson_tie_notes(lesson, selection.trace);
    if (!as_json)
        print_introduction(lesson);
    for (guint number = 1; number <= selection.n_steps; number++) {
        const PhistepStep *step =
            phistep_trace_get_step(selection.trace, selection.function, number);
        g_autofree char *note = tied_notes_dup_text(tied, step->number);
        print_step(&(NumberedStep){selection.trace, step, selection.function, number}, note);
    }

    Status status = cli_finish(&selection);
    if (lesson->function) {
        g_autoptr(GError) error = NULL;
        if (!phistep_trace_find_function(selection.trace, lesson->function, &error))
            status = cli_fail("%s: FUNCTION: %s", lesson->path, error->message);
    }
    return report_lost_notes(lesson, tied) ? STATUS_BAD_INPUT : status;
}

static Status run(void)
{
    if (!lesson_to_run)
        return before_fix ? cli_fail(_("--before-fix goes with --run.")) : list();

    g_autoptr(GError) error = NULL;
    g_autofree char *path = lessons_find(lesson_to_run) ?: g_strdup(lesson_to_run);
    g_autoptr(Lesson) lesson = lesson_load(path, &error);
    if (lesson)
        return teach(lesson);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return cli_fail(_("There is no lesson or file “%s”. “phistep-cli lessons” lists them."),
                        path);
    return cli_fail("%s", error->message);
}

const Command lessons_command = {
    .name = "lessons",
    .summary = N_("List the lessons, or run one with its notes"),
    .example = "phistep-cli lessons --run scalarizer --before-fix",
    .options =
        (const GOptionEntry[]){
            {"run", 0, 0, G_OPTION_ARG_FILENAME, &lesson_to_run,
             N_("Print the steps and notes of this lesson, by its name or file"), N_("LESSON")},
            {"before-fix", 0, 0, G_OPTION_ARG_NONE, &before_fix,
             N_("With --run, show the bug in place of the fix")},
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object a line")},
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};
